"""Declaring a command or a button. `discord_setup` tells Discord of the commands."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.asking import Ask
from bot.messages import Reply
from bot.picking import Suggestion
from bot.protocol import Json
from campaigns.models import Entry

Handler = Callable[[Ask], Entry | Reply]

_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_IN_A_SERVER = 0


@dataclass(frozen=True)
class Option:
    name: str
    description: str
    kind: type = str
    required: bool = False
    # Each value and its label, as a form field has them.
    choices: Iterable[tuple[str, str]] = ()
    suggest: Callable[[Ask], Sequence[Suggestion[Any]]] | None = None

    def described(self) -> Json:
        choices = [{"name": label, "value": value} for value, label in self.choices if value]
        return {
            "type": _OPTION_TYPES[self.kind],
            "name": self.name,
            "description": self.description,
            "required": self.required,
            **({"choices": choices} if choices else {}),
            **({"autocomplete": True} if self.suggest else {}),
        }


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    options: dict[str, Option]

    def described(self) -> Json:
        return {
            "name": self.name,
            "description": self.description,
            "options": [option.described() for option in self.options.values()],
            "contexts": [_IN_A_SERVER],
        }


HANDLERS: dict[str, Handler] = {}
COMMANDS: dict[str, Command] = {}


def button(handler: Handler) -> Handler:
    """Buttons in the channel hold its name, so that must not change."""
    HANDLERS[_name_of(handler)] = handler
    return handler


def command(description: str, *options: Option) -> Callable[[Handler], Handler]:
    """The function's name is the command's. A button can give it too."""

    def declare(handler: Handler) -> Handler:
        name = _name_of(handler)
        COMMANDS[name] = Command(name, description, {option.name: option for option in options})
        return button(handler)

    return declare


def _name_of(handler: Handler) -> str:
    return handler.__name__.removesuffix("_")
