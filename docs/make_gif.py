"""Make the README's animation from the K-Means explorer's frames: python docs/make_gif.py."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from helpers import datasets, explore
from helpers.explore import controls
from helpers.plots.output import encode
from helpers.plots.style import DENSITY

TARGET = Path(__file__).with_name("kmeans.gif")
STEP, REST = 900, 2500  # milliseconds


def main() -> None:
    """Write one frame for each step of a run."""
    explorer = explore.kmeans(datasets.blobs(), k=3, seed=6)
    steps = controls.positions(explorer.controls["step"])
    pictures = [Image.open(io.BytesIO(explorer.render(step=step).png)) for step in steps]
    small = [picture.convert("RGBA").reduce(DENSITY) for picture in pictures]
    # With one palette for all the frames, a GIF stores only the pixels that change.
    shared = Image.open(io.BytesIO(encode(np.vstack(small))))
    height, width = small[0].height, small[0].width
    first, *others = (shared.crop((0, n * height, width, (n + 1) * height)) for n in steps)
    durations = [STEP] * len(others) + [REST]
    first.save(TARGET, save_all=True, append_images=others, duration=durations, loop=0)
    print(f"{TARGET.name}: {len(steps)} frames, {TARGET.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
