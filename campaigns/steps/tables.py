"""Rolling on a table, inside any action's entry."""

import re
from dataclasses import replace
from functools import cached_property, partial

from campaigns.models import GMS, TABLE, RollTable, Tag
from campaigns.refusals import Refused
from campaigns.text import links
from campaigns.text.links import Link
from engine.log.open_entry import OpenEntry
from engine.log.renames import find_called
from rules import dice
from rules.edge import Edge
from rules.expressions import Die
from rules.rollers import Roller
from rules.tables import Draw, Row

MAX_DEPTH = 4
MAX_ROLLS = 20
_MAX_CHARACTERS = 4000


def draw(entry: OpenEntry, table: RollTable, *, part: str = "", edge: Edge = Edge.NONE) -> Draw:
    """A row, about which nothing is said yet. With no `part` named, it is from the first.

    The dice and tables that it links to are rolled. Its other links become plain words, except in
    `secret`, and `tell_gms` gives them to the GMs.
    """
    drawn = _pick(entry, table, entry.roller, part, edge)
    result = _Result(entry)
    row = result.of_row(drawn.row)
    secret = " ".join(filter(None, [result.of(row.secret, is_secret=True), *result.secrets]))
    live = " ".join(dict.fromkeys(map(str, _live(f"{row.name}\n{row.signs}\n{row.effect}"))))
    # The rules' tables make stigmas, which hold no more than a row does.
    most_in_name, most = (60, 500) if table.role else (_MAX_CHARACTERS, _MAX_CHARACTERS)
    other = drawn.other
    return replace(
        drawn,
        row=replace(
            row,
            name=links.plain(row.name)[:most_in_name],
            signs=links.plain(row.signs)[:most],
            effect=links.plain(row.effect)[:most],
            secret=secret[:_MAX_CHARACTERS],
        ),
        dice=(*drawn.dice, *result.dice),
        other=other and replace(other, name=links.plain(_whole_name(other))[:most_in_name]),
        links=live[:_MAX_CHARACTERS],
    )


def roll(
    entry: OpenEntry,
    table: RollTable,
    *,
    part: str = "",
    edge: Edge = Edge.NONE,
    audience: str = TABLE,
) -> Draw:
    """Draw a row, and tell it to `audience`."""
    if part and part not in table.table.parts:
        raise Refused(f"{table} has no part called {part}. Open Tables again.")
    drawn = draw(entry, table, part=part, edge=edge)
    where = f"{table} ({drawn.row.part})" if drawn.row.part else table
    text = f"rolls on {where}: {drawn.row.name}"
    entry.say(entry.speaker, text, *table.describe(drawn), dice=drawn.dice, audience=audience)
    tell_gms(entry, drawn)
    if drawn.row.does:
        entry.say("", effect_link(drawn.row), tag=Tag.CUE, audience=GMS)
    return drawn


def tell_gms(entry: OpenEntry, drawn: Draw) -> None:
    """These have lines of their own, which revealing the roll leaves hidden."""
    for text in filter(None, [drawn.links, drawn.row.secret]):
        entry.say("", text, tag=Tag.CUE if links.LINK.search(text) else Tag.PLAIN, audience=GMS)


def effect_link(row: Row) -> str:
    """The link that puts the row's effect on the picked characters."""
    name = re.sub(r"[][|,:#]", " ", row.name)[:60].strip()
    return f"[[effect: {name}, {row.does}|{name}]]" if row.does else ""


def _pick(
    entry: OpenEntry, table: RollTable, roller: Roller, part: str = "", edge: Edge = Edge.NONE
) -> Draw:
    [table] = entry.read_all([table])
    rows = table.table
    switch = entry.intent.adjustment.other_row
    drawn = rows.draw(roller, edge, part=part, switch=switch, taken=table.drawn)
    if table.no_repeats:
        entry.update(table, drawn=rows.taking(drawn.row, table.drawn))
    return drawn


def _text(row: Row) -> str:
    return f"{row.signs} {row.effect}".strip()


def _repeats_name(row: Row) -> bool:
    return _text(row).startswith(row.name.removesuffix("…"))


def _whole_name(row: Row) -> str:
    """A name that is the start of the text may be cut off in the middle of a link."""
    return _text(row) if "[[" in row.name and _repeats_name(row) else row.name


def _live(text: str) -> list[Link]:
    return [piece for piece in links.with_costs(links.split(text)) if isinstance(piece, Link)]


class _Result:
    """Rolls what one row links to. Past the limits, a link is left for the GM to tap."""

    def __init__(self, entry: OpenEntry) -> None:
        self._entry, self._rolls = entry, 0
        self.dice: list[Die] = []
        # The GM-only columns of the other tables' rows.
        self.secrets: list[str] = []

    @cached_property
    def _tables(self) -> list[RollTable]:
        return list(RollTable.objects.filter(campaign=self._entry.campaign).defer("rows"))

    def of_row(self, row: Row, depth: int = 1, *, is_secret: bool = False) -> Row:
        """Roll the links in a row's open text. A name that repeats the text is rolled only once."""
        rolled = partial(self.of, depth=depth, is_secret=is_secret)
        if "[[" in row.name and _repeats_name(row):
            return replace(row, name=rolled(_text(row)), signs="", effect="")
        name, signs, effect = map(rolled, (row.name, row.signs, row.effect))
        return replace(row, name=name, signs=signs, effect=effect)

    def of(self, text: str, depth: int = 1, *, is_secret: bool = False) -> str:
        return links.replace(text, lambda link: self._rolled(link, depth, is_secret))

    def _rolled(self, link: Link, depth: int, is_secret: bool) -> str:
        if depth > MAX_DEPTH or self._rolls >= MAX_ROLLS:
            return str(link)
        # A player with dice of their own is never asked to throw for a secret.
        roller = self._entry.foes_roller if is_secret else self._entry.roller
        if table := find_called(self._tables, link.target):
            self._rolls += 1
            drawn = _pick(self._entry, table, roller if table.is_open else self._entry.foes_roller)
            self.dice += () if is_secret else drawn.dice
            row = self.of_row(drawn.row, depth + 1, is_secret=is_secret)
            self.secrets.append(self.of(row.secret, depth + 1, is_secret=True))
            if _repeats_name(row):
                return _text(row)
            return f"{row.name}: {_text(row)}" if _text(row) else row.name
        try:
            expression = dice.parse(link.target)
        except dice.DiceError:
            return str(link)
        if not expression.count or len(self.dice) + expression.count > dice.MAX_DICE:
            return str(link)
        self._rolls += 1
        rolled = expression.roll(roller, link.text)
        self.dice += () if is_secret else rolled.dice
        return str(rolled.total)
