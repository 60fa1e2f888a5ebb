from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from mathcore import fit_svm, separability
from scenes.lesson.lesson import Lesson
from scenes.lesson.syllabus import Entry
from scenes.script import write_script
from tests.awkward import KINDS
from tests.watching import texts_by_step

SOFT_MARGIN = Entry(8, "soft-margin")


@cache
def script_for(kind, C=1.0):
    return write_script(SOFT_MARGIN, replace(KINDS[kind](), C=C))


def test_the_built_in_figures_are_shown():
    texts = texts_by_step(write_script(SOFT_MARGIN, Lesson()))
    assert "by 46.5°, and cut the margin from 1.28 to 0.17" in texts["outlier"]
    assert "With C at 1, the boundary gets 97.5%" in texts["compare"] and "11" in texts["compare"]
    assert "Lower C to 0.3" in texts["compare"]
    assert "13 support vectors, and gets 95% right" in texts["compare"]
    assert "The huge C makes 7, and the small one only 6" in texts["extremes"]


def test_separable_data_gets_an_outlier_that_is_owned_up_to():
    script = script_for("separable")
    data = script.facts.overlap.data
    assert "one sample of our own" in str(script.line("outlier", "pick"))
    assert len(data.labels) == 61 and not separability(data.points, data.labels).separable


def test_samples_that_were_set_aside_come_back():
    script = script_for("overlapping", 5.0)
    assert "bring back the 7 samples" in str(script.line("impossible", "worse"))
    assert script.facts.comparison.first.total == 60


def test_the_lecturers_penalty_is_compared_with_a_clearly_different_one():
    script = script_for("overlapping", 5.0)
    both, data = script.facts.comparison, script.facts.overlap.data
    assert "With C at 5," in str(script.line("compare", "first"))
    assert both.first.plane.w == pytest.approx(fit_svm(data.points, data.labels, 5).w)
    assert both.first.plane.norm >= 1.5 * both.second.plane.norm


def test_the_total_is_least_where_the_words_say_and_adds_up():
    overlap = script_for("overlapping", 5.0).facts.overlap
    assert overlap.costs(1).sum() <= overlap.cost_curves[-1][:, 1].min() + 1e-9
    street, slack, total = map(float, overlap.bill(1))
    assert street + slack == pytest.approx(total)


def test_turning_the_dial_down_never_narrows_the_street_or_saves_slack():
    fits = script_for("overlapping", 5.0).facts.comparison.dial.fits
    assert np.diff([(-fit.plane.norm, fit.slack) for fit in fits], axis=0).min() > -1e-7


def test_with_w_zero_no_line_is_said_to_help():
    script = script_for("crossed")
    assert "No line helps" in str(script.line("objective", "best"))
    assert script.facts.overlap.bill(0) == ["0.00", "4.00", "4.00"]
    assert script.facts.borrows
