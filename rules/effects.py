"""Whatever lasts on someone and bears on play: a stigma, a scar, a feature, gear, hunger, weather.

An effect is kept as its text, as dice are: `parse(str(effect)) == effect`.
"""

import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules import consequences, dice, usage
from rules.abilities import MAX_MODIFIER, Ability, Influence
from rules.edge import Edge
from rules.expressions import Expression
from rules.hindrances import Hindrance

MAX_COUNT = 99


class Purpose(StrEnum):
    """What a test is for, where an effect can single that out."""

    ATTACKS = "attacks"
    DEFENCES = "defences"
    INITIATIVE = "initiative"


class Lasts(StrEnum):
    # Or for as long as the gear or the stigma that it comes from.
    FOR_GOOD = ""
    REST = "rest"
    LIGHT = "light"
    DAYS = "days"
    ROUNDS = "rounds"
    USAGE = "usage"


class EffectError(ValueError):
    """Says what could not be read."""


@dataclass(frozen=True)
class Effect:
    """One that changes nothing is words alone."""

    is_scar: bool = False
    # The tests that `modifier` and `edge` bear on: an ability's, a purpose's, or with none, all.
    on: str = ""
    modifier: int = 0
    edge: Edge = Edge.NONE
    armor: int = 0
    max_hp: int = 0
    threshold: int = 0
    hindrance: str = ""
    # Gained once, as the effect is put on, such as "1 permanent corruption".
    corruption: str = ""
    lasts: Lasts = Lasts.FOR_GOOD
    # The days or rounds that are left, or the size of its usage die.
    count: int = 0

    def __bool__(self) -> bool:
        return self != _NOTHING

    def __str__(self) -> str:
        return f"{self.changes} {self.duration}".strip()

    @property
    def changes(self) -> str:
        how = " and ".join(filter(None, [_signed(self.modifier), self.edge]))
        tests = self.on if self.on in list(Purpose) else f"{self.on or 'all'} tests"
        parts = [
            "a scar" * self.is_scar,
            how and f"{how} {'on' if self.edge else 'to'} {tests}",
            _signed(self.armor, " armor"),
            _signed(self.max_hp, " maximum HP"),
            _signed(self.threshold, " threshold"),
            self.hindrance,
            self.corruption,
        ]
        return ", ".join(filter(None, parts))

    @property
    def sentence(self) -> str:
        text = str(self)
        return text and f"{text[0].upper()}{text[1:]}."

    @property
    def for_good(self) -> "Effect":
        return replace(self, lasts=Lasts.FOR_GOOD, count=0)

    @property
    def duration(self) -> str:
        if self.lasts in (Lasts.DAYS, Lasts.ROUNDS):
            return f"for {self.count} {self.lasts if self.count > 1 else self.lasts[:-1]}"
        if self.lasts is Lasts.USAGE:
            return f"for Ud{self.count}"
        return {Lasts.REST: "until a rest", Lasts.LIGHT: "until a rest in Light"}.get(
            self.lasts, ""
        )

    @property
    def changes_only_tests(self) -> bool:
        return not (self.armor or self.max_hp or self.threshold or self.hindrance)

    def bears_on(self, ability: Ability | None, purpose: Purpose | None) -> bool:
        return bool(self.modifier or self.edge) and self.on in ("", ability, purpose)

    def after(self, passed: Lasts, count: int = 1) -> "Effect | None":
        """What is left once a rest, a rest in Light, or some days or rounds have passed."""
        if passed in (Lasts.DAYS, Lasts.ROUNDS) and self.lasts is passed:
            return replace(self, count=self.count - count) if self.count > count else None
        is_rest_in_light = (self.lasts, passed) == (Lasts.REST, Lasts.LIGHT)
        return None if self.lasts in (passed, Lasts.ROUNDS) or is_rest_in_light else self


@dataclass(frozen=True)
class Borne:
    """An effect on someone, under the name of what it comes from."""

    name: str
    effect: Effect
    # For one that was put on by itself: how to end it, and what is seen of it.
    id: str = ""
    signs: str = ""


_NOTHING = Effect()
HUNGER = Borne("Hungry", Effect(hindrance=Hindrance.WEAKENED))
HUNGER_MEANS = "Weakened, and rest heals nothing, until they eat"


