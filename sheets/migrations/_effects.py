"""Values from releases up to 0.2.0, in a database or in an export, in today's form."""

from typing import Any

_APART = ("ability", "modifier", "edge")


def upgrade_change(change: dict[str, Any], stigmas: dict[str, dict[str, Any]]) -> None:
    """Call it for each change in turn. An edit of a stigma holds only the fields that it touched,
    so `stigmas` keeps the rest from its earlier changes."""
    label = str(change.get("model"))
    for values in (change.get("before"), change.get("after")):
        if label == "sheets.stigma" and isinstance(values, dict) and values.keys() & _APART:
            known = stigmas.setdefault(str(change.get("row")), {})
            known |= {name: values[name] for name in _APART if name in values}
            values |= known
        upgrade(label, values)


def upgrade(label: str, values: Any) -> None:
    """`values` is a row, or one side of a logged change. It is changed in place."""
    if not isinstance(values, dict):
        return
    if label == "sheets.stigma":
        _say_what_it_does(values)
    elif label == "campaigns.rolltable" and isinstance(values.get("rows"), list):
        for row in values["rows"]:
            _say_what_it_does(row)
    elif label == "sheets.character" and values.get("hunger"):
        # Hunger used to write its Weakened among the hindrances, unless one was there already.
        if values["hunger"] == "hungry" and isinstance(values.get("hindered"), dict):
            values["hindered"].pop("Weakened", None)
        values["hunger"] = "hungry"


def _say_what_it_does(values: Any) -> None:
    if isinstance(values, dict) and values.keys() & _APART:
        ability, modifier, edge = (values.pop(name, "") for name in _APART)
        signed = f"{modifier:+}" if modifier and isinstance(modifier, int) else ""
        how = " and ".join(str(part) for part in (signed, edge) if part)
        values["does"] = how and f"{how} {'on' if edge else 'to'} {ability or 'all'} tests"
