"""Uploads, limits, and files that are no table at all."""

import datetime
import gzip
import io
import pickle
import zipfile

import ipywidgets
import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

from helpers import datasets
from helpers.datasets import files

TABLE = b"x,y\n1,2\n3,5\n"


def test_every_form_of_an_upload_is_read(write):
    entry = {"name": "a.csv", "type": "text/csv", "size": len(TABLE), "content": memoryview(TABLE)}
    in_ipywidgets_7 = {"a.csv": {"metadata": {"name": "a.csv"}, "content": TABLE}}
    upload = ipywidgets.FileUpload()
    with pytest.raises(ValueError, match="Nothing has been uploaded"):
        datasets.read_table(upload)
    entries = ({**entry, "last_modified": datetime.datetime.now(datetime.UTC)},)
    upload.set_trait("value", in_ipywidgets_7 if isinstance(upload.value, dict) else entries)
    with write(TABLE, "a.csv").open("rb") as stream:
        for given in (upload, entries, entry, in_ipywidgets_7, stream, stream):
            assert files.load(given) == files.File("a.csv", TABLE)
    assert datasets.read_table(io.BytesIO(TABLE)).features.tolist() == [[1, 2], [3, 5]]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (7, "int was given"),
        (io.StringIO("x\n1\n"), "open as text"),
        ([{"content": TABLE}] * 2, "2 files"),
        (".", "is a folder"),
    ],
)
def test_what_is_not_one_file_is_explained(given, message):
    with pytest.raises(ValueError, match=message):
        datasets.read_table(given)


@pytest.mark.parametrize(
    "reader", ["read_table", "read_image", "read_digits", "read_digit_picture"]
)
def test_every_reader_explains_an_absent_empty_or_oversized_file(reader, tmp_path, write):
    read = getattr(datasets, reader)
    with pytest.raises(FileNotFoundError, match="no file"):
        read(tmp_path / "absent")
    with pytest.raises(ValueError, match="empty"):
        read(write(b""))
    with write(b"").open("wb") as stream:
        stream.truncate(200_000_001)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        read(tmp_path / "table.csv")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"x,y\n", "no rows"),
        (b"# a comment", "no rows"),
        (b"town,land\nOslo,Norway\n", "no column of numbers"),
        (b"x,y\n1,\n,2\n", "no complete row"),
        (b"<!DOCTYPE html>\n<html>1,2</html>", "web page"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (np.random.default_rng(0).bytes(2000), "binary"),
        (gzip.compress(TABLE, mtime=0)[:-9], "cut short"),
        (pickle.dumps(np.eye(3)), "binary"),
        ("x,y\n1,2\n".encode("utf-16")[:-1], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_table_gets_a_plain_message(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    "option", [{"header": 0}, {"decimal": ";"}, {"separator": "ab"}, {"like": 1}, {"totals": 1}]
)
def test_a_wrong_option_is_named(read, option):
    with pytest.raises(ValueError, match=next(iter(option))):
        read(TABLE, **option)


@pytest.mark.parametrize("reader", [datasets.read_table, datasets.read_digits])
def test_a_zip_that_unpacks_beyond_the_limit_is_refused(reader, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2_000_000))
    with pytest.raises(ValueError, match="unpack to 2 MB"):
        reader(tmp_path / "a.xlsx")


def test_a_matrix_that_unpacks_beyond_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 8_000)
    savemat(tmp_path / "a.mat", {"X": np.zeros((100, 11))}, do_compression=True)
    with pytest.raises(ValueError, match="100 rows and 11 columns"):
        datasets.read_table(tmp_path / "a.mat")


def test_a_gzipped_table_is_read_within_the_limit(write, monkeypatch):
    table = datasets.read_table(write(gzip.compress(TABLE), "pets.csv.gz"))
    assert table.features.tolist() == [[1, 2], [3, 5]]
    assert datasets.save_table(table, {}).name == "pets-results.csv"
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(ValueError, match="limit of 1 MB"):
        datasets.read_table(write(gzip.compress(TABLE * 200_000)))


def test_one_very_long_row_costs_only_itself(read):
    assert len(read("x,y\n" + "1,2\n" * 20_000 + "1," * 6_000 + "1\n")) == 20_000


def test_a_very_wide_header_over_short_rows_cannot_fill_the_memory(read):
    with pytest.raises(ValueError, match="beyond the limit"):
        read(",".join(f"c{n}" for n in range(6_000)) + "\n" + "1,2\n" * 20_000)


def test_a_picture_beyond_the_limit_is_refused(tmp_path):
    Image.new("1", (10_001, 10_000)).save(tmp_path / "a.tiff", compression="packbits")
    with pytest.raises(ValueError, match="100 megapixels"):
        datasets.read_image(tmp_path / "a.tiff")


def test_a_loaded_file_is_read_as_it_was_loaded(write):
    loaded = files.load(write(TABLE))
    write(b"x,y\n10,20\n")
    assert datasets.read_table(loaded).features.tolist() == [[1, 2], [3, 5]]
