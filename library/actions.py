"""Changing the library. Sheets, foes and the log hold copies, so none of this rewrites them."""

from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from accounts.models import fold
from campaigns.models import GMS, Campaign, LibraryRow, Member, RollTable, Tag
from campaigns.refusals import Refused
from campaigns.text.names import name_key
from encounters.models import Creature, Encounter, Foe
from encounters.steps import staging
from engine.access import GM, Arguments, Permission
from engine.log import bulk
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from library import merging, quotas, stand_ins
from library.names import distinct
from library.reading.tables import SETTINGS
from library.shelves import MODELS, Shelf
from rules.tables import Table
from sheets.models import Character, CharacterClass, Equipment
from sheets.steps import edits
from sheets.steps.library import check_name_is_free

Values = dict[str, Any]


@action(GM)
def add_to_library(entry: OpenEntry, shelf: Shelf, values: Values) -> None:
    row = shelf.model(**values)
    check_name_is_free(entry, row, row.name)
    entry.create(row)
    quotas.check(entry.campaign)
    _say(entry, f"adds {row} to the library")


@action(GM)
def edit_in_library(entry: OpenEntry, row: LibraryRow, changes: Values) -> None:
    if "name" in changes:
        check_name_is_free(entry, row, changes["name"])
    if details := edits.describe(row, changes):
        _say(entry, f"edits {row}", *details)
        entry.update(row, stand_in=False, **changes)


@action(GM)
def remove_from_library(entry: OpenEntry, row: LibraryRow) -> None:
    if isinstance(row, RollTable) and row.role:
        raise Refused(f"The rules draw on {row}. Replace it instead.")
    _say(entry, f"removes {row} from the library")
    entry.delete(row)


@action(GM)
def send_to_encounter(
    entry: OpenEntry,
    creature: Creature,
    encounter: Encounter | None = None,
    count: int = 1,
    *,
    hidden: bool = False,
    ally: bool = False,
) -> None:
    """With no `encounter`, it prepares one. Its name must not give a hidden creature away."""
    encounter = encounter or staging.prepare(entry, "An encounter" if hidden else creature.name)
    staging.add_foes(entry, encounter, creature, count, hidden=hidden, ally=ally)


@action(GM)
def edit_table(entry: OpenEntry, table: RollTable, changes: Values) -> None:
    if "name" in changes:
        check_name_is_free(entry, table, changes["name"])
    was = str(table)
    if entry.update(table, **changes):
        if not table.no_repeats:
            entry.update(table, drawn=[])
        who = "Open to players" if table.is_open else "For GMs only"
        how = "drawn without repeats" if table.no_repeats else "rows may repeat"
        renamed = f"Now called {table}" * (was != table.name)
        _say(entry, f"edits the table {was}", renamed, f"{who}, and {how}")


@action(GM)
def put_rows_back(entry: OpenEntry, table: RollTable) -> None:
    if entry.update(table, drawn=[]):
        _say(entry, f"puts every row back on {table}")


@action(GM)
def add_stand_ins(entry: OpenEntry) -> None:
    """Add the stand-ins that the library lacks, and update those that nobody has edited."""
    offer = stand_ins.offer(entry.campaign)
    if not offer:
        raise Refused("The library already has all of these.")
    for model in dict.fromkeys(map(type, offer.new)):
        rows = [row for row in offer.new if type(row) is model]
        bulk.create(entry, model, bulk.values(model, rows))
    for row in entry.read_all(offer.newer):
        entry.update(row, **offer.newer[row])
    quotas.check(entry.campaign)
    _say(entry, "takes the newer stand-ins", str(offer))


@action(GM)
def edit_table_row(
    entry: OpenEntry, table: RollTable, place: int, changes: Values, was: str = ""
) -> None:
    """`was` is the `label` of the row that the GM saw at this place."""
    if place >= len(table.rows) or was not in ("", table.table.rows[place].label):
        raise Refused("That row has been replaced since. Close this, and open it again.")
    rows = [row | changes if n == place else row for n, row in enumerate(table.rows)]
    if entry.update(table, rows=rows):
        _say(entry, f"edits {rows[place]['name']} on {table}")


@action(GM)
def import_table(entry: OpenEntry, table: Table, onto: RollTable | None = None) -> None:
    values: Values = {
        "name": table.name,
        "dice": table.dice,
        "rows": [asdict(row) for row in table.rows],
    }
    values["stand_in"] = any(each.rows == values["rows"] for each in RollTable.starting_rows())
    # A file that says nothing of a setting leaves it as it is.
    values |= {name: True for name in SETTINGS if getattr(table, name)}
    if onto:
        _say(entry, f"replaces the table {onto}", f"{len(table.rows)} rows")
        entry.update(onto, drawn=[], **values)
    else:
        taken = RollTable.objects.filter(campaign=entry.campaign).values_list("name", flat=True)
        values["name"] = distinct([*taken, table.name])[-1]
        _say(
            entry, f"adds the table {entry.create(RollTable(**values))}", f"{len(table.rows)} rows"
        )
    quotas.check(entry.campaign)


