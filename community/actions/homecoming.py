"""A seat in a game follows the same person's seat in its home."""

from campaigns.models import Tag
from engine.access import MEMBER, NEWCOMER
from engine.log.action import action
from engine.log.open_entry import OpenEntry


@action(MEMBER, undoable=False, while_finished=True)
def lose_seat(entry: OpenEntry) -> None:
    """For someone who has left the home. Even the GM goes, and an organiser then finds another."""
    entry.member.active = entry.member.is_gm = False
    entry.member.save()
    entry.say(entry.member, f"is no longer a member of {entry.campaign.home}", tag=Tag.ROUTINE)


@action(NEWCOMER, undoable=False, while_finished=True)
def regain_seat(entry: OpenEntry, *, is_gm: bool) -> None:
    entry.member.active, entry.member.is_gm = True, is_gm
    entry.member.save()
    entry.say(entry.member, f"is a member of {entry.campaign.home} again", tag=Tag.ROUTINE)
