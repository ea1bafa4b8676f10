"""A journey's forecast for its real travellers, as the screens show it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from uuid import UUID

from campaigns.models import Campaign
from journeys.packs import Carried, Packs, holder_id, supply_of
from journeys.road import Road
from rules import forecasts, hindrances
from rules.abilities import Ability
from rules.effects import HUNGER, Lasts
from rules.forecasts import Forecast, Traveller
from sheets.models import Character, Stigma


@dataclass(frozen=True)
class Chance:
    value: float
    is_feared: bool = False

    def __str__(self) -> str:
        return forecasts.percent(self.value)

    @property
    def is_likely(self) -> bool:
        return round(self.value, 12) >= 0.5

    @property
    def tone(self) -> str:
        if self.is_feared:
            return "shade" if self.is_likely else ""
        return "aurora" if self.value >= 0.75 else "light" if self.is_likely else "harm"


@dataclass(frozen=True)
class Prospect:
    """One traveller's part of an outlook. Each chance is worked out only if it is shown."""

    character: Character
    food: list[Carried]
    forecast: Forecast
    place: int

    @cached_property
    def stays_fed(self) -> Chance:
        return Chance(self.forecast.stays_fed(self.place))

    @cached_property
    def stigma(self) -> Chance:
        return Chance(self.forecast.stigma(self.place), is_feared=True)


class Outlook:
    def __init__(
        self, campaign: Campaign, road: Road, known: int, party: Sequence[Character], packs: Packs
    ) -> None:
        """`known` is how many of the days ahead the viewer knows."""
        ud10, days = campaign.house_rules.ud10, road.to_forecast(road.ahead[:known])
        tested = {day.test.ability for day in days if day.test}
        is_tested = any(day.test and day.test.toll for day in days)
        bears = is_tested or any(each.carried for each in party)
        stigmas = list(Stigma.objects.filter(character__in=party).exclude(does="")) if bears else []
        self.days = known
        self.has_provisions = bool(packs.things)
        self.stashed_food = packs.food(None)
        self.lights = packs.lights(road.journey.light)
        travellers = [
            replace(_traveller(each, tested, stigmas), food=supply_of(packs.food(each), ud10=ud10))
            for each in party
        ]
        self.forecast = Forecast(
            days,
            tuple(travellers),
            stashed_food=supply_of(self.stashed_food, ud10=ud10),
            light=supply_of(self.lights, ud10=ud10),
        )
        bearers: dict[UUID | None, Character] = {each.pk: each for each in party}
        self.borne_lights = [(light, bearers.get(holder_id(light))) for light in self.lights]
        self.prospects = [
            Prospect(each, packs.food(each), self.forecast, n) for n, each in enumerate(party)
        ]

    @cached_property
    def food_lasts(self) -> Chance:
        return Chance(self.forecast.food_lasts())

    @cached_property
    def light_lasts(self) -> Chance:
        return Chance(self.forecast.light_lasts())

    @property
    def likely_marked(self) -> str:
        return ", ".join(str(each.character) for each in self.prospects if each.stigma.is_likely)


def _traveller(character: Character, tested: set[Ability], stigmas: list[Stigma]) -> Traveller:
    own = [stigma for stigma in stigmas if stigma.character_id == character.pk]
    marks = [
        replace(each.borne, effect=replace(each.borne.effect, lasts=Lasts.LIGHT))
        if each.kind == Stigma.Kind.TEMPORARY
        else each.borne
        for each in own
    ]
    # Whether hunger goes on is part of the forecast.
    counted = [HUNGER, *(each.borne for each in own)]
    others = [each for each in character.borne if each not in counted]
    hindered = hindrances.spoil_later_days(character.hindrances_with_rounds)
    scores = tuple((each, character.scores[each]) for each in sorted(tested))
    return Traveller(character.corruption, (), scores, (*others, *marks), hindered)
