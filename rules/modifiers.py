"""What a stigma does to tests, where its words say so plainly."""

import re
from typing import Any

from rules.abilities import MAX_MODIFIER

FIELDS = frozenset({"ability", "modifier", "edge"})

_ABILITY = (
    r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|wis(?:dom)?|int(?:elligence)?|cha(?:risma)?"
)
_HOW = rf"(?:(?P<modifier>[-+][1-{MAX_MODIFIER}])(?: penalty| bonus)?|(?P<edge>(?:dis)?advantage))"
_WHAT = rf"(?:(?:all |your ){{0,2}}(?P<ability>{_ABILITY})|all)(?: tests?| checks?| rolls?)?"
_LEAD = r"(?:(?:you )?(?:have|take|get|gain|suffer|are at) )?(?:an? )?"
_SENTENCES = (
    re.compile(rf"{_LEAD}{_HOW} (?:(?:to|on) )?{_WHAT}"),
    re.compile(rf"{_WHAT}:? (?:(?:have|has|are at|at|with) )?{_HOW}"),
)
_CONDITION = re.compile(r"\b(?:only|when|while|if|unless|until|during|at night|by day)\b")
_MENTIONED = re.compile(
    rf"advantage\b|(?<!\w)[-+]\d.{{0,30}}\b(?:{_ABILITY}|tests?)\b|\b(?:{_ABILITY})\b.{{0,12}}[-+]\d"
)


def read(text: str) -> dict[str, Any]:
    """The ability, modifier and edge of a last sentence such as "-1 to DEX tests".

    One with a condition, such as "at night", gives nothing, since it would apply at all times.
    """
    *earlier, last = re.split(r"[.!;]\s+|(?<=[a-z]{5}): (?=[-+]\d \w)", _plain(text).rstrip(". "))
    said = _SENTENCES[0].fullmatch(last) or _SENTENCES[1].fullmatch(last)
    if not said or is_mentioned(before := " ".join(earlier)) or _CONDITION.search(before):
        return {}
    return {
        "ability": (said["ability"] or "")[:3].upper(),
        "modifier": int(said["modifier"] or 0),
        "edge": said["edge"] or "",
    }


def is_mentioned(text: str) -> bool:
    return bool(_MENTIONED.search(_plain(text)))


def _plain(text: str) -> str:
    return " ".join(re.sub("[−–](?=[0-9])", "-", text[:1000]).lower().split())
