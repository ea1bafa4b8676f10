"""How an entry is laid out: a headline, what came of it, and the working that is folded away.

It goes by lines' tags, dice and characters, and never by their wording.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from campaigns.models import Line, Tag

# An entry that tells of this many characters is condensed.
MANY = 3

_PASSES = (Tag.PASS, Tag.CRITICAL)
_TESTS = (*_PASSES, Tag.FAIL, Tag.CRITICAL_FAILURE)
_WORKING = (Tag.ROUTINE, Tag.ASIDE)
# These are read whole wherever they stand in an entry.
_MOMENTS = (
    *(Tag.STIGMA, Tag.TARRING, Tag.SCAR, Tag.DEATH, Tag.LEVEL),
    *(Tag.NOTE, Tag.WHISPER, Tag.SHOWN, Tag.CUE, Tag.TROUBLE),
)
# These stay in view when the rest of a crowded entry is folded.
_NEWS = (
    *(Tag.OUT_OF_ACTION, Tag.DEFEAT, Tag.RUNS_LOWER, Tag.USED_UP),
    *(Tag.EVENT, Tag.ANYWAY, Tag.UNDO),
)
_TO_THE_GROUP: dict[str, str] = {
    Tag.HARM: "is harmed",
    Tag.HEALING: "is healed",
    Tag.CORRUPTION: "gains corruption",
}


class Fold(StrEnum):
    """How much of a line shows until its entry is opened."""

    WHOLE = ""
    BRIEF = "brief"
    FOLDED = "folded"


@dataclass(frozen=True)
class Outline:
    headline: Line
    rest: list[tuple[Line, Fold]]
    # How many of a group passed, as in "4/6".
    tally: str = ""

    @property
    def has_working(self) -> bool:
        return any(
            fold is Fold.FOLDED or (fold is Fold.BRIEF and (line.dice or line.detail))
            for line, fold in self.rest
        )

    @property
    def folded_rolls(self) -> int:
        return sum(bool(line.dice) for line, fold in self.rest if fold is Fold.FOLDED)


def outline(lines: Sequence[Line]) -> Outline:
    """`lines` are those of one entry that the viewer may see, and there is at least one."""
    if day := next((line for line in lines if line.tag == Tag.DAY), None):
        return _crowded(day, lines)
    leads = _first_about_each(lines)
    if len(leads) < MANY:
        return Outline(lines[0], [(line, _fold(line)) for line in lines[1:]])
    if not lines[0].character:
        return _crowded(lines[0], lines)
    if all(line.tag in _TESTS for line in leads):
        return _tests(leads, lines)
    if len({line.tag for line in leads}) == 1 and (summary := _summary(leads)):
        return _crowded(summary, lines)
    return Outline(lines[0], [(line, _fold(line)) for line in lines[1:]])


def gist(lines: Sequence[Line]) -> str:
    """An entry in a few words, naming all to whom the same thing happened."""
    headline, first = outline(lines).headline, lines[0]
    if headline is not first:
        names = _names(_first_about_each(lines))
        return f"{headline} ({names})" if names and headline.tag != Tag.DAY else str(headline)
    alike = {first.subject: first}
    for line in lines:
        if line.subject and (line.tag == first.tag or {line.tag, first.tag} <= {*_TESTS}):
            alike.setdefault(line.subject, line)
    told = list(map(str, alike.values()))
    more = f"; and {len(told) - MANY} more" if len(told) > MANY else ""
    return "; ".join(told[:MANY]) + more


def _first_about_each(lines: Sequence[Line]) -> list[Line]:
    first: dict[UUID, Line] = {}
    for line in lines:
        if line.character and line.tag != Tag.UNDO:
            first.setdefault(line.character, line)
    return list(first.values())


def _fold(line: Line) -> Fold:
    if line.tag in _MOMENTS:
        return Fold.WHOLE
    return Fold.FOLDED if line.tag in _WORKING else Fold.BRIEF


def _crowded(headline: Line, lines: Sequence[Line], tally: str = "") -> Outline:
    """Fold the routine lines about each character, and show those about the whole party."""

    def fold(line: Line) -> Fold:
        if line.tag in _MOMENTS + _NEWS:
            return _fold(line)
        if line.character or line.tag in _WORKING or (line.dice and headline.tag == Tag.DAY):
            return Fold.FOLDED
        return Fold.WHOLE if headline.tag == Tag.DAY else Fold.BRIEF

    return Outline(headline, [(line, fold(line)) for line in lines if line is not headline], tally)


def _tests(leads: Sequence[Line], lines: Sequence[Line]) -> Outline:
    # Some of the group may have rolled in earlier entries, which only its verdict knows of.
    if verdict := next((line for line in lines if line.is_verdict), None):
        return _crowded(verdict, lines)
    failed = [line for line in leads if line.tag not in _PASSES]
    who = f"Failed: {_names(failed)}" if failed else ""
    detail = _joined(in_common(line.detail for line in leads), who or "Nobody failed")
    tally = f"{len(leads) - len(failed)}/{len(leads)}"
    return _crowded(Line(subject="The group", text="rolls", detail=detail), lines, tally)


def _summary(leads: Sequence[Line]) -> Line | None:
    first = leads[0]
    is_same = all(line.text == first.text for line in leads)
    if not (text := first.text if is_same else _TO_THE_GROUP.get(first.tag)):
        return None
    detail = _joined(in_common(line.detail for line in leads), _names(leads))
    return Line(subject="The group", text=text, detail=detail, tag=first.tag)


def in_common(details: Iterable[str]) -> str:
    """The parts that all these lines' details have, such as the source of some harm."""
    first, *others = (detail.split(" · ") for detail in details)
    return " · ".join(part for part in first if all(part in other for other in others))


def _joined(*details: str) -> str:
    return " · ".join(filter(None, details))


def _names(lines: Sequence[Line]) -> str:
    return ", ".join(line.subject for line in lines)
