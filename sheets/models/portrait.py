import io
from typing import Self

from django.core.exceptions import ValidationError

from campaigns.models import Picture
from engine.web import images
from sheets.forms import portraits


class Portrait(Picture):
    """A small square."""

    folder = "portraits"

    def __str__(self) -> str:
        return f"Portrait {self.pk}"

    @classmethod
    def from_export(cls, content: bytes) -> Self:
        """Our own portraits stay byte for byte. Anything else goes the way of an upload."""
        if len(content) > portraits.MAX_BYTES:
            raise ValidationError("A portrait is over 10 MB.")
        try:
            shrunk = portraits.shrink(io.BytesIO(content))
        except ValidationError:
            raise ValidationError("A portrait is damaged, or is not a picture.") from None
        is_ours = len(content) < 200_000 and images.is_bare_webp(content, (portraits.SIDE,) * 2)
        return cls(image=content if is_ours else shrunk)
