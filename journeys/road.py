"""A journey with its legs: where the party is on it, and what lies ahead."""

from dataclasses import dataclass

from campaigns.models.notes import version_of
from journeys.models import Journey, Leg
from rules import hindrances
from rules.abilities import Ability
from rules.forecasts import DailyTest, DayAhead
from rules.journeys import Ground, Toll

PLANNED_FIELDS = ("origin", "starts_in_light", "goal", "ends_in_light", "travellers")


@dataclass(frozen=True, eq=False)
class Road:
    journey: Journey
    legs: list[Leg]

    @classmethod
    def of(cls, journey: Journey) -> "Road":
        return cls(journey, list(journey.legs.all()))

    @property
    def present(self) -> Leg | None:
        """The leg of the present day. There is none before setting out."""
        return next((leg for leg in reversed(self.legs) if leg.travelled), None)

    @property
    def ahead(self) -> list[Leg]:
        """The leg of each day to come."""
        return [leg for leg in self.legs for _ in range(leg.days - leg.travelled)]

    @property
    def known_ahead(self) -> list[Leg]:
        """As much of `ahead` as players have been shown."""
        return self.ahead[: None if self.journey.whole_road_shown else self.journey.days_shown]

    @property
    def open_legs(self) -> list[Leg]:
        """Those that can still be changed: the present one, and all after it."""
        present = self.present
        return self.legs[self.legs.index(present) :] if present else self.legs

    @property
    def last_day(self) -> int:
        return self.journey.day + len(self.ahead)

    @property
    def is_in_light(self) -> bool:
        present = self.present
        return present.ground == Ground.LIGHT if present else self.journey.starts_in_light

    @property
    def version(self) -> str:
        """A hash of the plan only, so that a day's travel does not outdate an open planner."""
        plan = [getattr(self.journey, name) for name in PLANNED_FIELDS]
        legs = [(leg.pk, leg.plan) for leg in self.legs]
        return version_of(repr((plan, legs)))

    def to_forecast(self, ahead: list[Leg]) -> tuple[DayAhead, ...]:
        days, before, in_light = [], self.present, self.is_in_light
        for leg in ahead:
            day = DayAhead(
                leg.terrain,
                leg.toll,
                night=before.night_rest if before else None,
                night_toll=(before or leg).night_toll,
                enters_light=leg.ground == Ground.LIGHT and not in_light,
                test=_daily_test(leg),
                is_first=not before,
            )
            days.append(day)
            before, in_light = leg, leg.ground == Ground.LIGHT
        return tuple(days)


def _daily_test(leg: Leg) -> DailyTest | None:
    if not leg.ability:
        return None
    cost = leg.failing_costs
    spoils = bool(cost.hindrance and hindrances.spoil_later_days([(cost.hindrance, cost.rounds)]))
    toll = Toll(cost.corruption, cost.is_permanent)
    return DailyTest(Ability(leg.ability), leg.difficulty, toll, spoils)
