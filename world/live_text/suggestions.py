"""What to offer for the start of a name."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.text.names import name_key
from rules.consequences import Consequence
from world.live_text import cues
from world.live_text.cues import Dice, Found, Stall, Test
from world.live_text.directory import Directory
from world.live_text.rendering import describe

MAX_SUGGESTIONS = 8

_EXAMPLES = (
    "2d6",
    "WIS -2",
    "WIS or d4 corruption",
    "d4 corruption",
    "d6 damage",
    "find: 3d6 coins",
    "shop: The trading post: Rations; Dog sled 80",
)


class Suggestion(NamedTuple):
    target: str
    meaning: str


def matching(typed: str, directory: Directory) -> list[Suggestion]:
    """Names that start so come first, then those with a word that does, then the rest."""
    key = name_key(typed)
    found = [(each, name) for each, name in _everything(typed, directory) if key in name]
    found.sort(key=lambda pair: (not pair[1].startswith(key), f" {key}" not in f" {pair[1]}"))
    offered = [each for each, _ in found[:MAX_SUGGESTIONS]]
    cue = cues.read(typed, directory) if key else None
    if isinstance(cue, Dice | Test | Consequence | Found | Stall):
        offered.append(Suggestion(typed, describe(cue)[1]))
    # Of two things with one name, a link leads to the first.
    by_name: dict[str, Suggestion] = {}
    for each in offered:
        by_name.setdefault(name_key(each.target), each)
    return list(by_name.values())


def _everything(typed: str, directory: Directory) -> Iterator[tuple[Suggestion, str]]:
    for page in directory.pages.values():
        target = page.in_full() if directory.viewer.is_gm else page.title
        yield Suggestion(target, page.kind.capitalize()), page.key
    for page in directory.shared.values():
        yield Suggestion(page.title, "Shared world"), page.key
    for page, alias in directory.aliases if directory.viewer.is_gm else ():
        yield Suggestion(alias, page.title), name_key(alias)
    prepared = [each for each in directory.encounters if each.state == each.State.PREPARED]
    others = [
        *(Suggestion(each.name, "Table") for each in directory.tables),
        *(Suggestion(each.name, "Encounter") for each in prepared),
    ]
    # "2d4 dri" is on its way to "2d4 Drift wolf".
    first, space, _ = typed.partition(" ")
    count = f"{first} " if space and any(map(str.isdigit, first)) else ""
    if directory.viewer.is_gm:
        costs = [f"{count}{word}" for word in ("damage", "corruption") if count]
        for example in (*costs, *_EXAMPLES):
            if cue := cues.read(example, directory):
                others.append(Suggestion(example, describe(cue)[1]))
    others += [Suggestion(f"{count}{each.name}", "Foes") for each in directory.creatures]
    others += [Suggestion(each.name, "Character") for each in directory.characters]
    yield from ((each, name_key(each.target)) for each in others)
