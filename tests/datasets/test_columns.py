"""Which columns become features, how their cells are read, and what the notes say."""

from pathlib import Path

import numpy as np
import pytest

from helpers import datasets

SHARED = Path(__file__).resolve().parents[3] / "shared" / "tables"


def column(name, cells):
    """Put a column before one of plain measurements."""
    rows = [f"{cell}\t{i * 7 % 5}.5\n" for i, cell in enumerate(cells)]
    return "".join([f"{name}\tsize\n"] * (name is not None) + rows)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([".28", "-1e3", "+2."], [0.28, -1000, 2]),
        (["1,234.5", "12,000", "7"], [1234.5, 12000, 7]),
        (["1.234,5", "12.000", "7"], [1234.5, 12000, 7]),
        (["1\u202f234,5", "12\u00a0000", "7"], [1234.5, 12000, 7]),
        (["1'234.5", "1,23,456", "7"], [1234.5, 123456, 7]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["$1,200", "-$3.50", "($4)"], [1200, -3.5, -4]),
        (["12,50 €", "3 €", "4"], [12.5, 3, 4]),
        (["12 kg", "3.5 kg", "4kg"], [12, 3.5, 4]),
        (["−1", "１２", "3-"], [-1, 12, -3]),
        (["TRUE", "false", "True"], [1, 0, 1]),
        (["WAHR", "FALSCH", "WAHR"], [1, 0, 1]),
    ],
)
def test_numbers_as_people_write_them(read, cells, values):
    assert read(column("cost", cells)).features[:, 0].tolist() == values


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["12%", "7%"], "'12%' as 12"),
        (["1.5", "2,5", "3.5"], "'2,5' as 2.5"),
        (["True", "False"], "as 1"),
    ],
)
def test_a_cell_that_was_rewritten_is_noted(read, cells, said):
    assert said in read(column("cost", cells)).notes[0]


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [('a,b\n"1,234",5\n"2,500",6\n', 1234, 1.234), ("a;b\n1.234;5\n2.500;6\n", 1.234, 1234)],
)
def test_a_mark_before_three_digits_asks_for_decimal(read, text, point, comma):
    with pytest.raises(ValueError, match=r"column 'a', line 2.*decimal="):
        read(text)
    assert [read(text, decimal=mark).features[0, 0] for mark in ".,"] == [point, comma]


def test_other_columns_settle_the_decimal_mark(read):
    assert read("a;b\n1.234;0,5\n2.500;6\n").features[0].tolist() == [1234, 0.5]
    assert read("a;b\n1.234;0.5\n2.500;6\n").features[0].tolist() == [1.234, 0.5]
    assert read("a,b\n1.234,5\n2.500,6\n").features[0].tolist() == [1.234, 5]


@pytest.mark.parametrize(
    "slip", ["4.O", "1..5", "about 3", "inf", "1e999", "12 kg", "5%", "2024-05-01", "3,125"]
)
def test_one_mistyped_cell_is_named_and_costs_only_its_row(read, slip):
    table = read(column("cost", [1.5, 2.5, slip, 3.5]))
    assert table.features[:, 0].tolist() == [1.5, 2.5, 3.5]
    assert len(table.notes) == 1
    assert "'cost'" in table.notes[0] and "in line 4" in table.notes[0]


def test_one_comma_does_not_turn_three_decimals_into_thousands(read):
    table = read("a\tb\n1.234\t1\n2.345\t7\n2,5\t3\n3.456\t2\n")
    assert table.features[:, 0].tolist() == [1.234, 2.345, 2.5, 3.456]


