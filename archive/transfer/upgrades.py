"""Bringing a file of an earlier format up to today's, one version at a time.

A new field or model needs no code here, as it is filled from its default. A step is for what a
migration renames, removes or gives a new meaning. Steps run before the checks.
"""

from typing import Any
from uuid import NAMESPACE_OID, uuid5

from accounts.models import fold
from campaigns.log.ledger import Values
from campaigns.migrations._stress import stress_by_wording


class Step:
    """From one version to the next. Each method changes its argument in place."""

    def document(self, document: dict[str, Any]) -> None:
        """campaign.json, or a character's file."""

    def values(self, label: str, values: Values) -> None:
        """A row, or one side of a logged change, which may have only some of the fields."""

    def entry(self, entry: Values, document: dict[str, Any]) -> None:
        """A line of log.jsonl. The document has been upgraded already."""


class FromFormat1(Step):
    def document(self, document: dict[str, Any]) -> None:
        if document["format"] == "polarhack-campaign":
            self._list_empty_kinds(document["rows"])
            self._name_ammunition(document["rows"])

    def _list_empty_kinds(self, rows: dict[str, Any]) -> None:
        """Format 1 left out a kind that had no rows. Now that means a kind newer than the file."""
        for label in ("sheets.characterclass", "sheets.equipment", "encounters.creature"):
            rows.setdefault(label, {})

    def _name_ammunition(self, rows: dict[str, Any]) -> None:
        """In format 1, only the library knew what a weapon with no ammunition takes."""
        library = _objects(list(rows["sheets.equipment"].values()))
        fires = {fold(str(row.get("name"))): row.get("fires") for row in library}
        for label in ("sheets.item", "sheets.stasheditem"):
            for row in _objects(list(rows.get(label, {}).values())):
                row.setdefault("fires", fires.get(fold(str(row.get("name")))) or "")


class FromFormat2(Step):
    def document(self, document: dict[str, Any]) -> None:
        if document["format"] == "polarhack-campaign":
            self._seat_authors(document)
            self._move_gm_notes(document)

    def _edit_gm_notes_page(self, entry: Values, document: dict[str, Any]) -> None:
        for change in _objects(entry.get("changes")):
            if change.get("model") == "campaigns.gmnotes":
                change |= {"model": "world.page", "row": document.get("gm_notes")}
                if not change.get("before"):
                    entry["changes"].remove(change)

    def _move_gm_notes(self, document: dict[str, Any]) -> None:
        """Their text was a row of its own, and format 1 had no page for it."""
        for pk, notes in document["rows"].pop("campaigns.gmnotes", {}).items():
            pages = document["rows"].setdefault("world.page", {})
            page = next((key for key, row in pages.items() if row.get("holds_gm_notes")), pk)
            pages.setdefault(page, {"title": "GM notes", "holds_gm_notes": True, "pinned": 1})
            pages[page]["text"], document["gm_notes"] = notes.get("text"), page

    def entry(self, entry: Values, document: dict[str, Any]) -> None:
        self._edit_gm_notes_page(entry, document)
        for line in _objects(entry.get("lines")):
            if line.get("stress") is None:
                line["stress"] = stress_by_wording(str(line.get("tag")), str(line.get("text")))

    def _seat_authors(self, document: dict[str, Any]) -> None:
        """Format 2 had no seats, but journals and players' pages named their authors."""
        seats = document["seats"] = {}
        for label in ("archive.sessionnote", "world.page"):
            for row in document["rows"].get(label, {}).values():
                if name := row.get("author_name"):
                    row["author_id"] = str(uuid5(NAMESPACE_OID, ascii(name)))
                    seats[row["author_id"]] = {"name": name}


# The first step reads format 1.
STEPS: list[Step] = [FromFormat1(), FromFormat2()]


def current_version() -> int:
    return len(STEPS) + 1


def upgrade_document(document: dict[str, Any]) -> None:
    for step in STEPS[document["version"] - 1 :]:
        step.document(document)
        for label, rows in document["rows"].items():
            for values in rows.values():
                step.values(label, values)


def upgrade_entry(entry: Values, document: dict[str, Any]) -> None:
    for step in STEPS[document["version"] - 1 :]:
        step.entry(entry, document)
        for change in _objects(entry.get("changes")):
            for values in _objects([change.get("before"), change.get("after")]):
                step.values(str(change.get("model")), values)


def _objects(values: Any) -> list[Values]:
    """Whatever has another shape is left for the checks to refuse."""
    return [each for each in values if isinstance(each, dict)] if isinstance(values, list) else []
