"""Choosing the emblem of a creature, a class or gear: one of the drawings, or a picture."""

import base64
from collections.abc import Mapping
from typing import IO

from django import forms
from django.core.files.uploadedfile import UploadedFile

from accounts.limits import StatesLimits
from campaigns import emblems
from engine.web import images

SIDE = 80
MAX_BYTES = 10 * 2**20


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
    square = images.read_square(file, SIDE, longest=1024).convert("RGB")
    return emblems.PICTURE + base64.b64encode(images.as_webp(square, quality=60)).decode()
