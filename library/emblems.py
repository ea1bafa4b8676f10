"""Choosing the emblem of a creature, a class or gear: one of the drawings, or a picture."""

import base64
import io
from collections.abc import Mapping
from typing import IO

from django import forms
from django.core.files.uploadedfile import UploadedFile
from PIL import ImageOps

from accounts.limits import StatesLimits
from campaigns import emblems
from engine.web import images

SIDE = 80
MAX_BYTES = 10 * 2**20
# Long enough that the short side of a panorama still fills the square.
_BEFORE_CROPPING = 1024


class EmblemForm(StatesLimits, forms.Form):
    emblem = forms.CharField(
        required=False, max_length=emblems.MAX_LENGTH, validators=[emblems.validate_emblem]
    )
    picture = forms.FileField(
        label="Or a picture",
        required=False,
        help_text=f"{images.KINDS}, up to 10 MB.",
        widget=forms.FileInput({"accept": images.ACCEPT, "data-max-bytes": MAX_BYTES}),
    )

    def clean_picture(self) -> str:
        upload: UploadedFile | None = self.cleaned_data["picture"]
        if upload and (upload.size or 0) > MAX_BYTES:
            raise forms.ValidationError("That file is over 10 MB.")
        return from_picture(upload) if upload else ""

    @property
    def chosen(self) -> str:
        return str(self.cleaned_data["picture"] or self.cleaned_data["emblem"])

    @property
    def drawings(self) -> Mapping[str, str]:
        return {name: emblems.label(name) for name in emblems.DRAWINGS}


def from_picture(file: IO[bytes]) -> str:
    """Raises ValidationError. Even pure noise of this size and quality fits the field."""
    square = ImageOps.fit(images.read(file, _BEFORE_CROPPING), (SIDE, SIDE), centering=(0.5, 0.3))
    output = io.BytesIO()
    square.convert("RGB").save(output, "WEBP", quality=60)
    return emblems.PICTURE + base64.b64encode(output.getvalue()).decode()
