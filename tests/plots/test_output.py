import base64
import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

from helpers import datasets, palette, plots
from helpers.plots import output, text


def decoded(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


@pytest.fixture
def show(monkeypatch):
    """Call plots.show, and return the PNG, the text and the metadata that it displayed."""

    def call(fig):
        shown = []
        monkeypatch.setattr("IPython.display.display", lambda *a, **k: shown.append((*a, k)))
        assert plots.show(fig, "Some words.") is None
        [(data, options)] = shown
        return base64.b64decode(data["image/png"]), data["text/plain"], options["metadata"]

    return call


def test_show_gives_one_small_sharp_picture_with_its_alternative(show):
    blobs = datasets.blobs()
    fig, axes = plots.figure(2)
    for ax in axes:
        plots.points(ax, blobs, blobs.labels)
    png, words, metadata = show(fig)
    assert metadata == {"image/png": {"width": 837, "height": 405, "alt": words}}
    assert decoded(png).shape == (810, 1674, 3)
    assert len(png) < 60_000


def test_fewer_colours_leave_flat_areas_exact_and_edges_close():
    blobs = datasets.blobs()
    fig, ax = plots.figure()
    plots.regions(ax, blobs, blobs.labels, 3)
    pixels = output.pixels(fig)
    errors = np.abs(decoded(output.encode(pixels)) - pixels[..., :3]).max(axis=2)
    assert (errors == 0).mean() > 0.97
    assert errors.max() < 48


def test_a_photo_keeps_its_colours_and_a_repainted_one_its_palette(show):
    photo = datasets.photo()[:120, :180]
    fig, ax = plots.figure(size=(2, 1.5))
    plots.picture(ax, photo)
    assert len(np.unique(decoded(show(fig)[0]).reshape(-1, 3), axis=0)) > 1000
    few = palette.quantize(photo, 8)
    fig, ax = plots.figure(size=(2, 1.5))
    plots.picture(ax, few.image)
    shown = set(map(tuple, decoded(show(fig)[0]).reshape(-1, 3).tolist()))
    assert shown == {(255, 255, 255), *map(tuple, few.colors.tolist())}


def test_bitmaps_are_upright_and_keep_their_greys():
    digit = np.zeros((32, 32))
    digit[0, :], digit[:, 0] = 1, 0.5
    sheet = plots.bitmaps([digit.ravel()], ["x"]).axes[0].images[0].get_array()[2:34, 2:34, 0]
    assert (sheet[0, 9], sheet[9, 0], sheet[9, 9]) == (0, 120, 240)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["cost ($) per $", r"$\bad{$", "<b>x</b>", "_x", "含糖率"])
def test_text_is_shown_as_typed(name):
    fig, (left, right) = plots.figure(2)
    plots.points(left, [[0, 0]], [name], names=(name, name), title=name)
    right.set_xticks([0], [name])
    output.pixels(fig)
    spelled = text._spelled(name)  # the name itself, if a font here has its letters
    found = [words for words in fig.findobj(Text) if words.get_text() == spelled]
    assert len(found) >= 5
    assert not any(words.get_parse_math() for words in found)


@pytest.mark.filterwarnings("error")
def test_a_letter_that_no_font_has_is_spelled_out(monkeypatch):
    monkeypatch.setattr(text, "_font_names", lambda: [text.USUAL_FONT])
    monkeypatch.setattr(text, "_font_with", text._font_with.__wrapped__)
    fig, ax = plots.figure()
    ax.set_xlabel("é含")
    ax.set_yticks([0], ["含"])
    output.pixels(fig)
    assert (ax.get_xlabel(), ax.get_yticklabels()[0].get_text()) == ("é[U+542B]", "[U+542B]")


def test_powers_of_ten_are_still_formulas():
    fig, ax = plots.figure()
    ax.loglog([1, 1000], [1, 1000])
    output.pixels(fig)
    assert all(label.get_parse_math() for label in ax.get_xticklabels())


def test_plots_leave_pyplot_and_widgets_alone():
    code = (
        "import sys, helpers.plots; print({'matplotlib.pyplot', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"
