"""Telling the people of a game what has become of it. Each has only the latest word."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils import formats

from campaigns.models import TABLE, Member
from community.models import Game
from engine.log.open_entry import OpenEntry
from notices import inbox
from notices.models import Kind


def everyone_in(game: Game, *, waiting: bool = True) -> list[Member]:
    places = game.sign_ups.standing().select_related("member__user")
    players = [each.member for each in places if waiting or each.has_seat]
    return [game.gm, *players] if game.gm else players


def send(
    game: Game,
    text: str,
    entry: OpenEntry | None = None,
    *,
    to: Iterable[Member] | None = None,
    timed: bool = False,
    into_game: bool = False,
) -> None:
    """With `timed`, the text ends with the game's time in each reader's zone."""
    url = reverse("sheets:mine", args=[game.pk]) if into_game else game.get_absolute_url()
    # Those who are brought in later are no news to those who have already gone.
    if not into_game:
        clear(game)
    for member in everyone_in(game) if to is None else to:
        if not member.user:
            continue
        when = ""
        if timed and game.starts_at:
            local = game.starts_at.astimezone(ZoneInfo(member.user.time_zone))
            when = formats.date_format(local, r"l j F \a\t H:i")
        _tell(member, Kind.GAME, f"{game} {text} {when}", url, game, entry)


def of_seat(entry: OpenEntry, game: Game, member: Member, text: str) -> None:
    # Someone who did it themselves is not told, and their earlier word must still go.
    clear(game, member)
    _tell(member, Kind.SEAT, text, game.get_absolute_url(), game, entry)


def _tell(
    member: Member, kind: Kind, text: str, url: str, game: Game, entry: OpenEntry | None
) -> None:
    """The home's log tells everyone the same, so a channel may carry it."""
    inbox.tell([member], kind, text, url, key=inbox.game_key(game.pk), entry=entry, audience=TABLE)


def clear(game: Game, member: Member | None = None) -> None:
    inbox.clear(inbox.game_key(game.pk), member)
