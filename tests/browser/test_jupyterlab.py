"""The explorers in real JupyterLab, with a real kernel. One page serves all the tests."""

import ast
import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from helpers.paths import NOTEBOOKS
from tests.browser.lab import PICTURE, Lab
from tests.explore.strokes import STROKES, written

pytestmark = pytest.mark.xdist_group("jupyterlab")
expect.set_options(timeout=30_000)

SET_UP = """
import time, ipywidgets
from helpers import datasets, explore, plots
from helpers.explore import base, controls
moons = datasets.shape("moons")

def toy(work):
    def draw(n):
        work(n)
        fig, ax = plots.figure(size=(1, 1))
        return base.Scene(fig, f"Number {n}.")
    return explore.Explorer("toy", {"n": controls.slider("n", 0, 0, 100)}, draw, ahead=False)
"""
# Counts the browser's frames in which the picture is missing or not yet loaded.
WATCH = """(cell, selector) => {
    window.blanks = 0;
    const look = () => {
        const picture = cell.querySelector(selector);
        blanks += !(picture?.complete && picture.height);
        window.watching = requestAnimationFrame(look);
    };
    look();
}"""


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def notebook(lab, watched_page):
    lab.write("trial.ipynb", [""])
    with watched_page(has_touch=True) as page:
        notebook = lab.open(page, "trial.ipynb")
        notebook.run(SET_UP)
        yield notebook


def show(notebook, source):
    """Run a cell, and wait until its controls and picture are both there."""
    cell = notebook.run(f"e = {source}\ne")
    expect(cell.locator(PICTURE)).to_have_attribute("alt", re.compile("."))
    return cell


def says(cell, words):
    expect(cell.locator(PICTURE)).to_have_attribute("alt", re.compile(re.escape(words)))


def slide(cell, *keys):
    for key in keys:
        cell.locator(".noUi-handle").first.press(key)


