import io
from typing import IO, TYPE_CHECKING, Self

from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models import Picture
from engine.web import images

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

MAX_UPLOAD_BYTES = 15 * 2**20
# What one campaign's pictures may come to, as they are kept. It leaves room in an export.
QUOTA_BYTES = 100 * 2**20
LONGEST_SIDE = 4096

_MAX_KEPT_BYTES = 8 * 2**20
_PREVIEW_SIDE = 1000


class PagePicture(Picture):
    """`image` is large enough to read a map. A page shows `preview` until someone zooms in."""

    preview = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()

    folder = "pictures"

    class Meta:
        # SQLite reaches a column only by reading through those before it.
        indexes = [
            models.Index(fields=["campaign", "id", "size", "width", "height"], name="picture_sizes")
        ]

    def __str__(self) -> str:
        return f"Picture {self.pk}"

    @classmethod
    def from_upload(cls, file: IO[bytes]) -> Self:
        """Unsaved. Raises ValidationError."""
        pixels = images.read(file, LONGEST_SIDE)
        return cls._of(pixels, _encoded(pixels))

    @classmethod
    def from_export(cls, content: bytes) -> Self:
        """Our own pictures stay byte for byte, so that moving a map never blurs it."""
        pixels = images.read(io.BytesIO(content), LONGEST_SIDE)
        is_kept = len(content) <= _MAX_KEPT_BYTES and images.is_bare_webp(content, pixels.size)
        return cls._of(pixels, content if is_kept else _encoded(pixels))

    @classmethod
    def _of(cls, pixels: "Pixels", image: bytes) -> Self:
        if len(image) > _MAX_KEPT_BYTES:
            raise ValidationError("That picture has too much fine grain. Save a smaller copy.")
        width, height = pixels.size
        pixels.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
        preview = image if pixels.size == (width, height) else _encoded(pixels)
        return cls(image=image, preview=preview, width=width, height=height, size=len(image))


def _encoded(pixels: "Pixels") -> bytes:
    return images.as_webp(pixels, quality=84, method=2)
