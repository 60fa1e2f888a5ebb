from itertools import pairwise
from zipfile import ZipFile

from pypdf import PdfReader

from eigenmargin.publish.digest import extend
from eigenmargin.publish.handout import for_paper
from scenes.theme import LEAST_CONTRAST, THEMES, Hue, channels, contrast


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_it_holds_a_picture_and_the_words_of_each_step_that_is_shown(published):
    path = published.path / "handout.pdf"
    assert sum(len(page.images) for page in PdfReader(path).pages) == 2
    assert "From the shadow to a formula" in text_of(path)
    assert "Multiply out the bracket." in text_of(path)
    assert "Both ways give the same number" not in text_of(path)


def test_derivations_are_text(published):
    assert "|𝑤⋅𝑃+𝑏|" in text_of(published.path / "handout.pdf").replace(" ", "")


def test_names_are_shown_as_typed(published):
    text = text_of(published.path / "handout.pdf")
    for name in (published.title, published.author, *published.columns, *published.classes):
        assert name in text


def test_answers_are_only_in_the_solutions(published):
    handout, solutions = (text_of(published.path / f"{n}.pdf") for n in ("handout", "solutions"))
    question, answer = "How far is the sample", "The shadow in reverse"
    assert question in handout
    assert question in solutions
    assert answer in solutions
    assert answer not in handout


def test_the_archive_holds_the_printed_script_and_its_table(published):
    with ZipFile(published.path / "code.zip") as archive:
        assert archive.namelist() == ["05-distance.py", "05-distance.csv"]
        script, table = (archive.read(name).decode() for name in archive.namelist())
    assert "".join(script.split()) in text_of(published.path / "handout.pdf").replace(" ", "")
    assert table.startswith("x1,x2,y\n")


def test_paper_keeps_each_stage_of_a_formula_that_the_panel_rewrites():
    old, half, whole, other = (("formula", text) for text in ("a = b", "= c", "= c = d", "= e"))
    working, panels = [], ([old], [old, half], [old, whole], [old, other])
    for before, standing in pairwise(panels):
        extend(working, standing, before)
    assert working == [old, whole, other]


def test_her_own_colour_keeps_its_hue_on_paper_and_can_be_read():
    paper = for_paper({**THEMES["dark"], Hue.MINUS: "#ff8080"})
    red, green, blue = channels(paper[Hue.MINUS])
    assert red > green == blue
    assert contrast((red, green, blue), channels(paper[Hue.BACKGROUND])) >= LEAST_CONTRAST
    assert for_paper(THEMES["dark"]) == for_paper(THEMES["light"]) == THEMES["light"]
