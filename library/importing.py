"""A list or table from a file to the library: what the page and the command share."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field, replace

from campaigns.models import Campaign, Entry, RollTable
from encounters.models import Creature
from engine.log.intent import Intent
from library import actions, merging
from library.reading import bestiary, equipment, tables
from library.reading.columns import Values
from library.reading.layout import Choices, Layout
from library.reading.sources import Source, open_source
from library.reading.text import ENCODINGS, Unreadable, some_of
from rules.corruption import Severity
from rules.tables import Role, Table
from sheets.describing import facts, summary
from sheets.models import Equipment
from sheets.steps.kit import coins

KINDS = ("table", "equipment", "bestiary")
COLUMNS = {"table": tables.COLUMNS, "equipment": equipment.COLUMNS, "bestiary": bestiary.COLUMNS}
MAX_SHOWN = 200


@dataclass(frozen=True)
class Reading:
    kind: str
    rows: list[Values]
    table: Table | None = None
    # What could be read, but may not be what was meant.
    doubts: Sequence[str] = field(default=(), compare=False)
    # A list's rows before anything was assumed about them, and the fields that it has columns for.
    stated: list[Values] = field(default_factory=list)
    columns: frozenset[str] = frozenset()

    @property
    def previews(self) -> list[tuple[Values, str]]:
        """A list's first rows as they were read, each with its numbers in words."""
        describe = _describe_creature if self.kind == "bestiary" else _describe_thing
        return [(row, describe(row)) for row in self.rows[:MAX_SHOWN]]

    def with_fatal(self, asked: Collection[int], ticked: Collection[int]) -> "Reading":
        """Set which rows are fatal. `asked` and `ticked` are indexes of the table's rows."""
        if not self.table:
            return self
        rows = tuple(
            replace(row, fatal=place in ticked) if place in asked else row
            for place, row in enumerate(self.table.rows)
        )
        return replace(self, rows=list(map(asdict, rows)), table=replace(self.table, rows=rows))

    def doubts_for(self, role: str) -> list[str]:
        """What is amiss if the table is to be one that the rules draw on."""
        found, parts = [], self.table.parts if self.table else []
        if role == Role.OUT_OF_ACTION and not any(row["fatal"] for row in self.rows):
            found.append("No row is marked fatal, so nobody will die on this table.")
        if role and parts and not (role == Role.TARRING and set(parts) == set(Severity)):
            found.append(
                "The rules choose a part only on a tarring table, as mild, moderate or severe. "
                f"Otherwise they will roll on the first, {parts[0]}."
            )
        return found

    def plan(self, campaign: Campaign, *, whole: bool) -> merging.Plan:
        model = Creature if self.kind == "bestiary" else Equipment
        return merging.plan(campaign, model, self.stated, self.columns, whole=whole)

    def save(
        self, intent: Intent, *, name: str = "", onto: RollTable | None = None, whole: bool = False
    ) -> Entry:
        """A table replaces `onto`, or is new. A list updates rows by name, or the `whole` list."""
        if self.table:
            table = replace(self.table, name=name or self.table.name or "Table")
            return actions.import_table(intent, table, onto)
        save = actions.import_equipment if self.kind == "equipment" else actions.import_creatures
        return save(intent, self.stated, whole=whole, columns=self.columns)


def read(kind: str, data: bytes, choices: Choices | None = None) -> Reading:
    choices = choices or Choices()
    source = open_source(data, choices.encoding, choices.sheet)
    return interpret(kind, source, lay_out(kind, source, choices))


def lay_out(kind: str, source: Source, choices: Choices) -> Layout:
    if not source.text.strip():
        raise Unreadable("There is nothing to read. Paste some rows, or choose a file.")
    readers = {"equipment": equipment.lay_out, "bestiary": bestiary.lay_out}
    layout: Layout = readers.get(kind, tables.lay_out)(source, choices)
    return replace(layout, secrets=source.secrets)


def interpret(kind: str, source: Source, layout: Layout) -> Reading:
    doubts = _source_doubts(source) + layout.doubts()
    if isinstance(layout, tables.TableLayout):
        table, more = tables.read(layout)
        return Reading(kind, [asdict(row) for row in table.rows], table, doubts + more)
    reader = equipment if kind == "equipment" else bestiary
    stated = rows = reader.read(layout)
    columns = frozenset(layout.roles)
    if kind == "equipment":
        rows = [equipment.completed(row, columns) for row in stated]
    return Reading(kind, rows, None, doubts + reader.doubts(layout, stated), stated, columns)


def _source_doubts(source: Source) -> list[str]:
    doubts = []
    if others := [sheet for sheet in source.sheets if sheet != source.sheet]:
        doubts.append(f"The sheet {source.sheet} was read, and not {some_of(others)}.")
    if source.encoding.startswith(("cp", "mac")) and not source.text.isascii():
        doubts.append(f"Read as {ENCODINGS[source.encoding]}. If letters look wrong, pick another.")
    return doubts


def _describe_thing(row: Values) -> str:
    thing = Equipment(**row)
    price = "" if thing.price is None else coins(thing.price)
    return " · ".join(filter(None, [thing.get_kind_display(), *facts(thing), price]))


def _describe_creature(row: Values) -> str:
    creature = bestiary.as_creature(row)
    attacks = (
        f"{choice} ({choice.attack.reach}) {summary(choice.attack) or 'no damage'}"
        for choice in creature.attack_choices
    )
    return " · ".join([f"{creature.hp} HP", f"armor {creature.armor or 0}", *attacks])
