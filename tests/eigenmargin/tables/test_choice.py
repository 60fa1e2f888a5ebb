import numpy as np
import pytest

A = [1.5, 2.5, 4.5, 3.5, 6.5, 5.5]
B = [20, 10, 45, 30, 25, 60]


def table(**columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def labelled(*labels):
    return table(a=A, b=B, kind=labels)


@pytest.mark.parametrize(
    "extra",
    [
        {"PassengerId": [17, 4, 99, 23, 8, 51]},
        {"n": [1, 2, 3, 4, 5, 6]},
        {"": [17, 4, 99, 23, 8, 51]},
        {"season": [2007, 2007, 2007, 2009, 2009, 2009]},
        {"model year": [70, 71, 72, 76, 78, 82]},
        {"batch": [3] * 6},
        {"who": ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]},
        {"day": ["2020-01-05"] * 3 + ["2020-01-06"] * 3},
        {"sown": ["05-Jan-24"] * 3 + ["06-Jan-24"] * 3},
        {"sown": [20240105, 20240109, 20240211, 20240107, 20240301, 20240312]},
        {"sown": [f"{day} Jan" for day in (17, 4, 29, 23, 8, 11)]},
        {"notes": ["wet", "dry"] * 3},
    ],
    ids=str,
)
def test_ids_years_constants_and_names_are_never_chosen(read, extra):
    reading = read(table(**extra, a=A, b=B))
    assert (reading.dataset.columns, reading.label) == (("a", "b"), None)


def test_a_count_with_a_row_deleted_is_still_an_id(read):
    text = table(n=[*range(101, 106), *range(107, 114)], a=A * 2, b=B * 2)
    assert read(text).dataset.columns == ("a", "b")


def test_an_id_is_used_only_when_named(read, refusal):
    text = table(id=range(6), a=A)
    assert '"id"' in refusal(text)
    assert read(text, x="id").dataset.columns == ("id", "a")


def test_the_chosen_pair_tells_the_classes_apart(read):
    random = np.random.default_rng(0)
    kind = np.repeat([0, 1], 100)
    noise, other, a, b = random.normal(size=(4, 200))
    text = table(
        noise=noise, a=a + 2 * kind, code=kind * 7, other=other, b=b - 2 * kind, label=kind
    )
    assert read(text).dataset.columns == ("a", "b")
    assert read(text, y="a").dataset.columns == ("b", "a")


def test_without_classes_the_pair_is_correlated_but_not_a_line(read):
    noise, a, b = np.random.default_rng(0).normal(size=(3, 200))
    text = table(noise=noise, cm=a, inches=a / 2.54 - b / 100, mass=a + b)
    assert read(text).dataset.columns == ("cm", "mass")


def test_a_label_by_name_beats_other_categories(read):
    assert read(table(sex="fmfmfm", survived=[0, 0, 0, 1, 1, 1], a=A, b=B)).label == "survived"


def test_the_wanted_classes_find_their_column(read):
    text = table(sex="fmfmfm", a=A, b=B, species="pppqqq")
    assert read(text, classes=["m", "f"]).label == "sex"


def test_columns_go_by_name_before_position(read):
    text = table(**{"Mass (g)": B, "1": A, "c": A[::-1]})
    assert read(text, x="1", y="mass").dataset.columns == ("1", "Mass (g)")
    assert read(text, x="3", y="2").dataset.columns == ("c", "1")


def test_the_two_commonest_classes_are_sorted(read):
    reading = read(labelled(10, 10, 10, 9, 9, 2), label="kind")
    assert reading.dataset.classes == ("9", "10")
    assert reading.dataset.labels.tolist() == [1, 1, 1, -1, -1]
    assert 'leaves out 1 row of "2"; --classes' in reading.notes[0]


def test_the_second_class_may_be_the_rest(read):
    dataset = read(labelled(*"pqrpqr"), classes=["q", "rest"]).dataset
    assert (dataset.classes, dataset.labels.tolist()) == (("q", "rest"), [1, -1, 1, 1, -1, 1])


def test_without_a_label_every_row_is_kept(read):
    dataset = read(labelled(*"pqrpq?"), label="none").dataset
    assert (len(dataset.points), dataset.labels) == (6, None)


def test_none_is_a_class_and_na_is_not(read):
    reading = read(labelled("None", "None", "Na", "Na", "NA", "?"))
    assert (reading.dataset.classes, reading.dropped) == (("Na", "None"), 2)


def test_a_statistics_packages_missing_label_is_no_class(read):
    reading = read(labelled("+", "+", "-", "-", ".", "NULL"))
    assert (reading.dataset.classes, reading.dropped) == (("+", "-"), 2)


def test_rows_of_other_classes_do_not_count_as_dropped(read):
    assert read(table(a=[*A[:5], ""], b=B, kind="ppqqqr")).dropped == 0


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["été", "Été ", "e\u0301te\u0301", "hiver", "hiver.", "hiver"], ("été", "hiver")),
        (["1.0", "1", "1e0", "2.0", "2.00", "2.0"], ("1", "2")),
        (["A", "A", "A", "a", "a", "a"], ("A", "a")),
    ],
)
def test_spellings_are_one_class_unless_that_leaves_only_one(read, labels, classes):
    dataset = read(labelled(*labels)).dataset
    assert set(dataset.classes) == set(classes)
    assert len(dataset.points) == 6


def test_classes_named_apart_stay_apart(read):
    dataset = read(labelled("AA", "AA", "Aa", "Aa", "b", "b"), classes=["Aa", "AA"]).dataset
    assert dataset.labels.tolist() == [1, 1, -1, -1]


def test_a_constant_feature_is_left_out_with_a_note(read):
    reading = read(table(a=A, b=B, c=[1] * 6, d=A[::-1]), features=["d", "c", "b", "a"])
    assert reading.dataset.columns == ("d", "b", "a")
    assert reading.notes[-1] == 'Left out "c", where every row has the same value.'


def test_nothing_is_noted_when_nothing_was_chosen(read):
    assert read(labelled(*"pppqqq"), x="a", y="b", label="kind", classes=["p", "q"]).notes == ()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"x": "lenght"}, 'Did you mean "length"?'),
        ({"classes": ["erly", "late"]}, 'Did you mean "early"?'),
        ({"x": "9"}, "a position from 1 to 5"),
        ({"x": "length", "y": "1"}, "named twice"),
        ({"x": "kind"}, "Choose a column of numbers"),
        ({"x": "same"}, 'the same value in "same"'),
        ({"x": "half"}, 'The class "late" has no row'),
        ({"label": "same"}, 'only the class "1"'),
        ({"classes": ["late", "late"]}, "twice"),
        ({"classes": ["late"]}, "two classes"),
        ({"classes": ["early", "late"], "label": "none"}, "--label"),
        ({"features": ["length"]}, "Two columns"),
        ({"features": ["length", "mass"], "x": "mass"}, "one or the other"),
        ({"decimal": ";"}, "--decimal"),
        ({"sheet": "Data"}, "not a workbook"),
    ],
    ids=str,
)
def test_a_mistaken_option_is_explained(refusal, options, message):
    kind, half = ["early"] * 3 + ["late"] * 3, [4, 9, 2, "", "", ""]
    assert message in refusal(
        table(length=A, mass=B, kind=kind, same=[1] * 6, half=half), **options
    )
