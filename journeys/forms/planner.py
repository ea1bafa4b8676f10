"""The planner's dialog: a journey and its legs, which are saved together."""

from functools import cached_property

from django import forms
from django.http import QueryDict

from campaigns.models import Campaign, RollTable
from campaigns.text.names import by_name
from journeys import turning
from journeys.actions.planning import LegPlan
from journeys.forms.planning import NO_EVENTS, JourneyForm, LegForm, LegForms, Values
from journeys.models import Calendar, Journey, Leg
from journeys.road import Road
from journeys.validators import (
    MAX_DAYS_AHEAD,
    MAX_LEGS_AHEAD,
)
from rules.journeys import Ground
from sheets.models import Character
from world.models import Page


class Planner:
    """`road` is the journey being changed, or None for a new one."""

    def __init__(self, campaign: Campaign, road: Road | None, data: QueryDict | None) -> None:
        self.campaign, self.road = campaign, road
        self.has_begun = bool(road and road.present)
        self.living = list(Character.objects.living().filter(campaign=campaign))
        self.tables = by_name(RollTable.objects.filter(campaign=campaign, role="").only("name"))
        # The GMs' own come first, and so are the ones meant when a player's has the same title.
        pages = Page.objects.filter(campaign=campaign, holds_gm_notes=False).only("title")
        self.pages = by_name(pages.order_by("author_name"))
        self._build(data, *(({}, []) if data else self._as_saved()))

    @property
    def is_valid(self) -> bool:
        return all([self.form.is_valid(), self.legs.is_valid()])

    @property
    def leg_plans(self) -> list[LegPlan]:
        return [leg.plan for leg in self.legs if leg.cleaned_data]

    @cached_property
    def came_by(self) -> Journey | None:
        """The journey that brought the party to where a new one would start."""
        if self.road:
            return None
        ended = Journey.objects.filter(campaign=self.campaign, state=Journey.State.ENDED)
        last = ended.order_by("date", "position").last()
        has_arrived = last and not last.turned_back and not Road.of(last).ahead
        return last if last and has_arrived and last.goal == self.form["origin"].value() else None

    def reshape(self, how: str) -> None:
        """Add, remove or move a leg, keeping what has been typed and judging none of it yet."""
        if how == "back" and self.came_by:
            self._reverse(self.came_by)
            return
        legs = [_typed(leg) for leg in self.legs]
        verb, _, what = how.partition(" ")
        place = int(what) if what in map(str, range(self.has_begun, len(legs))) else None
        if verb == "add" and what in list(Ground) and len(legs) < MAX_LEGS_AHEAD:
            legs.append(_new_leg(Ground(what)))
        elif verb == "remove" and place is not None:
            del legs[place]
        elif verb == "raise" and place is not None and place > self.has_begun:
            legs.insert(place - 1, legs.pop(place))
        self._build(None, _typed(self.form), legs)

    def draft(self) -> tuple[Road, list[Character]] | None:
        """The road as typed so far, and its party, if that is enough for a forecast."""
        typed = [self._leg_form(_typed(leg)) for leg in self.legs]
        if not (typed and all(leg.is_valid() for leg in typed)):
            return None
        travelled = {leg.pk: leg.travelled for leg in self.road.legs} if self.road else {}
        legs = [
            Leg(**leg.plan, travelled=travelled.get(leg.plan.get("id", ""), 0)) for leg in typed
        ]
        light = self.road.journey.light if self.road else None
        road = Road(
            Journey(starts_in_light=self.form["starts_in_light"].value(), light=light), legs
        )
        party = [each for each in self.living if str(each.pk) in self.form["party"].value()]
        return (road, party) if party and len(road.ahead) <= MAX_DAYS_AHEAD else None

    def _reverse(self, journey: Journey) -> None:
        back = {
            "goal": journey.origin,
            "ends_in_light": journey.starts_in_light,
            "whole_road_shown": True,
        }
        plans, _ = turning.other_way(Road.of(journey))
        legs = [self._saved_leg(Leg(**plan)) | {"id": None} for plan in plans]
        self._build(None, _typed(self.form) | back, legs)

    def _build(self, data: QueryDict | None, journey: Values, legs: list[Values]) -> None:
        self.form = JourneyForm(data, journey, self.living, self.has_begun)
        choices = {"tables": self.tables, "pages": self.pages}
        self.legs = LegForms(data, initial=legs, prefix="legs", form_kwargs=choices)

    def _leg_form(self, values: Values) -> LegForm:
        return LegForm(values, tables=self.tables, pages=self.pages)

    def _as_saved(self) -> tuple[Values, list[Values]]:
        if not self.road:
            calendar = Calendar.of(self.campaign)
            free = [c for c in self.living if not (c.benched or str(c.pk) in calendar.on_the_road)]
            tonight = [character for character in self.living if not character.benched]
            start = {
                "origin": calendar.place,
                "starts_in_light": calendar.ground in ("", Ground.LIGHT),
                "party": [str(character.pk) for character in free or tonight],
            }
            return start, [_new_leg(Ground.OPEN)]
        journey = self.road.journey
        values = {name: getattr(journey, name, None) for name in JourneyForm.base_fields}
        values |= {"party": journey.travellers, "version": self.road.version}
        return values, [self._saved_leg(leg) for leg in self.road.open_legs]

    def _saved_leg(self, leg: Leg) -> Values:
        table = next((str(each.pk) for each in self.tables if each.pk == leg.event_table), "")
        page = next((each.title for each in self.pages if each.pk == leg.page_id), "")
        return leg.plan | {
            "id": leg.pk,
            "page": page,
            "events": table if leg.has_events else NO_EVENTS,
        }


def _new_leg(ground: Ground) -> Values:
    return {"ground": ground.value, "days": 2 if ground in (Ground.OPEN, Ground.SHADE) else 1}


def _typed(form: forms.BaseForm) -> Values:
    return {each.name: each.value() for each in form}
