"""Who is in a fight: joining, initiative, and numbering foes as they come into sight."""

from django.db.models import QuerySet

from accounts.models import fold
from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters.models import Combatant, Encounter, Foe
from encounters.steps import turns
from engine.log.open_entry import OpenEntry
from rules.distance import PARTY_LANE
from rules.effects import MAX_COUNT, Lasts
from rules.turns import INITIATIVE_ABILITY
from sheets.models import Call, Character
from sheets.steps import afflictions, calls, effects, supplies, wounds


def enlist(entry: OpenEntry, encounter: Encounter, character: Character) -> None:
    """Bring in the character and their companions, or whichever of them is still missing."""
    wounds.check_alive(character)
    claim(entry, encounter, character)
    here = {each.body.pk: each for each in turns.present(entry, encounter)}
    own = here.get(character.pk)
    if own is None:
        own = Combatant(encounter=encounter, character=character, with_party=True, lane=PARTY_LANE)
        call_initiative(entry, _bring_in(entry, own))
    for companion in entry.read_all(character.companions.filter(dismissed=False)):
        if companion.pk not in here:
            place = {"with_party": True, "lane": own.lane, "phase": own.phase}
            _bring_in(entry, Combatant(encounter=encounter, companion=companion, **place))


def _bring_in(entry: OpenEntry, combatant: Combatant) -> Combatant:
    """Whoever left earlier in this round comes back with what they had spent."""
    earlier = combatant.encounter.combatants.filter(
        left=True, character=combatant.character, companion=combatant.companion
    )
    for each in earlier:
        for name in turns.FRESH:
            setattr(combatant, name, max(getattr(combatant, name), getattr(each, name)))
    return entry.create(combatant)


def claim(entry: OpenEntry, encounter: Encounter, character: Character) -> None:
    if character.fighting_in not in (None, encounter.pk):
        other = entry.read(Encounter, character.fighting_in)
        raise Refused(
            f"{character} is in {other}. Pause or end that first, or take them out of it."
        )
    entry.update(character, fighting_in=encounter.pk)


def release(entry: OpenEntry, combatant: Combatant) -> None:
    if combatant.character and combatant.character.fighting_in == combatant.encounter_id:
        entry.update(combatant.character, fighting_in=None)


def catch_breath(entry: OpenEntry, combatant: Combatant) -> None:
    # No more rounds will pass to count these down.
    afflictions.end_timed(entry, combatant.body)
    effects.let_pass(entry, [combatant.body], Lasts.ROUNDS, MAX_COUNT)
    if character := combatant.character:
        for item in entry.read_all(character.items.filter(fired=True, usage_die__gt=0)):
            supplies.roll_usage(entry, item)
        if character.hp == 0 and not character.fate:
            entry.update(character, fate=Character.Fate.AIDED)
            entry.say(character, "may roll Out of Action", "The danger is over", tag=Tag.CALL)


def call_initiative(entry: OpenEntry, combatant: Combatant) -> None:
    if combatant.character and not combatant.awaits_initiative:
        call = Call(
            character=combatant.character, kind=Call.Kind.INITIATIVE, ability=INITIATIVE_ABILITY
        )
        entry.update(combatant, initiative=calls.open_call(entry, call))


def excuse_initiative(entry: OpenEntry, combatant: Combatant) -> None:
    if combatant.initiative and combatant.awaits_initiative:
        calls.cancel(entry, combatant.initiative)


def number(entry: OpenEntry, foe: Foe) -> None:
    """Foes are numbered as players first see them, so no gap betrays a hidden one."""
    kin = entry.read_all(_of_its_name(foe))
    if foe.hidden:
        unnumbered = [each for each in kin if each.hidden and not each.number]
        for each in unnumbered:
            entry.update(each, has_twin=len(unnumbered) > 1)
    if foe.hidden or foe.number is not None:
        return
    twins = [each for each in kin if each.number is not None]
    for twin in twins:
        entry.update(twin, number=twin.number or 1)
    entry.update(foe, number=max((twin.number or 0) + 1 for twin in twins) if twins else 0)


def _of_its_name(foe: Foe) -> QuerySet[Foe]:
    names = foe.encounter.foes.values_list("name", flat=True).distinct()
    return foe.encounter.foes.filter(name__in=[n for n in names if fold(n) == fold(foe.name)])


def renumber(entry: OpenEntry, encounter: Encounter) -> None:
    """Before the start nobody has seen a number, so gaps can still be closed."""
    if encounter.state == Encounter.State.PREPARED:
        foes = entry.read_all(encounter.foes.order_by("position"))
        for foe in foes:
            entry.update(foe, number=None)
        for foe in foes:
            number(entry, foe)


def reveal(entry: OpenEntry, combatant: Combatant) -> bool:
    """Reveal a hidden foe. Returns False if it was not hidden."""
    if not (combatant.foe and entry.update(combatant.foe, hidden=False)):
        return False
    entry.rely_on(combatant.foe, "stats_shown")
    number(entry, combatant.foe)
    return True
