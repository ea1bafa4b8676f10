"""Every character of a home, wherever they are now."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db import models
from django.db.models import Max

from campaigns.models import Member
from campaigns.text.names import name_key
from campaigns.text.searchable import searchable
from community.models import Game, SignUp
from sheets.models import Character

PAGE_SIZE = 30


class Show(models.TextChoices):
    LIVING = "", "Living"
    MINE = "mine", "Mine"
    IN_TOWN = "town", "In town"
    AWAY = "away", "In a game"
    WAITING = "waiting", "Awaiting approval"
    RETIRED = "retired", "Retired"
    DEAD = "dead", "The dead"


class Order(models.TextChoices):
    NAME = "", "By name"
    LEVEL = "level", "Highest Level first"
    CORRUPTION = "corruption", "Most corrupted first"
    IDLE = "idle", "Longest without a game first"


class Listing(NamedTuple):
    """As much of a character as finding and sorting need. It is read for all of them."""

    pk: UUID
    campaign: UUID
    name: str
    class_name: str
    level: int
    temporary: int
    permanent: int
    fate: str
    retired: bool
    owner__user: int | None
    owner__user__username: str | None
    # None for one who is accepted.
    review__is_sent_back: bool | None


class Row(NamedTuple):
    character: Character
    player: str
    game: Game | None
    last_played: datetime | None
    is_waiting: bool
    is_sent_back: bool


@dataclass(frozen=True)
class Roster:
    viewer: Member
    q: str = ""
    show: str = ""
    class_name: str = ""
    level: int | None = None
    order: str = ""

    @cached_property
    def everyone(self) -> list[Listing]:
        characters = Character.objects.of_roster(self.viewer.campaign).filter(deleted=False)
        return list(map(Listing._make, characters.order_by().values_list(*Listing._fields)))

    @property
    def is_anyone_away(self) -> bool:
        return any(each.campaign != self.viewer.campaign_id for each in self.everyone)

    @cached_property
    def tabs(self) -> list[tuple[Show, int]]:
        """Each way to show the roster that has anyone in it, with how many."""
        counts = Counter(show for each in self._matching for show in self._shows(each))
        return [(s, counts[s]) for s in Show if counts[s] or s in (Show.LIVING, self.show)]

    @cached_property
    def found(self) -> list[Listing]:
        shown = (each for each in self._matching if self.show in self._shows(each))
        found = sorted(shown, key=lambda each: (searchable(each.name), each.pk))
        if self.order == Order.LEVEL:
            found.sort(key=lambda each: -each.level)
        elif self.order == Order.CORRUPTION:
            found.sort(key=lambda each: -each.temporary - each.permanent)
        elif self.order == Order.IDLE:
            played = self._last_played(None)
            found.sort(key=lambda each: played[each.pk].timestamp() if each.pk in played else 0)
        return found

    def rows(self, listed: list[Listing]) -> list[Row]:
        keys = [each.pk for each in listed]
        characters, played = Character.objects.in_bulk(keys), self._last_played(keys)
        games = Game.objects.only("name").in_bulk({each.campaign for each in listed})
        rows = []
        for each in (each for each in listed if each.pk in characters):
            character, sent_back = characters[each.pk], each.review__is_sent_back
            # Thresholds follow the home's rules, which spares reading each game's.
            character.campaign = self.viewer.campaign
            is_told = self.viewer.is_gm or each.owner__user == self.viewer.user_id
            where = (games.get(each.campaign), played.get(each.pk))
            review = (sent_back is not None, bool(sent_back and is_told))
            rows.append(Row(character, each.owner__user__username or "", *where, *review))
        return rows

    @cached_property
    def _matching(self) -> list[Listing]:
        found = self.everyone
        if self.class_name:
            found = [each for each in found if each.class_name == self.class_name]
        if self.level:
            found = [each for each in found if each.level == self.level]
        for word in name_key(self.q).split():
            found = [each for each in found if word in _words_of(each)]
        return found

    def _shows(self, each: Listing) -> list[Show]:
        mine = [Show.MINE] * (each.owner__user == self.viewer.user_id)
        if each.fate == Character.Fate.DEAD:
            return [*mine, Show.DEAD]
        if each.retired:
            return [*mine, Show.RETIRED]
        where = Show.IN_TOWN if each.campaign == self.viewer.campaign_id else Show.AWAY
        return [
            *mine,
            Show.LIVING,
            where,
            *[Show.WAITING] * (each.review__is_sent_back is not None),
        ]

    def _last_played(self, keys: list[UUID] | None) -> dict[UUID, datetime]:
        went = SignUp.objects.filter(campaign=self.viewer.campaign, status=SignUp.Status.WENT)
        went = went if keys is None else went.filter(character__in=keys)
        latest = went.order_by().values_list("character").annotate(Max("game__set_out_at"))
        return {pk: at for pk, at in latest if at}


def _words_of(each: Listing) -> str:
    return searchable(f"{each.name} {each.class_name} {each.owner__user__username or ''}")
