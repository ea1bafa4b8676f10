from functools import cached_property
from typing import Any

from crispy_forms.layout import Layout
from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from accounts.limits import StatesLimits
from campaigns.models import Campaign
from engine.web.fields import (
    ABILITY_CHOICES,
    DiceField,
    EditsFields,
    Folded,
    Number,
    form_field,
    named,
    offer,
)
from rules import usage
from rules.attacks import Reach, Trigger, Whom
from rules.distance import Band
from rules.hindrances import Hindrance
from sheets.forms.effects import DoesField
from sheets.models import Character, Item
from sheets.models.item import Stock
from sheets.models.thing import Kind, Provision
from sheets.reading import Reader, Reading
from sheets.validators import USAGE_DICE, read_name, split_quantity


def usage_die_field(label: str, *more: tuple[int, str]) -> forms.TypedChoiceField:
    choices = [("", "None"), *USAGE_DICE, *more]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class QuickAddForm(forms.Form):
    name = forms.CharField(error_messages={"required": "Type a name, such as “Torches Ud6”."})

    reading: Reading | None = None

    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        # A tap on a suggestion stands in for what was typed.
        super().__init__({"name": data.get("picked") or data.get("name")})
        self._reader = Reader(campaign)

    def clean_name(self) -> str:
        name, self.cleaned_data["usage_die"] = read_name(self.cleaned_data["name"])
        self.reading = self._reader.read(name, self.cleaned_data["usage_die"])
        if self.reading.question:
            raise forms.ValidationError(self.reading.question)
        return name

    @cached_property
    def nearest(self) -> list[str]:
        if not self.reading or self.reading.known:
            return []
        return self._reader.nearest(self.reading.name)


class AttackFields(StatesLimits, forms.Form):
    """The fields of `rules.attacks.Attack`, which weapons, features and creatures share."""

    RIDERS_TITLE = "What else a hit does: ongoing damage, a hindrance, corruption"
    RIDERS = (
        "ongoing",
        "ongoing_meets_armor",
        "hindrance",
        "hindrance_rounds",
        "corruption",
        "corruption_is_permanent",
        "riders_on",
    )

    name = form_field(Item, "name")
    reach = forms.ChoiceField(choices=named(Reach, blank="Any distance"), required=False)
    furthest = forms.ChoiceField(
        label="Furthest band", choices=named(Band, blank="No limit"), required=False
    )
    takes_several = forms.BooleanField(label="It can attack several at once", required=False)
    damage = DiceField(required=False)
    ongoing = form_field(
        Item, "ongoing", label="Ongoing damage", help_text="Its name, as “Bleeding”."
    )
    ongoing_meets_armor = forms.BooleanField(label="Armor helps against it", required=False)
    hindrance = forms.ChoiceField(choices=named(Hindrance, blank="None"), required=False)
    hindrance_rounds = form_field(
        Item, "hindrance_rounds", label="Rounds", help_text="Blank lasts until removed."
    )
    corruption = DiceField(label="Corruption for the target", required=False)
    corruption_is_permanent = forms.BooleanField(label="It is permanent", required=False)
    does = DoesField(
        label="Effect",
        help_text="“+1 to DEX” holds while it is worn, held or known. "
        "“+2 armor for 3 rounds” is put on by using it.",
    )
    does_to = forms.ChoiceField(
        label="It is for",
        choices=[
            ("", "Its user"),
            (Whom.ENEMY.value, "Whoever it hits"),
            (Whom.FRIEND.value, "A friend"),
        ],
        required=False,
    )
    riders_on = forms.ChoiceField(
        label="These take hold",
        choices=[
            (Trigger.DAMAGE.value, "On damage"),
            (Trigger.SEVERE.value, "On severe damage"),
            (Trigger.ATTACKED.value, "On being attacked"),
        ],
        initial=Trigger.DAMAGE.value,
    )


class ThingFields(AttackFields):
    """The fields of `sheets.models.item.Thing`."""

    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.GEAR.value)
    notes = form_field(Item, "notes", widget=forms.Textarea({"rows": 2}))
    gm_note = form_field(Item, "gm_note", label="GM’s note", widget=forms.Textarea({"rows": 2}))
    price = form_field(Item, "price", help_text="In coins, for one.")
    full_usage_die = usage_die_field("Refills to")
    provision = forms.ChoiceField(
        label="On a journey it is",
        choices=[("", "Neither food nor light"), *Provision.choices],
        required=False,
    )
    uses_per_rest = form_field(Item, "uses_per_rest")
    is_reaction = forms.BooleanField(label="It is a reaction", required=False)
    ability = forms.ChoiceField(
        label="Test",
        choices=[("", "None"), *ABILITY_CHOICES],
        help_text="A weapon tests STR or DEX anyway.",
        required=False,
    )
    healing = DiceField(required=False)
    fires = form_field(Item, "fires", label="Ammunition", help_text="Its name, such as “Arrows”.")
    can_parry = forms.BooleanField(required=False)
    armor = DiceField(required=False, help_text="Counts while it is worn.")
    cost = DiceField(label="Corruption on use", required=False)
    cost_is_permanent = forms.BooleanField(label="That is permanent", required=False)
    binding_cost = DiceField(label="Permanent corruption on binding", required=False)

    # The field that a usage die typed into the name goes to.
    USAGE_DIE = "usage_die"
    _typed_die: int | None = None

    def clean(self) -> None:
        if self._typed_die:
            self.cleaned_data[self.USAGE_DIE] = self._typed_die
            self.changed_data.append(self.USAGE_DIE)
        if self.cleaned_data.get("kind") == Kind.WEAPON and self.cleaned_data.get("reach") == "":
            self.add_error("reach", "A weapon is melee or ranged.")

    def clean_name(self) -> str:
        name, self._typed_die = read_name(self.cleaned_data["name"])
        return name

    def clean_fires(self) -> str:
        typed: str = self.cleaned_data["fires"]
        return typed and read_name(typed)[0]


