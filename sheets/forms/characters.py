from typing import Any

from crispy_forms.layout import Div, Layout
from django import forms

from accounts.limits import StatesLimits
from campaigns.models import Member, Tracked
from engine.web.fields import (
    ABILITY_CHOICES,
    DiceField,
    EditsFields,
    Number,
    form_field,
    named,
)
from rules.abilities import Ability
from rules.attacks import COMPANION_ABILITY, Reach
from sheets.models import Character, Companion
from sheets.models.character import SCORE_FIELDS
from sheets.steps import edits
from sheets.validators import HIT_DICE, MAX_COINS

ABOVE_MAXIMUM = "HP cannot be above its maximum."
SCORES = tuple(SCORE_FIELDS.values())
PARTS = {
    "character": ("name", "class_name", "level", "hit_die"),
    "abilities": SCORES,
    "defence": ("standing_defence",),
    "vitals": ("hp", "max_hp", "armor", "coins"),
    "corruption": ("temporary", "permanent", "threshold_adjustment"),
}


def score_field(ability: Ability) -> Any:
    return form_field(Character, SCORE_FIELDS[ability], label=ability.value, initial=None)


class SheetFields(StatesLimits, forms.Form):
    name = form_field(Character, "name")
    class_name = form_field(
        Character, "class_name", label="Class", widget=forms.TextInput({"list": "classes"})
    )
    level = form_field(Character, "level")
    hit_die = forms.TypedChoiceField(choices=HIT_DICE, coerce=int, initial=6)
    strength = score_field(Ability.STR)
    dexterity = score_field(Ability.DEX)
    constitution = score_field(Ability.CON)
    wisdom = score_field(Ability.WIS)
    intelligence = score_field(Ability.INT)
    charisma = score_field(Ability.CHA)
    hp = form_field(Character, "hp", label="HP")
    max_hp = form_field(Character, "max_hp", label="Maximum HP")
    armor = DiceField(required=False, help_text="A number or dice, besides worn gear.")
    coins = form_field(Character, "coins")
    temporary = Number(initial=0)
    permanent = Number(initial=0)
    threshold_adjustment = form_field(Character, "threshold_adjustment")

    standing_defence = forms.ChoiceField(
        choices=Character.Standing.choices,
        required=False,
        help_text="Rolled for you as you are attacked. Where you cannot parry, you dodge.",
    )

    def keep_only(self, *names: str) -> None:
        self.fields = {name: self.fields[name] for name in names}


def leave_out_reserved(form: forms.BaseForm, member: Member, row: Tracked) -> None:
    """Where edits are reserved, a player's form has only the fields that are always theirs."""
    if not edits.may_edit(member, row):
        form.fields = {
            name: each for name, each in form.fields.items() if name in edits.ALWAYS_FREE
        }


class EditSheetForm(EditsFields, SheetFields):
    def __init__(self, data: Any, character: Character, part: str) -> None:
        super().__init__(data, initial={name: getattr(character, name) for name in PARTS[part]})
        self.character = character
        self.keep_only(*PARTS[part])

    def clean_permanent(self) -> int:
        permanent: int = self.cleaned_data["permanent"]
        if permanent < self.character.tarring:
            raise forms.ValidationError(f"Tarring holds it at {self.character.tarring} or more.")
        return permanent

    def clean(self) -> None:
        hp, max_hp = self.cleaned_data.get("hp"), self.cleaned_data.get("max_hp")
        if hp and max_hp and hp > max_hp and "hp" in self.changed_data:
            self.add_error("hp", ABOVE_MAXIMUM)


class LevelUpForm(EditsFields, SheetFields):
    hp_gain = DiceField(label="Maximum HP rises by", help_text="The hit die, or a number.")

    def __init__(self, data: Any, character: Character) -> None:
        scores = {name: getattr(character, name) for name in SCORES}
        super().__init__(data, initial={"hp_gain": f"d{character.hit_die}", **scores})
        self.keep_only("hp_gain", *SCORES)
        self.helper.layout = Layout("hp_gain", Div(*SCORES, css_class="fields fields--scores"))

    @property
    def changed_scores(self) -> dict[str, int]:
        return {name: value for name, value in self.changes.items() if name in SCORES}


class CounterForm(forms.Form):
    """A -/+ pair and its amount."""

    amount = Number(1, MAX_COINS, required=False)
    sign = forms.TypedChoiceField(choices=[(-1, "-"), (1, "+")], coerce=int)

    def clean(self) -> None:
        amount = self.cleaned_data.get("amount") or 1
        self.cleaned_data["delta"] = amount * self.cleaned_data.get("sign", 0)


class HpCounterForm(CounterForm):
    amount = Number(1, required=False)


class CompanionForm(EditsFields, StatesLimits, forms.Form):
    name = form_field(Companion, "name")
    max_hp = form_field(Companion, "max_hp", label="Maximum HP")
    armor = DiceField(required=False)
    ability = forms.ChoiceField(
        label="Its owner tests", choices=ABILITY_CHOICES, initial=COMPANION_ABILITY.value
    )
    attack_name = form_field(Companion, "attack_name", label="Attack", initial="Bite")
    reach = forms.ChoiceField(choices=named(Reach))
    damage = DiceField(initial="d4")
    notes = form_field(Companion, "notes", widget=forms.Textarea({"rows": 2}))
