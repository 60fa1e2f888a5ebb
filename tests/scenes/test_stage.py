from itertools import combinations, pairwise
from math import dist

import manim
import numpy as np
import pytest

from eigenmargin import Lecture
from eigenmargin.render.director import direct
from eigenmargin.render.stills import photograph
from mathcore import Hyperplane, plane_section
from scenes.errors import LectureError
from scenes.lesson.dataset import Dataset
from scenes.lesson.samples import Samples, class_labels
from scenes.stage.arrangement import FORMULAS_ALONE, PLOT_ALONE, Layout
from scenes.stage.layout import CAPTION, FRAME, LARGE, PLOT, Box
from scenes.stage.live import Tracker, live
from scenes.stage.marks.labels import UP, Label, Tag
from scenes.stage.marks.mark import in_painting_order
from scenes.stage.marks.shapes import Arrows, Dots, Line, RightAngle, Segments, markers
from scenes.stage.marks.solids import Pane
from scenes.stage.painting.typeset import EM, typeset
from scenes.stage.panel.morph import Morph
from scenes.stage.panel.panel import Panel
from scenes.stage.placement import Placement
from scenes.stage.scatter import Scatter
from scenes.stage.space import Space
from scenes.stage.view import ORIGIN, Plot, square
from scenes.theme import CLASS_HUES, LEAST_CONTRAST, THEMES, Hue, channels, contrast
from scenes.words.phrases import Maths, Phrase, Run


@pytest.fixture(autouse=True)
def own_layout():
    with Layout().in_use():
        yield


def picture(*marks):
    for mark in marks:
        mark.opacity.value = 1.0
    return np.asarray(photograph(in_painting_order(marks), THEMES["dark"], (1920, 1080)), int)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_colour_reads_on_the_background(theme):
    behind = channels(theme[Hue.BACKGROUND])
    ratios = [contrast(channels(code), behind) for hue, code in theme.items() if hue]
    assert min(ratios) >= LEAST_CONTRAST


@pytest.mark.parametrize(("stretch", "shift"), [(1, 0), (1e-6, 0), ([1, 300], 0), (1, 1e6)])
def test_a_plot_holds_any_data_on_equal_axes(stretch, shift):
    points = np.random.default_rng(0).normal(size=(50, 2)) * stretch + shift
    places = Plot(points).project(points)
    assert (places > PLOT[:2]).all() and (places < PLOT[2:]).all()
    scales = np.ptp(places, axis=0) / np.ptp(points, axis=0)
    assert scales[0] == pytest.approx(scales[1])


def test_a_live_value_is_worked_out_again_only_when_what_it_read_has_changed():
    read, unread, runs = Tracker(1.0), Tracker(1.0), []
    inner = live(lambda: runs.append(1) or 2 * read())
    outer = live(lambda: inner() + 1)
    assert outer() == 3
    unread.value = 5.0
    assert (outer(), len(runs)) == (3, 1)
    read.value = 2.0
    assert (outer(), len(runs)) == (5, 2)


@pytest.mark.parametrize("text", ["price $5", "x // y", "#panic()", '"] \\n', "*a* _b_ <c> @d"])
def test_text_that_looks_like_markup_is_drawn_letter_for_letter(text):
    assert len(typeset(text, 30).outlines) == len(text.replace(" ", ""))


@pytest.mark.parametrize("number", ["−1,074.56", "97.1%", "11 of 238", "× 47°"])
def test_a_number_made_from_kept_digits_is_the_one_that_typst_would_set(number):
    quick, proper = typeset(number, 36), typeset(Phrase((Run(number),)), 36)
    assert quick.outlines.tolist() == proper.outlines.tolist()
    assert quick.places == pytest.approx(proper.places)


def test_text_that_no_font_has_is_refused_rather_than_drawn_as_boxes():
    with pytest.raises(LectureError, match="No installed font"):
        typeset("a \U0010fffc", 30)


