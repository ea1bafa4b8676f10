from typing import Any

from crispy_forms.layout import Layout
from django import forms
from django.db.models.functions import Lower

from accounts.limits import StatesLimits
from campaigns.models import Campaign, Member, RollTable
from encounters.forms.encounters import JoiningFields
from encounters.models import Encounter
from engine.web.fields import (
    ABILITY_CHOICES,
    DiceField,
    EditsFields,
    Folded,
    form_field,
    make_live,
    offer,
    offer_by_name,
)
from sheets.forms.afflictions import StigmaForm
from sheets.forms.gear import ThingFields
from sheets.models import Character, CharacterClass
from sheets.models.thing import Kind
from sheets.validators import HIT_DICE


class ClassForm(EditsFields, StatesLimits, forms.Form):
    # A sheet must be able to hold the name.
    name = form_field(Character, "class_name", label="Name", required=True)
    summary = form_field(CharacterClass, "summary")
    bonus_ability = forms.ChoiceField(
        label="Bonus to", choices=[("", "Nothing"), *ABILITY_CHOICES], required=False
    )
    bonus = form_field(CharacterClass, "bonus")
    hit_die = forms.TypedChoiceField(choices=HIT_DICE, coerce=int, initial=6)
    starting_hp = DiceField(label="Starting HP", initial="d4+5")
    features = form_field(
        CharacterClass,
        "features",
        help_text="One to a line, such as “Level 3: Ward”. A library name brings that entry.",
        widget=forms.Textarea({"rows": 5}),
    )
    kit = form_field(
        CharacterClass,
        "kit",
        help_text="One to a line, such as “Torches Ud6”.",
        widget=forms.Textarea({"rows": 5}),
    )


class EquipmentForm(EditsFields, ThingFields):
    USAGE_DIE = "full_usage_die"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["full_usage_die"].label = "Usage die"
        self.helper.layout = Layout(
            "name",
            "kind",
            "full_usage_die",
            "provision",
            "price",
            "notes",
            "gm_note",
            Folded("Test, damage and healing", "ability", "damage", "healing"),
            Folded("As a weapon", "reach", "furthest", "fires", "takes_several"),
            Folded("Parry and armor", "can_parry", "armor"),
            Folded("Uses and reaction", "uses_per_rest", "is_reaction"),
            Folded("Corruption cost", "cost", "cost_is_permanent", "binding_cost"),
            Folded("An effect", "does", "does_to"),
            Folded(self.RIDERS_TITLE, *self.RIDERS),
        )


class FeatureForm(EditsFields, ThingFields):
    """A spell, a feature or an effect is neither bought, eaten, fired nor bound."""

    USAGE_DIE = "full_usage_die"

    kind = forms.ChoiceField(choices=Kind.choices, initial=Kind.FEATURE.value)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("provision", "price", "fires", "binding_cost"):
            del self.fields[name]
        self.fields["full_usage_die"].label = "Usage die"
        self.helper.layout = Layout(
            "name",
            "kind",
            "notes",
            "uses_per_rest",
            "is_reaction",
            Folded("Test, damage and healing", "ability", "damage", "healing"),
            Folded("Distance and targets", "reach", "furthest", "takes_several"),
            Folded("Corruption cost", "cost", "cost_is_permanent"),
            Folded("An effect", "does", "does_to"),
            Folded("Usage die, parry and armor", "full_usage_die", "can_parry", "armor"),
            Folded(self.RIDERS_TITLE, *self.RIDERS),
            Folded("A GM’s note", "gm_note"),
        )


class TableForm(EditsFields, StatesLimits, forms.Form):
    name = form_field(RollTable, "name")
    is_open = forms.BooleanField(
        label="Open to players",
        required=False,
        help_text="They can roll on it, but see neither its rows nor the GM-only column.",
    )
    no_repeats = forms.BooleanField(
        label="Draw without repeats",
        required=False,
        help_text="A row that has come up gives way to the next, until all have.",
    )


class TableRowForm(StigmaForm):
    fatal = forms.BooleanField(
        required=False, help_text="On the Out of Action table, this row is a death."
    )
    secret = forms.CharField(
        label="GM only",
        max_length=500,
        required=False,
        help_text="Only GMs are told this, whoever rolls.",
        widget=forms.Textarea({"rows": 2}),
    )
    # Which row this is, in case the table is replaced while the dialog is open.
    was = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("name", "signs", "effect", "secret"):
            make_live(self.fields[name])

    @property
    def changes(self) -> dict[str, Any]:
        return {name: value for name, value in super().changes.items() if name != "was"}


class ToEncounterForm(JoiningFields):
    encounter = forms.ModelChoiceField(
        Encounter.objects.none(),
        required=False,
        blank=True,
        empty_label="A new encounter",
        widget=forms.RadioSelect,
    )

    field_order = ["encounter"]

    def __init__(self, data: Any, campaign: Campaign) -> None:
        ahead = Encounter.objects.filter(campaign=campaign).exclude(state=Encounter.State.ENDED)
        latest = ahead.order_by("-position")
        # The GM is most likely filling the one that they made last.
        super().__init__(data, initial={"encounter": latest.first() or ""})
        offer(self, "encounter", latest)


class ToCharacterForm(StatesLimits, forms.Form):
    character = forms.ModelChoiceField(Character.objects.none(), widget=forms.RadioSelect)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        offer_by_name(self, "character", Character.objects.living().filter(campaign=campaign))


class CopyForm(StatesLimits, forms.Form):
    source = forms.ModelChoiceField(Campaign.objects.none(), label="From", widget=forms.RadioSelect)

    def __init__(self, data: Any, gm: Member) -> None:
        super().__init__(data)
        seats = Member.objects.filter(user=gm.user, active=True, is_gm=True).exclude(pk=gm.pk)
        mine = Campaign.objects.filter(members__in=seats, deleted=False).order_by(Lower("name"))
        offer(self, "source", mine)
        self.has_sources = mine.exists()
