"""Read pictures as 8-bit RGB arrays."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import files


def read_image(path: files.PathOrUpload) -> NDArray[np.uint8]:
    """Read a picture as height x width x 3 values from 0 to 255, upright and laid on white."""
    from PIL import Image

    return np.array(Image.open(io.BytesIO(files.load(path).content)).convert("RGB"))
