"""A character's way through campaigns, as far as one reader has a seat in them."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Exists, OuterRef

from accounts.models import User
from archive.models import GameSession
from campaigns.models import Change, Line, Member, Tag
from engine.log import moves
from engine.log.ledger import as_python
from sheets.models import Character

# More than any entry's id.
_A_STAY = 2**48


class Ending(NamedTuple):
    """The end of a session that the character was there for."""

    session: GameSession
    # The last entry before it ended, or before they left.
    last_entry: int


class Life:
    def __init__(self, character: Character, reader: User) -> None:
        arrives = Change.objects.filter(
            entry=OuterRef("entry"), row=character.pk, before__isnull=True
        )
        told = Line.objects.filter(character=character.pk, tag__startswith=Tag.MOVE)
        in_order = told.select_related("entry").order_by("entry__at", "pk")
        found: list[Any] = list(in_order.annotate(is_arrival=Exists(arrives)))
        self._moves: list[Line] = found
        # Each begins a stay, and these are their numbers.
        self._arrivals: dict[Line, int] = {
            each: number for number, each in enumerate(found, 1) if each.is_arrival
        }
        places = [*(each.campaign_id for each in self._moves), character.campaign_id]
        own = reader.seats.filter(campaign__in=set(places), active=True, campaign__deleted=False)
        own = own.exclude(campaign__home__deleted=True)
        seats = {seat.campaign_id: seat for seat in own.select_related("campaign")}
        # The reader's seats, by campaign. The first is where they last saw the character.
        self.seats = {pk: seats[pk] for pk in reversed(places) if pk in seats}
        self.is_here = character.campaign_id in seats
        self.character = character
        if seats:
            (self.character,) = as_known_in(self.viewer.campaign_id, [character])
            self.character.campaign = self.viewer.campaign

    @property
    def viewer(self) -> Member:
        return next(iter(self.seats.values()))

    @property
    def moves(self) -> list[Line]:
        """Two logs tell of each move. One who can read both gets the home's line, or the first."""
        told: list[Line] = []
        for line in self._moves:
            seat = self.seats.get(line.campaign_id)
            if not seat or seat.campaign.home_id in self.seats:
                continue
            if not (line in self._arrivals and told and told[-1].campaign_id != line.campaign_id):
                told.append(line)
        return told

    def when(self, campaign_id: UUID, entry_id: int) -> int:
        """A number that puts the entries of all their campaigns in order. Ids alone would not, as
        an import writes one campaign after another."""
        stays = (
            number
            for each, number in self._arrivals.items()
            if each.campaign_id == campaign_id and each.entry_id <= entry_id
        )
        return max(stays, default=0) * _A_STAY + entry_id

    def endings(self, ended: Iterable[tuple[GameSession, int]]) -> list[Ending]:
        """Those of `history.ended_sessions` that the character was there for, in order."""
        found = (self._ending(*each) for each in ended)
        return sorted(filter(None, found), key=lambda e: self.when(e.session.campaign_id, e[1]))

    def _ending(self, session: GameSession, last: int) -> Ending | None:
        here = [each for each in self._moves if each.campaign_id == session.campaign_id]
        earlier = [each for each in here if each.entry_id <= last]
        if not earlier:
            return None if here and here[0] in self._arrivals else Ending(session, last)
        if earlier[-1] in self._arrivals:
            return Ending(session, last)
        left = earlier[-1].entry
        return Ending(session, left.pk - 1) if left.at >= session.starts else None


def as_known_in(campaign_id: UUID, characters: Iterable[Character]) -> list[Character]:
    """Those who have left are given as they were then. What became of them is another's story."""
    characters = list(characters)
    gone = [each.pk for each in characters if each.campaign_id != campaign_id]
    then = {}
    for change in moves.departures().filter(moves.in_log_of([campaign_id]), row__in=gone):
        values = as_python(Character, change.before)
        then[change.row] = Character(id=change.row, campaign_id=campaign_id, **values)
    known = (each if each.campaign_id == campaign_id else then.get(each.pk) for each in characters)
    return [each for each in known if each]