def on_test(
    borne: Iterable[Borne], ability: Ability | None, purpose: Purpose | None = None
) -> list[Influence]:
    bearing = (each for each in borne if each.effect.bears_on(ability, purpose))
    return [Influence(each.name, each.effect.modifier, each.effect.edge) for each in bearing]


def mirrored(borne: Iterable[Borne], purpose: Purpose) -> list[Influence]:
    """A creature rolls no tests, so what would help its attack hinders the defence against it."""
    opposite = {Edge.ADVANTAGE: Edge.DISADVANTAGE, Edge.DISADVANTAGE: Edge.ADVANTAGE}
    return [
        Influence(each.source, -each.modifier, opposite.get(each.edge, Edge.NONE))
        for each in on_test(borne, None, purpose)
    ]


def imposed(borne: Iterable[Borne]) -> set[Hindrance]:
    return {Hindrance(each.effect.hindrance) for each in borne if each.effect.hindrance}


def armor_with(armor: Expression, borne: Iterable[Borne]) -> Expression:
    if not (change := sum(each.effect.armor for each in borne)):
        return armor
    total = armor + dice.parse(str(change))
    return total if total.maximum > 0 else dice.parse("0")


def _signed(number: int, what: str = "") -> str:
    return f"{number:+}{what}" if number else ""


_ABILITIES = (
    "str(?:ength)?|dex(?:terity)?|con(?:stitution)?|wis(?:dom)?|int(?:elligence)?|cha(?:risma)?"
)
_ON = (
    rf"(?P<on>{_ABILITIES}|all|tests|attacks?|defen[cs]es?|initiative)(?: tests?| checks?| rolls?)?"
)
_HOW = r"(?:(?P<modifier>[-+]\d+)(?: penalty| bonus)?(?: with )?)?(?P<edge>(?:dis)?advantage)?"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Other ways to type the words that are read below.
_SPELLINGS = {
    r"[()]": " ",
    r"\bminus (?=\d)": "-",
    r"\bplus (?=\d)": "+",
    r"(?<=[a-z])(?=[-+]\d)|(?<=[-+]\d)(?=[a-z]{3})": " ",
    r"\bdis(?:adv)?\b": "disadvantage",
    r"\badv\b": "advantage",
    r"\bto hit\b": "to attacks",
    r"\b(?:lasts )?(?:until|till?)\b": "until",
    r"\blasts(?: for)?\b": "for",
    **{rf"\b{word}\b": str(number) for number, word in enumerate(_NUMBERS, 1)},
}
_TESTS = (
    re.compile(rf"{_HOW} (?:(?:to|on) )?(?:all |your ){{0,2}}{_ON}"),
    re.compile(rf"(?:all |your ){{0,2}}{_ON}:? (?:(?:have|has|are at|at|with) )?{_HOW}"),
)
_FIGURE = r"(?:your )?(?P<what>armou?r|max(?:imum)? hp|(?:corruption )?threshold)"
_FIGURES = (
    re.compile(rf"(?P<by>[-+]\d+) (?:to )?{_FIGURE}"),
    re.compile(rf"{_FIGURE}:? (?P<by>[-+]\d+)"),
)
_LEAD = re.compile(r"^(?:(?:you )?(?:have|take|get|gain|suffer|are at|are) )?(?:an? )?")
_DURATION = re.compile(
    r"(?:^|[,;]? )(?:(?P<good>for good|permanently)"
    r"|until (?:a |the |your |you |they )?(?:next )?rest(?:ed)?(?P<light> in (?:the )?light)?"
    r"|(?:for )?(?P<count>\d+|an?) (?P<unit>day|round)s?|(?:for )?ud(?P<die>\d+))$"
)
_CONDITION = re.compile(r"\b(?:only|when|while|if|unless|until|during|at night|by day)\b")
# Before a colon, these begin a condition and not a name: “Against beasts: +2 to attacks”.
_CIRCUMSTANCE = re.compile(
    r"(?:^|[.!;] )(?:against|at|in|indoors|near|on|outdoors|under\w*|versus|vs)\b[^!;:]*: [^.]*$"
)
_MENTIONED = re.compile(
    rf"advantage\b|(?<!\w)[-+]\d.{{0,30}}\b(?:{_ABILITIES}|tests?|armou?r|hp|threshold)\b"
    rf"|\b(?:{_ABILITIES})\b.{{0,12}}[-+]\d"
)


