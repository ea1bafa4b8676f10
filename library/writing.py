"""A list or table as CSV, in the columns that `library.reading` reads back the same."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from encounters.models import Creature
from engine.web.fields import DiceField
from library.reading import bestiary, equipment, grid, tables
from library.reading.columns import Column
from rules.tables import Table
from sheets.models import Equipment


def equipment_csv(things: Iterable[Equipment]) -> bytes:
    rows = (_cells(equipment.COLUMNS, vars(thing)) for thing in things)
    return grid.write([[column.header for column in equipment.COLUMNS], *rows])


def bestiary_csv(creatures: Iterable[Creature]) -> bytes:
    rows: list[Sequence[object]] = [[c.header for c in (*bestiary.STATS, *bestiary.ATTACK)]]
    for creature in creatures:
        stats = _cells(bestiary.STATS, vars(creature))
        attacks = [
            asdict(choice.attack) | {"attack": str(choice), "is_reaction": choice.is_reaction}
            for choice in creature.attack_choices
        ]
        rows += [stats + _cells(bestiary.ATTACK, attack) for attack in attacks] or [stats]
    return grid.write(rows)


def table_csv(table: Table) -> bytes:
    """A range takes two columns, because a spreadsheet would turn "2-3" into a date."""
    header = [f"From {table.dice}", *(column.header for column in (tables.TO, *tables.FIELDS))]
    rows = ([row.low, row.high, *_cells(tables.FIELDS, asdict(row))] for row in table.rows)
    settings = ([words] for name, words in tables.SETTINGS.items() if getattr(table, name))
    return grid.write([[table.name], *settings, header, *rows])


def _cells(columns: Iterable[Column], values: Mapping[str, object]) -> list[object]:
    return [_cell(column, values[column.name]) for column in columns]


def _cell(column: Column, value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(column.field, DiceField) and str(value).isdecimal():
        return int(str(value))
    return f"Ud{value}" if value and column.name == "full_usage_die" else value
