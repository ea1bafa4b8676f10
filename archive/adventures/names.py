"""What the names and short forms in an adventure's files stand for."""

import re
from collections.abc import Callable
from functools import cached_property
from uuid import UUID

from django.core.exceptions import ValidationError

from archive.adventures import describing, shapes
from archive.adventures.pack import Pack, picture_id
from archive.adventures.properties import Mistake, Value, at, describe
from archive.adventures.shapes import Description, Kind, Shape
from archive.transfer.checks import InvalidExport
from archive.vault.files import Files
from campaigns.models import Campaign, LibraryRow
from campaigns.text.links import Link
from campaigns.text.names import name_key
from campaigns.validators import require, shown
from encounters.forms.quick_add import Bestiary
from encounters.models import Creature
from encounters.steps.staging import MAX_FOES
from journeys.validators import MAX_DAYS_AHEAD
from rules import dice
from rules.rollers import RandomRoller
from sheets.models import Portrait
from sheets.validators import read_name, split_quantity

_PIN = re.compile(r"(?P<x>\d+)[ ,]+(?P<y>\d+) +(?P<target>\[\[.+\]\])(?P<hidden> +hidden)?")


class Names:
    """A name means the adventure's own entry, or else the one in the campaign's library."""

    def __init__(self, pack: Pack, files: Files, campaign: Campaign) -> None:
        self._pack, self._files, self._campaign = pack, files, campaign
        self.library = {
            kind: {name_key(row): row for row in kind.rows.filter(campaign=campaign)}
            for kind in shapes.LIBRARY
        }
        self._own: dict[tuple[Kind, str], tuple[UUID, Description]] = {}
        self.find_page: Callable[[str], UUID | None] = lambda target: None
        self.portraits: set[str] = set()
        self.start("")

    def start(self, file_name: str) -> None:
        """A file's dice fall the same at each import, or each would look like a new version."""
        self.file_name = file_name
        self._roller = RandomRoller(file_name.rpartition("/")[2].encode())

    def learn(self, kind: Kind, pk: UUID, description: Description) -> None:
        self._own[kind, name_key(description["name"])] = pk, description

    def entry(self, kind: Kind, name: str) -> Description | None:
        if own := self._own.get((kind, name_key(name))):
            return own[1]
        row = self.library[kind].get(name_key(name))
        return describing.describe(row) if row else None

    def link(self, name: str, value: Value) -> UUID:
        written = re.sub(r"^!?\[\[(.*)\]\]$", r"\1", value.text.strip())
        target = Link(written.partition("|")[0].strip()).place[0]
        if name == "portrait":
            return self._portrait(target, value.line)
        if name == shapes.TABLE_LINK:
            # A table's own name may hold what looks like a folder, a heading or a label.
            noun, pk = "table", self._table(written) or self._table(target.rpartition("/")[2])
        else:
            noun, pk = "page", self.find_page(target)
        if not pk:
            raise Mistake(value.line, f"The adventure has no {noun} called {shown(target)}.")
        return pk

    def parts(self, shape: Shape, value: Value) -> list[Description]:
        if shape is shapes.FOE:
            return self._foes(value)
        if shape is shapes.THING:
            return [self._thing(value)]
        written = _pin(value) if shape is shapes.PIN and isinstance(value.content, str) else value
        description = describe(shape, written, self)
        check(shape, description, value)
        if shape is shapes.SITE:
            return [description or {"ground": shape.usual["ground"]}]
        return [description]

    def _table(self, name: str) -> UUID | None:
        if own := self._own.get((shapes.TABLES, name_key(name))):
            return own[0]
        row: LibraryRow | None = self.library[shapes.TABLES].get(name_key(name))
        return row.pk if row else None

    def _portrait(self, target: str, line: int) -> UUID:
        if (name := self._files.find(target, self.file_name)) not in self._files.pictures:
            raise Mistake(line, f"The adventure has no picture called {shown(target)}.")
        try:
            with at(line):
                portrait = Portrait.from_export(self._files.content(str(name)))
        except InvalidExport as error:
            raise Mistake(line, str(error)) from None
        portrait.pk = picture_id(self._campaign.pk, portrait)
        self._pack.pictures[portrait.pk] = portrait
        self.portraits.add(str(name))
        return portrait.pk

    def _base(self, kind: Kind, value: Value) -> Description:
        if "from" not in value.mapping:
            return {}
        given = value.mapping["from"]
        if (entry := self.entry(kind, given.name)) is None:
            problem = f"Neither {kind.folder}/ nor the library has {shown(given.text)}."
            raise Mistake(given.line, problem)
        return entry

    def _thing(self, value: Value) -> Description:
        if isinstance(value.content, dict):
            base = self._base(shapes.EQUIPMENT, value)
            thing = describe(shapes.THING, value.without("from"), self, base)
        else:
            with at(value.line):
                thing = self.typed_thing(value.name)
        if size := thing.get("usage_die"):
            thing["full_usage_die"] = max(size, thing.get("full_usage_die", 0))
            thing["usage_die"] = size if size < thing["full_usage_die"] else None
        return shapes.THING.described(thing)

    def typed_thing(self, typed: str) -> Description:
        """Reads “Rations Ud6” and “3 x Rime shard”. Raises ValidationError."""
        name, size = read_name(typed)
        entry, quantity = self.entry(shapes.EQUIPMENT, name), None
        if entry is None:
            name, quantity = split_quantity(name)
            entry = self.entry(shapes.EQUIPMENT, name)
        if entry is None:
            self._pack.remarks.setdefault("Plain gear, as no library has them", []).append(name)
        thing = (entry or {"name": name}) | {"quantity": quantity or 1}
        return shapes.THING.described(thing | ({"full_usage_die": size} if size else {}))

    @cached_property
    def _bestiary(self) -> Bestiary:
        own = {key: each for (kind, key), each in self._own.items() if kind is shapes.CREATURES}
        others = [row for key, row in self.library[shapes.CREATURES].items() if key not in own]
        ours = (Creature(name=each["name"], campaign=self._campaign) for _, each in own.values())
        return Bestiary([*ours, *others])

    def _foes(self, value: Value) -> list[Description]:
        if isinstance(value.content, dict):
            base = self._base(shapes.CREATURES, value)
            foe = describe(shapes.FOE, value.without("from"), self, base)
            count = foe.pop("count", 1)
        else:
            try:
                creature, how_many = self._bestiary.read(value.name)
            except ValidationError as error:
                problem = error.messages[0].replace("Use Make one up", "Add it to Creatures/")
                raise Mistake(value.line, problem) from None
            foe = shapes.FOE.described(self.entry(shapes.CREATURES, creature.name) or {})
            count = min(self._rolled(how_many), MAX_FOES + 1)
        if foe.get("lane") == describing.usual_lane(ally=foe.get("ally", False)):
            del foe["lane"]
        return [foe | {"hp": str(self._rolled(foe["hp"]))} for _ in range(count)]

    def _rolled(self, amount: str) -> int:
        return max(1, dice.parse(amount).roll(self._roller, "an adventure").total)