@action(GM)
def import_equipment(
    entry: OpenEntry, rows: list[Values], *, whole: bool = False, columns: Collection[str] = ()
) -> None:
    """A row that lacks a field clears it only if the field is among the file's `columns`."""
    counts = _import(entry, Equipment, rows, columns, whole=whole)
    _say(entry, f"imports {len(rows):,} rows of equipment", counts)


@action(GM)
def import_creatures(
    entry: OpenEntry, rows: list[Values], *, whole: bool = False, columns: Collection[str] = ()
) -> None:
    counts = _import(entry, Creature, rows, columns, whole=whole)
    _say(entry, f"imports {len(rows):,} creatures", counts)


@action(GM)
def reset_shelf(entry: OpenEntry, shelf: Shelf) -> None:
    """The GM's own tables have no stand-in, and stay. So does what a class of theirs needs."""
    model = shelf.model
    ours = bulk.values(model, shelf.stand_ins())
    if model is Equipment:
        _import(entry, model, ours, bulk.columns(model), whole=True)
    elif model is RollTable:
        own = RollTable.objects.filter(campaign=entry.campaign, role="", stand_in=False)
        names = set(map(fold, own.values_list("name", flat=True)))
        ours = [row for row in ours if row["role"] or fold(row["name"]) not in names]
        _replace(entry, model, ours, whole=False)
    else:
        _replace(entry, model, ours, whole=True)
    _say(entry, f"resets {shelf.title.lower()} to the stand-ins")


def _runs_both(member: Member, arguments: Arguments) -> bool:
    runs = Member.objects.filter(user=member.user, active=True, is_gm=True, campaign__deleted=False)
    return member.is_gm and runs.filter(campaign=arguments["source"]).exists()


@action(Permission(_runs_both, "Only a GM of both campaigns can do that."))
def copy_library(entry: OpenEntry, source: Campaign) -> None:
    quotas.check(source)
    for model in MODELS:
        rows = model._default_manager.filter(campaign=source).values(*bulk.columns(model))
        _replace(entry, model, list(rows), whole=True)
    _say(entry, f"copies the library of {source}")


def _import(
    entry: OpenEntry,
    model: type[LibraryRow],
    rows: list[Values],
    columns: Collection[str],
    *,
    whole: bool,
) -> str:
    plan = merging.plan(entry.campaign, model, rows, columns, whole=whole)
    bulk.delete(entry, model, [*plan.changed, *plan.removed])
    bulk.create(entry, model, [*plan.changed.values(), *plan.added])
    quotas.check(entry.campaign)
    return (
        f"{len(plan.added):,} added, {len(plan.changed):,} changed, {len(plan.removed):,} removed"
    )


def _replace(entry: OpenEntry, model: type[LibraryRow], new: list[Values], *, whole: bool) -> None:
    replaced = set() if whole else set(map(_identity, new))
    identifying = ["name", "role"] if model is RollTable else ["name"]
    old = model._default_manager.filter(campaign=entry.campaign).values("id", *identifying)
    bulk.delete(entry, model, [row["id"] for row in old if whole or _identity(row) in replaced])
    bulk.create(entry, model, new)


def _identity(row: Mapping[str, Any]) -> tuple[str, str]:
    return ("role", row["role"]) if row.get("role") else ("name", fold(row["name"]))


def _say(entry: OpenEntry, text: str, *details: str) -> None:
    entry.say(entry.member, text, *details, tag=Tag.ROUTINE, audience=GMS)


@action(GM)
def set_emblem(entry: OpenEntry, row: Creature | CharacterClass | Equipment, emblem: str) -> None:
    """The characters of a class, and the foes of that name who are yet to be beaten, follow."""
    if not entry.update(row, emblem=emblem):
        return
    entry.update(row, stand_in=False)
    entry.say(entry.member, f"changes the emblem of {row}", tag=Tag.ROUTINE, audience=GMS)
    bearers: list[Character | Foe] = []
    if isinstance(row, CharacterClass):
        everyone = Character.objects.filter(campaign=entry.campaign)
        bearers += (each for each in everyone if name_key(each.class_name) == name_key(row))
    elif isinstance(row, Creature):
        foes = Foe.objects.filter(campaign=entry.campaign, name=row.name)
        bearers += foes.exclude(encounter__state=Encounter.State.ENDED)
    for bearer in entry.read_all(bearers):
        entry.update(bearer, emblem=emblem)
