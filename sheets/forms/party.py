"""Forms that act on some characters: those whom a GM ticks, or the one whose sheet is open."""

from collections.abc import Sequence
from typing import Any

from crispy_forms.layout import Div, Field, Layout
from django import forms
from django.utils.html import format_html

from accounts.limits import StatesLimits
from engine.templatetags.design import avatar
from engine.web.fields import (
    ABILITY_CHOICES,
    DiceField,
    EdgeField,
    Modifier,
    RowsField,
    form_field,
)
from rules import rests
from rules.abilities import Ability
from rules.corruption import SOURCES
from rules.rests import Rest
from sheets import whereabouts
from sheets.forms.consequences import ConsequenceField
from sheets.models import Call, Character


def amount_field(initial: str = "") -> DiceField:
    field = DiceField(initial=initial, help_text="A number, or dice to roll for each.")
    field.widget.attrs["autofocus"] = True
    return field


class WhoField(RowsField):
    """Characters to tick, each with their avatar."""

    def __init__(self, characters: Sequence[Character], **kwargs: Any) -> None:
        super().__init__(characters, label="Who", **kwargs)
        self.choices = [
            (str(each.pk), format_html("{}{}", avatar(each, each.portrait), each))
            for each in characters
        ]


class PartyForm(StatesLimits, forms.Form):
    def __init__(
        self, data: Any, party: Sequence[Character], picked: Sequence[str] | None = None
    ) -> None:
        """With no `picked` there is nobody to choose: the form acts on all of `party`."""
        super().__init__(data)
        self.party = list(party)
        self.ticked = [each for each in party if not picked or str(each.pk) in picked]
        if picked is not None:
            everyone = [str(character.pk) for character in party]
            who = WhoField(party, initial=picked or everyone)
            who.help_text = "" if party else "Nobody yet. Invite players, or look on the bench."
            self.fields = {"characters": who, **self.fields}

    def clean(self) -> None:
        if "characters" not in self.fields:
            self.cleaned_data["characters"] = self.party


class CallTestForm(PartyForm):
    ability = forms.TypedChoiceField(
        choices=ABILITY_CHOICES,
        coerce=Ability,
        widget=forms.RadioSelect,
        error_messages={"required": "Pick an ability."},
    )
    modifier = Modifier(label="Difficulty", help_text="Minus is harder.")
    edge = EdgeField()
    reason = form_field(Call, "reason", label="What for")
    consequence = ConsequenceField()
    is_group = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The two submit buttons carry it.
        self.helper.layout = Layout(*(name for name in self.fields if name != "is_group"))
        self.helper["ability"].wrap(Field, template="forms/toggles.html")


class AmountForm(PartyForm):
    amount = amount_field()
    source = forms.CharField(label="From", max_length=120, required=False)


class DamageForm(AmountForm):
    armor = forms.BooleanField(label="Armor applies", required=False, initial=True)


class CorruptionForm(PartyForm):
    amount = amount_field("1")
    source = forms.ChoiceField(
        choices=[
            ("Temporary", [(s.name, f"Temporary: {s.name}") for s in SOURCES if not s.permanent]),
            ("Permanent", [(s.name, f"Permanent: {s.name}") for s in SOURCES if s.permanent]),
            (
                "Something else",
                [
                    ("temporary", "Temporary: Something else"),
                    ("permanent", "Permanent: Something else"),
                ],
            ),
        ],
        # The log names a source only if someone picked one.
        initial="temporary",
    )
    other = forms.CharField(label="In your own words", max_length=120, required=False)

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data.get("source")
        known = next((source for source in SOURCES if source.name == chosen), None)
        self.cleaned_data["permanent"] = known.permanent if known else chosen == "permanent"
        self.cleaned_data["source"] = self.cleaned_data.pop("other", "") or (
            known.name if known else ""
        )


class RestForm(PartyForm):
    kind = forms.TypedChoiceField(
        label="Where",
        choices=[
            (Rest.PLAIN.value, "Rest: sheds temporary corruption"),
            (Rest.IN_LIGHT.value, "Rest in Light: also cures temporary stigmas"),
            (Rest.IN_GLOAM.value, "Rest in a Gloam or thick Shade: sheds nothing, and corrupts"),
            (Rest.ENTER_LIGHT.value, "Enter Light: sheds temporary corruption, with no rest"),
        ],
        coerce=Rest,
        initial=Rest.PLAIN.value,
        widget=forms.RadioSelect({"autofocus": True}),
    )
    healing = DiceField(
        words=(rests.HIT_DIE, rests.FULL),
        initial=Rest.PLAIN.healing,
        required=False,
        help_text="“hit die”, “full”, a number or dice.",
    )
    light_healing = DiceField(
        label="Healing",
        words=(rests.HIT_DIE, rests.FULL),
        initial=Rest.IN_LIGHT.healing,
        required=False,
        help_text=healing.help_text,
    )
    gloam_corruption = DiceField(
        label="Permanent corruption", initial=rests.GLOAM_CORRUPTION, required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_bound and (ground := whereabouts.ground_under(self.ticked)):
            self.initial["kind"] = ground.rest.value
        self.helper.layout = Layout(
            *(name for name in ("characters", "kind") if name in self.fields),
            Div("healing", data_when=f"{Rest.PLAIN} {Rest.IN_GLOAM}"),
            Div("light_healing", data_when=Rest.IN_LIGHT),
            Div("gloam_corruption", data_when=Rest.IN_GLOAM),
        )

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        in_light = chosen.pop("light_healing", "")
        chosen["healing"] = (
            in_light if chosen.get("kind") is Rest.IN_LIGHT else chosen.get("healing")
        ) or "0"
        chosen["gloam_corruption"] = chosen.get("gloam_corruption") or "0"


class CleanseForm(StatesLimits, forms.Form):
    amount = DiceField(initial="1")


class TonightForm(StatesLimits, forms.Form):
    def __init__(self, data: Any, living: Sequence[Character]) -> None:
        super().__init__(data)
        playing = [str(character.pk) for character in living if not character.benched]
        self.fields["characters"] = WhoField(living, initial=playing, required=False)