def test_a_symbol_has_its_colour_in_a_formula_but_not_within_a_word():
    assert typeset(Maths('w dot x "w1"'), 40).hues.tolist() == [Hue.DIRECTION, 0, 0, 0, 0]


def test_the_parts_of_a_formula_that_stay_never_fade():
    start, end = typeset(Maths("a + b = c"), 40), typeset(Maths("a = c - b"), 40)
    glyphs, _ = Morph(start, end, 0.5).inks(ORIGIN, Hue.INK)
    assert set(glyphs.outlines[glyphs.opacity == 1]) == set(start.outlines) & set(end.outlines)
    assert (glyphs.opacity == 1).sum() == 4


def test_a_word_that_changes_fades_whole():
    start, end = (typeset(Maths(f'"{word}" = x'), 40) for word in ("covariance", "correlation"))
    glyphs, _ = Morph(start, end, 0.5).inks(ORIGIN, Hue.INK)
    assert glyphs.outlines[glyphs.opacity > 0].tolist() == end.outlines[-2:].tolist()


def placed(*marks, motions=()):
    """The marks, shown, with their labels placed."""
    for mark in marks:
        mark.opacity.value = 1.0
    for motion in motions:
        motion.begin()
    Layout.current.placement.value = placement = Placement(lambda: list(marks), motions)
    return placement


def test_labels_at_one_corner_keep_in_view_and_clear_of_one_another():
    plot = Plot(square(1))
    labels = [Label(plot, name, plot.window[1], (1, 1)) for name in ("first", "second")]
    placed(*labels)
    assert not labels[0].box().overlaps(labels[1].box())
    assert all(label.box().join(PLOT) == PLOT for label in labels)


@pytest.mark.parametrize("name", ["w", "a name that is a good deal longer"])
def test_a_label_keeps_to_its_side_until_a_line_is_there(name):
    plot = Plot(square(1))
    label, (_, level) = Label(plot, name, ORIGIN, UP), plot.project(ORIGIN)
    placed(label)
    assert label.box().bottom == pytest.approx(level - label.gap)
    placed(label, Line(plot, Hyperplane([0, 1], -0.07)))
    assert not label.box().top - 3 < plot.project((0, 0.07))[1] < label.box().bottom + 3
    assert abs(label.box().centre[1] - level) < 60


def test_a_label_glides_the_same_way_whichever_frames_are_drawn():
    def centres(times):
        plot, height = Plot(square(1)), Tracker(-0.9)
        label, rise = Label(plot, "name", ORIGIN, UP), height.to(0.07)
        line = Line(plot, lambda: Hyperplane([0, 1], -height()))
        placement, found = placed(label, line, motions=[rise]), []
        for time in times:
            rise.interpolate(time)
            placement.share.value = time
            found.append(label.box().centre)
        return np.array(found)

    every = centres(np.linspace(0, 1, 51))
    assert np.linalg.norm(every[-1] - every[0]) > 20
    assert np.linalg.norm(np.diff(every, axis=0), axis=1).max() < 6
    assert centres([0.5])[0] == pytest.approx(every[25])


def test_the_tag_leaves_a_corner_in_which_a_sample_lies():
    plot, tag = Plot(square(1)), Tag("some set aside")
    dots = Dots(plot, plot.window[0] + 0.1)
    for marks, is_covered in (([], True), ([dots], False)):
        placed(tag, *marks)
        ((box, _),) = tag.standing()
        assert box.overlaps(Box.around(plot.project(dots.at)).padded(10)) == is_covered


def test_a_fading_tag_is_clear_behind_its_words():
    placed(tag := Tag("some set aside"))
    ((box, _),) = tag.standing()
    tag.opacity.value = 0.5
    frame = np.asarray(photograph(in_painting_order([tag]), THEMES["dark"], (1920, 1080)))
    row, left = round(box.centre[1]), round(box.left)
    assert (frame[row, left + 5] == frame[-1, -1]).all()
    assert (frame[row, left - 1] != frame[-1, -1]).any()


