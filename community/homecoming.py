"""Bringing characters home when they can no longer stay in their game."""

import contextlib

from django.db.models import Q, QuerySet

from archive.moves import move
from campaigns.models import Campaign, Member, Tag
from campaigns.refusals import NothingChanged, Refused
from community.actions.games import note_walk_in
from community.actions.homecoming import lose_seat, regain_seat
from community.models import Game, SignUp
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from sheets.models import Character


def bring_home(entry: OpenEntry) -> None:
    """Whatever ends a campaign or a seat has no undo, so ordinary play costs no query here."""
    is_in_community = entry.campaign.is_home or entry.campaign.home_id
    if not is_in_community or entry.record.undoable or entry.undoes or _is_a_move(entry):
        return
    campaign = Campaign.objects.select_related("home").get(pk=entry.campaign.pk)
    intent = Intent(entry.member, at=entry.intent.at)
    if campaign.home:
        _follow_game(intent, campaign, campaign.home)
    else:
        _follow_home(intent, campaign)
        if entry.member.active and not entry.intent.member.active:
            _welcome_back(intent)


def _is_a_move(entry: OpenEntry) -> bool:
    return any(line.tag == Tag.MOVE for line in entry.lines)


def _follow_game(intent: Intent, game: Campaign, home: Campaign) -> None:
    here = Character.objects.filter(campaign=game)
    is_over = game.finished or game.deleted
    going = here if is_over else here.filter(owner__active=False, owner__user__isnull=False)
    # The stash of a game that never set out is only its GM's prep.
    played = Game.objects.filter(pk=game.pk).exclude(set_out_at=None).first()
    if played:
        _note_walk_ins(intent, played, going)
    with contextlib.suppress(NothingChanged):
        keys = going.values_list("pk", flat=True)
        move(intent, keys, game, home, with_stash=is_over and bool(played))


def _note_walk_ins(intent: Intent, game: Game, going: QuerySet[Character]) -> None:
    """Before they move, since that can file the game's recap."""
    listed = game.sign_ups.filter(status=SignUp.Status.WENT).values("character")
    theirs = going.filter(deleted=False, owner__is_gm=False, owner__user__isnull=False)
    for pk, name, user in theirs.exclude(pk__in=listed).values_list("pk", "name", "owner__user"):
        if seat := Member.objects.filter(campaign=game.campaign_id, user=user).first():
            note_walk_in(Intent(seat, at=intent.at), game, pk, name)


def _follow_home(intent: Intent, home: Campaign) -> None:
    everyone_away = Character.objects.filter(campaign__home=home)
    if (home.finished or home.deleted) and (away := everyone_away.first()):
        raise Refused(f"{away} is away in {away.campaign}. Call that game’s characters home first.")
    if home.deleted and (game := Game.objects.current().filter(campaign=home).first()):
        raise Refused(f"{game} is not over. Call it off first.")
    gone = home.members.filter(active=False).exclude(user=None).values("user")
    for seat in Member.objects.filter(campaign__home=home, active=True, user__in=gone):
        lose_seat(Intent(seat, at=intent.at))


def _welcome_back(intent: Intent) -> None:
    """Someone who rejoins a home can again read the games that they ran or played to the end."""
    member = intent.member
    run = set(member.games_run.values_list("pk", flat=True))
    played = member.sign_ups.standing().filter(status=SignUp.Status.WENT).values("game")
    theirs = Q(campaign__in=run) | Q(campaign__in=played)
    for seat in Member.objects.filter(theirs, user=member.user, active=False):
        regain_seat(Intent(seat, at=intent.at), is_gm=seat.campaign_id in run)
