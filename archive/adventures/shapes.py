"""Which properties each thing in an adventure has. They follow the fields of its model.

A description is a thing's properties as plain values, less those that are as usual. Files and
rows both become descriptions, so that either can be made from the other, and the two compared.
"""

import copy
import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.models import LibraryRow, RollTable, Tracked
from campaigns.models.tables import MAX_ROWS
from campaigns.validators import (
    MAX_EFFECT_LENGTH,
    Between,
    choices_of,
    for_field,
    list_of,
    record,
    validate_effect,
)
from encounters.models import Combatant, Creature, Encounter, Foe, StatBlock
from encounters.steps.staging import MAX_FOES
from encounters.validators import MAX_ATTACKS, MAX_MEANING_LENGTH
from journeys.models import Journey, Leg
from journeys.models.site import MAX_ROOMS, MAX_WAYS, Room, Site, Way
from journeys.validators import MAX_LEGS_AHEAD
from rules.abilities import Ability
from rules.attacks import Attack
from rules.distance import Band
from sheets.models import Character, CharacterClass, Companion, Equipment, Item, Stigma
from sheets.models.character import SCORE_FIELDS
from sheets.models.item import STOCK_FIELDS
from sheets.models.thing import ATTACK_FIELDS
from world.models import Clock, Loot, Page, Pin
from world.models.loot import MAX_THINGS
from world.models.pin import MAX_PINS

Description = dict[str, Any]
Fields = dict[str, Any]

TABLE_LINK = "event_table"
# Texts of one name to a line, which a file writes as lists.
LISTS_OF_NAMES = ("features", "kit")


@dataclass(frozen=True, eq=False)
class Shape:
    noun: str
    fields: Fields
    # What it holds: each shape, and the length of its list. 0 stands for one that is in no list.
    parts: dict[str, tuple["Shape", int]] = field(default_factory=dict)
    needs: tuple[str, ...] = ()

    @cached_property
    def usual(self) -> Description:
        values = {name: each.get_default() for name, each in self.fields.items()}
        return values | {name: [] if most else None for name, (_, most) in self.parts.items()}

    def described(self, values: Description) -> Description:
        """Those of the values that are its properties and are not as usual, in its own order."""
        given = ((name, values.get(name, usual), usual) for name, usual in self.usual.items())
        return {name: value for name, value, usual in given if value != usual}

    def of(self, row: object, **others: Any) -> Description:
        """Describes a row. `others` are its parts, and properties that are not its own fields."""
        names = self.fields.keys() - others.keys()
        own = {name: getattr(row, self.fields[name].attname) for name in names}
        return self.described(own | others)

    def columns(self, description: Description, *leaving: str) -> dict[str, Any]:
        """The reverse of `of`. It is `leaving` the properties that are not the row's own."""
        return {
            each.attname: description.get(name, self.usual[name])
            for name, each in self.fields.items()
            if name not in leaving
        }

    def within(self, description: Description) -> Iterator[tuple["Shape", Description]]:
        """The thing itself, and all that it holds."""
        yield self, description
        for name, (shape, most) in self.parts.items():
            if name in description:
                for part in description[name] if most else [description[name]]:
                    yield from shape.within(part)

    def validate(self, description: Any) -> None:
        checks = {name: for_field(each) for name, each in self.fields.items()}
        for name, (shape, most) in self.parts.items():
            checks[name] = list_of(shape.validate, most) if most else shape.validate
        record(checks, optional=checks.keys() - self.needs)(description)


def _only(model: type[models.Model], *names: str) -> Fields:
    return {name: model._meta.get_field(name) for name in names}


def _all(model: type[models.Model], *but: str) -> Fields:
    left_out = ("id", "campaign", "position", *but)
    return {each.name: each for each in model._meta.fields if each.name not in left_out}


def _extra(**fields: Any) -> Fields:
    """Properties that no model has."""
    for name, each in fields.items():
        each.attname = name
    return fields


