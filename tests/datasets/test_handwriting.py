import numpy as np
import pytest
from PIL import Image

from helpers import datasets, knn
from tests.datasets.photos import drawing, photo


def overlap(a, b):
    return np.minimum(a, b).sum() / np.maximum(a, b).sum()


@pytest.mark.parametrize(
    "style",
    [
        {"height": 500, "pen": 1},
        {"height": 200, "pen": 25},
        {"height": 20, "pen": 2, "centre": (0.1, 0.9)},
    ],
    ids=["hairline", "marker", "tiny, in a corner"],
)
def test_any_drawing_comes_out_like_the_training_set(digits, style):
    rows = np.array([datasets.fit_digit(drawing(digit, **style)) for digit in range(10)])
    assert knn.classify(rows, digits.train, digits.train_labels).tolist() == list(range(10))
    assert rows.mean() == pytest.approx(digits.train.mean(), rel=0.2)


@pytest.mark.parametrize("ink", [[[1]], np.ones((1, 900)), np.eye(900), [[0, 0.1]]])
def test_a_dot_or_a_line_still_gives_a_bitmap(ink):
    row = datasets.fit_digit(ink)
    assert row.shape == (1024,) and set(row) == {0, 1}


@pytest.mark.parametrize(("ink", "message"), [(np.zeros((9, 9)), "no ink"), (np.ones(9), "2-D")])
def test_what_is_not_a_drawing_is_explained(ink, message):
    with pytest.raises(ValueError, match=message):
        datasets.fit_digit(ink)


@pytest.mark.parametrize(
    ("digit", "faults"),
    list(
        enumerate(
            [
                "chalk uneven",
                "squared",
                "ruled uneven",
                "specks",
                "desk",
                "uneven shadow",
                "desk shadow specks ruled",
                "ruled",
                "chalk",
                "shadow",
            ]
        )
    ),
)
def test_a_photo_gives_the_bitmap_of_its_drawing(digits, digit, faults):
    ink = drawing(digit, size=(480, 360), height=180, pen=6)
    row = datasets.read_digit_picture(photo(ink, *faults.split()))
    assert overlap(row, datasets.fit_digit(ink)) > 0.7  # a shift of one pixel costs about 0.25
    assert knn.classify(row, digits.train, digits.train_labels).tolist() == [digit]


@pytest.mark.parametrize("shade", [0, 255])
def test_ink_of_either_colour_on_a_transparent_background(tmp_path, shade):
    ink = drawing(3, size=(90, 90), height=70)
    pixels = np.dstack([np.full(ink.shape, shade), ink * 255]).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "a.png")
    assert overlap(datasets.read_digit_picture(tmp_path / "a.png"), datasets.fit_digit(ink)) > 0.9


@pytest.mark.parametrize("faults", ["", "uneven shadow", "ruled"])
def test_blank_paper_is_not_read_as_a_digit(faults):
    with pytest.raises(ValueError, match="No digit"):
        datasets.read_digit_picture(photo(np.zeros((360, 480)), *faults.split()))
