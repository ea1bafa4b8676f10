"""Posts are typed by people who are not thinking of Markdown. Here, what they could not have meant
as formatting stays as they typed it."""

import re

from django.core.exceptions import ValidationError

from engine.markdown import parser

# "# of torches?", "- 3 HP", "12." and ">_<".
_STARTS_A_BLOCK = re.compile(r"\A(?:\d+(?=[.)])|(?=[#>+-]|\*(?!\S)|[*_ ]+\Z|(?:```|~~~)[^`]*\Z))")
_ONLY_TEXT = re.compile(
    r"""(?<=\d)\*(?=\d)(?![^\[\]]*\]\])               # "2*3*4", outside a [[link]]
      | ^\[(?=[^\[\]^][^\[\]]*\]:(?!\s*<?https?://))  # "[OOC]: soon" would define a link, unseen
    """,
    re.MULTILINE | re.VERBOSE,
)
_INDENTED = re.compile(r"^(?: {4}| *\t)", re.MULTILINE)


def as_typed(text: str) -> str:
    """A text of one line is no heading, list or quote, and an indented paragraph is no code."""
    if "\n" not in text:
        text = _STARTS_A_BLOCK.sub(r"\g<0>\\", text.strip())
    elif _INDENTED.search(text):
        text = _unindented(text)
    return parser.replace(_ONLY_TEXT, text, lambda found: f"\\{found[0]}")


def _unindented(text: str) -> str:
    try:
        blocks = [t.map for t in parser.parse(text) if t.type == "code_block" and not t.level]
    except ValidationError:
        return text
    code = {number for block in blocks if block for number in range(*block)}
    lines = enumerate(text.split("\n"))
    return "\n".join(line.lstrip() if number in code else line for number, line in lines)
