"""A creature takes one row for each attack. Later rows repeat its name, or leave it blank."""

import re
from collections import Counter
from dataclasses import replace

from django import forms

from accounts.models import fold
from encounters.forms.bestiary import AttackForm, CreatureForm
from encounters.models import Creature
from encounters.models.creature import stored
from encounters.validators import MAX_ATTACKS
from library.reading import lists, stat_lines
from library.reading.columns import (
    Column,
    Problems,
    Record,
    Values,
    cells_at,
    columns_of,
    mostly,
    records,
)
from library.reading.equipment import RANGE, RIDERS, with_reach
from library.reading.grid import Line
from library.reading.layout import EXTRA, Choices, Layout, arrange
from library.reading.sources import Source
from library.reading.text import some_of
from rules.attacks import Attack, Reach
from rules.stand_ins.weapon_words import is_ammunition, reach_in, weapon_called

_creature, _attack = columns_of(CreatureForm), columns_of(AttackForm)


def _as_d8s(cell: str) -> str:
    """Hit dice are written "2", "2+1", "3*" or "1/2"."""
    if cell in ("1/2", "1\N{FRACTION SLASH}2", "0.5"):
        return "d4"
    return re.sub(r"^(\d+)( ?[-+] ?\d+)?\**$", r"\1d8\2", cell)


STATS = (
    Column("Name", "name", forms.CharField(), ("creature", "monster", "foe", "enemy")),
    _creature("HP", "hp", "hit points", "health", maybe=("max hp", "hits")),
    _creature("Armor", "armor", "armour", maybe=("ap", "armor points")),
    _creature("Modifier", "modifier", "mod", "difficulty"),
    _creature("Attacks a turn", "attacks_per_turn", "attacks per turn", maybe=("attacks",)),
    _creature("Notes", "notes", "note", "description"),
)
ATTACK = (
    Column(
        "Attack",
        "attack",
        forms.CharField(max_length=lists.MAX_NOTES),
        ("attack name", "weapon"),
        ("attacks", "actions", "actions and specials", "weapons"),
    ),
    RANGE,
    _attack("Damage", "damage", "dmg", "attack damage"),
    _attack("Reaction", "is_reaction"),
    *RIDERS,
    _attack("Resisted by", "resisted_by"),
    _attack("On all", "on_all"),
)
HIT_DICE = Column("Hit dice (d8)", "hit_dice", STATS[1].field, ("hd",), convert=_as_d8s)
COLUMNS = (*STATS[:2], HIT_DICE, *STATS[2:], *ATTACK)
ATTACK_FIELDS = frozenset(column.name for column in ATTACK)


def lay_out(source: Source, choices: Choices) -> Layout:
    lines, header = lists.find_header(source, COLUMNS)
    titles = lines[header].cells if header >= 0 else []
    has_hp = any(column.is_called(title) for title in titles for column in COLUMNS[1:3])
    if not has_hp and (written := stat_lines.as_grid(source.text)):
        lines, header = written, next(n for n, line in enumerate(written) if line.heads)
    # A line with no separator has no HP, so it is no creature.
    if any(line.width > 1 for line in lines):
        lines = [replace(line, aside=True) if line.width == 1 else line for line in lines]
    return arrange(lines, header, choices, _guess_roles)


def read(layout: Layout) -> list[Values]:
    lists.require(layout, "name", "the names")
    lists.require(layout, "hit_dice" if "hit_dice" in layout.roles else "hp", "HP")
    problems = Problems()
    groups: dict[str, list[tuple[int, Values]]] = {}
    name = ""
    for record in records(layout, COLUMNS, problems, ATTACK_FIELDS):
        attacks = _attacks(record, layout, problems)
        values = lists.with_notes(record, problems)
        if "hit_dice" in values:
            values.setdefault("hp", values["hit_dice"])
        if "name" in values:
            name = values["name"]
            if len(name) > 60:
                problems.add(record.number, "Name", "a name has up to 60 characters.")
        elif not name or "hp" in values:
            problems.add(record.number, "Name", "a creature needs a name.")
            continue
        groups.setdefault(fold(name), []).append((record.number, values | {"attacks": attacks}))
    creatures = [_merge(rows, problems) for rows in groups.values()]
    problems.raise_any()
    return creatures


def doubts(layout: Layout, rows: list[Values]) -> list[str]:
    found = lists.doubts(layout, COLUMNS, rows)
    if any(layout.cell(line, "hit_dice") for line in layout.rows):
        found.append("Hit dice were taken as d8, so 2 HD is 2d8 HP.")
    choices = [(row["name"], choice) for row in rows for choice in as_creature(row).attack_choices]
    harmless = [
        f"{c} ({name})" for name, c in choices if not (c.is_reaction or c.attack.is_hostile)
    ]
    if harmless:
        found.append(f"These attacks do no damage: {some_of(harmless)}.")
    if multiplied := [f"{c} ({name})" for name, c in choices if "*" in c.attack.damage]:
        found.append(f"These are one attack whose damage is multiplied: {some_of(multiplied)}.")
    return found


