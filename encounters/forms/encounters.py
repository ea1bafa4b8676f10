from collections.abc import Iterable
from typing import Any

from crispy_forms.layout import Layout
from django import forms

from accounts.limits import StatesLimits, state_limit
from campaigns.forms.campaign import NoteForm
from encounters.models import Combatant, Creature, Encounter, Foe
from encounters.validators import MAX_MEANING_LENGTH
from engine.web.fields import (
    DiceField,
    EditsFields,
    Number,
    RowsField,
    form_field,
    make_live,
    named,
    offer_by_name,
)
from rules.attacks import IMPROVISED, Guard, Reach
from rules.distance import Band
from rules.turns import ROUND, TIME_SCALES, Phase
from sheets.models import Item

MAX_AT_ONCE = 50


class NewEncounterForm(StatesLimits, forms.Form):
    name = form_field(
        Encounter,
        "name",
        help_text="Players see it once the fight starts.",
        widget=forms.TextInput({"autofocus": True}),
    )


class EncounterForm(EditsFields, NewEncounterForm):
    time_scale = forms.ChoiceField(label="A turn lasts", choices=named(TIME_SCALES))
    uses_distance = forms.BooleanField(
        label="Track distance", required=False, help_text="Off for pure narration or a battlemap."
    )

    advances_itself = forms.BooleanField(
        label="Advance by itself",
        required=False,
        help_text="For play-by-post: when everyone in sight in a phase is done, and no roll waits.",
    )

    def __init__(self, data: Any, encounter: Encounter) -> None:
        initial = {name: getattr(encounter, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {b: encounter.meaning(b) for b in Band})
        for band in Band:
            self.fields[band.value] = forms.CharField(
                label=f"{band} means",
                max_length=MAX_MEANING_LENGTH,
                required=False,
                show_hidden_initial=True,
            )
            state_limit(self.fields[band])

    @property
    def changes(self) -> dict[str, Any]:
        changes = super().changes
        meanings = {band.value: changes.pop(band) for band in Band if band in changes}
        return {**changes, "band_meanings": meanings}


class NotesForm(NoteForm):
    def __init__(self, data: Any, encounter: Encounter) -> None:
        initial = {"text": encounter.notes, "version": encounter.notes_version}
        super().__init__(data, title="Notes, for the GMs alone", initial=initial)
        make_live(self.fields["text"])


class JoiningFields(StatesLimits, forms.Form):
    count = Number(1, MAX_AT_ONCE, label="How many", initial=1)
    hidden = forms.BooleanField(label="Hidden from players", required=False)
    ally = forms.BooleanField(label="On the party’s side", required=False)


class AddFoesForm(JoiningFields):
    creature = forms.ModelChoiceField(Creature.objects.none(), empty_label=None)

    field_order = ["creature"]

    def __init__(self, data: Any, encounter: Encounter) -> None:
        super().__init__(data)
        bestiary = Creature.objects.filter(campaign_id=encounter.campaign_id)
        offer_by_name(self, "creature", bestiary)


class MakeUpForm(JoiningFields):
    name = form_field(Foe, "name", widget=forms.TextInput({"autofocus": True}))
    hp = DiceField(label="HP")
    damage = DiceField(initial="d6")

    field_order = ["name", "hp", "damage"]


class EndingPhaseForm(forms.Form):
    round_number = forms.IntegerField()
    phase = forms.TypedChoiceField(choices=named(Phase), coerce=Phase)


class LaneForm(forms.Form):
    lane = form_field(Combatant, "lane")


class PhaseForm(forms.Form):
    phase = forms.TypedChoiceField(choices=named(ROUND), coerce=Phase)


class GuardForm(forms.Form):
    guard = forms.ChoiceField(choices=named(Guard), required=False)


class FreeActionForm(StatesLimits, forms.Form):
    text = form_field(
        Combatant,
        "did",
        label="What do they do?",
        required=True,
        widget=forms.TextInput({"autofocus": True}),
    )


class AimForm(StatesLimits, forms.Form):
    name = form_field(Item, "name", label="With what", initial="whatever is at hand")
    reach = forms.ChoiceField(choices=named(Reach))
    damage = DiceField(initial=IMPROVISED.damage)
    outright = forms.BooleanField(label="Apply the hit outright, with no roll", required=False)

    def __init__(
        self, data: Any, targets: Iterable[Combatant], *, improvised: bool, may_skip_rolls: bool
    ) -> None:
        super().__init__(data)
        wanted = ["name", "reach", "damage"] * improvised + ["outright"] * may_skip_rolls
        self.fields = {name: self.fields[name] for name in wanted}
        self.helper.layout = Layout(*wanted)
        self.fields["targets"] = RowsField(targets, required=False)

    @property
    def improvised(self) -> list[str]:
        return [self.cleaned_data[n] for n in ("name", "reach", "damage") if n in self.fields]


class AmountForm(StatesLimits, forms.Form):
    amount = DiceField()
    armor = forms.BooleanField(label="Armor applies", required=False, initial=True)
