from typing import Any

from django import forms

from accounts.limits import StatesLimits
from engine.web.fields import EditsFields, form_field
from world.models import Clock
from world.models.clock import SEGMENTS


class ClockForm(EditsFields, StatesLimits, forms.Form):
    name = form_field(
        Clock,
        "name",
        widget=forms.TextInput({"autofocus": True, "placeholder": "The Shade tide turns"}),
    )
    segments = form_field(Clock, "segments", help_text=f"{SEGMENTS.low} to {SEGMENTS.high}.")
    is_shown = forms.BooleanField(label="Players can see it", required=False)

    def __init__(self, data: Any, initial: dict[str, Any] | None = None, *, by_gm: bool) -> None:
        super().__init__(data, initial=initial)
        if not by_gm:
            del self.fields["is_shown"]
