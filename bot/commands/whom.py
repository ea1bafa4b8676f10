"""Whom a command is for, and the options that many commands share."""

from bot.asking import Ask
from bot.picking import Suggestion, of_rows, pick
from bot.registry import Option
from campaigns.refusals import Refused
from encounters.board import Board
from encounters.models import Encounter
from engine import access
from engine.web.fields import EDGE_CHOICES
from sheets import prefetch
from sheets.models import Body, Character, Companion


def boards(ask: Ask) -> list[Board]:
    """The running fights, without what is a secret from the asker."""
    fights = Encounter.objects.filter(campaign=ask.member.campaign, state=Encounter.State.RUNNING)
    return [Board(fight, ask.member) for fight in fights]


def characters(ask: Ask) -> list[Suggestion[Character]]:
    living = prefetch.living(ask.member.campaign)
    return of_rows(each for each in living if access.may_edit(ask.member, each))


def bodies(ask: Ask) -> list[Suggestion[Body]]:
    """With their companions and, for a GM, the creatures in a fight."""
    played = [each.thing for each in characters(ask)]
    companions = Companion.objects.filter(character__in=played, dismissed=False)
    foes = [c.foe for board in boards(ask) for c in board.seen if c.foe and ask.member.is_gm]
    everyone: list[Body] = [*played, *companions, *foes]
    return of_rows(everyone)


def character(ask: Ask) -> Character:
    """The one that is named, or else the asker's own in this channel's campaign."""
    playable = characters(ask)
    if ask["character"]:
        return pick(ask["character"], playable)
    own = [each.thing for each in playable if each.thing.owner_id == ask.member.pk]
    if not playable:
        raise Refused(_why_none(ask))
    if len(meant := [each for each in own if not each.benched] or own) != 1:
        raise Refused("Say whom that is for, with the character option.")
    return meant[0]


def _why_none(ask: Ask) -> str:
    here = ask.member.campaign
    own = Character.objects.of_roster(here.home or here).living().filter(owner__user=ask.user)
    if not (elsewhere := own.first()):
        return "You have no character in this campaign. Make one on the web."
    return f"{elsewhere} is in {elsewhere.campaign} now. Use its channel, or the web."


def body(ask: Ask) -> Body:
    return pick(ask["character"], bodies(ask)) if ask["character"] else character(ask)


CHARACTER = Option("character", "One of yours, or for a GM anyone", suggest=characters)
BODY = Option("character", "Yours, a companion, or for a GM anyone", suggest=bodies)
MODIFIER = Option("modifier", "The difficulty. Minus is harder", int)
EDGE = Option("edge", "Advantage or disadvantage", choices=EDGE_CHOICES)
NARRATION = Option("narration", "A few words to go with the roll")