def on_screen(notebook, cell, *places):
    """Ask matplotlib where places in the data's units are in the picture."""
    ax = "e.draw.__self__.map"
    shares = f"({ax}.transData - {ax}.figure.transFigure).transform({list(places)}).tolist()"
    box = cell.locator(PICTURE).bounding_box()
    return [
        (box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"])
        for x, y in ast.literal_eval(notebook.ask(shares))
    ]


def settles(notebook, control, expected):
    """Wait until the kernel has this value of a pad, to within a pixel or two."""
    for _ in range(100):
        value = ast.literal_eval(notebook.ask(f"e.values[{control!r}]"))
        if np.allclose(value, expected, atol=0.08):
            return
        notebook.page.wait_for_timeout(100)
    pytest.fail(f"{control} is {value}, not {expected}")


def drag(page, spots, steps=1):
    page.mouse.move(*spots[0])
    page.mouse.down()
    for spot in spots[1:]:
        page.mouse.move(*spot, steps=steps)
    page.mouse.up()


def test_the_step_slider_goes_forward_and_exactly_back_with_no_blank_frame(notebook):
    cell = show(notebook, "explore.kmeans(datasets.blobs(), seed=1)")
    first = cell.locator(PICTURE).get_attribute("src")
    cell.evaluate(WATCH, PICTURE)
    for step in (1, 2, 3):
        slide(cell, "ArrowRight")
        says(cell, f"Step {step}.")
    assert cell.locator(PICTURE).get_attribute("src") != first
    slide(cell, "End")
    says(cell, "converged")
    slide(cell, "ArrowLeft", "Home")
    expect(cell.locator(PICTURE)).to_have_attribute("src", first)
    assert notebook.page.evaluate("cancelAnimationFrame(watching), blanks") == 0
    expect(cell.locator(".jp-OutputArea-output")).to_have_count(2)


def test_play_runs_to_the_end(notebook):
    cell = show(notebook, "explore.kmeans([0, 1, 9], start=[0, 8])")
    cell.locator(".widget-play button").first.click()
    says(cell, "Step 3. Assign: no row changes cluster")
    expect(cell.locator(".widget-readout")).to_have_text("3")


def test_the_query_follows_a_click_a_drag_a_tap_and_the_keys(notebook):
    cell, page = show(notebook, "explore.knn(moons, moons.labels)"), notebook.page
    left, right, top = on_screen(notebook, cell, (1, 6), (10, 4), (4, 8))
    page.mouse.click(*left)
    settles(notebook, "query", [[1, 6]])
    says(cell, "votes are for A")
    drag(page, [left, right], steps=25)
    settles(notebook, "query", [[10, 4]])
    says(cell, "votes are for B")
    page.touchscreen.tap(*top)
    settles(notebook, "query", [[4, 8]])
    width = float(notebook.ask("float(e.draw.__self__.map.viewLim.width)"))
    cell.locator(".nearest-pad").press("Shift+ArrowRight")
    settles(notebook, "query", [[4 + width / 10, 8]])


def test_clicks_place_the_centroids_in_turn_and_a_drag_moves_one(notebook):
    cell, page = show(notebook, "explore.place_centroids(datasets.blobs())"), notebook.page
    places = [(7, 2), (8, 3), (9, 4), (2, 6)]
    spots = on_screen(notebook, cell, *places)
    for spot in spots[:3]:
        page.mouse.click(*spot)
    settles(notebook, "centroids", places[:3])
    drag(page, [spots[1], spots[3]], steps=5)
    settles(notebook, "centroids", [(7, 2), (2, 6), (9, 4)])
    height = float(notebook.ask("float(e.draw.__self__.map.viewLim.height)"))
    for key in ("Enter", "Shift+ArrowUp"):
        cell.locator(".nearest-pad").press(key)
    settles(notebook, "centroids", [(7, 2), (2, 6), (9, 4 + height / 10)])


def test_a_digit_is_read_from_the_mouse_the_keys_and_a_photo(notebook, tmp_path):
    cell, page = show(notebook, "explore.draw_digit(datasets.digits())"), notebook.page
    canvas = cell.locator("canvas")
    box = canvas.bounding_box()
    for stroke in written(STROKES[4][0], "off-centre"):
        drag(page, [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in stroke])
    says(cell, "votes are for 4")
    (tmp_path / "four.png").write_bytes(canvas.screenshot())
    cell.get_by_role("button", name="Clear").click()
    says(cell, "An empty bitmap")
    for key in ["Space", *["ArrowUp"] * 6, "Space"]:
        canvas.press(key)
    says(cell, "votes are for 1")
    with page.expect_file_chooser() as chooser:
        cell.get_by_role("button", name="Upload a photo").click()
    chooser.value.set_files(tmp_path / "four.png")
    says(cell, "your photo")
    cell.get_by_role("button", name="Clear").click()
    says(cell, "An empty bitmap")


def test_a_fast_drag_drops_stale_positions_and_the_last_one_stays(notebook):
    notebook.run("drawn = []")
    cell = show(notebook, "toy(lambda n: (drawn.append(n), time.sleep(0.4 * bool(n))))")
    track = cell.locator(".noUi-base").bounding_box()
    y = track["y"] + track["height"] / 2
    drag(notebook.page, [(track["x"], y), (track["x"] + track["width"] + 9, y)], steps=40)
    expect(cell.get_by_label("Working")).to_be_visible()
    says(cell, "Number 100.")
    expect(cell.get_by_label("Working")).to_be_hidden()
    drawn = ast.literal_eval(notebook.ask("drawn"))
    assert drawn[-1] == 100 and len(drawn) < 15


def test_a_failure_appears_in_words_under_the_controls(notebook):
    cell = show(notebook, "toy(lambda n: 1 / (n - 1))")
    slide(cell, "ArrowRight")
    expect(cell.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    slide(cell, "ArrowRight")
    says(cell, "Number 2.")
    expect(cell.get_by_role("alert")).to_have_count(0)


def test_running_again_piles_nothing_up_and_labels_are_whole(notebook):
    source = "explore.knn(p := datasets.penguins(), p.labels)"
    census = "len(explore.live()), len(ipywidgets.widgets.widget._instances)"
    show(notebook, source)
    before = notebook.ask(census)
    cell = show(notebook, source)
    assert notebook.ask(census) == before
    cut = "(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length"
    assert cell.locator(".widget-label, .nearest-pad, .jp-OutputArea-output").evaluate_all(cut) == 0
    assert cell.locator(PICTURE).bounding_box()["width"] == 837
    assert cell.locator(".jp-OutputArea").bounding_box()["height"] < 540


def test_a_saved_chapter_shows_its_pictures_with_no_kernel(lab, page):
    name = "06_kmeans_iterations.ipynb"
    chapter = nbformat.read(NOTEBOOKS / name, 4)
    outputs = [output for cell in chapter.cells for output in cell.get("outputs", [])]
    saved = sum("image/png" in output.get("data", {}) for output in outputs)
    nbformat.write(chapter, lab.root / name)
    page.set_viewport_size({"width": 1280, "height": 20_000})  # JupyterLab draws what is in view
    lab.open(page, name, kernel=False)
    expect(page.locator(PICTURE)).to_have_count(saved)
    assert saved >= 2
    assert page.locator(PICTURE).evaluate_all("(all) => all.every((img) => img.naturalWidth > 0)")
    expect(page.get_by_text("Run this cell to get the controls").first).to_be_visible()
    expect(page.get_by_text(re.compile("model not found|Loading widget"))).to_have_count(0)
    assert page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session") is None
