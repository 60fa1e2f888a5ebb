import re
import shutil
from pathlib import Path

import pytest

from eigenmargin import Lecture, LectureError
from eigenmargin.cli import main
from scenes.theme import Hue
from tests.watching import texts_by_step

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "été 2"
    folder.mkdir()
    shutil.copy(DATA / "cases/clean.csv", folder)
    return folder


def lecture(course, text, **options):
    (course / "lecture.toml").write_text(f'data = "clean.csv"\n{text}', "utf-8")
    return Lecture(course / "lecture.toml", voice="none", **options)


@pytest.mark.parametrize("name", ["clean.csv", "markup-in-names.csv", "no-header.dat"])
def test_init_writes_a_file_that_gives_the_same_lecture(course, monkeypatch, name):
    monkeypatch.chdir(course)
    assert main(["init", str(DATA / "cases" / name), "--C", "3"]) == 0
    monkeypatch.chdir(course.parent)
    wanted = Lecture(DATA / "cases" / name, C=3).explain()
    assert Lecture(course / "lecture.toml").explain() == wanted


def test_every_line_that_init_comments_out_works_when_uncommented(course):
    file = Lecture(course / "clean.csv").init(course)
    file.write_text(re.sub(r'(?m)^# (\w+|".*") = ', r"\1 = ", file.read_text("utf-8")), "utf-8")
    assert [order.chapter.id for order in Lecture(file, voice="none").orders()] == [
        "title",
        "projection",
        "lift",
    ]


def test_init_never_writes_over_a_file(course):
    (course / "lecture.toml").write_text("# mine")
    with pytest.raises(LectureError, match="exists already"):
        Lecture("rings").init(course)
    assert (course / "lecture.toml").read_text() == "# mine"


def test_a_file_of_format_1_opens_whole(course):
    shutil.copy(DATA / "format-1.toml", course / "lecture.toml")
    made = Lecture(course / "lecture.toml")
    title, distance, _ = (order.script() for order in made.orders())
    assert made.folder_name == "été 2-light"
    assert (made.lesson.C, made.lesson.sigma, made.lesson.lift) == (3, 0.5, "fold")
    assert {"Orchards $1", "#author"} <= set(texts_by_step(title)["opening"].splitlines())
    assert distance.theme[Hue.MINUS] == "#c00000"
    assert "verify" not in distance.shown_steps
    texts = texts_by_step(distance)
    assert "fruit length, standardised" in texts["normal"] and "August" in texts["normal"]
    assert f"It is {distance.facts.distance} *cm* #panic() $" in texts["slide"]


def test_words_that_name_a_colour_follow_it(course):
    (order,) = lecture(course, '[colours]\nminus = "#ff7070"', chapters="lift").orders()
    assert "surrounds the red one" in str(order.script().line("fails", "classes"))


def test_an_option_overrides_the_file(course):
    assert lecture(course, "C = 3", C=5).explain()["svm"]["soft"]["C"] == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('titel = "a"', 'Did you mean "title"'),
        ('out = "/"', "cannot set out"),
        ("jobs = 99", "cannot set jobs"),
        ('scheduler = "somewhere"', "cannot set scheduler"),
        ('C = "big"', "C must be a number"),
        ('header = "no"', "header must be true or false"),
        ("format = 2", "reads format 1"),
        ("title = a", "not valid TOML.*line 2"),
        ('[names]\nlenght = "a"', 'Did you mean "length"'),
        ('[colours]\nplus = "navy"', "must look like"),
        ('[colours]\nplus = "#202030"', "hard to read"),
        ('[words.distance]\nslide = "a"', "words.distance.slide must be a table"),
        ('[words.distance.slid]\naway = "a"', 'Did you mean "slide"'),
        ('[words.distance.slide]\nawy = "a"', 'Did you mean "away"'),
    ],
)
def test_a_mistake_in_the_file_is_named(course, text, message):
    with pytest.raises(LectureError, match=message):
        lecture(course, text).orders()
