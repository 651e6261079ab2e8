import shutil
import zipfile

import numpy as np
import pytest

from helpers import datasets

EYE = datasets.bitmap_text(np.eye(32)) + "\n"
BITMAPS = {
    "trainingDigits/7_10.txt": EYE,
    "trainingDigits/7_2.txt": EYE,
    "trainingDigits/3_0.txt": datasets.bitmap_text(np.ones(1024)),
    "testDigits/1_0.txt": EYE,
}
STRAYS = [
    ".DS_Store",
    "README.txt",
    "trainingDigits/._3_0.txt",
    "trainingDigits/Thumbs.db",
    "trainingDigits/.ipynb_checkpoints/3_0-checkpoint.txt",
    "__MACOSX/trainingDigits/3_0.txt",
]


def folder_of(root, texts, encoding="utf-8"):
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode(encoding))
    return root


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("enclosing", ["", "my test digits/"])
def test_a_folder_or_zip_is_read_in_order_past_stray_files(tmp_path, zipped, enclosing):
    texts = {**BITMAPS, **dict.fromkeys(STRAYS, "\0junk")}
    source = folder_of(tmp_path / "digits", {enclosing + name: texts[name] for name in texts})
    if zipped:
        source = shutil.make_archive(tmp_path / "digits", "zip", source)
    before = sorted(tmp_path.rglob("*"))
    digits = datasets.read_digits(source)
    assert digits.train_names == ["3_0.txt", "7_2.txt", "7_10.txt"]
    assert (digits.train_labels.tolist(), digits.test_labels.tolist()) == ([3, 7, 7], [1])
    assert digits.train.sum(axis=1).tolist() == [1024, 32, 32]
    assert np.array_equal(digits.test, np.eye(32).reshape(1, -1))
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (EYE.replace("\n", "\r\n"), "utf-8-sig"),
        (EYE.replace("\n", " \r") + "\r\r", "ascii"),
        (EYE, "utf-16"),
        (" ".join(EYE), "ascii"),
    ],
    ids=["Notepad", "old Mac", "UTF-16", "spaced"],
)
def test_bitmaps_as_editors_save_them(tmp_path, text, encoding):
    digits = datasets.read_digits(folder_of(tmp_path, {"4_0.TXT": text}, encoding))
    assert np.array_equal(digits.train, np.eye(32).reshape(1, -1))
    assert digits.test.shape == (0, 1024)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EYE[:70] + EYE[71:], "line 3, has 31 characters"),
        (EYE[:33] + "O" + EYE[34:], "line 2, holds 'O'"),
        (EYE[33:], "has 31 lines"),
        ("", "has 0 lines"),
    ],
    ids=["short line", "letter", "missing line", "empty"],
)
def test_a_broken_bitmap_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(ValueError, match=rf"testDigits/5_1\.txt,? {message}"):
        datasets.read_digits(folder_of(tmp_path, {**BITMAPS, "testDigits/5_1.txt": text}))


def test_a_misnamed_bitmap_is_not_dropped_in_silence(tmp_path):
    with pytest.raises(ValueError, match=r"five\.txt .*3_17\.txt"):
        datasets.read_digits(folder_of(tmp_path, {**BITMAPS, "testDigits/five.txt": EYE}))


def test_a_zip_with_no_bitmaps_or_cut_short_is_explained(tmp_path, write):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("README.txt", "Nothing here")
    with pytest.raises(ValueError, match="No bitmaps"):
        datasets.read_digits(tmp_path / "a.zip")
    with pytest.raises(ValueError, match="cut short"):
        datasets.read_digits(write(datasets.path("digits.zip").read_bytes()[:5000]))


def test_bitmap_text_takes_exactly_one_bitmap():
    assert EYE.splitlines()[1] == "01" + "0" * 30
    with pytest.raises(ValueError, match="1,024"):
        datasets.bitmap_text(np.zeros(784))
