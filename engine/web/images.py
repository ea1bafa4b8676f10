"""Decoding an uploaded picture within a bounded amount of memory, about 350 MB.

A small file can hold a very large picture. Pillow's own conversions each make a whole copy, so
the picture is decoded once and converted a strip at a time. Pillow is imported when it is first
needed, since it takes 3 MB and most evenings upload nothing.
"""

import io
import math
import warnings
from typing import IO, TYPE_CHECKING

from django.core.exceptions import ValidationError

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels
    from PIL.ImageCms import ImageCmsTransform

KINDS = "JPEG, PNG, WebP, GIF, AVIF or HEIC"
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".heic", ".heif")
# For a file input. Some systems do not know that HEIC is a picture.
ACCEPT = "image/*,.heic,.heif"

MAX_MEGAPIXELS = 50
# The decoders of these keep several copies of the picture. 17 holds a square of 4,096 pixels.
LOWER_MEGAPIXELS = {"progressive JPEG": 25, "HEIF": 25, "WEBP": 17, "AVIF": 17}
# Each row costs memory of its own, however narrow it is.
MAX_SIDE = 20_000

_STRIP_ROWS = 32
# How many of the result's rows the Lanczos filter reads on either side.
_FILTER_ROWS = 3


def read(file: IO[bytes], longest: int) -> "Pixels":
    """The picture upright, as RGBA in sRGB, with no side over `longest`. Raises ValidationError.

    It has nothing but its pixels: a phone's photo says where it was taken.
    """
    import pi_heif
    from PIL import Image, ImageOps

    pi_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"])
        _check_size(image)
        scale = min(1, longest / max(image.size))
        width, height = (max(1, round(side * scale)) for side in image.size)
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        image.draft("RGB", (width, height))
        small = _resized(image, width, height)
        small.info = image.info
        ImageOps.exif_transpose(small, in_place=True)
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        raise ValidationError(f"That picture is over {MAX_MEGAPIXELS} megapixels.") from None
    except Exception:
        # Pillow's decoders raise a dozen kinds of error for a damaged file.
        raise ValidationError(f"That is not a whole {KINDS} picture.") from None
    small.info = {}
    return small


def read_square(file: IO[bytes], side: int, longest: int) -> "Pixels":
    """`longest` should let the short side of a panorama still fill the square."""
    from PIL import ImageOps

    # Faces tend to sit above the middle.
    return ImageOps.fit(read(file, longest), (side, side), centering=(0.5, 0.3))


def as_webp(pixels: "Pixels", **options: int) -> bytes:
    output = io.BytesIO()
    pixels.save(output, "WEBP", **options)
    return output.getvalue()


def is_bare_webp(content: bytes, size: tuple[int, int]) -> bool:
    """Whether a picture that has been read is of this size, and holds nothing but its pixels."""
    from PIL import Image

    image = Image.open(io.BytesIO(content))
    is_bare = not image.info.keys() & {"exif", "xmp", "icc_profile"}
    return image.format == "WEBP" and image.size == size and is_bare


def _check_size(image: "Pixels") -> None:
    kind = "progressive JPEG" if image.info.get("progressive") else str(image.format)
    limit = LOWER_MEGAPIXELS.get(kind, MAX_MEGAPIXELS)
    if image.width * image.height > limit * 10**6:
        raise ValidationError(f"That {kind} is over {limit} megapixels. Save a smaller copy.")
    if max(image.size) > MAX_SIDE:
        raise ValidationError(f"That picture is over {MAX_SIDE:,} pixels long.")


def _resized(image: "Pixels", width: int, height: int) -> "Pixels":
    from PIL import Image

    small, to_srgb = Image.new("RGBA", (width, height)), _to_srgb(image)
    step = image.height / height
    for top in range(0, height, _STRIP_ROWS):
        bottom = min(height, top + _STRIP_ROWS)
        first = max(0, math.floor((top - _FILTER_ROWS) * step))
        last = min(image.height, math.ceil((bottom + _FILTER_ROWS) * step))
        strip = image.crop((0, first, image.width, last))
        if strip.mode.startswith("I"):
            # Converting 16-bit grey as it is would clip nearly all of it to white.
            strip = strip.point(lambda value: value / 256)
        box = (0, top * step - first, image.width, min(last, bottom * step) - first)
        strip = strip.convert("CMYK" if strip.mode == "CMYK" else "RGBA")
        strip = strip.resize((width, bottom - top), Image.Resampling.LANCZOS, box)
        if to_srgb:
            opacity = strip.convert("RGBA").getchannel("A")
            strip = to_srgb.apply(strip.convert(to_srgb.input_mode))
            strip.putalpha(opacity)
        small.paste(strip, (0, top))
    return small


def _to_srgb(image: "Pixels") -> "ImageCmsTransform | None":
    """None if it has no colour profile, or a damaged one, which browsers ignore too."""
    from PIL import Image, ImageCms

    mode = {"L": "L", "P": "RGB"}.get(Image.getmodebase(image.mode), image.mode.removesuffix("A"))
    profile = io.BytesIO(image.info.get("icc_profile") or b"")
    try:
        return ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), mode, "RGB")
    except ImageCms.PyCMSError:
        return None
