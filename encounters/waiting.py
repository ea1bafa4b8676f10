"""What waits on someone, across all their campaigns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from encounters.models import Combatant, Defence, Encounter
from sheets.models import Call, Character


@dataclass(frozen=True)
class Notice:
    text: str
    url: str
    # The character or campaign whose card shows it on the home page.
    card: UUID


class Awaited(NamedTuple):
    character: Character
    text: str
    # The id of its prompt on the sheet.
    anchor: str


def on(user: User) -> list[Notice]:
    seats = user.seats.filter(active=True, campaign__deleted=False, campaign__finished=False)
    as_gm, living = seats.filter(is_gm=True).values("campaign"), Character.objects.living()
    awaited = list(of_characters(living.filter(owner__in=seats)))
    for each in living.filter(campaign__in=as_gm, fate=Character.Fate.DYING):
        awaited.append(Awaited(each, f"The death of {each} waits for your word", "out-of-action"))
    notices = []
    for character, text, anchor in awaited:
        is_mine = character.owner is not None and character.owner.user_id == user.pk
        card = character.pk if is_mine else character.campaign_id
        notices.append(Notice(text, f"{character.get_absolute_url()}#{anchor}", card))
    for fight in Encounter.objects.filter(campaign__in=as_gm, state=Encounter.State.RUNNING):
        everyone = fight.present()
        acting = [c for c in everyone if _is_to_act(c)]
        is_awaited = any(c.awaits_initiative for c in everyone) or any(
            not each.is_void for each in fight.defences.filter(call__state=Call.State.OPEN)
        )
        if any(c.foe for c in acting) or not (acting or is_awaited):
            notices.append(
                Notice(f"{fight} waits for you", fight.get_absolute_url(), fight.campaign_id)
            )
    return notices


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
            )
    for call in Call.objects.waiting(Call.Kind.TEST).filter(character__in=mine):
        yield Awaited(call.character, f"{call.character} is called to {call}", f"call-{call.pk}")
    theirs = Q(character__in=mine) | Q(companion__character__in=mine)
    fighting = Combatant.objects.filter(left=False, encounter__state=Encounter.State.RUNNING)
    for each in fighting.filter(theirs).select_related("encounter", "initiative"):
        if each.player and each.awaits_initiative:
            yield Awaited(each.player, f"{each} must roll initiative", "initiative")
        elif each.player and _is_to_act(each) and not each.is_gone:
            yield Awaited(each.player, f"It is the turn of {each}", f"moves-{each.pk}")
    for character in mine.filter(fate=Character.Fate.AIDED):
        yield Awaited(character, f"{character} may roll Out of Action", "out-of-action")