def _usually(model_field: Any, value: object) -> Any:
    changed = copy.copy(model_field)
    changed.default = value
    changed.get_default = lambda: value
    return changed


def _words(most: int, **options: Any) -> Any:
    return models.CharField(max_length=most, blank=True, **options)


def _flag() -> Any:
    return models.BooleanField(default=False)


def _number(low: int, high: int, **options: Any) -> Any:
    return models.IntegerField(validators=[Between(low, high)], **options)


def _link() -> Any:
    return models.UUIDField(null=True)


_USUAL_ATTACK = {each.name: each.default for each in dataclasses.fields(Attack)} | {"name": ""}
ATTACK = Shape(
    "an attack",
    {n: _usually(each, _USUAL_ATTACK[n]) for n, each in _only(Item, *ATTACK_FIELDS).items()}
    | _extra(
        resisted_by=_words(3, choices=choices_of(Ability)), on_all=_flag(), is_reaction=_flag()
    ),
    needs=("name",),
)
_ATTACKS = {"attacks": (ATTACK, MAX_ATTACKS)}
CREATURE = Shape("a creature", _all(Creature, "attacks"), _ATTACKS, ("hp",))
GEAR = Shape("gear", _all(Equipment))
CLASS = Shape("a class", _all(CharacterClass), needs=("starting_hp",))
ROW = Shape(
    "a row",
    _extra(
        low=_number(0, 100_000),
        high=_number(0, 100_000),
        name=_words(60),
        signs=_words(500),
        effect=_words(500),
        does=_words(MAX_EFFECT_LENGTH, validators=[validate_effect]),
        fatal=_flag(),
        part=_words(60),
        secret=_words(500),
    ),
    needs=("low", "high", "name"),
)
TABLE = Shape("a table", _all(RollTable, "rows", "drawn", "is_open"), {"rows": (ROW, MAX_ROWS)})

_USE = ("bonded", "fired", "uses_spent", "nature", "sealed_as")
THING = Shape(
    "a thing",
    _only(Item, "name", *(name for name in STOCK_FIELDS if name not in _USE))
    | _extra(looks_like=_words(60), looks_notes=_words(2000)),
    needs=("name",),
)
LOOT = Shape("loot", _only(Loot, "coins"), {"things": (THING, MAX_THINGS)})
CLOCK = Shape("a clock", _all(Clock, "page", "character", "is_shown"), needs=("name",))
PIN = Shape("a pin", _all(Pin, "page"), needs=("target", "x", "y"))
ROOM = Shape(
    "a room",
    _extra(page=_link())
    | {axis: _usually(Pin._meta.get_field(axis), 500) for axis in "xy"}
    | _only(Pin, "hidden")
    | _only(Room, *Room.PLANNED),
    needs=("page",),
)
WAY = Shape(
    "a way", _extra(start=_link(), end=_link()) | _only(Way, *Way.PLANNED), needs=("start", "end")
)
SITE = Shape(
    "a site", _only(Site, *Site.PLANNED), {"rooms": (ROOM, MAX_ROOMS), "ways": (WAY, MAX_WAYS)}
)
PAGE = Shape(
    "a page",
    _only(Page, "title", "kind", "status", "aliases", "tags", "picture", "text", "gm_text"),
    {"pins": (PIN, MAX_PINS), "clocks": (CLOCK, 200), "loot": (LOOT, 0), "site": (SITE, 0)},
)

