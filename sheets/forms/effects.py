"""Saying what an effect does: as words that must all be understood, or field by field."""

from dataclasses import asdict, fields
from typing import Any

from django import forms

from accounts.limits import StatesLimits
from campaigns.validators import MAX_EFFECT_LENGTH, read_effect
from engine.web.fields import ABILITY_CHOICES, EdgeField, Modifier, Number, named
from rules import effects
from rules.effects import MAX_COUNT, Effect, Lasts, Purpose
from rules.hindrances import Hindrance
from sheets.validators import MAX_NAME_LENGTH

_LASTS = {
    Lasts.FOR_GOOD: "Until it is ended",
    Lasts.REST: "Until a rest",
    Lasts.LIGHT: "Until a rest in Light",
    Lasts.DAYS: "Some days",
    Lasts.ROUNDS: "Some rounds",
    Lasts.USAGE: "A usage die",
}


class DoesField(forms.CharField):
    """Cleaned to the way that the sheet writes it."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", "On the sheet")
        kwargs.setdefault(
            "help_text", "Such as “-1 to DEX”, “+1 armor” or “Weakened until a rest”."
        )
        super().__init__(max_length=MAX_EFFECT_LENGTH, required=False, **kwargs)

    def clean(self, value: Any) -> str:
        return str(read_effect(super().clean(value)))


def _change(label: str) -> Number:
    return Number(-MAX_COUNT, MAX_COUNT, label=label, required=False)


class EffectForm(StatesLimits, forms.Form):
    """The page fills in the other fields as `words` is typed, so that its reading can be seen."""

    name = forms.CharField(max_length=MAX_NAME_LENGTH)
    words = forms.CharField(
        label="What it does",
        max_length=500,
        required=False,
        widget=forms.TextInput({"placeholder": "-1 to DEX until rest"}),
    )
    # The words from which the fields below were filled in.
    filled_from = forms.CharField(required=False, widget=forms.HiddenInput)
    on = forms.ChoiceField(
        label="Bears on",
        choices=[("", "All tests"), *ABILITY_CHOICES, *named(Purpose)],
        required=False,
    )
    modifier = Modifier()
    edge = EdgeField()
    hindrance = forms.ChoiceField(choices=named(Hindrance, blank="None"), required=False)
    armor, max_hp, threshold = _change("Armor"), _change("Maximum HP"), _change("Threshold")
    lasts = forms.ChoiceField(
        choices=[(key.value, text) for key, text in _LASTS.items()], required=False
    )
    count = Number(0, MAX_COUNT, label="Days, rounds or die", required=False)
    is_scar = forms.BooleanField(label="It is a scar", required=False)
    corruption = forms.CharField(required=False, widget=forms.HiddenInput)

    READ = [field.name for field in fields(Effect)]

    @classmethod
    def filled(cls, words: str) -> "EffectForm":
        read = {
            name: value or "" for name, value in asdict(effects.find(words) or Effect()).items()
        }
        return cls(initial=read | {"words": words, "filled_from": words})

    @property
    def is_words_alone(self) -> bool:
        words = self["words"].value()
        return bool(words) and not effects.find(words)

    @property
    def is_unread(self) -> bool:
        """Whether the words seem to say more than was understood."""
        return self.is_words_alone and effects.is_mentioned(self["words"].value())

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        values, words = self.cleaned_data, self.cleaned_data["words"]
        chosen = {name: values[name] for name in self.READ if values[name]}
        chosen["lasts"] = Lasts(values["lasts"])
        effect = Effect(**chosen)
        is_set_by_hand = effect and effect != effects.find(values["filled_from"])
        if words != values["filled_from"] and not is_set_by_hand:
            # It was sent before the fields had caught up with the typing.
            effect = effects.find(words) or Effect()
        if self.is_unread and not effect:
            # This raises, with what could not be read.
            read_effect(words)
        does = str(read_effect(str(effect)))
        is_said = does.lower().startswith(words.lower()) or _is_only_an_effect(words)
        return {"name": values["name"], "does": does, "signs": "" if is_said else words}


def _is_only_an_effect(words: str) -> bool:
    try:
        return bool(effects.parse(words))
    except effects.EffectError:
        return False
