"""The fields of a journey, and of each leg."""

from typing import Any, cast
from uuid import UUID

from django import forms

from accounts.limits import StatesLimits
from campaigns.models import RollTable
from campaigns.text.names import find_named
from engine.web.fields import (
    ABILITY_CHOICES,
    DiceField,
    Modifier,
    Number,
    RowsField,
    form_field,
)
from journeys.actions.planning import LegPlan
from journeys.models import Journey, Leg
from journeys.validators import (
    MAX_LEGS_AHEAD,
    validate_daily_consequence,
    validate_toll,
)
from rules.journeys import Ground
from sheets.forms.consequences import ConsequenceField
from sheets.models import Character
from world.models import Page
from world.models.page import MAX_TITLE

NO_EVENTS = "none"
Values = dict[str, Any]


class JourneyForm(StatesLimits, forms.Form):
    origin = form_field(Journey, "origin", label="From")
    starts_in_light = forms.BooleanField(label="It is in Light", required=False)
    goal = form_field(Journey, "goal", label="To")
    ends_in_light = forms.BooleanField(label="It is in Light", required=False)
    whole_road_shown = forms.BooleanField(label="Players see the whole road", required=False)
    version = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, initial: Values, living: list[Character], begun: bool) -> None:
        super().__init__(data, initial=initial)
        self.fields["party"] = RowsField(living, label="Travellers", required=begun)
        self.fields["origin"].error_messages["required"] = "Say where it starts."
        self.fields["goal"].error_messages["required"] = "Say where it leads."
        if data is None and "goal" not in initial:
            self.fields["goal" if initial.get("origin") else "origin"].widget.attrs["autofocus"] = (
                True
            )
        if begun:
            # On the way, "Show the road" sets this.
            del self.fields["whole_road_shown"]

    @property
    def plan(self) -> Values:
        return {k: v for k, v in self.cleaned_data.items() if k not in ("party", "version")}


class LegForm(StatesLimits, forms.Form):
    id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    ground = forms.ChoiceField(choices=[(ground.value, ground.label) for ground in Ground])
    name = form_field(Leg, "name")
    days = Number(1)
    ability = forms.ChoiceField(
        label="Test each day", choices=[("", "None"), *ABILITY_CHOICES], required=False
    )
    modifier = Modifier(label="Difficulty", help_text="Minus is harder.")
    consequence = ConsequenceField()
    events = forms.ChoiceField(required=False)
    page = forms.CharField(max_length=MAX_TITLE, required=False, help_text="Its title.")
    corruption = DiceField(label="Corruption a day", required=False, help_text="If not the usual.")
    lasting = form_field(Leg, "lasting", label="It is")
    night = form_field(Leg, "night", label="At night")
    healing = DiceField(label="A rest heals", required=False, help_text="If not the usual.")
    rest_corruption = DiceField(
        label="A rest in Shade costs", required=False, help_text="Permanent corruption, if not 1."
    )

    def __init__(self, *args: Any, tables: list[RollTable], pages: list[Page], **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.pages = pages
        cast(forms.ChoiceField, self.fields["events"]).choices = [
            ("", "The ground’s own"),
            (NO_EVENTS, "None"),
            *((str(table.pk), str(table)) for table in tables),
        ]
        self.fields["page"].widget.attrs["list"] = "page-titles"

    @property
    def details(self) -> list[forms.BoundField]:
        return [
            each for each in self.visible_fields() if each.name not in ("ground", "name", "days")
        ]

    @property
    def has_details(self) -> bool:
        return any(str(each.value() or "0") != "0" for each in self.details)

    @property
    def details_are_wrong(self) -> bool:
        return any(each.errors for each in self.details)

    def clean_corruption(self) -> str:
        return self._toll("corruption")

    def clean_rest_corruption(self) -> str:
        return self._toll("rest_corruption")

    def clean_consequence(self) -> str:
        text: str = self.cleaned_data["consequence"]
        validate_daily_consequence(text)
        if text and not self.cleaned_data.get("ability"):
            raise forms.ValidationError("Pick the ability that is tested, or leave this blank.")
        return text

    def clean_page(self) -> UUID | None:
        if not (title := self.cleaned_data["page"]):
            return None
        if page := find_named(self.pages, title):
            return page.pk
        raise forms.ValidationError("No page has that title. Write it in the World first.")

    @property
    def plan(self) -> LegPlan:
        values = dict(self.cleaned_data)
        events, pk, values["page_id"] = values.pop("events"), values.pop("id"), values.pop("page")
        values["has_events"] = events != NO_EVENTS
        values["event_table"] = None if events in ("", NO_EVENTS) else UUID(events)
        return values | ({"id": pk} if pk else {})

    def _toll(self, name: str) -> str:
        amount: str = self.cleaned_data[name]
        validate_toll(amount or "0")
        return amount


LegForms = forms.formset_factory(
    LegForm, extra=0, max_num=MAX_LEGS_AHEAD + 1, absolute_max=MAX_LEGS_AHEAD + 1, validate_max=True
)