FOE = Shape(
    "a foe",
    _only(Creature, "name", "hp", "armor")
    | _all(StatBlock, "attacks")
    | _only(Foe, "hidden", "stats_shown")
    | _extra(
        ally=_flag(),
        lane=models.IntegerField(
            null=True, validators=list(Combatant._meta.get_field("lane").validators)
        ),
        count=_number(1, MAX_FOES, default=1),
    ),
    _ATTACKS,
    ("name", "hp"),
)
BANDS = Shape("the bands", _extra(**{band.value: _words(MAX_MEANING_LENGTH) for band in Band}))
ENCOUNTER = Shape(
    "an encounter",
    _all(Encounter, "state", "round", "phase", "band_meanings"),
    {"band_meanings": (BANDS, 0), "foes": (FOE, MAX_FOES), "loot": (LOOT, 0)},
)
LEG = Shape("a leg", _all(Leg, "journey", "travelled"), needs=("ground",))
JOURNEY = Shape(
    "a journey",
    _all(Journey, "state", "turned_back", "travellers", "day", "date", "light"),
    {"legs": (LEG, MAX_LEGS_AHEAD)},
    ("origin", "goal", "legs"),
)

COMPANION = Shape(
    "a companion",
    _only(Companion, "name", "armor", "ability", "attack_name", "reach", "damage", "notes")
    | {"hp": Companion._meta.get_field("max_hp")},
    needs=("name", "hp"),
)
STIGMA = Shape("a stigma", _all(Stigma, "character"), needs=("name",))
CHARACTER = Shape(
    "a character",
    _only(Character, "name")
    | _extra(summary=_words(200))
    | {"class": Character._meta.get_field("class_name"), "hp": Character._meta.get_field("max_hp")}
    | _only(Character, "level", "hit_die", *SCORE_FIELDS.values(), "armor", "coins")
    | _only(Character, "permanent", "tarring", "threshold_adjustment", "portrait", "emblem")
    | _extra(background=_words(20_000)),
    {"gear": (THING, 300), "companions": (COMPANION, 50), "stigmas": (STIGMA, 100)},
    ("hp",),
)
MANIFEST = Shape(
    "an adventure",
    _extra(
        id=_words(80),
        title=_words(80),
        version=_words(20),
        author=_words(120),
        licence=_words(200),
        begin=_link(),
        about=_words(2000),
    ),
    needs=("id", "title", "version"),
)


@dataclass(frozen=True, eq=False)
class Kind:
    """Things that have a file each."""

    folder: str
    noun: str
    shape: Shape
    # By label, since the model of ready-made characters is built on these shapes.
    model: str
    # The property that a file's text is, and the one that its GM-only text is.
    text: str = ""
    gm_text: str = ""

    @property
    def rows(self) -> "models.Manager[Any]":
        return self.table._default_manager

    @cached_property
    def table(self) -> type[Tracked]:
        return apps.get_model(self.model)

    @property
    def is_library(self) -> bool:
        return issubclass(self.table, LibraryRow)

    def counted(self, things: Iterable[object]) -> str:
        count = len(list(things))
        plural = "es" if self.noun.endswith("s") else "s"
        return f"{count:,} {self.noun}{plural * (count != 1)}" if count else ""


CREATURES = Kind("Creatures", "creature", CREATURE, "encounters.Creature", "notes")
EQUIPMENT = Kind("Gear", "thing", GEAR, "sheets.Equipment", "notes", "gm_note")
CLASSES = Kind("Classes", "class", CLASS, "sheets.CharacterClass", "summary")
TABLES = Kind("Tables", "table", TABLE, "campaigns.RollTable")
PAGES = Kind("Pages", "page", PAGE, "world.Page", "text", "gm_text")
ENCOUNTERS = Kind("Encounters", "encounter", ENCOUNTER, "encounters.Encounter", "notes")
JOURNEYS = Kind("Journeys", "journey", JOURNEY, "journeys.Journey")
READY_MADE = Kind(
    "Ready-made", "ready-made character", CHARACTER, "archive.ReadyMade", "background"
)

LIBRARY = (CREATURES, EQUIPMENT, CLASSES, TABLES)
# Each may name things of the kinds before it.
KINDS = (*LIBRARY, PAGES, ENCOUNTERS, JOURNEYS, READY_MADE)
