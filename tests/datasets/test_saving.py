import datetime
import io
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from helpers import datasets

TEXT = "id,x,kind\n0001,1.50,=1+1\n0002,NA,b\n0003,-2,@b\n"


def lines(path):
    return path.read_text(encoding="utf-8-sig").splitlines()


def test_rows_and_ids_stay_as_typed_and_text_is_no_formula(read):
    table = read("Pets\n\n" + TEXT, label="kind")
    saved = datasets.save_table(
        table.select("x"), {"cluster": np.array([1, 0]), "+y": ["-a", -1.5]}
    )
    assert lines(saved) == [
        "id,x,kind,cluster,'+y",
        "0001,1.50,'=1+1,1,'-a",
        "0002,NA,b,,",
        "0003,-2,'@b,0,-1.5",
    ]


def test_a_workbook_holds_numbers_as_numbers_and_text_as_text(read, tmp_path):
    table = read(TEXT, label="kind")
    path = datasets.save_table(table, {"kind": table.labels}, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(path).active
    assert list(sheet.values) == [
        ("id", "x", "kind", "kind (2)"),
        ("0001", 1.5, "=1+1", "=1+1"),
        ("0002", "NA", "b", None),
        ("0003", -2, "@b", "@b"),
    ]
    assert sheet["C2"].data_type == sheet["D2"].data_type == "s"


def test_a_workbook_is_saved_as_a_workbook_with_its_dates(tmp_path):
    book, day = openpyxl.Workbook(), datetime.datetime(2024, 5, 1)
    for row in ["id", "seen", "x"], ["007", day, 1.5], ["008", day, 2]:
        book.active.append(row)
    book.save(tmp_path / "pets.xlsx")
    table = datasets.read_table(tmp_path / "pets.xlsx")
    saved = datasets.save_table(table, {"c": [0, 1]})
    assert saved == tmp_path / "pets-results.xlsx"
    assert list(openpyxl.load_workbook(saved).active.values)[1] == ("007", day, 1.5, 0)
    assert lines(datasets.save_table(table, {}, tmp_path / "a.csv"))[2] == "008,2024-05-01,2"


def test_a_german_file_stays_german(read):
    saved = datasets.save_table(read("Größe;x\n1,5;2\n"), {"distance": [0.25]})
    assert lines(saved) == ["Größe;x;distance", "1,5;2;0,25"]
    assert datasets.read_table(saved).features.tolist() == [[1.5, 2, 0.25]]


def test_results_stay_on_their_rows_past_gaps_and_overlong_rows(read):
    table = read("x,y\n1,2\n\n3,4,5\nNA,NA\n6,7\n8,9\n")
    saved = datasets.save_table(table, {"c": ["a", "b", "c"]})
    assert lines(saved) == ["x,y,,c", "1,2,,a", "3,4,5,", "NA,NA,,", "6,7,,b", "8,9,,c"]


def test_nothing_is_overwritten(write):
    source = write(TEXT)
    table = datasets.read_table(source)
    with pytest.raises(ValueError, match="exists already"):
        datasets.save_table(table, {"c": [0, 1]}, source)
    assert source.read_text(encoding="utf-8") == TEXT
    names = [datasets.save_table(table, {"c": [0, 1]}).name for _ in range(2)]
    assert names == ["table-results.csv", "table-results-2.csv"]


def test_uploads_and_shipped_data_are_saved_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    upload = datasets.read_table({"name": "../mine.csv", "content": TEXT.encode()})
    tables = [
        upload,
        datasets.read_table(io.BytesIO(b"1,5\n")),
        datasets.penguins(),
        datasets.blobs(),
    ]
    saved = [datasets.save_table(table, {"c": range(len(table))}) for table in tables]
    stems = ["mine", "upload", "penguins", "table"]
    assert saved == [Path(f"{stem}-results.csv") for stem in stems]
    assert [len(lines(tmp_path / path)) for path in saved] == [4, 2, 345, 301]


@pytest.mark.parametrize(
    ("values", "name", "message"), [([0], "a.csv", "has 2 rows"), ([0, 1], "a.ods", "End the name")]
)
def test_a_wrong_length_or_format_writes_nothing(read, tmp_path, values, name, message):
    with pytest.raises(ValueError, match=message):
        datasets.save_table(read(TEXT), {"c": values}, tmp_path / name)
    assert not (tmp_path / name).exists()
