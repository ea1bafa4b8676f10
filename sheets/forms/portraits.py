import io
from typing import IO

from django import forms
from PIL import ImageOps

from accounts.limits import StatesLimits
from engine.web import images

MAX_BYTES = 10 * 2**20
SIDE = 384
# Long enough that the short side of a panorama still fills the square.
_BEFORE_CROPPING = 2048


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
    # Faces tend to sit above the middle.
    square = ImageOps.fit(images.read(file, _BEFORE_CROPPING), (SIDE, SIDE), centering=(0.5, 0.3))
    output = io.BytesIO()
    square.save(output, "WEBP", quality=82)
    return output.getvalue()