def test_a_slip_far_down_a_long_file_is_named(read):
    table = read(
        "a;b;c;d;e;f;g\n" + "1,5;2;3;4;5;6;7\n" * 70_000 + "4,O;2;3;4;5;6;7\n2,5;2;3;4;5;6;7"
    )
    assert (len(table), table.features[:, 0].sum()) == (70_001, 105_002.5)
    assert "'4,O' in line 70002" in table.notes[0]


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "?", "-", "null", "#DIV/0!", " NaN "])
def test_a_row_with_a_missing_feature_is_left_out_and_named(read, gap):
    table = read(column("cost", [1.5, gap, 2.5]))
    assert table.row_numbers.tolist() == [2, 4]
    assert table.notes == [
        "Left out 1 row with missing values in column 'cost': line 3 of the file."
    ]


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("town", ["Oslo", "Lima", "7"], "text"),
        ("ticket", ["113803", "PC 17599", "373450"] * 4, "mixed with 4 other cells"),
        ("spare", ["", "", ""], "empty"),
        ("rare", ["", "", "", "1.5"], "only 1 of 4"),
        ("seen", ["2024-01-31", "2024-02-01"], "dates"),
        ("seen", ["31.01.2024", "01.02.2024"], "dates"),
        ("seen", ["10:30", "11:45"], "dates"),
        ("seen", [20240131, 20240201, 20231225], "dates"),
        ("timestamp", [1700000000, 1700000360], "dates"),
        *((name, [70, 12, 33], "an id") for name in ("ID", "PassengerId", "user_id", "userid")),
        *((name, [70, 12, 33], "an id") for name in ("Serial No.", "Unnamed: 0", "学号", "")),
        ("shop id", [4, 4, 9], "an id"),
        ("batch", ["0007", "0003", "0120"], "an id"),
        ("pupil", range(1, 13), "an id"),
        (None, range(1, 7), "an id"),
        (None, range(842_302, 999_999, 13_007), "an id"),
    ],
)
def test_a_column_that_measures_nothing_is_left_out_and_named(read, name, cells, reason):
    table = read(column(name, cells))
    assert table.features.shape == (len(cells), 1)
    assert f"'{name or 'column 0'}'" in table.notes[0] and reason in table.notes[0]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("age", range(20, 50)),
        ("age", range(1, 30)),
        ("x", range(30)),
        ("year", range(1990, 2020)),
        ("score", [3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377]),
        ("number of rooms", [1, 2, 3]),
        ("uric acid", [70, 12, 33]),
        ("price index", [70, 12, 33]),
        ("month", ["01", "02", "11"]),
        ("salary", range(130_001, 200_000, 3_001)),
        (None, range(40_920, 90_000, 1_733)),
        (None, [1, 2, 3]),
    ],
)
def test_sorted_or_distinct_whole_numbers_can_be_a_feature(read, name, cells):
    assert read(column(name, cells)).features[:, 0].tolist() == list(map(int, cells))


def test_keep_overrules_the_reader(read):
    assert read(column("id", [7, 8]), keep="id").features[:, 0].tolist() == [7, 8]


def test_columns_go_by_name_in_any_case_or_by_position(read):
    text = "Wing Span,mass,age,Kind\n1,2,3,a\n4,6,5,b\n"
    table = read(text, label=" KIND", ignore=["wing_span", -2])
    assert (table.feature_names, table.label_name) == (["mass"], "Kind")
    assert table.column_names == ["Wing Span", "mass", "age", "Kind"]
    assert table.notes == ["Left out columns 'Wing Span' and 'age', as asked."]


@pytest.mark.parametrize(
    ("label", "message"), [("z", "'ab' and 'AB'"), (2, "0 to 1"), ("Ab", "matches both")]
)
def test_a_column_that_cannot_be_found_is_explained(read, label, message):
    with pytest.raises(ValueError, match=message):
        read("ab,AB\n1,2\n", label=label)


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        (["cat", "-1"], ["cat", "-1"]),
        (["007", "7"], ["007", "7"]),
        (["2", "10", "-1"], [2, 10, -1]),
        (["1.0", "0.0"], [1, 0]),
        (["+", "-", "None"], ["+", "-", "None"]),
        (["TRUE", "FALSE"], ["TRUE", "FALSE"]),
        (["EU", "NA", "AS"], ["EU", "NA", "AS"]),
        (["café", "cafe\u0301"], ["café", "café"]),
    ],
)
def test_labels_are_kept_as_typed(read, typed, labels):
    assert read(column("kind", typed), label="kind").labels.tolist() == labels


