"""Play-by-post: a fight that moves on by itself."""

from campaigns.models import Line, Tag
from campaigns.refusals import Refused
from encounters.models import Encounter
from encounters.steps import turns
from engine.access import MEMBER
from engine.log.action import action
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from sheets.models import Body, Call, Character, Companion


def keep_pace(entry: OpenEntry) -> None:
    """After an entry of a fight, advance it if that was the last thing that its phase waited for.

    A secret step never does, since it would betray itself.
    """
    if not entry.record.is_open or (entry.corrects and not _may_end_a_phase(entry)):
        return
    # Whoever the phase was waiting for may have fallen, or been hindered, by their own sheet.
    stopped = [each for each in entry.known(Character) if _is_held_back(each) or not each.is_living]
    stopped += [each.character for each in entry.known(Companion) if _is_held_back(each)]
    for character in stopped:
        if character.fighting_in and entry.changes:
            entry.read(Encounter, character.fighting_in)
    for encounter in entry.known(Encounter):
        if _is_due(encounter):
            advance_by_itself(Intent(entry.member, at=entry.intent.at), encounter)


def _is_held_back(body: Body) -> bool:
    return body.hp == 0 or bool(body.hindrances)


def _may_end_a_phase(correction: OpenEntry) -> bool:
    """False if the GM undid an advance on purpose. One undone along the way is made again."""
    advances = Line.objects.filter(entry__in=correction.undoes, tag=Tag.PHASE)
    if advances.filter(entry=correction.corrects).exists():
        return False
    is_amended = correction.record.amends_id and any(c.altered for c in correction.changes)
    return bool(is_amended) or advances.exists()


@action(MEMBER)
def advance_by_itself(entry: OpenEntry, encounter: Encounter) -> None:
    """Advance in a separate entry, which only a GM can undo, and which uses the server's dice."""
    if not _is_due(encounter):
        raise Refused(f"{encounter} is not ready to move on by itself.")
    entry.record.by_gm = True
    turns.during(entry, encounter)
    turns.advance(entry, encounter)


def _is_due(encounter: Encounter) -> bool:
    if not (encounter.is_running and encounter.advances_itself):
        return False
    everyone = encounter.present()
    defences = encounter.defences.filter(call__state=Call.State.OPEN)
    if any(c.awaits_initiative for c in everyone) or any(not each.is_void for each in defences):
        return False
    return encounter.fight(everyone).phase_is_over
