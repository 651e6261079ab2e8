"""jupyterlab-deck, with the defaults that the course installs for it."""

from nbformat import v4, write
from playwright.sync_api import expect

from tests.browser.lab import PICTURE, Lab

SLIDE = {"slideshow": {"slide_type": "slide"}}
EXPLORER = "from helpers import explore\nexplore.kmeans([[0, 0], [1, 2], [5, 5], [7, 6]], k=2)"


def test_keys_turn_the_slides_and_a_slider_is_live_on_one(page, tmp_path):
    cells = [v4.new_markdown_cell(f"# Slide {number}", metadata=SLIDE) for number in range(3)]
    cells.append(v4.new_code_cell(EXPLORER, metadata=SLIDE))
    kernel = {"name": "python3", "display_name": "Python 3"}
    with Lab(tmp_path) as lab:
        write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), lab.root / "a.ipynb")
        notebook = lab.open(page, "a.ipynb")
        notebook.command("notebook:run-all-cells")
        page.locator(".jp-Cell").first.click()
        notebook.command("deck:start")
        shown = page.locator(".jp-deck-mod-visible")
        for key, number in ("ArrowRight", 1), ("Space", 2), ("PageUp", 1), ("PageDown", 2):
            page.keyboard.press(key)
            expect(shown).to_contain_text(f"Slide {number}")
            expect(shown).to_be_in_viewport(ratio=0.99)
        page.keyboard.press("ArrowRight")
        first_frame = shown.locator(PICTURE).get_attribute("src")
        shown.get_by_role("slider").first.press("ArrowRight")
        expect(shown.locator(PICTURE)).not_to_have_attribute("src", first_frame, timeout=30_000)
        page.keyboard.press("ArrowLeft")  # the slider has the focus, so the slide stays
        expect(shown.locator(PICTURE)).to_have_attribute("src", first_frame, timeout=30_000)
        expect(shown).to_be_in_viewport(ratio=0.99)
