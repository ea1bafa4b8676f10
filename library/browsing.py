"""A shelf as the GM has narrowed it down, and the entry that is open beside it."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from campaigns.models import Campaign, RollTable
from campaigns.text.names import by_name, name_key
from library.shelves import Shelf
from sheets.models.thing import Kind

MAX_SHOWN = 150

_OURS = {"Mine": Q(stand_in=False), "Stand-ins": Q(stand_in=True)}
FILTERS = {
    "bestiary": {"Armored": ~Q(armor__in=["", "0"]), **_OURS},
    "equipment": {
        "Weapons": Q(kind=Kind.WEAPON),
        "Armor": ~Q(armor=""),
        "Supplies": Q(kind=Kind.GEAR, full_usage_die__isnull=False),
        "Other gear": Q(kind=Kind.GEAR, full_usage_die=None, armor=""),
        "Mine": _OURS["Mine"],
    },
    "features": {
        "Reactions": Q(is_reaction=True),
        "Cost corruption": ~Q(cost=""),
        "Effects": Q(kind=Kind.EFFECT),
        **_OURS,
    },
    "classes": _OURS,
    "tables": {"For the rules": ~Q(role=""), "Open to players": Q(is_open=True), **_OURS},
}


def browse(campaign: Campaign, shelf: Shelf, query: Mapping[str, Any]) -> dict[str, Any]:
    """`query` may have a part of a `name`, a filter to `show`, and the `row` to open."""
    filters, wanted = FILTERS[shelf.slug], name_key(query.get("name", ""))
    show = query["show"] if query.get("show") in filters else ""
    rows = shelf.model._default_manager.filter(
        shelf.holds, filters.get(show, Q()), campaign=campaign
    )
    keys = sorted((name_key(name), pk) for pk, name in rows.values_list("pk", "name"))
    found = [pk for key, pk in keys if wanted in key]
    rows = rows.filter(pk__in=found[:MAX_SHOWN])
    shown = by_name(rows.defer("rows") if shelf.model is RollTable else rows)
    # The tables that the rules draw on come first.
    shown.sort(key=lambda row: not getattr(row, "role", ""))
    chosen = next((row for row in shown if str(row.pk) == query.get("row")), None)
    return {
        "filters": list(filters),
        "show": show,
        "rows": shown,
        # A wide screen has room to open the first by itself.
        "opened": chosen or next(iter(shown), None),
        "is_chosen": bool(chosen) or len(shown) == 1,
        "more": max(0, len(found) - MAX_SHOWN),
    }
