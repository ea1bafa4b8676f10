"""A home's games as one member reads them: in their own time zone, with their own places."""

import calendar
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.models import Member
from community.models import Game, SignUp

# As `Game.when`: a game that is played by post counts on the day that it set out.
_WHEN = Coalesce("starts_at", "set_out_at")
_OWN_PLACE = {SignUp.Status.WAITING: "You are waiting", SignUp.Status.SEATED: "You have a seat"}


class Listing(NamedTuple):
    game: Game
    taken: int
    waiting: int
    # What the reader is to it, if anything.
    own: str

    @property
    def free(self) -> int:
        return self.game.seats - self.taken


def listings(member: Member, games: QuerySet[Game]) -> list[Listing]:
    """Soonest first, and those with no time last."""
    ordered = games.order_by(_WHEN.asc(nulls_last=True), "pk")
    found = list(ordered.select_related("gm__user"))
    places = SignUp.objects.standing().filter(game__in=games)
    statuses, own = defaultdict(list), {}
    for game_id, member_id, status in places.values_list("game", "member", "status"):
        statuses[game_id].append(status)
        if member_id == member.pk:
            own[game_id] = _OWN_PLACE.get(SignUp.Status(status), "Your game")

    def listing(game: Game) -> Listing:
        waiting = statuses[game.pk].count(SignUp.Status.WAITING)
        role = "You run it" if game.gm_id == member.pk else own.get(game.pk, "")
        return Listing(game, len(statuses[game.pk]) - waiting, waiting, role)

    return [listing(game) for game in found]


class Day(NamedTuple):
    date: date
    games: int


@dataclass(frozen=True)
class Month:
    member: Member
    first: date

    @property
    def previous(self) -> date:
        return (self.first - timedelta(days=1)).replace(day=1)

    @property
    def next(self) -> date:
        return (self.first + timedelta(days=31)).replace(day=1)

    @property
    def games(self) -> QuerySet[Game]:
        start, end = (
            timezone.make_aware(datetime.combine(day, time.min)) for day in (self.first, self.next)
        )
        games = Game.objects.filter(campaign=self.member.campaign)
        return games.alias(at=_WHEN).filter(at__gte=start, at__lt=end)

    @property
    def weeks(self) -> list[list[Day | None]]:
        times = self.games.exclude(state=Game.State.CALLED_OFF).values_list(_WHEN, flat=True)
        zone = timezone.get_current_timezone()
        counts = Counter(each.astimezone(zone).day for each in times)
        return [
            [Day(self.first.replace(day=day), counts[day]) if day else None for day in week]
            for week in calendar.Calendar().monthdayscalendar(self.first.year, self.first.month)
        ]
