"""The food and light that travellers carry, and that the stash holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from uuid import UUID

from campaigns.models import Campaign
from campaigns.text.names import by_name
from rules import supplies
from rules.supplies import Supply
from sheets.models import Character, Item, StashedItem
from sheets.models.thing import Provision

Carried = Item | StashedItem
# Each step is at least one use, and no journey needs this many.
_MAX_STEPS = 10_000


@dataclass(frozen=True, eq=False)
class Packs:
    things: list[Carried]

    @classmethod
    def of(cls, campaign: Campaign, travellers: Iterable[Character]) -> "Packs":
        marked = {"provision__in": Provision.values}
        places = {each.pk: place for place, each in enumerate(travellers)}
        held = Item.objects.filter(character__in=places, **marked)
        # Of two equal lights, the one that is used must not depend on the database.
        carried = sorted(held, key=lambda item: places[item.character_id])
        return cls([*carried, *by_name(StashedItem.objects.filter(campaign=campaign, **marked))])

    def food(self, holder: Character | None) -> list[Carried]:
        """Someone's, or with None the stash's. The smallest die is finished first."""
        wanted = holder.pk if holder else None
        held = (thing for thing in self._left(Provision.FOOD) if holder_id(thing) == wanted)
        return sorted(held, key=lambda thing: thing.usage_die or 100)

    def lights(self, picked: UUID | None = None) -> list[Carried]:
        """The one in use comes first. A light with no usage die outshines them all."""
        left = self._left(Provision.LIGHT)
        return sorted(left, key=lambda thing: (thing.pk != picked, -(thing.usage_die or 100)))

    def _left(self, provision: Provision) -> list[Carried]:
        return [t for t in self.things if t.provision == provision and not t.is_used_up]


def holder_id(thing: Carried) -> UUID | None:
    return thing.character_id if isinstance(thing, Item) else None


def supply_of(things: Iterable[Carried], *, ud10: bool) -> Supply:
    steps = (step for thing in things for step in _supply(thing, ud10))
    return tuple(islice(steps, _MAX_STEPS))


def _supply(thing: Carried, ud10: bool) -> Supply:
    if thing.usage_die is None:
        is_light = thing.provision == Provision.LIGHT
        return supplies.ENDLESS if is_light else supplies.ONE_USE * thing.quantity
    unopened = supplies.of_die(thing.full_usage_die or thing.usage_die, ud10=ud10)
    return supplies.of_die(thing.usage_die, ud10=ud10) + unopened * (thing.quantity - 1)