class StockForm(EditsFields, ThingFields):
    """A thing that someone really has. Only a GM's form has the fields for its secrets."""

    usage_die = usage_die_field("Usage die", (usage.USED_UP, "Used up"))
    quantity = form_field(Item, "quantity", label="How many", required=False)
    held = forms.BooleanField(label="Held or worn", required=False)
    looks_like = form_field(
        Item,
        "name",
        label="Unidentified, and known as",
        required=False,
        help_text="Such as “A small black bell”. Blank when players know what it is.",
    )
    looks_notes = form_field(
        Item, "notes", label="What players read of it", widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, data: Any, initial: dict[str, Any], *, by_gm: bool) -> None:
        super().__init__(data, initial=initial)
        secrets = ("gm_note", "looks_like", "looks_notes")
        self.helper.layout = Layout(
            "name",
            "kind",
            "usage_die",
            "quantity",
            "notes",
            *[Folded("Secrets: a GM’s note, or unidentified", *secrets)] * by_gm,
            Folded("Food, light and price", "provision", "price"),
            Folded("Test, damage and healing", "ability", "damage", "healing"),
            Folded("As a weapon", "reach", "furthest", "fires", "takes_several"),
            Folded("Held, worn, parry and armor", "held", "can_parry", "armor"),
            Folded("Uses and reaction", "uses_per_rest", "full_usage_die", "is_reaction"),
            Folded("Corruption cost", "cost", "cost_is_permanent", "binding_cost"),
            Folded("An effect", "does", "does_to"),
            Folded(self.RIDERS_TITLE, *self.RIDERS),
        )
        for name in () if by_gm else secrets:
            del self.fields[name]

    @staticmethod
    def initial_of(thing: Stock) -> dict[str, Any]:
        """With the truth about an unidentified thing, which is for a GM's form alone."""
        looks = {"looks_like": thing.name, "looks_notes": thing.notes}
        return model_to_dict(thing.truth, exclude=["ammunition"]) | (looks if thing.nature else {})

    def clean(self) -> None:
        super().clean()
        name, counted = split_quantity(self.cleaned_data.get("name", ""))
        if counted and "name" in self.changed_data:
            self.cleaned_data |= {"name": name, "quantity": counted}
            self.changed_data.append("quantity")
        self.cleaned_data["quantity"] = self.cleaned_data.get("quantity") or 1


class LooksForm(EditsFields, StatesLimits, forms.Form):
    """All that the holder of an unidentified thing may change."""

    looks_like = form_field(Item, "name", label="Name")
    looks_notes = form_field(Item, "notes", label="Notes", widget=forms.Textarea({"rows": 3}))
    quantity = form_field(Item, "quantity", label="How many")

    def __init__(self, data: Any, item: Item) -> None:
        looks = {"looks_like": item.name, "looks_notes": item.notes, "quantity": item.quantity}
        super().__init__(data, initial=looks)


class NewWeaponForm(StockForm):
    can_parry = forms.BooleanField(label="Can parry, if it is a melee weapon", required=False)

    def clean(self) -> None:
        super().clean()
        if (reach := self.cleaned_data.get("reach")) and "can_parry" not in self.changed_data:
            self.cleaned_data["can_parry"] &= Reach(reach).parries


class HowManyForm(StatesLimits, forms.Form):
    """For a stack. Left blank, it means all."""

    def __init__(self, data: Any, thing: Stock) -> None:
        super().__init__(data)
        # A number is checked even if the stack has shrunk to one since the form was opened.
        if thing.quantity > 1 or "quantity" in self.data:
            self.fields["quantity"] = Number(
                1,
                thing.quantity,
                label="How many",
                help_text=f"Of {thing.quantity}.",
                initial=1,
                required=False,
            )


class RecipientField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """Among a community's hundreds, two characters may have one name."""

    def __init__(self, *, with_players: bool = False) -> None:
        super().__init__(Character.objects.none(), widget=forms.RadioSelect)
        self.with_players = with_players

    def label_from_instance(self, obj: Character) -> str:
        return f"{obj} ({obj.owner})" if self.with_players and obj.owner else str(obj)


class GiveForm(HowManyForm):
    def __init__(self, data: Any, item: Item) -> None:
        super().__init__(data, item)
        self.fields["to"] = RecipientField(with_players=item.campaign.is_home)
        self.order_fields(["to"])
        others = item.recipients.select_related("owner__user")
        offer(self, "to", others)
        if len(others) == 1:
            self.initial["to"] = others[0]
