import hashlib
from typing import Any, cast

from django import forms

from accounts.limits import StatesLimits
from campaigns.text.names import name_key
from engine.web.fields import EditsFields, Number, form_field
from journeys import wording
from journeys.gear import Namesakes
from journeys.models import Calendar
from journeys.road import Road
from journeys.validators import MAX_DAYS_AT_ONCE
from rules.journeys import Ground
from sheets.models.thing import Provision, Thing

WHOLE_ROAD = "all"
NEITHER = "neither"


class DayForm(forms.Form):
    """The day that a button ends, and the GM's word on its night, if any."""

    day = Number(0, 30_000)
    rest = forms.NullBooleanField(required=False)


class LightForm(forms.Form):
    light = forms.UUIDField(required=False)


class ShowRoadForm(StatesLimits, forms.Form):
    days = forms.TypedChoiceField(
        label="Players see",
        widget=forms.RadioSelect,
        coerce=lambda value: None if value == WHOLE_ROAD else int(value),
    )

    def __init__(self, data: Any, road: Road) -> None:
        journey = road.journey
        shown = WHOLE_ROAD if journey.whole_road_shown else len(road.known_ahead)
        super().__init__(data, initial={"days": shown})
        cast(forms.ChoiceField, self.fields["days"]).choices = [
            (0, "Nothing ahead"),
            *(
                (n, f"As far as day {journey.day + n}: {leg}")
                for n, leg in enumerate(road.ahead, 1)
            ),
            (WHOLE_ROAD, f"The whole road, {wording.days(road.last_day)} in all"),
        ]


class ProvisionsForm(StatesLimits, forms.Form):
    """One choice for each name. Gear that came while the form was open is left as it is."""

    def __init__(self, data: Any, gear: list[Namesakes]) -> None:
        super().__init__(data)
        self.gear = {_field_name(each): each for each in gear}
        for name, each in self.gear.items():
            self.fields[name] = forms.ChoiceField(
                label=str(each),
                help_text=each.whose,
                choices=[*Provision.choices, (NEITHER, "Neither")],
                initial=each.likely or NEITHER,
                widget=forms.RadioSelect,
                required=False,
            )

    def marked(self, mark: str) -> list[Thing]:
        chosen = (each for name, each in self.gear.items() if self.cleaned_data[name] == mark)
        return [thing for each in chosen for thing in each.things]


class DaysPassForm(EditsFields, StatesLimits, forms.Form):
    days = Number(0, MAX_DAYS_AT_ONCE, label="Days that pass", initial=1)
    ground = forms.ChoiceField(
        choices=[("", "Not said"), *((ground.value, ground.label) for ground in Ground)],
        required=False,
    )
    place = form_field(Calendar, "place", label="Where the party is")

    @property
    def whereabouts(self) -> dict[str, str]:
        return {name: value for name, value in self.changes.items() if name != "days"}


def _field_name(gear: Namesakes) -> str:
    return f"gear-{hashlib.sha256(name_key(gear).encode()).hexdigest()[:12]}"
