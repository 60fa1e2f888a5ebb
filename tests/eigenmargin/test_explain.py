import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from eigenmargin import Lecture
from eigenmargin.cli import main

ROOT = Path(__file__).parents[2]
CASES, TABLES = ROOT / "tests/data/cases", ROOT.parent / "shared/tables"
CLEAN = str(CASES / "clean.csv")
EXPECTED = json.loads((TABLES / "expected.json").read_text())["files"] if TABLES.exists() else {}


def explained(capsys, *arguments):
    assert main(["explain", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("file", sorted(CASES.iterdir()), ids=lambda file: file.name)
def test_one_table_saved_ten_ways_gives_one_answer(capsys, file):
    numbers = explained(capsys, file)
    soft = numbers["svm"]["soft"]
    assert numbers["data"]["rows"] == 12
    assert numbers["pca"]["eigenvalues"] == pytest.approx([1.723586, 0.276414], abs=1e-6)
    assert (numbers["svm"]["separable"], numbers["svm"]["hard"]) == (False, None)
    assert (soft["objective"], soft["accuracy"]) == pytest.approx((3.695902, 11 / 12), abs=1e-6)
    assert [*soft["w"], soft["b"]] == pytest.approx([1.06154, 1.07575, -0.30675], abs=1e-5)


@pytest.mark.parametrize("name", EXPECTED)
def test_real_tables_give_the_independent_answers(capsys, name):
    known = EXPECTED[name]
    label = ["--label", known["label"] or "none"]
    label += ["--classes", *known["classes"]] if known["classes"] else []
    numbers = explained(capsys, TABLES / name, "--x", known["x"], "--y", known["y"], *label)
    assert numbers["data"]["rows"] == known["rows_kept"]
    assert numbers["data"]["dropped"] == known["rows_dropped_missing"]
    assert numbers["pca"]["eigenvalues"] == pytest.approx(known["pca_two_columns"]["kept_rows"])
    every = explained(capsys, TABLES / name, "--features", *known["feature_columns"], *label)
    wanted = known["pca_all_features"]["kept_rows"]["eigenvalues"]
    assert every["pca"]["eigenvalues"] == pytest.approx(wanted, abs=1e-8)
    if not known["label"]:
        assert numbers["svm"] is None
        return
    svm, fit = numbers["svm"], known["svm_C1"]
    assert svm["separable"] == known["linearly_separable"]
    assert svm["soft"]["objective"] == pytest.approx(fit["primal_objective"], rel=1e-5)
    assert [*svm["soft"]["w"], svm["soft"]["b"]] == pytest.approx([*fit["w"], fit["b"]], abs=1e-3)
    if svm["separable"]:
        assert 2 * svm["hard"]["margin"] == pytest.approx(
            known["hard_margin"]["margin_width"], 1e-3
        )


def test_an_example_is_not_scaled(capsys):
    hard = explained(capsys, "separable")["svm"]["hard"]
    assert (hard["margin"], hard["support"]) == (pytest.approx(1.2774913), [11, 31])


def test_there_is_no_margin_when_no_line_helps():
    crossed = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), [-1, -1, 1, 1]
    soft = Lecture(crossed, scale="none").explain()["svm"]["soft"]
    assert (soft["w"], soft["margin"], soft["objective"]) == ([0, 0], None, pytest.approx(4))


def test_results_go_to_standard_output_and_choices_to_standard_error(capsys):
    main(["explain", CLEAN])
    out, err = capsys.readouterr()
    assert "training accuracy  91.7%" in out
    assert "--label changes it" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["explain", CLEAN, "--x", "lenght"], 'Did you mean "length"'),
        (["explain", CLEAN, "--C", "0"], "C must be a number above 0"),
        (["explain", CLEAN, "--C", "nan"], "C must be a number above 0"),
        (["explain", "ring"], 'Did you mean "rings"'),
        (["explain", "missing.csv"], "missing.csv"),
        (["explain"], "INPUT"),
        (["render", "--chapter", "distnace"], 'Did you mean "distance"'),
        (["render", "--skip", "lift.warmup"], 'Did you mean "lift.warm-up"'),
        (["render", "--qualty", "hd"], 'Did you mean "--quality"'),
        (["render", "--theme", "ligth"], 'Did you mean "light"'),
        (["render", "--x", "length"], "applies to a table"),
        (["render", "pca_six", "--chapter", "lift"], "needs two classes"),
    ],
)
def test_a_mistake_gets_a_plain_message_and_status_2(capsys, arguments, message):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, message in err) == ("", True), err


def test_explain_and_chapters_draw_nothing():
    program = (
        "import sys; from eigenmargin.cli import main; main(['explain', 'rings']);"
        "main(['chapters']); sys.exit(len({'manim', 'cairo', 'av'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0 and "normal, setup, project" in done.stdout
