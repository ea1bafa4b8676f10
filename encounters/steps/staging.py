"""Setting up a fight: the encounter, its foes, and its start."""

from campaigns.models import GMS, Tag, next_position
from campaigns.refusals import Refused
from campaigns.text.names import without_article
from encounters.models import Combatant, Creature, Encounter, Foe, StatBlock
from encounters.steps import roster, turns
from engine.log.ledger import referrers
from engine.log.open_entry import OpenEntry
from rules import dice
from rules.distance import OPPOSITION_LANE, PARTY_LANE
from rules.turns import Phase
from sheets.models import Character

MAX_FOES = 100

_SETTINGS = ("notes", "time_scale", "uses_distance", "advances_itself", "band_meanings")
_STATS = (
    "name",
    "armor",
    *(f.name for f in StatBlock._meta.fields if f.name not in ("id", "campaign")),
)


def prepare(entry: OpenEntry, name: str, **settings: object) -> Encounter:
    """A name that is too long, as one made from others may be, is cut short."""
    position = next_position(Encounter.objects.filter(campaign=entry.campaign))
    name = name[: Encounter._meta.get_field("name").max_length]
    return entry.create(Encounter(name=name, position=position, **settings))


def name_for(creature: Creature) -> str:
    """A name that reads well before “begins”, however many there are."""
    return f"The {without_article(creature)} fight"


def add_foes(
    entry: OpenEntry,
    encounter: Encounter,
    creature: Creature,
    count: int | str = 1,
    *,
    hidden: bool = False,
    ally: bool = False,
) -> None:
    """`count` may be dice."""
    how_many = dice.parse(str(count)).roll(entry.roller, "how many")
    count = max(1, how_many.total)
    turns.within(entry, encounter)
    _check_room(encounter.foes.filter(combatant__left=False).count() + count)
    first = next_position(encounter.foes)
    foes = []
    for position in range(first, first + count):
        hp = max(1, dice.parse(creature.hp).roll(entry.roller, "HP").total)
        foe = _fresh_foe(creature, hp, encounter=encounter, position=position, hidden=hidden)
        foes.append(_line_up(entry, foe, ally=ally).body)
    who = f"{count} × {creature}" if count > 1 else foes[0]
    entry.say(who, f"{'join' if count > 1 else 'joins'} {encounter.noun}", about=foes[0])
    rolled = f"HP {', '.join(str(foe.hp) for foe in foes)}{' · Hidden' * hidden}"
    entry.say("", rolled, tag=Tag.ASIDE, audience=GMS)
    if how_many.dice:
        entry.say("", "How many", how_many.working, dice=how_many.dice, tag=Tag.ASIDE, audience=GMS)


def copy(entry: OpenEntry, original: Encounter, name: str) -> Encounter:
    """As it would be prepared: every foe is back, unhurt, and where a fight starts.

    A later app's row that belongs to an encounter comes along if it has `copy_to`.
    """
    encounter = prepare(entry, name, **{each: getattr(original, each) for each in _SETTINGS})
    foes = list(original.foes.select_related("combatant").order_by("position"))
    _check_room(len(foes))
    for position, foe in enumerate(foes, 1):
        twin = _fresh_foe(foe, foe.max_hp, encounter=encounter, position=position)
        twin.hidden, twin.stats_shown = foe.hidden, foe.stats_shown
        placed = _line_up(entry, twin, ally=foe.combatant.with_party)
        if original.state == Encounter.State.PREPARED:
            entry.update(placed, lane=foe.combatant.lane, phase=foe.combatant.phase)
    for _, row in list(referrers(original)):
        if hasattr(row, "copy_to"):
            row.copy_to(entry, encounter)
    return encounter


def begin(entry: OpenEntry, encounter: Encounter, characters: list[Character]) -> None:
    turns.within(entry, encounter, Encounter.State.PREPARED)
    entry.update(encounter, state=Encounter.State.RUNNING)
    for character in characters:
        roster.enlist(entry, encounter, character)
    foes = [c for c in turns.present(entry, encounter) if not (c.with_party or c.is_hidden)]
    against = f"Against {', '.join(map(str, foes))}" if foes else ""
    entry.say(encounter, "begins", against, "Roll initiative", tag=Tag.FIGHT_START)


def _check_room(count: int) -> None:
    if count > MAX_FOES:
        raise Refused(f"An encounter holds up to {MAX_FOES} creatures.")


def _fresh_foe(block: StatBlock, hp: int, **place: object) -> Foe:
    return Foe(hp=hp, max_hp=hp, **{name: getattr(block, name) for name in _STATS}, **place)


def _line_up(entry: OpenEntry, foe: Foe, *, ally: bool) -> Combatant:
    entry.create(foe)
    lane, phase = (PARTY_LANE, Phase.AFTER) if ally else (OPPOSITION_LANE, Phase.OPPOSITION)
    combatant = Combatant(encounter=foe.encounter, foe=foe, with_party=ally, lane=lane, phase=phase)
    entry.create(combatant)
    roster.number(entry, foe)
    return combatant
