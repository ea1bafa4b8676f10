from typing import Any

from django import forms

from accounts.limits import StatesLimits
from engine.web import images
from engine.web.fields import Number
from world.live_text.directory import Directory
from world.models import Page, PagePicture
from world.models.page import MAX_TITLE
from world.models.picture import MAX_UPLOAD_BYTES
from world.models.pin import STEPS

_MAX_MB = MAX_UPLOAD_BYTES // 2**20


class PictureForm(StatesLimits, forms.Form):
    image = forms.FileField(
        label="Picture",
        help_text=f"{images.KINDS}, up to {_MAX_MB} MB.",
        widget=forms.FileInput({"accept": images.ACCEPT, "data-max-bytes": MAX_UPLOAD_BYTES}),
    )

    def clean_image(self) -> PagePicture:
        upload = self.cleaned_data["image"]
        if upload.size > MAX_UPLOAD_BYTES:
            raise forms.ValidationError(f"That file is over {_MAX_MB} MB.")
        return PagePicture.from_upload(upload)


class PinForm(StatesLimits, forms.Form):
    target = forms.CharField(
        label="Leads to", max_length=MAX_TITLE, widget=forms.TextInput({"list": "page-titles"})
    )
    x = Number(0, STEPS, label="Across", initial=STEPS // 2)
    y = Number(0, STEPS, label="Down", initial=STEPS // 2)
    hidden = forms.BooleanField(
        label="Only GMs see this pin",
        help_text="A pin to a hidden page is hidden anyway.",
        required=False,
    )

    def __init__(self, data: Any, directory: Directory) -> None:
        super().__init__(data)
        self._directory = directory
        if not directory.viewer.is_gm:
            del self.fields["hidden"]

    def clean_target(self) -> Page:
        found = self._directory.page(self.cleaned_data["target"])
        if not found:
            raise forms.ValidationError("No page has that title. Write the page first.")
        return Page(pk=found.pk)
