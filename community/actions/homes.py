"""Becoming a home, and who may run its games. None has an undo, since each can be set back."""

from uuid import UUID

from campaigns.actions.campaign import store_settings
from campaigns.actions.membership import seated
from campaigns.forms.campaign import ROSTER_RULES
from campaigns.models import Tag
from campaigns.refusals import Refused
from community.models import Review
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry


@action(GM, undoable=False)
def set_home(entry: OpenEntry, *, is_home: bool) -> None:
    campaign = entry.campaign
    if campaign.home_id:
        raise Refused("A game cannot have games of its own.")
    if not is_home and campaign.games.exists():
        raise Refused(f"{campaign} has had games, so it stays their home.")
    if campaign.is_home != is_home:
        campaign.is_home = is_home
        if not is_home:
            _drop_the_roster(entry)
        kind = "the home of a community" if is_home else "a plain campaign again"
        store_settings(entry, f"makes {campaign} {kind}", is_home=is_home)


def _drop_the_roster(entry: OpenEntry) -> None:
    """A plain campaign has no page on which to lift the roster's rules, or to accept anyone."""
    rules = entry.campaign.changed_rules
    entry.campaign.changed_rules = {n: rules[n] for n in rules if n not in ROSTER_RULES}
    entry.campaign.save(update_fields=["changed_rules"])
    entry.delete_all([*entry.read_all(Review.objects.filter(campaign=entry.campaign))])


@action(GM, undoable=False)
def let_anyone_run_games(entry: OpenEntry, *, may: bool) -> None:
    if entry.campaign.anyone_runs_games != may:
        who = "every member" if may else "only chosen members"
        store_settings(entry, f"lets {who} run games", anyone_runs_games=may)


@action(GM, undoable=False)
def let_run_games(entry: OpenEntry, member_id: UUID, *, may: bool) -> None:
    """Someone who may no longer post games keeps those that they have."""
    member = seated(entry, member_id)
    if member.runs_games != may:
        member.runs_games = may
        member.save(update_fields=["runs_games"])
        entry.say(member, f"may {'now' if may else 'no longer'} run games", tag=Tag.ROUTINE)
