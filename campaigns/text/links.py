"""The syntax of live text: `[[Osk]]`, `[[Osk#Past|the ferryman]]` and `![[Osk]]`. `world` says what
each means. These functions read plain text, such as a table's rows. `markdown` reads a page."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from campaigns.text.names import printable
from rules import consequences

Piece = TypeVar("Piece")

MAX_LENGTH = 250

# A label may hold nearly anything, because a link that is not recognised shows the name behind it.
LINK = re.compile(
    rf"""(?P<embeds>(?<![\w\\])!)? (?<!(?<!\\)\\) \[\[ (?!\[|\s*+(?:\||\]\]))
    (?P<inside>
        [^\[\]|]{{1,{MAX_LENGTH}}}+ (?=\]\])
      | (?:(?!\[\[|\]\])[^|])+ \|
        (?: \[\[[^\[\]]*+\]\] | \[[^\[\]]*+\](?=\]\]) | (?!\[\[|\]\]). )*
    ) \]\]""",
    re.DOTALL | re.VERBOSE,
)
# "Room #3" and "C# notes" name no heading.
_BEFORE_HEADING = re.compile(r"(?<!\s)#(?=\S)")
_LINE_BREAK = re.compile(r"\n[\s>]*|<br ?/?>")
_TEST = re.compile(
    r"(?i)(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|wis(?:dom)?|int(?:elligence)?"
    r"|cha(?:risma)?)(?:\W+\d+)?(?: (?:with )?(?:adv|dis)\w*)?"
)
# Within one sentence: "or gains", "; on a failure,". Not "to avoid it. The next deals".
_OR_ELSE = re.compile(r"(?i)[^.!?\n<]{0,40}?\b(?:or|fail\w*|otherwise|else)\b[^.!?\n<]{0,40}")
_AND = re.compile(r"(?i),? and (?:\w+ )?")


class Link(NamedTuple):
    target: str
    label: str = ""
    # Whether what it names is shown in its place.
    embeds: bool = False

    @classmethod
    def read(cls, found: re.Match[str]) -> "Link":
        # In a Markdown table the bar may be written with a backslash before it.
        inside = _LINE_BREAK.sub(" ", found["inside"]).replace("\\|", "|")
        target, _, label = inside.partition("|")
        return cls(printable(target), printable(plain(label)), bool(found["embeds"]))

    @property
    def place(self) -> tuple[str, str]:
        """The page's name and the heading. Either may be blank."""
        name, *headings = _BEFORE_HEADING.split(self.target)
        return name, headings[-1] if headings else ""

    @property
    def text(self) -> str:
        name, heading = self.place
        return self.label or at_heading(name, heading) or heading

    def __str__(self) -> str:
        return f"{'!' * self.embeds}[[{self.target}{'|' * bool(self.label)}{self.label}]]"


def at_heading(name: str, heading: str) -> str:
    """How a link to a heading reads. A block's id, such as `^rule`, means nothing to a reader."""
    return ": ".join(filter(None, [name, "" if heading.startswith("^") else heading]))


def find(text: str) -> Iterator[Link]:
    return map(Link.read, LINK.finditer(text))


def replace(text: str, by: Callable[[Link], str]) -> str:
    return LINK.sub(lambda found: by(Link.read(found)), text)


def plain(text: str) -> str:
    """As someone reads it who can follow no link. A label hides the name behind it."""
    return replace(text, lambda link: link.text)


def split(text: str) -> list[str | Link]:
    """Words come first, last and between every two links."""
    pieces: list[str | Link] = []
    end = 0
    for found in LINK.finditer(text):
        pieces += [text[end : found.start()], Link.read(found)]
        end = found.end()
    return [*pieces, text[end:]]


def with_costs(pieces: list[Piece]) -> list[Piece | Link]:
    """In "tests [[WIS]] or gains [[d4 corruption]]", the first link takes on the second as its
    cost, so that one tap calls for both. `pieces` alternate as those of `split` do."""
    joined: list[Piece | Link] = list(pieces)
    for place, test in enumerate(pieces):
        if isinstance(test, Link) and _TEST.fullmatch(test.target):
            costs: list[str] = []
            joiner = _OR_ELSE
            for words, cost in zip(pieces[place + 1 :: 2], pieces[place + 2 :: 2], strict=False):
                if not (isinstance(cost, Link) and joiner.fullmatch(str(words))):
                    break
                if not _is_cost(" and ".join([*costs, cost.target])):
                    break
                costs, joiner = [*costs, cost.target], _AND
            if costs:
                joined[place] = Link(f"{test.target} or {' and '.join(costs)}", test.text)
    return joined


def _is_cost(text: str) -> bool:
    try:
        return len(text) <= MAX_LENGTH and bool(consequences.parse(text))
    except consequences.ConsequenceError:
        return False
