"""A creature takes one row for each attack. Later rows repeat its name, or leave it blank."""

from collections.abc import Iterable
from dataclasses import asdict

from accounts.models import fold
from encounters.actions.bestiary import MOST_ATTACKS
from encounters.forms.bestiary import AttackForm, CreatureForm
from encounters.models import Creature
from encounters.models.creature import stored
from library.reading import grid
from library.reading.columns import Column, Problems, Record, Values, read_list
from library.reading.equipment import RIDERS
from rules.attacks import Attack

_creature, _attack = CreatureForm.base_fields, AttackForm.base_fields

STATS = (
    Column("Name", "name", _creature["name"], ("creature", "monster", "foe", "enemy")),
    Column("HP", "hp", _creature["hp"], ("hit points", "health")),
    Column("Armor", "armor", _creature["armor"], ("armour",)),
    Column("Modifier", "modifier", _creature["modifier"], ("mod", "difficulty")),
    Column(
        "Attacks a turn", "attacks_per_turn", _creature["attacks_per_turn"], ("attacks per turn",)
    ),
    Column("Notes", "notes", _creature["notes"], ("note", "description")),
)
ATTACK = (
    Column("Attack", "attack", _attack["name"], ("attack name", "weapon")),
    Column("Range", "reach", _attack["reach"], ("reach",)),
    Column("Damage", "damage", _attack["damage"], ("dmg",)),
    Column("Reaction", "is_reaction", _attack["is_reaction"]),
    *RIDERS,
)


def read(text: str) -> list[Values]:
    problems = Problems()
    groups: dict[str, list[Record]] = {}
    name = ""
    for record in read_list(text, (*STATS, *ATTACK), problems):
        if "name" in record.values:
            name = record.values["name"] or f"row {record.number}"
        elif not name or "hp" in record.values:
            problems.add(record.number, "Name", "a creature needs a name.")
            continue
        groups.setdefault(fold(name), []).append(record)
    creatures = [_merge(records, problems) for records in groups.values()]
    problems.raise_any()
    return creatures


def as_creature(row: Values) -> Creature:
    attacks = []
    for each in row["attacks"]:
        attack = Attack(**{name: value for name, value in each.items() if name != "is_reaction"})
        attacks.append(stored(attack, is_reaction=each.get("is_reaction", False)))
    return Creature(**row | {"attacks": attacks})


def write(creatures: Iterable[Creature]) -> bytes:
    rows: list[list[object]] = [[column.header for column in (*STATS, *ATTACK)]]
    for creature in creatures:
        stats = [column.write(getattr(creature, column.name)) for column in STATS]
        for means in creature.means:
            attack = {
                **asdict(means.attack),
                "attack": str(means),
                "is_reaction": means.is_reaction,
            }
            rows.append([*stats, *(column.write(attack[column.name]) for column in ATTACK)])
        if not creature.attacks:
            rows.append(stats)
    return grid.write(rows)


def _merge(records: list[Record], problems: Problems) -> Values:
    creature: Values = {}
    notes, attacks = dict[str, None](), []
    for record in records:
        values = record.values
        if note := values.pop("notes", None):
            notes[note] = None
        for column in STATS:
            if column.name in values:
                first = creature.setdefault(column.name, values[column.name])
                if column.name != "name" and first != values[column.name]:
                    message = f"an earlier row of this creature says {first}."
                    problems.add(record.number, column.header, message)
        if attack := {c.name: values[c.name] for c in ATTACK if c.name in values}:
            attacks.append({"name": attack.pop("attack", None) or "Attack", **attack})
    if "hp" not in creature:
        problems.add(records[0].number, "HP", "a creature needs HP: a number or dice.")
    if len(attacks) > MOST_ATTACKS:
        problems.add(records[-1].number, "Attack", f"a creature has up to {MOST_ATTACKS}.")
    if len(joined := "\n".join(notes)) > 2000:
        problems.add(records[-1].number, "Notes", "together they are over 2,000 characters.")
    return {**creature, "notes": joined, "attacks": attacks}
