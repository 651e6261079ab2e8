"""The course's data, and readers for your own tables, pictures and handwriting."""

from helpers.datasets.bitmaps import Digits, bitmap_text, read_digits
from helpers.datasets.ink import fit_digit
from helpers.datasets.originals import fetch, has_originals
from helpers.datasets.pictures import read_image
from helpers.datasets.shipped import blobs, dating, digits, path, penguins, photo
from helpers.datasets.synthetic import SHAPES, shape
from helpers.datasets.table import Table

__all__ = [
    "SHAPES",
    "Digits",
    "Table",
    "bitmap_text",
    "blobs",
    "dating",
    "digits",
    "fetch",
    "fit_digit",
    "has_originals",
    "path",
    "penguins",
    "photo",
    "read_digits",
    "read_image",
    "shape",
]