def arranged(layout, arrangement):
    glide = layout.glide_to(arrangement)
    glide.begin()
    glide.finish()


@pytest.mark.parametrize("kind", [Plot, Space])
@pytest.mark.parametrize("captions", [True, False])
def test_a_plot_alone_takes_the_frame_on_equal_axes(kind, captions):
    points = np.random.default_rng(0).normal(size=(50, 2)) * (6, 1)
    with (layout := Layout(captions=captions)).in_use():
        plot = kind(points)
    beside = np.ptp(plot.project(points), axis=0)
    arranged(layout, PLOT_ALONE)
    alone = np.ptp(plot.project(points), axis=0)
    assert alone[0] > 0.75 * FRAME.width
    assert alone[0] / beside[0] == pytest.approx(alone[1] / beside[1])
    assert plot.holds(plot.project(points)).all()
    assert (plot.region.bottom > CAPTION.top) == (not captions)


def test_formulas_alone_are_large_central_and_lined_up_on_their_equals():
    sources = ["a = b + c", "= 2 c", "a + b + c = d", "= e", "= f", "g = h"]
    with (layout := Layout()).in_use():
        panel, dots = Panel(str, layout), Dots(Plot(square(1)), ORIGIN)
        arranged(layout, FORMULAS_ALONE)
        for source in sources:
            writing = panel.write(source, source)
            writing.begin()
            writing.finish()
    lines, sign = [panel[name].inks()[0] for name in sources], typeset(Maths("="), 40).outlines[0]
    assert np.ptp([line.places[line.outlines == sign, 0] for line in lines]) < 0.01
    assert all(one.box.bottom < other.box.top for one, other in pairwise(lines))
    assert Box.around(np.vstack([line.extremes for line in lines])).centre[0] == pytest.approx(
        FRAME.centre[0], abs=5
    )
    assert lines[0].scales[0] * EM > 1.3 * LARGE
    assert (picture(dots) == picture()).all()


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])


@pytest.mark.parametrize("eye", EYES.values(), ids=EYES)
@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_class_colour_is_told_from_the_others_and_the_background(theme, eye):
    codes = np.array([channels(theme[hue]) for hue in (Hue.BACKGROUND, *CLASS_HUES)])
    linear = np.where(codes <= 0.04045, codes / 12.92, ((codes + 0.055) / 1.055) ** 2.4)
    xyz = (linear @ np.transpose(eye)).clip(0, 1) @ TO_XYZ.T
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)[1:].T
    lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
    assert min(dist(*pair) for pair in combinations(lab, 2)) > 13
    ratios = (xyz[1:, 1] + 0.05) / (xyz[0, 1] + 0.05)
    assert np.maximum(ratios, 1 / ratios).min() >= LEAST_CONTRAST


def test_every_class_has_a_shape_of_its_own_and_all_after_the_tenth_are_other():
    plot, labels = Plot(square(1)), class_labels(range(13))
    assert labels.tolist() == [-1, 1, *range(2, 11), 10, 10]
    x, y = PLOT.centre.astype(int)
    shapes = [
        picture(Dots(plot, ORIGIN, label, hue=Hue.INK))[y - 25 : y + 25, x - 25 : x + 25, 0] > 128
        for label in labels[:11]
    ]
    assert min((a ^ b).sum() / (a | b).sum() for a, b in combinations(shapes, 2)) > 0.12
    assert markers(np.zeros((11, 2)), labels[:11], np.ones(11)).hues.tolist() == list(CLASS_HUES)


