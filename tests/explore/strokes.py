"""Pen strokes for the ten digits, each in two styles, in a box of 0..1 with y downwards."""

import numpy as np


def arc(x, y, across, down, start, end):
    """Follow an ellipse from one angle to another, in degrees; 90 is the top."""
    angles = np.radians(np.linspace(start, end, 14))
    return np.c_[x + across * np.cos(angles), y - down * np.sin(angles)].tolist()


STROKES = {
    0: [[arc(0.5, 0.5, 0.3, 0.5, 90, 450)], [arc(0.5, 0.5, 0.42, 0.5, 70, 445)]],
    1: [[[[0.5, 0], [0.5, 1]]], [[[0.33, 0.2], [0.55, 0], [0.52, 1]]]],
    2: [
        [[*arc(0.5, 0.27, 0.28, 0.27, 160, -35), [0.17, 1], [0.87, 1]]],
        [
            [
                *arc(0.45, 0.4, 0.28, 0.4, 140, -20),
                *arc(0.3, 0.83, 0.2, 0.17, -50, -300),
                [0.9, 0.97],
            ]
        ],
    ],
    3: [
        [arc(0.47, 0.24, 0.28, 0.24, 150, -90) + arc(0.47, 0.74, 0.33, 0.26, 90, -150)],
        [[[0.2, 0], [0.75, 0], *arc(0.45, 0.7, 0.33, 0.3, 95, -150)]],
    ],
    4: [
        [[[0.22, 0], [0.17, 0.55], [0.85, 0.55]], [[0.7, 0], [0.68, 1]]],
        [[[0.65, 0], [0.12, 0.65], [0.9, 0.65]], [[0.65, 0], [0.65, 1]]],
    ],
    5: [
        [[[0.8, 0], [0.28, 0], *arc(0.47, 0.69, 0.32, 0.31, 130, -150)]],
        [[[0.36, 0.05], *arc(0.42, 0.73, 0.3, 0.27, 115, -160)], [[0.36, 0.05], [0.92, 0]]],
    ],
    6: [
        [arc(0.6, 0.62, 0.4, 0.62, 75, 180) + arc(0.5, 0.72, 0.3, 0.28, 180, 530)],
        [[[0.62, 0], [0.36, 0.33], *arc(0.5, 0.75, 0.27, 0.25, 170, 520)]],
    ],
    7: [
        [[[0.15, 0], [0.85, 0], [0.4, 1]]],
        [[[0.15, 0], [0.8, 0], [0.45, 1]], [[0.35, 0.52], [0.87, 0.52]]],
    ],
    8: [
        [arc(0.5, 0.23, 0.24, 0.23, -90, 270), arc(0.5, 0.73, 0.3, 0.27, 90, 450)],
        [arc(0.56, 0.2, 0.25, 0.2, 0, 220) + arc(0.43, 0.8, 0.25, 0.2, 40, -220) + [[0.81, 0.2]]],
    ],
    9: [
        [[*arc(0.47, 0.26, 0.28, 0.26, 10, 370), [0.68, 1]]],
        [arc(0.5, 0.28, 0.3, 0.28, 0, 360) + arc(0.42, 0.4, 0.38, 0.6, 0, -115)],
    ],
}
# The side of the digit, and the corner of its box, as shares of the pad.
PLACES = {"large": (0.9, 0.05, 0.05), "small": (0.22, 0.39, 0.39), "off-centre": (0.45, 0.53, 0.02)}


def written(strokes, place, rng=None):
    """Put strokes on the pad; with `rng`, lean them and let the hand shake by a pixel or so."""
    side, *corner = PLACES[place]
    lean = rng.uniform(-0.25, 0.05) if rng else 0
    result = []
    for stroke in strokes:
        spots = np.array(stroke, dtype=float)
        spots[:, 0] += lean * (spots[:, 1] - 0.5)
        spots = corner + side * spots + (rng.normal(0, 0.005, spots.shape) if rng else 0)
        result.append(spots.clip(0, 1).round(3).tolist())
    return result
