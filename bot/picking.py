"""Things that an option can name. One list gives both the suggestions and what typed text means."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db import models

from bot.messages import cut, joined
from campaigns.refusals import Refused
from campaigns.text.names import name_key

Thing = TypeVar("Thing", covariant=True)
Row = TypeVar("Row", bound=models.Model)
Picked = TypeVar("Picked")

MAX_LABEL = 100


@dataclass(frozen=True)
class Suggestion(Generic[Thing]):
    thing: Thing
    # What Discord sends back when this is picked.
    value: str
    name: str
    note: str = ""

    @property
    def label(self) -> str:
        return cut(joined(self.name, self.note), MAX_LABEL)


def of_rows(rows: Iterable[Row]) -> list[Suggestion[Row]]:
    return [Suggestion(row, str(row.pk), str(row)) for row in rows]


def matching(typed: str, among: list[Suggestion[Picked]]) -> list[Picked]:
    """Discord sends a suggestion's label, and not its value, if the command was edited since."""
    key = name_key(typed)
    found = [s.thing for s in among if key in (s.value, name_key(s.name), name_key(s.label))]
    if not found:
        names = ", ".join(dict.fromkeys(each.name for each in among))
        others = f"The choices are: {names}." if names else "There is nothing to choose from."
        raise Refused(f"“{typed[:60]}” is not one that you can pick here. {others}")
    return found


def pick(typed: str, among: list[Suggestion[Picked]]) -> Picked:
    first, *namesakes = matching(typed, among)
    if namesakes:
        raise Refused(f"More than one is called “{typed}”. Pick from the list as you type.")
    return first


def pick_several(typed: str, among: list[Suggestion[Picked]]) -> list[Picked]:
    """Names with commas between them. A name may itself have a comma, if it stands alone."""
    is_one = any(name_key(typed) in (name_key(s.name), name_key(s.label)) for s in among)
    picked = [pick(name, among) for name in ([typed] if is_one else typed.split(","))]
    return [each for place, each in enumerate(picked) if each not in picked[:place]]
