"""What both kinds of file share: their header and their JSON."""

import json
from typing import Any

from archive.transfer import upgrades
from archive.transfer.checks import InvalidExport, need
from campaigns.validators import shown

CAMPAIGN, CHARACTER = "polarhack-campaign", "polarhack-character"


def dump(value: Any, indent: int | None = None) -> bytes:
    """SQLite can hold half of a surrogate pair in a JSON field, and UTF-8 cannot."""
    written = json.dumps(value, ensure_ascii=False, sort_keys=True, indent=indent)
    return written.encode(errors="replace")


def check_and_upgrade(document: Any, kind: str) -> None:
    """Check the document's outline and upgrade it. `version` is kept, for upgrading the log."""
    _check_header(document, kind)
    need(isinstance(document.get("rows"), dict), "Its rows must be an object.")
    for label, by_id in document["rows"].items():
        is_sound = isinstance(by_id, dict) and all(isinstance(v, dict) for v in by_id.values())
        need(is_sound, f"{shown(label)} must be an object of objects.")
    upgrades.upgrade_document(document)


def header(kind: str) -> dict[str, Any]:
    return {"format": kind, "version": upgrades.current_version()}


def _check_header(document: Any, kind: str) -> None:
    found = document.get("format") if isinstance(document, dict) else None
    if found != kind and found in (CAMPAIGN, CHARACTER):
        raise InvalidExport(f"That is the export of a {found.removeprefix('polarhack-')}.")
    need(found == kind, "That is not an export from Polarhack Table.")
    version, current = document.get("version"), upgrades.current_version()
    need(type(version) is int and version >= 1, "It does not say its format's version.")
    newer = f"It is in format {version}, and this server reads up to {current}. Upgrade the server."
    need(version <= current, newer)
