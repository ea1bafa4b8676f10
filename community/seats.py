"""A game's seats and its waiting list, as its page shows them."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db.models import Max

from campaigns.models import Member
from community import sign_ups
from community.models import Game, SignUp
from sheets.models import Character


@dataclass
class Place:
    sign_up: SignUp
    # None once they are deleted, or have moved to another campaign.
    character: Character | None
    why_not_go: str
    # Only the game's GM is given these, and only for those who wait.
    last_played: datetime | None = None
    is_booked: bool = False
    has_waited_longest: bool = False


class Seats:
    def __init__(self, game: Game, viewer: Member) -> None:
        self.game, self.viewer = game, viewer
        self.is_gm = game.gm_id == viewer.pk
        # An ended game lists everyone who went on it.
        rows = game.sign_ups.standing() if game.is_current else game.sign_ups.all()
        listed = list(rows.select_related("member__user"))
        characters = sign_ups.characters_of(game.campaign, listed)
        self._places = [self._place(each, characters.get(each.character)) for each in listed]
        self.own = next((p for p in self._places if p.sign_up.member_id == viewer.pk), None)

    def _place(self, sign_up: SignUp, character: Character | None) -> Place:
        is_to_go = self.game.is_current and not sign_up.went
        return Place(sign_up, character, sign_ups.why_not_go(character, sign_up) * is_to_go)

    @cached_property
    def taken(self) -> list[Place]:
        is_ended = self.game.state == Game.State.ENDED
        return [p for p in self._places if (p.sign_up.went if is_ended else p.sign_up.has_seat)]

    @property
    def free(self) -> int:
        return self.game.seats - len(self.taken) if self.game.is_current else 0

    @property
    def ready(self) -> list[Place]:
        """Those whom setting out would bring in now."""
        return [each for each in self.taken if not (each.sign_up.went or each.why_not_go)]

    @property
    def may_sign_up(self) -> bool:
        """Signing up again changes the character. One who has set out is replaced only if lost."""
        if self.own and self.own.sign_up.went and self.own.character:
            return not self.own.character.is_living
        return not self.is_gm

    @cached_property
    def waiting(self) -> list[Place]:
        """In the order of signing up. A GM who picks has the longest without a seat first."""
        waiting = [p for p in self._places if self.game.is_current and not p.sign_up.has_seat]
        if not (self.is_gm and waiting):
            return waiting
        _add_records({place.sign_up.member_id: place for place in waiting})
        by_need = sorted(waiting, key=_need)
        by_need[0].has_waited_longest = len(waiting) > 1
        return by_need if self.game.gm_picks else waiting


def _add_records(places: dict[UUID, Place]) -> None:
    theirs = SignUp.objects.filter(member__in=places).order_by()
    played = theirs.filter(status=SignUp.Status.WENT).values_list("member")
    for member_id, last in played.annotate(Max("game__set_out_at")):
        places[member_id].last_played = last
    booked = theirs.filter(status=SignUp.Status.SEATED, game__in=Game.objects.current())
    for member_id in booked.values_list("member", flat=True):
        places[member_id].is_booked = True


def _need(place: Place) -> tuple[bool, float]:
    return place.is_booked, place.last_played.timestamp() if place.last_played else 0
