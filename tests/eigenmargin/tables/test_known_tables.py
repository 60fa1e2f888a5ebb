import json
from pathlib import Path

import numpy as np
import pytest

from eigenmargin.tables import read_table

ROOT = Path(__file__).parents[3]
CASES = ROOT / "tests/data/cases"
REAL = ROOT / "../shared/tables"  # not ours to distribute
EXPECTED = json.loads((REAL / "expected.json").read_text())["files"] if REAL.is_dir() else {}


def eigenvalues(points):
    return np.linalg.eigvalsh(np.corrcoef(points.T))[::-1]


@pytest.mark.parametrize("path", sorted(CASES.iterdir()), ids=lambda path: path.name)
def test_one_table_saved_ten_ways_is_one_dataset(path):
    reading = read_table(path)
    clean = np.loadtxt(CASES / "clean.csv", delimiter=",", skiprows=1, usecols=(0, 1))
    unit = [1, 4] if path.name == "units-and-total.csv" else 1
    assert reading.dataset.points.tolist() == (clean * unit).tolist()
    assert reading.dataset.labels.tolist() == [-1] * 6 + [1] * 6
    assert reading.dropped == (path.name == "as-typed.csv")


@pytest.mark.parametrize(
    ("name", "columns", "classes"),
    [
        ("semicolons-cp1252.csv", ("Länge (µm)", "Masse (g/m²)"), ("früh", "spät")),
        ("french-cp1252.csv", ("length", "mass"), ("août", "été")),
        ("unicode-text.txt", ("長さ", "重量"), ("早生", "晩生")),
        ("units-and-total.csv", ("length (mm)", "mass (mg)"), ("early", "late")),
        ("no-header.dat", ("column 1", "column 2"), ("0", "1")),
        (
            "markup-in-names.csv",
            ("fat % #1 <b>_x_</b>", r"R&D ($) {cost} \n, [[a]]"),
            ("#panic()", "$x^2$ </script>"),
        ),
    ],
)
def test_names_are_as_typed(name, columns, classes):
    dataset = read_table(CASES / name).dataset
    assert (dataset.columns, dataset.classes) == (columns, classes)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_table_gives_its_reference_values(name):
    expected = EXPECTED[name]
    options = {key: str(expected[key]) for key in ("x", "y", "label") if expected[key]}
    reading = read_table(REAL / name, classes=expected["classes"], **options)
    points, labels = reading.dataset.points, reading.dataset.labels
    assert len(points) == expected["rows_kept"]
    assert reading.dropped == expected["rows_dropped_missing"]
    assert eigenvalues(points) == pytest.approx(expected["pca_two_columns"]["kept_rows"], abs=1e-8)
    if labels is not None:
        sizes = [(labels == sign).sum() for sign in (-1, 1)]
        assert dict(zip(reading.dataset.classes, sizes, strict=True)) == expected["class_counts"]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_feature_of_a_real_table_is_read(name):
    expected = EXPECTED[name]
    features = [str(column) for column in expected["feature_columns"]]
    points = read_table(REAL / name, features=features, label="none").dataset.points
    reference = expected["pca_all_features"]["all_classes"]
    assert len(points) == reference["rows"]
    assert eigenvalues(points) == pytest.approx(reference["eigenvalues"], abs=1e-8)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_label_of_a_real_table_is_found_unaided(name):
    label = EXPECTED[name]["label"]
    assert read_table(REAL / name).label == (f"column {label}" if isinstance(label, int) else label)
