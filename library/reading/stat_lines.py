"""Creatures written as running text: a name, and then "9 HP, 1 Armor, bite (d6)"."""

import re

from library.reading import markdown
from library.reading.grid import Line

_AMOUNT = r"\d*d?\d+(?:[-+/]\d+)?"
_HEALS = ("heal", "regenerate", "regain", "recover", "restore", "regrow", "gain")
_NOT_DAMAGE = re.compile(
    rf"(?i)\b(?:{'|'.join(_HEALS)}|regen|summon|call|stun|appear|number|carries)|\bfor\b"
    r"|d\d+ (?:rounds?|turns?|hours?|days?|feet|ft|coins?|gp)\b"
)
_NOT_HEALED = "".join(f"(?<!{verb} )(?<!{verb}s )" for verb in (*_HEALS, "lose", "drain"))
_DAMAGE = re.compile(
    r"(?i)(?<![a-z\d])(\d*d\d+(?: ?[-+] ?\d*d?\d+)*(?:[x*]\d+)?|\d+(?= (?:damage|dmg)))"
    r"(?: damage| dmg)?\b"
)
# Commas and the like, unless they are inside parentheses.
_SEPARATOR = re.compile(
    r"(?:[,;.|·] |\n| or | and |(?: \+ | ?/ ?)(?=[^\W\d]{2}|\d*d\d+ (?!damage|dmg)[^\W\d]))"
    r"(?![^()]{0,80}\))"
)
_STATS = {
    title: re.compile(
        rf"(?i)\b{_NOT_HEALED}(?:(?:{words}):? ?({_AMOUNT})|({_AMOUNT}) ?(?:{words}))\b"
        r"(?: \(\d*d[\d+ -]+\))?"
    )
    for title, words in (("HP", "HP|hit points"), ("HD", "HD|hit dice"), ("Armor", "armou?r|AP"))
}


def attacks_in(text: str) -> tuple[list[tuple[str, str]], list[str]]:
    """The name and damage of each attack in "Bite d6, claws (2d4)", and what else it says."""
    attacks, rest = [], []
    for part in filter(None, (each.strip(" •") for each in _SEPARATOR.split(text))):
        found = _DAMAGE.search(part)
        name = part[: found.start()].strip(" (:-–—") if found else ""
        if not found or len(name) > 60 or _NOT_DAMAGE.search(part):
            rest.append(part)
            continue
        after = part[found.end() :].strip(" ().")
        if not name and re.fullmatch(r"[^\W\d]{1,20}(?: [^\W\d]{1,20})?", after):
            name, after = after, ""
        if after.strip(", ").casefold() == "ranged":
            name, after = f"{name[:50]} (ranged)".strip(), ""
        attacks.append((name or "Attack", found[1]))
        rest += [part] if after else []
    return attacks, rest


def has_dice(text: str) -> bool:
    return bool(_DAMAGE.search(text))


def as_grid(text: str) -> list[Line]:
    """A header and a row for each creature, or nothing if the text is not of this kind."""
    raw = [
        (number, markdown.plain(line.strip()).strip("#•-* \t"))
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip()
    ]
    starts: list[int] = []
    earliest = 0
    for place, (_, line) in enumerate(raw):
        if found := _STATS["HP"].search(line[:200]) or _STATS["HD"].search(line[:200]):
            names = [n for n in range(earliest, place) if _is_name(raw[n][1])]
            if re.fullmatch(r"[^\d,.]{1,60}[:(,–—-] ?", line[: found.start()]):
                names.append(place)
            starts += names[-1:]
            earliest = place + 1
    if not starts:
        return []
    ends = [*starts[1:], len(raw)]
    return [
        *(Line(number, [line], aside=True) for number, line in raw[: starts[0]]),
        Line(0, ["Name", *_STATS, "Attacks", "Notes"], heads=True),
        *(_row(raw[start:end]) for start, end in zip(starts, ends, strict=True)),
    ]


def _is_name(line: str) -> bool:
    return bool(re.fullmatch(r"[^:]{1,59}[^.:!]:?", line)) and not _STATS["Armor"].search(line)


def _row(block: list[tuple[int, str]]) -> Line:
    (number, name), *others = block
    lines = [line for _, line in others]
    if stat := _STATS["HP"].search(name[:200]) or _STATS["HD"].search(name[:200]):
        name, rest = name[: stat.start()], name[stat.start() :]
        lines.insert(0, rest.removesuffix(")") if "(" in name else rest)
    stats, attacks, notes = dict.fromkeys(_STATS, ""), [], []
    for line in lines:
        is_stats = bool(re.match(r"(?i)(?:attacks?|damage):", line))
        for title, pattern in _STATS.items():
            if not stats[title] and (found := pattern.search(line[:200])):
                stats[title], is_stats = found[1] or found[2], True
                line = line[: found.start()] + line[found.end() :]
        said = re.sub(r"(?i)\b(?:attacks?|damage): *", "", line).strip(" ,;.")
        if is_stats and attacks_in(said[:2000])[0]:
            attacks.append(said)
        else:
            notes.append(said if is_stats else line)
    said_last = ["\n".join(attacks), "\n".join(filter(None, notes))]
    return Line(number, [name.strip(" :(,–—-"), *stats.values(), *said_last])