@functools.lru_cache(1024)
def parse(text: str) -> Effect:
    """Every word must be understood. Blank text is words alone."""
    words, values = _plain(text), dict[str, Any]()
    for typed, meant in _SPELLINGS.items():
        words = " ".join(re.sub(typed, meant, words).split())
    if (lead := re.fullmatch(r"(.+?)[,:;] (.+)", words)) and _DURATION.fullmatch(lead[1]):
        words = f"{lead[2]} {lead[1]}"
    if found := _DURATION.search(words):
        words, values = words[: found.start()], _duration(found)
    words = re.sub(r"(\d) and (?=(?:dis)?advantage)", r"\1 with ", words)
    for part in filter(None, re.split(r" ?[,;] ?(?:and )?| and ", words)):
        read = _read(_LEAD.sub("", part))
        if read.keys() & values.keys():
            raise EffectError(
                f"“{part[:40]}” is a second change of its kind. Make it its own effect."
            )
        values |= read
    return Effect(**values)


def find(prose: str) -> Effect | None:
    """The effect that all of the prose states, or else its last sentence, with nothing left over.

    One with a condition, such as "at night", gives nothing, since it would apply at all times.
    """
    words = _plain(prose)
    if whole := _stated(words.replace(". ", ", ")):
        return whole
    *earlier, last = re.split(r"[.!;]\s+|(?<=[a-z]{5}): (?=[-+]\d \w)", words)
    before = " ".join(earlier)
    if is_mentioned(before) or _CONDITION.search(before) or _CIRCUMSTANCE.search(words):
        return None
    # What an earlier sentence states would be lost.
    return None if any(map(_stated, earlier)) else _stated(last)


def _stated(words: str) -> Effect | None:
    try:
        return parse(words) or None
    except EffectError:
        return None


def is_mentioned(prose: str) -> bool:
    """Whether it seems to speak of a change, which someone should then check."""
    return bool(_MENTIONED.search(_plain(prose)))


def _read(part: str) -> dict[str, Any]:
    if part == "scar":
        return {"is_scar": True}
    found = _TESTS[0].fullmatch(part) or _TESTS[1].fullmatch(part)
    if found and (found["modifier"] or found["edge"]):
        named = (each for each in (*Ability, *Purpose) if each.lower()[:3] == found["on"][:3])
        return {
            "on": str(next(named, "")),
            "modifier": _within(found["modifier"] or "0", MAX_MODIFIER, "A modifier"),
            "edge": Edge(found["edge"] or ""),
        }
    if found := _FIGURES[0].fullmatch(part) or _FIGURES[1].fullmatch(part):
        name = {"a": "armor", "m": "max_hp"}.get(found["what"][0], "threshold")
        return {name: _within(found["by"], MAX_COUNT, "A change")}
    try:
        cost = consequences.parse(part)
    except consequences.ConsequenceError:
        cost = consequences.Consequence()
    if cost.corruption:
        return {"corruption": str(cost)}
    if cost.hindrance and not cost.rounds:
        return {"hindrance": str(cost.hindrance)}
    raise EffectError(
        f"“{part[:40]}” is not a change that the sheet can make. Write the likes of "
        "“-1 to DEX until a rest”, “advantage on attacks for 3 rounds”, “+1 armor” or “Weakened”."
    )


def _duration(found: re.Match[str]) -> dict[str, Any]:
    if found["die"]:
        if found["die"] not in map(str, usage.SIZES):
            raise EffectError(f"There is no Ud{found['die'][:9]}.")
        return {"lasts": Lasts.USAGE, "count": int(found["die"])}
    if found["unit"]:
        count = _within(found["count"], MAX_COUNT, "A count") if found["count"].isdecimal() else 1
        if not count:
            raise EffectError(f"An effect lasts at least one {found['unit']}.")
        return {"lasts": Lasts(f"{found['unit']}s"), "count": count}
    return {} if found["good"] else {"lasts": Lasts.LIGHT if found["light"] else Lasts.REST}


def _within(number: str, most: int, what: str) -> int:
    if len(number) > 9 or abs(int(number)) > most:
        raise EffectError(f"{what} goes up to {most}.")
    return int(number)


def _plain(text: str) -> str:
    return " ".join(re.sub("[−–](?=[0-9])", "-", text[:1000]).lower().split()).rstrip(". ")