def test_labels_that_differ_by_case_or_spaces_are_one_class(read):
    table = read(column("kind", ["big cat", "Big  Cat ", "big cat", "dog", "dog"]), label=0)
    assert table.labels.tolist() == ["big cat"] * 3 + ["dog"] * 2
    assert table.notes == ["Counted as one class: 'big cat' = 'Big  Cat '."]


def test_rows_with_no_label_and_lone_labels_are_named(read):
    table = read(column("kind", ["cat", "", "?", "cat", "cat", "cta", "cat"]), label=0)
    assert table.labels.tolist() == ["cat", "cat", "cat", "cta", "cat"]
    assert table.notes[0] == "Left out lines 3 and 4: no label."
    assert "'cta' in line 7" in table.notes[1]


TRAINING = "id,x,y,kind\n1,1.5,20,a\n2,2.5,10,b\n"


@pytest.mark.parametrize(
    "new",
    ["Y,extra,X\n30,7,3.5\n", "id,x,y,kind\n9,3.5,30,\n", "3.5,30\n", "9,3.5,30\n", "9,3.5,30,a\n"],
)
def test_new_rows_get_the_columns_of_the_first_table(read, new):
    table = read(TRAINING, label="kind")
    assert read(new, like=table).features.tolist() == [[3.5, 30]]
    assert read(new, like=table).feature_names == ["x", "y"]
    assert read(new, like=table.select(["y", "x"])).features.tolist() == [[30, 3.5]]


def test_new_rows_match_a_headerless_table_by_position(read):
    assert read("3.5,30\n", like=read("a,1.5,20\nb,2.5,10\n", label=0)).features.tolist() == [
        [3.5, 30]
    ]


@pytest.mark.parametrize(
    ("new", "message"), [("x,z\n1,2\n", "lack column 'y'"), ("1\n", "1 column")]
)
def test_new_rows_that_lack_a_column_are_refused(read, new, message):
    table = read(TRAINING, label="kind")
    with pytest.raises(ValueError, match=message):
        read(new, like=table)


def test_a_table_shows_its_notes_and_keeps_text_as_text(read):
    table = read("<b>x</b>,cost ($) per $,<i>y</i>,kind\n1,2,no,<script>\n", label="kind")
    html = table._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "mathjax_ignore" in html
    assert not any(tag in html for tag in ("<b>", "<i>", "<script>"))
    assert "Left out column &#x27;&lt;i&gt;y" in html
    assert repr(table).endswith("- Left out column '<i>y</i>': text.")
    assert np.asarray(table).tolist() == [[1, 2]]


@pytest.mark.skipif(not SHARED.is_dir(), reason="the published tables are not in ../shared/tables")
@pytest.mark.parametrize(
    ("name", "options", "shape", "total"),
    [
        ("iris.data", {"label": -1}, (150, 4), 2078.2),
        ("wine.data", {"label": 0}, (178, 13), 159975.296),
        ("winequality-red.csv", {"label": "quality"}, (1599, 11), 143072.7819),
        ("breast-cancer-wisconsin.csv", {"label": -1, "ignore": [0]}, (683, 9), 19353),
        ("breast-cancer-wisconsin.csv", {"label": -1}, (683, 9), 19353),
        ("Mall_Customers.csv", {}, (200, 3), 29922),
        ("penguins.csv", {"label": "species", "ignore": ["year"]}, (342, 4), 1526600),
        ("watermelon3_utf8_bom.csv", {"label": "好瓜"}, (17, 2), 12.673),
        ("USArrests.csv", {}, (50, 4), 13266),
    ],
)
def test_published_tables(name, options, shape, total):
    table = datasets.read_table(SHARED / name, **options)
    assert table.features.shape == shape
    assert table.features.sum() == pytest.approx(total, abs=1e-4)
