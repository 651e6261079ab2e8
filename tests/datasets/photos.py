"""Simulated photos of handwriting, with the faults of real ones."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

STROKES = {  # in a box 6 wide and 10 high
    0: [[(3, 0), (1, 1), (0, 5), (1, 9), (3, 10), (5, 9), (6, 5), (5, 1), (3, 0)]],
    1: [[(3.5, 0), (2.5, 10)]],
    2: [[(0.5, 2), (2, 0), (4.5, 0.3), (5.5, 2.5), (3.5, 6.5), (0, 10), (3, 9.3), (7, 9.6)]],
    3: [[(0.5, 1), (3.5, 0), (5.3, 2), (2.3, 4.7), (5.8, 6.5), (5, 9), (2.5, 10), (0, 9)]],
    4: [[(1.2, 0), (0, 5.5), (6.5, 5.2)], [(5.2, 0), (4.6, 10)]],
    5: [[(1.5, 0.6), (1, 4.5), (4, 4.3), (5.7, 7), (4, 9.7), (0, 9.2)], [(2.3, 0.3), (7, 0)]],
    6: [[(4.5, 0), (1.5, 3), (0.3, 7), (2, 10), (5, 9.3), (6, 6.5), (4, 5.3), (1, 7.5)]],
    7: [[(0, 0.5), (6, 0), (2.3, 10)]],
    8: [[(3, 0), (0.7, 2), (5.3, 7.5), (3, 10), (0.5, 8), (5.6, 1.7), (3, 0)]],
    9: [[(5.3, 1), (3, 0), (0.5, 2), (1, 4.7), (3.5, 4.5), (5.3, 1), (4.3, 10)]],
}


def drawing(digit, size=(800, 600), height=300, pen=8, centre=(0.5, 0.5)):
    """Draw a digit as ink from 0 to 1."""
    picture = Image.new("L", size)
    middle = np.multiply(size, centre)
    for stroke in STROKES[digit]:
        points = middle + (np.array(stroke) - (3, 5)) * height / 10
        ImageDraw.Draw(picture).line(points.ravel().tolist(), 255, pen, joint="curve")
    return np.asarray(picture) / 255


def photo(ink, *faults, strength=0.8, seed=0):
    """Photograph ink on paper, and return the JPEG as an open file."""
    rng = np.random.default_rng(seed)
    y, x = np.indices(ink.shape) / np.reshape(ink.shape, (2, 1, 1))
    greys = 0.9 * (1 - strength * ink)
    if "ruled" in faults or "squared" in faults:
        greys *= 1 - 0.5 * ((y + 0.05 * x) * 8 % 1 < 0.035)
    if "squared" in faults:
        greys *= 1 - 0.5 * ((x - 0.03 * y) * 10 % 1 < 0.035)
    if "specks" in faults:
        for top, left in rng.integers(0, ink.shape, (40, 2)):
            greys[top : top + 4, left : left + 4] = 0.15
    if "desk" in faults:
        beyond = (abs(x - 0.5 + 0.1 * (y - 0.5)) > 0.33) | (abs(y - 0.5 - 0.15 * (x - 0.5)) > 0.42)
        greys[beyond] = 0.2
    if "uneven" in faults:
        greys *= 0.4 + 0.6 * x
    if "shadow" in faults:
        greys *= 1 - 0.5 / (1 + np.exp(-60 * (x + 0.4 * y - 0.75)))
    if "chalk" in faults:
        greys = 1 - greys
    grainy = np.clip(greys + rng.normal(0, 0.015, ink.shape), 0, 1)
    picture = Image.fromarray((255 * grainy).astype(np.uint8)).filter(ImageFilter.GaussianBlur(0.7))
    stream = io.BytesIO()
    picture.convert("RGB").save(stream, "JPEG", quality=80)
    stream.seek(0)
    return stream
