"""The features that a class gives, and the Level at which it gives each."""

import re
from dataclasses import dataclass

_LEVEL = (
    r"(?:(?:level|lvl?\.?|l(?=\d)) ?(?P<after>\d{1,3})|(?P<before>\d{1,3})(?:st|nd|rd|th) level)\b"
)
_IN_FRONT = re.compile(
    rf"(?i)(?:(?:at )?{_LEVEL} ?[-–—:.,)]?|(?P<bare>\d{{1,3}})(?:st|nd|rd|th)? ?:) ?(?P<name>.*)"
)
_BEHIND = re.compile(
    rf"(?i)(?P<name>.+?)(?: ?[-–—:,(\[] ?| (?=at |from ))(?:at |from )?{_LEVEL}[)\]]?"
)
# Only before a capital and outside brackets: “Ward, once a day” and “Ward, Ud6” are one each.
_BETWEEN = re.compile(r"[,;] ?(?:and )?(?=[A-Z])(?!U[dD]\d)(?![^(\[]*[)\]])")
# A list that was pasted keeps its bullets, headings and bold.
_MARKS = re.compile(r"(?m)^ *(?:[-–*•]|#+) |\*\*")


@dataclass(frozen=True)
class Feature:
    level: int
    # As a player would type it, so it may end in a usage die.
    name: str

    def __str__(self) -> str:
        return self.name


def read_features(text: str) -> list[Feature]:
    """Lines such as “Level 3: Ward, Shout” or “Ward (Level 3)”, sorted by Level.

    A line with no Level is at Level 1, or at that of a heading such as “Level 3:” above it.
    """
    features, heading = [], 1
    lines = _MARKS.sub("", text).splitlines()
    for line in filter(None, (" ".join(each.split()) for each in lines)):
        if not (found := _IN_FRONT.fullmatch(line) or _BEHIND.fullmatch(line)):
            features.append(Feature(heading, line))
            continue
        level = max(1, int(found["after"] or found["before"] or found.groupdict().get("bare") or 1))
        if found["name"]:
            features += [Feature(level, name) for name in _BETWEEN.split(found["name"])]
        else:
            heading = level
    return sorted(features, key=lambda each: each.level)
