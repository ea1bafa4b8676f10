"""What waits on characters, and on a campaign's GMs."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q, QuerySet

from campaigns.models import GMS, TABLE, Campaign
from encounters.models import Combatant, Defence, Encounter
from sheets.models import Call, Character


class Awaited(NamedTuple):
    character: Character
    text: str
    # The id of its prompt on the sheet.
    anchor: str
    row: Defence | Call | Combatant | Character


class AwaitedGM(NamedTuple):
    row: Encounter | Character
    text: str
    url: str
    audience: str


def of_gms(campaign: Campaign) -> Iterator[AwaitedGM]:
    for each in Character.objects.living().filter(campaign=campaign, fate=Character.Fate.DYING):
        url = f"{each.get_absolute_url()}#out-of-action"
        yield AwaitedGM(each, f"The death of {each} waits for your word", url, TABLE)
    for fight in Encounter.objects.filter(campaign=campaign, state=Encounter.State.RUNNING):
        everyone = fight.present()
        acting = [c for c in everyone if _is_to_act(c)]
        defences = fight.defences.filter(call__state=Call.State.OPEN)
        is_players_move = (
            any(c.awaits_initiative for c in everyone)
            or any(c.player for c in acting)
            or any(not each.is_void for each in defences)
        )
        if any(c.foe for c in acting) or not is_players_move:
            # While a player is awaited too, it could be a hidden foe that keeps the GM busy.
            audience = GMS if is_players_move else TABLE
            yield AwaitedGM(fight, f"{fight} waits for you", fight.get_absolute_url(), audience)


def _is_to_act(combatant: Combatant) -> bool:
    fighter = combatant.fighter
    return fighter.is_now and not fighter.has_finished


def of_characters(mine: QuerySet[Character]) -> Iterator[Awaited]:
    defences = Defence.objects.filter(
        call__character__in=mine,
        call__state=Call.State.OPEN,
        encounter__state=Encounter.State.RUNNING,
    )
    for defence in defences:
        if not defence.is_void:
            yield Awaited(
                defence.call.character,
                f"{defence.target} must defend against {defence}",
                f"defence-{defence.pk}",
                defence,
            )
    for call in Call.objects.waiting(Call.Kind.TEST).filter(character__in=mine):
        text = f"{call.character} is called to {call}"
        yield Awaited(call.character, text, f"call-{call.pk}", call)
    theirs = Q(character__in=mine) | Q(companion__character__in=mine)
    fighting = Combatant.objects.filter(left=False, encounter__state=Encounter.State.RUNNING)
    for each in fighting.filter(theirs).select_related("encounter", "initiative"):
        if each.player and each.awaits_initiative:
            yield Awaited(each.player, f"{each} must roll initiative", "initiative", each)
        elif each.player and _is_to_act(each) and not each.is_gone:
            yield Awaited(each.player, f"It is the turn of {each}", f"moves-{each.pk}", each)
    for character in mine.filter(fate=Character.Fate.AIDED):
        yield Awaited(character, f"{character} may roll Out of Action", "out-of-action", character)
