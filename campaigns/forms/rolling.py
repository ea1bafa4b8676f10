import re
from typing import Any

from django import forms

from accounts.limits import StatesLimits
from campaigns.forms.fields import EdgeField, Modifier, Number, RowsField, form_field
from campaigns.log.intent import Adjustment
from campaigns.models import Entry, Tracked
from rules.edge import Edge
from rules.rollers import GivenRoller, RandomRoller, Roller

MAX_NOTE = 1000


class RollOptionsForm(forms.Form):
    """Sent with every action: the page's roll options, and the answers to its questions."""

    prefix = "roll"

    modifier = Modifier(label="Difficulty")
    advantage = forms.BooleanField(required=False)
    disadvantage = forms.BooleanField(required=False)
    secret = forms.BooleanField(required=False)
    narration = form_field(Entry, "narration")
    anyway = forms.BooleanField(required=False)
    own_dice = forms.BooleanField(required=False)
    given = forms.CharField(max_length=2000, required=False)
    faces = forms.CharField(max_length=600, required=False)
    finish = forms.BooleanField(required=False)

    def adjustment(self) -> Adjustment:
        edges = [edge for edge in Edge if self.cleaned_data.get(edge)]
        return Adjustment(self.cleaned_data.get("modifier", 0), Edge.of(edges))

    def clean(self) -> dict[str, Any]:
        for name in ("given", "faces"):
            words = re.findall(r"[^\s,;.+]+", self.cleaned_data.get(name, ""))
            if bad := next((word for word in words if not word.isdecimal()), None):
                self.add_error(name, f"“{bad[:20]}” is not a number. Type one for each die.")
            else:
                self.cleaned_data[name] = [int(word) for word in words]
        return self.cleaned_data

    def roller(self) -> Roller:
        if not self.cleaned_data["own_dice"]:
            return RandomRoller()
        if self.cleaned_data["finish"]:
            return GivenRoller(self.cleaned_data["given"], then=RandomRoller())
        return GivenRoller(self.cleaned_data["given"], latest=self.cleaned_data["faces"])


class TableNoteForm(StatesLimits, forms.Form):
    text = forms.CharField(
        label="Note", max_length=MAX_NOTE, widget=forms.Textarea({"rows": 3, "autofocus": True})
    )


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
