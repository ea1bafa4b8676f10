"""The header that says a file's format, and bringing an earlier format up to today's.

A new field or model needs no code here, as it is filled from its default. An upgrade is for what a
migration renames, removes or gives a new meaning. Upgrades run before the checks.
"""

import json
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from accounts.models import fold
from archive.transfer.checks import InvalidExport, need
from campaigns.migrations._stress import stress_by_wording
from campaigns.validators import shown
from engine.log.ledger import Values
from sheets.migrations import _effects

CAMPAIGN, CHARACTER = "polarhack-campaign", "polarhack-character"
VERSION = 3


def header(kind: str) -> dict[str, Any]:
    return {"format": kind, "version": VERSION}


def dump(value: Any, indent: int | None = None) -> bytes:
    """SQLite can hold half of a surrogate pair in a JSON field, and UTF-8 cannot."""
    written = json.dumps(value, ensure_ascii=False, sort_keys=True, indent=indent)
    return written.encode(errors="replace")


def check_and_upgrade(document: Any, kind: str) -> None:
    """Check the document's outline, and upgrade it in place. It keeps its `version`."""
    found = document.get("format") if isinstance(document, dict) else None
    if found != kind and found in (CAMPAIGN, CHARACTER):
        raise InvalidExport(f"That is the export of a {found.removeprefix('polarhack-')}.")
    need(found == kind, "That is not an export from Polarhack Table.")
    version = document.get("version")
    need(type(version) is int and version >= 1, "It does not say its format's version.")
    newer = f"It is in format {version}, and this server reads up to {VERSION}. Upgrade the server."
    need(version <= VERSION, newer)
    need(isinstance(document.get("rows"), dict), "Its rows must be an object.")
    for label, by_id in document["rows"].items():
        is_sound = isinstance(by_id, dict) and all(isinstance(v, dict) for v in by_id.values())
        need(is_sound, f"{shown(label)} must be an object of objects.")
    if kind == CAMPAIGN and version < 2:
        _list_empty_kinds(document["rows"])
        _name_ammunition(document["rows"])
    if kind == CAMPAIGN and version < 3:
        _seat_authors(document)
        _move_gm_notes(document)
    for label, by_id in document["rows"].items() if version < 3 else ():
        for values in by_id.values():
            _effects.upgrade(label, values)


def upgrade_entry(entry: Values, document: dict[str, Any]) -> None:
    """Upgrade a line of the log in place, once its campaign's document has been upgraded."""
    if document["version"] < 3:
        _edit_gm_notes_page(entry, document)
        for change in _objects(entry.get("changes")):
            _effects.upgrade_change(change, document.setdefault("stigmas", {}))
        for line in _objects(entry.get("lines")):
            if line.get("stress") is None:
                line["stress"] = stress_by_wording(str(line.get("tag")), str(line.get("text")))


def _list_empty_kinds(rows: dict[str, Any]) -> None:
    """Format 1 left out a kind that had no rows. Now that means a kind newer than the file."""
    for label in ("sheets.characterclass", "sheets.equipment", "encounters.creature"):
        rows.setdefault(label, {})


def _name_ammunition(rows: dict[str, Any]) -> None:
    """In format 1, only the library knew what a weapon with no ammunition takes."""
    library = _objects(list(rows["sheets.equipment"].values()))
    fires = {fold(str(row.get("name"))): row.get("fires") for row in library}
    for label in ("sheets.item", "sheets.stasheditem"):
        for row in _objects(list(rows.get(label, {}).values())):
            row.setdefault("fires", fires.get(fold(str(row.get("name")))) or "")


def _seat_authors(document: dict[str, Any]) -> None:
    """Format 2 had no seats, but journals and players' pages named their authors."""
    seats = document["seats"] = {}
    for label in ("archive.sessionnote", "world.page"):
        for row in document["rows"].get(label, {}).values():
            if name := row.get("author_name"):
                row["author_id"] = str(uuid5(NAMESPACE_OID, ascii(name)))
                seats[row["author_id"]] = {"name": name}


def _move_gm_notes(document: dict[str, Any]) -> None:
    """Their text was a row of its own, and format 1 had no page for it."""
    for pk, notes in document["rows"].pop("campaigns.gmnotes", {}).items():
        pages = document["rows"].setdefault("world.page", {})
        page = next((key for key, row in pages.items() if row.get("holds_gm_notes")), pk)
        pages.setdefault(page, {"title": "GM notes", "holds_gm_notes": True, "pinned": 1})
        pages[page]["text"], document["gm_notes"] = notes.get("text"), page


def _edit_gm_notes_page(entry: Values, document: dict[str, Any]) -> None:
    for change in _objects(entry.get("changes")):
        if change.get("model") == "campaigns.gmnotes":
            change |= {"model": "world.page", "row": document.get("gm_notes")}
            if not change.get("before"):
                entry["changes"].remove(change)


def _objects(values: Any) -> list[Values]:
    """Whatever has another shape is left for the checks to refuse."""
    return [each for each in values if isinstance(each, dict)] if isinstance(values, list) else []
