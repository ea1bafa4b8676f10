"""Bringing characters home when they can no longer stay in their game."""

import contextlib

from archive.moves import move
from campaigns.models import Campaign, Member, Tag
from campaigns.refusals import NothingChanged, Refused
from community.actions.homecoming import lose_seat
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


def _is_a_move(entry: OpenEntry) -> bool:
    return any(line.tag == Tag.MOVE for line in entry.lines)


def _follow_game(intent: Intent, game: Campaign, home: Campaign) -> None:
    here = Character.objects.filter(campaign=game)
    is_over = game.finished or game.deleted
    going = here if is_over else here.filter(owner__active=False, owner__user__isnull=False)
    with contextlib.suppress(NothingChanged):
        move(intent, going.values_list("pk", flat=True), game, home, with_stash=is_over)


def _follow_home(intent: Intent, home: Campaign) -> None:
    everyone_away = Character.objects.filter(campaign__home=home)
    if (home.finished or home.deleted) and (away := everyone_away.first()):
        raise Refused(f"{away} is away in {away.campaign}. Call that game’s characters home first.")
    gone = home.members.filter(active=False).exclude(user=None).values("user")
    for seat in Member.objects.filter(campaign__home=home, active=True, user__in=gone):
        lose_seat(Intent(seat, at=intent.at))
