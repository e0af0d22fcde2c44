"""Opening a PNG or JPEG file, and refusing one that cannot be trusted."""

import warnings
from importlib.util import find_spec
from math import sqrt
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from figrepro.base import limits
from figrepro.base.errors import Place, error

INSTALL_OCR = 'Run `pip install ".[ocr]"` in a clone of figrepro.'
_SUFFIXES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"}
# More pixels than this cost time and memory, and add nothing that a chart's lines can use.
WORKING_PIXELS = 3_000_000
# The text of a chart meant for a dark page is at least this light.
_LIGHT = 200

# In pixels.
_SAMPLE_SIDE = 400
# In levels of a channel: the alpha of ink, and the spread of a grey.
_OPAQUE, _GREY_TINT = 127, 20
# The quantile of a picture's greys that is its text.
_DARKEST_QUANTILE = 0.1


def has_ocr() -> bool:
    return all(find_spec(package) for package in ("cv2", "onnxruntime", "rapidocr"))


def is_picture(path: Path) -> bool:
    """By how it starts, or else by its name, so that a damaged one is refused as what it was meant to be."""
    try:
        with path.open("rb") as file:
            start = file.read(8)
    except OSError:
        start = b""
    named = path.suffix.lower() in _SUFFIXES and not start.startswith(b"%PDF")
    return named or start.startswith((b"\x89PNG", b"\xff\xd8\xff"))


def load_picture(path: Path) -> Image.Image:
    """The picture as a viewer shows it: upright, and in RGB."""
    place = Place(str(path))
    try:
        limits.PICTURE_BYTES.enforce(path.stat().st_size, place)
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=["PNG", "JPEG"]) as picture:
            limits.PICTURE_PIXELS.enforce(picture.width * picture.height, place)
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
            return _on_paper(picture)
    except Image.DecompressionBombError:
        limits.PICTURE_PIXELS.enforce(float("inf"), place)
        raise
    except UnidentifiedImageError:
        raise error("this is not a PNG or JPEG picture, or its start is damaged", place) from None
    except (OSError, SyntaxError, ValueError) as caught:
        if reason := getattr(caught, "strerror", None):
            raise error(f"cannot read this file: {reason}", place) from None
        raise error(f"this picture is damaged ({caught})", place, "Save or download it again.") from None


def working_zoom(width: float, height: float) -> float:
    """How much a picture is shrunk before it is read."""
    return min(sqrt(WORKING_PIXELS / (width * height)), 1)


def _on_paper(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        # Pillow clips 16-bit greys where it should scale them.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer = picture.convert("RGBA")
    sample = np.asarray(layer.resize((_SAMPLE_SIDE, _SAMPLE_SIDE), Image.Resampling.NEAREST))
    inks = sample[sample[..., 3] > _OPAQUE][:, :3]
    greys = inks[np.ptp(inks, axis=1) < _GREY_TINT]
    for_dark_page = (
        len(inks) < sample[..., 3].size / 4 and len(greys) and np.quantile(greys, _DARKEST_QUANTILE) > _LIGHT
    )
    paper = Image.new("RGB", layer.size, "black" if for_dark_page else "white")
    paper.paste(layer, mask=layer)
    return paper