def as_creature(row: Values) -> Creature:
    attacks = []
    for each in row["attacks"]:
        attack = Attack(**{name: value for name, value in each.items() if name != "is_reaction"})
        attacks.append(stored(attack, is_reaction=each.get("is_reaction", False)))
    return Creature(**row | {"attacks": attacks})


def _guess_roles(titles: list[str], rows: list[Line]) -> list[str]:
    roles = lists.guess_roles(titles, rows, COLUMNS)
    for place, title in enumerate(titles):
        # "Attack 2" and "Attack 2 damage" are a second attack.
        if roles[place] == EXTRA and (bare := re.sub(r"\d", "", title)) != title:
            roles[place] = next((column.name for column in ATTACK if column.is_called(bare)), EXTRA)
    # "1d4 claw, 1d6 bite" under Damage names the attacks too.
    if "damage" in roles and "attack" not in roles:
        written = (
            stat_lines.attacks_in(c[:2000])[0] for c in cells_at(rows, roles.index("damage"))
        )
        if any(name != "Attack" for attacks in written for name, _ in attacks):
            roles[roles.index("damage")] = "attack"
    # Beside HP, hit dice are needed only for the rows that have none.
    if "hp" in roles and "hit_dice" in roles:
        hp, hit_dice = (cells_at(rows, roles.index(role)) for role in ("hp", "hit_dice"))
        if len(hp) == len(rows) or not mostly(HIT_DICE.fits, hit_dice):
            roles[roles.index("hit_dice")] = EXTRA
    return roles


def _attacks(record: Record, layout: Layout, problems: Problems) -> list[Values]:
    """Columns belong to one attack by the number in their titles, or else by their order."""
    numbered: dict[int, Values] = {}
    counts = Counter[str]()
    for place, role in enumerate(layout.roles):
        counts[role] += 1
        if role in ATTACK_FIELDS and place in record.cells:
            digit = re.search(r"\b\d\b|\d$", layout.titles[place])
            attack = numbered.setdefault(int(digit[0]) if digit else counts[role], {})
            if role in attack:
                problems.add(record.number, layout.titles[place], "another column gives this too.")
            attack[role] = record.cells[place]
    attacks = []
    for each in numbered.values():
        name = each.pop("attack", None) or "Attack"
        attack = with_reach({c.name: each[c.name] for c in ATTACK if c.name in each})
        # A name may hold its damage, but not in our own download, which fills in "Riders on".
        written, rest = (
            ([], []) if attack.keys() & {"damage", "riders_on"} else stat_lines.attacks_in(name)
        )
        if written and all(ATTACK[2].fits(damage) for _, damage in written):
            attacks += [{"name": n, **attack, "damage": ATTACK[2].read(d)} for n, d in written]
            record.remarks += [", ".join(rest)] if rest else []
        elif name.isdecimal() and "damage" not in attack and ATTACK[2].fits(name):
            attacks.append({"name": "Attack", **attack, "damage": name})
        elif len(name) > 60 or "\n" in name or (rest and stat_lines.has_dice(name)):
            record.remark("Attack", name)
            attacks += [{"name": "Attack", **attack}] if attack else []
        else:
            attacks.append({"name": name, **attack})
    return [{"reach": Reach.RANGED.value} | a if _is_shot(a["name"]) else a for a in attacks]


def _is_shot(name: str) -> bool:
    reach = reach_in(name) or weapon_called(name).get("reach")
    return reach == Reach.RANGED or is_ammunition(name) or name.casefold().startswith("thrown")


def _merge(rows: list[tuple[int, Values]], problems: Problems) -> Values:
    creature: Values = {}
    notes, attacks = dict[str, None](), []
    for number, values in rows:
        if note := values.pop("notes", None):
            notes[note] = None
        for column in STATS:
            if column.name in values:
                first = creature.setdefault(column.name, values[column.name])
                if column.name != "name" and first != values[column.name]:
                    message = f"an earlier row of this creature says {first}."
                    problems.add(number, column.header, message)
        attacks += values["attacks"]
    if "hp" not in creature:
        problems.add(rows[0][0], "HP", "a creature needs HP: a number or dice.")
    if len(attacks) > MAX_ATTACKS:
        problems.add(rows[-1][0], "Attack", f"a creature has up to {MAX_ATTACKS}.")
    if len(joined := "\n".join(notes)) > lists.MAX_NOTES:
        problems.add(rows[-1][0], "Notes", "together they are over 2,000 characters.")
    return {**creature, "notes": joined, "attacks": attacks}
