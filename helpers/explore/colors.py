"""Chapter 09's explorer: a photo repainted in K colours, iteration by iteration."""

from functools import cache

import numpy as np
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike
from PIL import Image

from helpers import datasets, plots
from helpers import palette as lesson
from helpers.explore import controls, sources
from helpers.explore.base import Explorer, Scene
from helpers.inputs import Pixels, as_count, as_pixels
from helpers.plots import marks
from helpers.progress import track

KS = (2, 3, 4, 8, 16, 32, 64)
LAST = 1_000_000
ITERATIONS = [("start", 0), *((str(n), n) for n in (1, 2, 3, 4)), ("last", LAST)]
PREVIEW = (420, 320)  # pixels
PIXELS_DRAWN = 3000
SMALL = 500_000  # pixels: up to this, every K is worked out at the start, and each PNG measured


class _Photo:
    """A picture, a small copy to draw, and the palettes found so far for the whole picture."""

    def __init__(self, image: ArrayLike) -> None:
        self.pixels = as_pixels(image).copy()
        self.height, self.width, _ = self.pixels.shape
        self.size = f"{self.width:,} × {self.height:,} pixels"
        small = Image.fromarray(self.pixels)
        small.thumbnail(PREVIEW, Image.Resampling.NEAREST, reducing_gap=None)
        self.preview = np.asarray(small)
        self.stage = _stage(self.preview)
        self.is_small = self.height * self.width <= SMALL
        self.palettes = cache(lambda k: list(lesson.steps(self.pixels, k)))
        self.png_bytes = cache(self._png_bytes)

    def repainted(self, k: int, iteration: int) -> lesson.Quantized:
        """Repaint the whole picture."""
        return lesson.repaint(self.pixels, self.palettes(k)[: iteration + 1][-1])

    def _png_bytes(self, k: int, iteration: int) -> int:
        result = self.repainted(k, iteration)
        return len(datasets.indexed_png(result.colors, result.indices))


def palette(image: ArrayLike, k: int = 16) -> Explorer:
    """Repaint a photo in K colours. Upload your own, and save the result as an indexed PNG."""
    first, ks = _Photo(image), sorted({*KS, as_count(k, "k", 256, "colours in an indexed PNG")})
    if first.is_small:
        for each in track(ks, "palettes", len(ks)):
            first.png_bytes(each, LAST)

    def draw(k: int, iteration: int, original: bool, photo: sources.Source) -> Scene:
        return _scene(photo.content, k, iteration, original)

    def use(upload: dict[str, str]) -> None:
        read = sources.Source(upload["name"], _Photo(datasets.read_image(upload)))
        sources.offer(explorer, "photo", read)

    def save() -> None:
        with explorer.reporting():
            explorer.say(_save(*(knobs[name].value for name in ("photo", "k", "iteration"))))

    knobs = {
        "k": controls.steps("K, the colours", ks, k),
        "iteration": controls.steps("iteration", ITERATIONS, LAST),
        "original": controls.checkbox("show the original"),
        "photo": sources.menu("photo", sources.Source("photo", first)),
    }
    upload = controls.upload("Your own photo", "image/*")
    extras = (upload, controls.button("Save PNG", save))
    explorer = Explorer("palette", knobs, draw, extras=extras, ahead=False)
    sources.on_upload(upload, explorer, use)
    return explorer


def _stage(preview: Pixels) -> plots.Stage:
    """Lay out the picture, the pixels as points, and the palette."""
    boxes = (0.005, 0.07, 0.58, 0.81), (0.67, 0.24, 0.99, 0.81), (0.6, 0.01, 0.99, 0.1)
    fig, (picture, cloud, strip) = plots.panels(*boxes)
    picture.set_title("The photo")
    picture.set_axis_off()
    strip.set_axis_off()
    some = np.random.default_rng(0).permutation(preview.reshape(-1, 3))[:PIXELS_DRAWN]
    marks.fill(cloud, [[0, 0], [255, 255]], names=("red", "green"), title="Pixels and centroids")
    cloud.set_facecolor("#DDE3E8")  # so that white pixels show
    cloud.scatter(some[:, 0], some[:, 1], s=4, c=(some // 16 * 17 / 255 + 0.5) / 1.5, lw=0)
    plots.caption(fig, "")
    return plots.Stage(fig)


def _scene(photo: _Photo, k: int, iteration: int, original: bool) -> Scene:
    picture, cloud, strip = photo.stage.figure.axes
    so_far, last = np.array(photo.palettes(k)[: iteration + 1]), len(photo.palettes(k)) - 1
    colors, pixels = so_far[-1], photo.height * photo.width
    photo.stage.clear()
    if original:
        plots.picture(picture, photo.preview, f"The original, {photo.size}")
    else:
        repainted = lesson.repaint(photo.preview, colors).image
        title = f"{len(colors)} colours, iteration {len(so_far) - 1} of {last}"
        plots.picture(picture, repainted, title)
        error = np.linalg.norm(repainted - photo.preview.astype(float), axis=2).mean()
        below = f"mean distance from the true colour: {error:.1f}"
        photo.stage.figure.text(0.29, 0.02, below, ha="center")
    trails = LineCollection(list(so_far[:, :, :2].swapaxes(0, 1)), color=plots.INK, lw=0.8)
    cloud.add_collection(trails, autolim=False)
    (red, green, _), size = colors.T, 90 if k <= 16 else 36
    cloud.scatter(red, green, s=1.6 * size, c="white", zorder=2)
    cloud.scatter(red, green, s=size, c=colors / 255, ec=plots.INK, zorder=3, gid="centroid")
    plots.swatches(strip, colors[np.argsort(colors.sum(axis=1), kind="stable")])
    bits = lesson.bit_count(pixels, len(colors))
    png = "Save it to see its real size as an indexed PNG."
    if photo.is_small:
        png = f"As an indexed PNG, which packs them, it takes {photo.png_bytes(k, iteration):,}."
    words = (
        f"{len(colors)} colours take {bits:,} bits with their palette, {bits / (24 * pixels):.1%} "
        f"of the original's {24 * pixels:,}.\nThat is {-(-bits // 8):,} bytes. {png}"
    )
    plots.caption(photo.stage.figure, words)
    alt = (
        f"The {'original' if original else 'repainted'} photo, its pixels and the palette. {words}"
    )
    return Scene(photo.stage, alt, photo=original)


def _save(photo: sources.Source, k: int, iteration: int) -> str:
    """Write the picture at its full size into the current folder, and compare the sizes."""
    result = photo.content.repainted(k, iteration)
    path = datasets.save_indexed(result.colors, result.indices)
    return (
        f"Saved {path.name} in the current folder, at {photo.content.size}. "
        f"The bit count comes to {-(-result.bits // 8):,} bytes; "
        f"the file, which PNG packs in its own way, takes {path.stat().st_size:,}."
    )
