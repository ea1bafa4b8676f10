from typing import Any

from crispy_forms.layout import Layout
from django import forms

from accounts.limits import StatesLimits
from encounters.models import Creature, Foe
from engine.web.fields import (
    ABILITY_CHOICES,
    DiceField,
    EditsFields,
    Folded,
    Modifier,
    form_field,
    named,
)
from rules.attacks import Attack, Reach
from sheets.forms.gear import AttackFields
from sheets.models import Item


class StatBlockFields(StatesLimits, forms.Form):
    name = form_field(Creature, "name")
    hp = DiceField(label="HP", help_text="A number, or dice to roll for each.")
    armor = DiceField(required=False)
    modifier = Modifier(help_text="At -2, it is 2 harder to hit, and to avoid.")
    attacks_per_turn = form_field(Creature, "attacks_per_turn", label="Attacks a turn")
    notes = form_field(Creature, "notes", widget=forms.Textarea({"rows": 3}))


class CreatureForm(EditsFields, StatBlockFields):
    pass


class NewCreatureForm(StatBlockFields):
    attack = form_field(Item, "name", label="Attack", initial="Attack")
    reach = forms.ChoiceField(choices=named(Reach))
    damage = DiceField(initial="d6", help_text="Other effects and more attacks come next.")

    def take_attack(self) -> Attack:
        return Attack(*(self.cleaned_data.pop(name) for name in ("attack", "reach", "damage")))


class FoeForm(EditsFields, StatBlockFields):
    hp = form_field(Foe, "hp", label="HP")
    max_hp = form_field(Foe, "max_hp", label="Maximum HP")

    field_order = ["name", "hp", "max_hp"]


class AttackForm(EditsFields, AttackFields):
    reach = forms.ChoiceField(choices=named(Reach))
    is_reaction = forms.BooleanField(
        label="It is a reaction", required=False, help_text="One with no damage is just announced."
    )
    resisted_by = forms.ChoiceField(
        label="Met with",
        choices=[("", "A parry or a dodge"), *((a, f"A {a} test") for a, _ in ABILITY_CHOICES)],
        required=False,
        help_text="A power calls for a test. Failing it costs the damage, and all that is below.",
    )
    on_all = forms.BooleanField(label="It falls on everyone within reach", required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.helper.layout = Layout(
            "name",
            "reach",
            "furthest",
            "takes_several",
            "resisted_by",
            "on_all",
            "damage",
            "is_reaction",
            Folded("An effect", "does", "does_to"),
            Folded(self.RIDERS_TITLE, *self.RIDERS),
        )
