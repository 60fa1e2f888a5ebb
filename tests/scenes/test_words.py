from types import SimpleNamespace

import pytest

from scenes.lesson.errors import LectureError
from scenes.lesson.syllabus import SYLLABUS
from scenes.stage.chapter import chapter_class
from scenes.words import choose, fill, read_words


def test_lone_letters_are_symbols_but_words_and_names_are_not():
    phrase = fill("Let's add a √λ₁ to w in 3D for {name}.", SimpleNamespace(name="b"))
    assert [run.text for run in phrase.runs if run.is_symbol] == ["√λ₁", "w"]
    assert str(phrase) == "Let's add a √λ₁ to w in 3D for b."


def test_a_name_that_looks_like_a_placeholder_is_not_filled_again():
    assert str(fill("{name}", SimpleNamespace(name="{cost}", cost=3))) == "{cost}"


@pytest.mark.parametrize("placeholder", ["{missing}", "{points}", "{name.upper}"])
def test_a_placeholder_must_name_a_figure_or_a_name(placeholder):
    with pytest.raises(LectureError, match="is not a name or a number"):
        fill(placeholder, SimpleNamespace(points=[1, 2], name="a"))


def test_the_first_wording_that_is_true_is_chosen():
    template = {"flat": "one", "data.round": "two", "otherwise": "three"}

    def facts(flat, round):
        return SimpleNamespace(flat=flat, data=SimpleNamespace(round=round))

    chosen = [choose(template, facts(*truths)) for truths in ((1, 1), (0, 1), (0, 0))]
    assert chosen == ["one", "two", "three"]
    assert choose({"flat": "one"}, facts(0, 0)) is None


@pytest.mark.parametrize("chapter", SYLLABUS, ids=lambda chapter: chapter.id)
def test_a_scene_has_the_steps_of_its_words(chapter):
    methods = [each for kind in chapter_class(chapter).__mro__ for each in vars(kind).values()]
    assert {m.step for m in methods if hasattr(m, "step")} == set(read_words(chapter.id).steps)
