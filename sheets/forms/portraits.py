from typing import IO

from django import forms

from accounts.limits import StatesLimits
from engine.web import images

MAX_BYTES = 10 * 2**20
SIDE = 384


class PortraitForm(StatesLimits, forms.Form):
    image = forms.FileField(
        label="Picture",
        help_text=f"{images.KINDS}, up to 10 MB.",
        widget=forms.FileInput({"accept": images.ACCEPT, "data-max-bytes": MAX_BYTES}),
    )

    def clean_image(self) -> bytes:
        upload = self.cleaned_data["image"]
        if upload.size > MAX_BYTES:
            raise forms.ValidationError("That file is over 10 MB.")
        return shrink(upload)


def shrink(file: IO[bytes]) -> bytes:
    """An upright square, as WebP. Raises ValidationError."""
    return images.as_webp(images.read_square(file, SIDE, longest=2048), quality=82)