@pytest.mark.parametrize("count", [2, 3, 11])
def test_long_class_names_stand_apart_above_the_plot(count):
    names = tuple(f"Northern spotted crab no. {code}" for code in range(count))
    points = np.random.default_rng(0).normal(size=(count, 2))
    samples = Samples(points, class_labels(range(count)), ("a", names[0]), names, count, True)
    scatter = Scatter(Plot(points), samples)
    picture(*scatter.marks)
    texts = [ink for mark in scatter.marks for ink in mark.inks() if getattr(ink, "text", None)]
    assert not any(one.box.overlaps(other.box) for one, other in combinations(texts, 2))
    keys = [ink.box for ink in texts if ink.text in names and ink.opacity.all()]
    assert len(keys) == count
    assert all(key.left > 80 and key.bottom < scatter.view.region.top for key in keys)


def test_marks_of_no_length_and_lines_that_miss_draw_nothing():
    plot = Plot(square(1))
    empty = picture(
        Arrows(plot, ORIGIN, ORIGIN),
        Segments(plot, ORIGIN, ORIGIN, width=1.5, dashed=True),
        RightAngle(plot, ORIGIN, ORIGIN, (1, 0)),
        Line(plot, Hyperplane([1, 0], -50)),
        Line(plot, Hyperplane([0, 0], 1)),
    )
    assert (empty == picture()).all()


@pytest.mark.parametrize(("tilt", "veiled"), [(1.1, -1), (2.0, 1)])
def test_a_sample_is_veiled_exactly_when_the_plane_is_between_it_and_the_viewer(tilt, veiled):
    space, corner = Space(square(1)), np.ones(3)
    space.pose.value = space.side_view(
        np.vstack([np.diag(-corner), np.diag(corner)]) * 1.5, 0.3, tilt=tilt
    )
    floor = Hyperplane([0, 0, 1], 0)
    pane = Pane(space, floor, plane_section(floor, -corner, corner))
    # A hair's breadth from the plane, both near the viewer and far away.
    for y in (-0.7, 0.7):
        for side in (-1, 1):
            point = (0, y, side * 1e-4)
            column, row = space.project(point).astype(int)
            alone, both = (
                picture(Dots(space, point, 1), *more)[row, column] for more in ([], [pane])
            )
            assert (alone != both).any() == (side == veiled)


def test_a_plane_cuts_a_regular_hexagon_from_a_cube():
    corners = plane_section(Hyperplane([1, 1, 1], 0), -np.ones(3), np.ones(3))
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    assert sides == pytest.approx([2**0.5] * 6)


def test_an_animation_that_a_mark_cannot_follow_is_refused():
    with pytest.raises(TypeError, match="follows its trackers"):
        manim.Transform(Dots(Plot(square(1)), ORIGIN), manim.Circle()).begin()


def test_samples_grow_as_the_view_closes_in_on_a_few():
    crowd = Samples.of(Dataset(np.random.default_rng(0).normal(size=(2000, 2)), ("a", "b")))
    scatter = Scatter(Plot(crowd.bulk), crowd)
    from_afar = scatter.size()
    scatter.view.pose.value = scatter.view.framing(square(0.05))
    assert scatter.size() > 2 * from_afar


@pytest.mark.parametrize(("cut", "wait"), [("full", 0.8), ("teaser", 0.1)])
def test_a_wipe_takes_up_its_arrangement_and_takes_no_time_after_a_gap(cut, wait):
    (plan,) = Lecture(cut=cut, chapters=["lift"], voice="none").plans()
    seen = []

    def watch(call):
        if call.cue[:2] == ("raise", "back"):
            call.seek(1)
            seen.append((call.seconds, call.chapter.layout.wide(), call.chapter.marks))

    direct(plan.script(), watch, last="raise")
    (seconds, wide, _), (_, _, marks), *_ = seen
    assert (seconds, wide) == (wait, 1)
    assert any(isinstance(mark, Dots) for mark in marks)


def test_a_changed_copy_of_an_ink_has_its_own_box():
    ink = markers(np.array([[100.0, 100.0]]), np.array([0]), np.array([5.0]))
    before = ink.box
    assert ink.but(places=ink.places + 50).box == pytest.approx(before.moved(50, 50))
    assert ink.box == before
