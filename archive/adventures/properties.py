"""From the YAML at the top of a file to a description, with the line of any mistake."""

import contextlib
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models

from archive.adventures.shapes import LISTS_OF_NAMES, Description, Shape
from archive.vault import notes
from campaigns.text import links
from campaigns.validators import for_field, shown

if TYPE_CHECKING:
    from yaml import Node

_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_SPELLINGS = {"license": "licence", "armour": "armor"}
# Obsidian's own, which any file may have.
_OBSIDIANS = ("tags", "aliases", "cssclasses")
# Plain text that names another thing, which an author in Obsidian may well link to.
_NAMING = ("origin", "goal", "fires", *LISTS_OF_NAMES)


class Mistake(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


@dataclass(frozen=True)
class Value:
    """Text, a list of values or a mapping of them, and where it stands. None is a blank."""

    line: int
    content: "str | list[Value] | dict[str, Value] | None"

    @property
    def mapping(self) -> dict[str, "Value"]:
        if not isinstance(self.content, dict | None):
            raise Mistake(self.line, "Write this as properties, each as “name: value”.")
        return self.content or {}

    @property
    def items(self) -> list["Value"]:
        if isinstance(self.content, list):
            return self.content
        return [] if self.content is None else [self]

    @property
    def text(self) -> str:
        """YAML reads a link with no quotes around it as a list in a list."""
        match self.content:
            case [Value(content=[Value(content=str(name))])]:
                return f"[[{name}]]"
            case str() | None:
                return self.content or ""
        raise Mistake(self.line, "This must be one value. If it is text, put it in quotes.")

    @property
    def name(self) -> str:
        """The text, with each link as the name of its file: “3 x [[Gear/Rope]]” is “3 x Rope”."""
        return links.replace(self.text, lambda link: link.place[0].rpartition("/")[2]).strip()

    def without(self, *names: str) -> "Value":
        return Value(self.line, {n: each for n, each in self.mapping.items() if n not in names})


@dataclass(frozen=True)
class File:
    properties: Value
    # What follows the properties, and the line where that starts.
    text: str
    line: int

    @classmethod
    def read(cls, content: str) -> "File":
        front = notes.front_matter(content)
        if not front:
            if re.match(r"\s*---[ \t]*\n\w+:", content):
                raise Mistake(1, "The properties never end. Put a line of --- below them.")
            return cls(Value(1, {}), content, 1)
        first = content.count("\n", 0, front.end("fence")) + 2
        line = content.count("\n", 0, front.end()) + 1
        return cls(_parsed(front["lines"] or "", first), content[front.end() :], line)


class Names(Protocol):
    """What the names in a file stand for."""

    def link(self, name: str, value: Value) -> UUID: ...

    def parts(self, shape: Shape, value: Value) -> list[Description]: ...


def describe(
    shape: Shape, value: Value, names: Names, base: Description | None = None
) -> Description:
    """`base` has the properties that hold unless the file says otherwise."""
    values = dict(base or {})
    for name, given in value.mapping.items():
        if name in shape.parts:
            values[name] = _parts(name, *shape.parts[name], given, names)
        elif name not in shape.fields:
            if name not in _OBSIDIANS:
                raise Mistake(given.line, _unknown(name, shape))
        elif given.content is None:
            values.pop(name, None)
        elif isinstance(shape.fields[name], models.UUIDField | models.ForeignKey):
            values[name] = names.link(name, given)
        else:
            values[name] = read_field(name, shape.fields[name], given)
    described = shape.described(values)
    if lacking := [name for name in shape.needs if name not in described]:
        raise Mistake(value.line, f"{shape.noun.capitalize()} needs “{lacking[0]}”.")
    return described


def read_field(name: str, field: Any, given: Value) -> Any:
    lines = given.items if name in LISTS_OF_NAMES else [given]
    text = "\n".join(each.name if name in _NAMING else each.text for each in lines)
    with at(given.line, name):
        value = _typed(field, text.strip())
        choices = [choice for choice, _ in field.flatchoices if choice != ""]
        if choices and value not in ("", *choices):
            raise ValidationError(f"is {shown(text)}. Use one of {', '.join(map(str, choices))}")
        for_field(field)(value)
    return value


@contextlib.contextmanager
def at(line: int, name: str = "") -> Iterator[None]:
    """Makes a validator's objection a mistake at this line."""
    try:
        yield
    except ValidationError as error:
        problem = error.messages[0].removesuffix(".")
        subject = name and f"“{name}”{':' * problem[0].isupper()} "
        raise Mistake(line, f"{subject}{problem}.") from None


def _typed(field: Any, text: str) -> Any:
    """Text that is not of the field's type stays text, which the field's validator then names."""
    if isinstance(field, models.BooleanField):
        return _FLAGS.get(text.lower(), text)
    if isinstance(field, models.IntegerField):
        # A choice among numbers is a die, which may be written as the sheet shows it.
        digits = re.sub(r"(?i)^u?d", "", text) if field.choices else text.replace("−", "-")
        return int(digits) if re.fullmatch(r"[-+]?[0-9]{1,9}", digits) else text
    spelt = (choice for choice, _ in field.flatchoices if choice.lower() == text.lower())
    return next(spelt, text)


def _parts(name: str, shape: Shape, most: int, given: Value, names: Names) -> Any:
    items = given.items if most or given.content is None else [given]
    parts = [part for item in items[: most + 1] for part in names.parts(shape, item)]
    if len(parts) > (most or 1):
        raise Mistake(given.line, f"“{name}” holds up to {most:,}.")
    return parts if most else next(filter(None, parts), None)


def _unknown(name: str, shape: Shape) -> str:
    near = difflib.get_close_matches(name, shape.usual, 1)
    advice = f"Did you mean “{near[0]}”?" if near else f"It has {', '.join(shape.usual)}."
    return f"{shape.noun.capitalize()} has no property {shown(name)}. {advice}"


def _parsed(front_matter: str, first: int) -> Value:
    import yaml

    try:
        # This loader makes nothing but text, lists and mappings.
        node = yaml.compose(front_matter, yaml.BaseLoader)
        return _value(node, first, set()) if node else Value(first, {})
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "end" in str(error.problem) else error.problem_mark
        line = first + (mark.line if mark else 0)
        advice = "Indent with spaces, and put text that has a colon or a link in quotes."
        raise Mistake(line, f"This is not YAML: {error.problem}. {advice}") from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise Mistake(first, "The properties are not YAML.") from None


def _value(node: "Node", first: int, seen: set[int]) -> Value:
    line = first + node.start_mark.line
    if id(node) in seen:
        # A few of YAML's aliases can stand for millions of values.
        raise Mistake(line, "This is used again with a *. Write it out each time.")
    seen.add(id(node))
    if isinstance(node.value, str):
        is_blank = not getattr(node, "style", "") and node.value in ("", "~", "null")
        return Value(line, None if is_blank else notes.joined_halves(node.value))
    if node.tag.endswith("seq"):
        return Value(line, [_value(each, first, seen) for each in node.value])
    mapping: dict[str, Value] = {}
    for key_node, inner in node.value:
        key = _value(key_node, first, seen)
        name = re.sub(r"[ -]", "_", key.text.lower())
        if (name := _SPELLINGS.get(name, name)) in mapping:
            raise Mistake(key.line, f"{shown(name)} is given twice.")
        mapping[name] = Value(key.line, _value(inner, first, seen).content)
    return Value(line, mapping)