def check(shape: Shape, description: Description, value: Value) -> None:
    """What must hold between the properties of one thing."""
    values = shape.usual | description
    with at(value.line):
        if shape is shapes.CLOCK:
            require(values["filled"] <= values["segments"], "A clock cannot be more than full")
        if shape is shapes.CHARACTER:
            require(values["tarring"] <= values["permanent"], "“tarring” is above “permanent”")
        if shape is shapes.JOURNEY:
            days = sum(leg.get("days", 1) for leg in values["legs"])
            require(days <= MAX_DAYS_AHEAD, f"A journey has up to {MAX_DAYS_AHEAD} days")
    if shape is shapes.SITE:
        _check_site(values, value)


def _check_site(site: Description, value: Value) -> None:
    lines = {name: [each.line for each in given.items] for name, given in value.mapping.items()}
    pages: set[UUID] = set()
    for room, line in zip(site["rooms"], lines.get("rooms", ()), strict=True):
        if room["page"] in pages:
            raise Mistake(line, "That page is a room of this site already.")
        pages.add(room["page"])
    for way, line in zip(site["ways"], lines.get("ways", ()), strict=True):
        if len(pages & {way["start"], way["end"]}) < 2:
            raise Mistake(line, "A way joins two of the pages that are listed in “rooms”.")


def _pin(value: Value) -> Value:
    if not (pin := _PIN.fullmatch(value.text)):
        raise Mistake(value.line, "Write a pin as “120 340 [[The Cellar]]”.")
    written = pin.groupdict() | {"hidden": "yes" if pin["hidden"] else "no"}
    return Value(value.line, {name: Value(value.line, text) for name, text in written.items()})
