from typing import Any

from django import forms

from accounts.limits import StatesLimits
from campaigns.models import MAX_POST, Tracked
from engine.web.fields import EdgeField, Modifier, Number, RowsField, make_live


class PostField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.Textarea({"rows": 3, "autofocus": True}))
        super().__init__(max_length=MAX_POST, **kwargs)

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        # Not sooner, since a script's address is unknown until the static files are collected.
        make_live(self)
        return super().get_bound_field(form, field_name)

    def to_python(self, value: Any) -> str:
        # Browsers send two characters for a line end, and the limit should count one.
        return str(super().to_python(value)).replace("\r\n", "\n")


class TableNoteForm(StatesLimits, forms.Form):
    text = PostField(label="Note")


class AlsoForm(forms.Form):
    """The later entries that a GM agreed to undo too."""

    also = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_also(self) -> list[Any]:
        return [forms.UUIDField().clean(value) for value in self.cleaned_data["also"] or ()]


class AmendForm(StatesLimits, forms.Form):
    modifier = Modifier(label="Difficulty")
    edge = EdgeField()
    amount = Number(required=False, help_text="Damage is before armor. Blank works it out again.")

    def __init__(self, *args: Any, adjustable: list[str], targets: list[Tracked], **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.fields = {name: field for name, field in self.fields.items() if name in adjustable}
        choices = list(dict.fromkeys([*targets[0].peers(), *targets])) if targets else []
        if len(choices) > 1:
            self.fields["target"] = RowsField(choices, initial=[str(row.pk) for row in targets])

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "target"}
