"""Running a game. Each function writes in the home and in the game, all or nothing."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any, cast
from uuid import uuid4, uuid5

from django.utils import timezone

from accounts.models import User
from archive import attendance, moves
from archive.actions import reward_party, start_session
from archive.models import GameSession, SessionNote
from campaigns.actions.campaign import found, rename_campaign, set_finished
from campaigns.actions.talk import write_note
from campaigns.models import Campaign, Entry, Member
from campaigns.refusals import NothingChanged, Refused
from community.access import ITS_GM, RUNS_GAMES
from community.actions import games, in_games
from community.models import Game, SignUp
from engine import scheduler
from engine.log.intent import Intent
from engine.log.locks import holding, writing
from engine.log.open_entry import OpenEntry
from sheets.models import Character

REMINDER = timedelta(hours=1)


def post(intent: Intent, values: dict[str, Any]) -> Member:
    """Offer a game, and found its campaign. Returns the GM's seat there."""
    RUNS_GAMES.check(intent.member, {})
    with writing():
        user, home = cast(User, intent.member.user), intent.member.campaign
        gm = found(user, values["name"], uuid5(intent.key, "found"), intent.at, home)
        games.post_game(intent, gm.campaign_id, values)
    return gm


def edit(intent: Intent, game: Game, changes: dict[str, Any]) -> Entry:
    with _both(game) as there:
        entry = games.edit_game(intent, game, changes)
        if changes.get("name", there.name) != there.name:
            rename_campaign(_in_game(intent, there), changes["name"])
    return entry


def set_out(intent: Intent, game: Game) -> Entry:
    """Bring in everyone who has a seat and can come. The first time, that starts a session."""
    went = game.sign_ups.filter(status=SignUp.Status.WENT)
    with _both(game) as there:
        earlier = list(went.values_list("pk", flat=True))
        entry = games.send_out(intent, game)
        # A request that was sent again finds nobody new.
        if going := list(went.exclude(pk__in=earlier).select_related("member__user")):
            users = [cast(User, each.member.user) for each in going]
            with contextlib.suppress(NothingChanged):
                in_games.seat_players(_in_game(intent, there), users)
            if not earlier and not GameSession.objects.filter(campaign=there).exists():
                start_session(_in_game(intent, there), "Session 1", attendance.players(there))
            attendance.add_latecomers(_in_game(intent, there), map(str, users))
            characters = [each.character for each in going]
            moves.move(_again(intent), characters, intent.member.campaign, there)
    return entry


def end(
    intent: Intent, game: Game, *, coins: int = 0, all_level: bool = False, write_up: str = ""
) -> None:
    """End a game, or call it off. Followers bring its characters home, and tell the home."""
    with _both(game) as there:
        game = Game.objects.get(pk=game.pk)
        ITS_GM.check(intent.member, {"game": game})
        game.check_current()
        if write_up:
            _add_to_write_up(_in_game(intent, there), write_up)
        party = list(Character.objects.party(there.pk))
        if party and (coins or all_level):
            reward_party(_in_game(intent, there), coins=coins, levelling=party if all_level else ())
        set_finished(replace(_in_game(intent, there), key=intent.key), finished=True)


def _add_to_write_up(intent: Intent, text: str) -> None:
    """It is the GM's last chance, since a game that has ended is read-only."""
    there = intent.member.campaign
    write_ups = SessionNote.objects.filter(campaign=there, author_name="")
    if not write_ups.exists():
        start_session(_again(intent), "Session 1", attendance.players(there))
    note = write_ups.latest("session__starts")
    whole = f"{note.text}\n\n{text}".strip()
    if len(whole) > (SessionNote._meta.get_field("text").max_length or 0):
        raise Refused("The write-up has no room for that. Shorten one of them first.")
    write_note(intent, note, whole, note.version)


def hand_over(intent: Intent, game: Game, gm: Member) -> Entry:
    with _both(game) as there:
        was = Game.objects.get(pk=game.pk).gm_id
        entry = games.give_game(intent, game, gm.pk)
        if Game.objects.get(pk=game.pk).gm_id != was:
            in_games.replace_gm(_in_game(intent, there), cast(User, gm.user))
    return entry


def call_home(intent: Intent, game: Game) -> Entry:
    """An organiser ends a game that its GM has left standing."""
    with _both(game) as there:
        entry = games.call_game_home(intent, game)
        if not there.finished:
            in_games.close_from_home(_in_game(intent, there))
    return entry


def report_home(entry: OpenEntry) -> None:
    """A follower, which tells a home that its game was renamed, left, finished or deleted."""
    home_id = entry.campaign.home_id
    if home_id is None or not entry.record.may_change_anything:
        return
    # There is no row yet while the campaign is being founded.
    if game := Game.objects.filter(pk=entry.campaign.pk).first():
        seat = Member.objects.get(campaign=home_id, user=entry.member.user)
        with contextlib.suppress(NothingChanged):
            games.note_progress(Intent(seat, at=entry.intent.at), game)


@scheduler.every(seconds=30)
def remind() -> None:
    """A game whose time passed while the server was off gets no reminder."""
    now = timezone.now()
    soon = Game.objects.filter(starts_at__range=(now, now + REMINDER), is_reminded=False)
    due = soon.filter(state=Game.State.COMING, gm__active=True, campaign__deleted=False)
    for game in due.filter(campaign__finished=False).select_related("gm__user"):
        # It may have been handed over or called off since it was read.
        with contextlib.suppress(Refused):
            games.remind_of_game(Intent(cast(Member, game.gm)), game)


@contextlib.contextmanager
def _both(game: Game) -> Iterator[Campaign]:
    with holding(game.campaign_id), holding(game.pk) as there:
        yield there


def _in_game(intent: Intent, there: Campaign) -> Intent:
    """The same person, in the game. An organiser who has no seat there gets an empty one."""
    seat, _ = there.members.get_or_create(user=intent.member.user, defaults={"active": False})
    return replace(_again(intent), member=seat)


def _again(intent: Intent) -> Intent:
    """For a further entry. The request's own key is on the one that guards against a repeat."""
    return replace(intent, key=uuid4(), secret=False, narration="")
