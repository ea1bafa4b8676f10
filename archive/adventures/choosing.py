"""Which of a campaign's prep goes into a pack: what was picked, and all that it leads to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.text import slugify

from archive.adventures import describing, shapes
from archive.adventures.pack import Pack, Piece, row_id
from archive.adventures.shapes import Description, Kind
from archive.models import Adventure
from campaigns.models import Member, Tracked
from campaigns.text import links
from campaigns.text.names import name_key
from encounters.models import Encounter
from engine.log.renames import former_names
from journeys.models import Journey
from rules.levels import read_features
from sheets.models import Character
from sheets.validators import read_name, split_quantity
from world.forms.shop import ware_name
from world.live_text import cues
from world.live_text.directory import Directory, Title
from world.models import Page

_KNOWN_BY_FILE = (shapes.ENCOUNTERS, shapes.JOURNEYS, shapes.READY_MADE)


@dataclass(frozen=True)
class Choice:
    all_prep: bool = False
    # With all prep it comes anyway, less the stand-ins that every campaign starts with.
    library: bool = False
    # Pages, encounters, journeys, and characters to be ready-made ones.
    picked: frozenset[UUID] = frozenset()
    with_play: bool = False


def usual_manifest(gm: Member) -> Description:
    """A campaign that holds one adventure goes out as that, so its author keeps the credit."""
    match list(Adventure.objects.filter(campaign=gm.campaign).defer("pieces")[:2]):
        case [only]:
            return shapes.MANIFEST.of(only, id=only.slug)
    return titled(gm.campaign.name) | {"version": "1", "author": str(gm)}


def titled(title: str) -> Description:
    return {"id": slugify(title, allow_unicode=True)[:80] or title, "title": title}


def choose(gm: Member, choice: Choice, manifest: Description) -> Pack:
    return Pack(manifest, _Gatherer(gm, choice).pieces())


class _Gatherer:
    def __init__(self, gm: Member, choice: Choice) -> None:
        self._choice, self._directory = choice, Directory(gm.campaign, gm)
        self._rows: dict[UUID, tuple[Kind, Any]] = {
            row.pk: (kind, row)
            for kind in shapes.KINDS
            for row in describing.rows_of(kind, gm.campaign_id)
        }
        for character in Character.objects.filter(campaign=gm.campaign, deleted=False):
            self._rows[character.pk] = shapes.READY_MADE, character
        self._by_name: dict[tuple[Kind, str], UUID] = {}
        for kind in shapes.LIBRARY:
            rows = [row for of, row in self._rows.values() if of is kind]
            names = [*former_names(rows), *((row, row.name) for row in rows)]
            self._by_name |= {(kind, name_key(name)): row.pk for row, name in names}
        self._usual = {
            (kind, str(row)) for kind in shapes.LIBRARY for row in kind.table.starting_rows()
        }
        self._taken: dict[UUID, Piece] = {}
        # A later version knows a thing by the name of the file that it came in.
        self._came_as = {
            row_id(gm.campaign_id, adventure.slug, key): piece["name"]
            for adventure in Adventure.objects.filter(campaign=gm.campaign)
            for key, piece in adventure.pieces.items()
            if key.startswith(tuple(f"{kind.folder}/" for kind in _KNOWN_BY_FILE))
        }

    def pieces(self) -> list[Piece]:
        self._take(pk for pk, (kind, row) in self._rows.items() if self._is_chosen(kind, row))
        titles = {name_key(each) for each in self._taken.values() if each.kind is shapes.PAGES}
        self._take(
            row.pk
            for _, row in self._rows.values()
            if isinstance(row, Journey) and not row.turned_back and name_key(row.goal) in titles
        )
        return [self._taken[pk] for pk in self._rows if pk in self._taken]

    def _is_chosen(self, kind: Kind, row: Any) -> bool:
        choice = self._choice
        if kind.is_library:
            is_usual = row.stand_in and (kind, row.name) in self._usual
            return (choice.all_prep or choice.library) and not is_usual
        return row.pk in choice.picked or (choice.all_prep and _is_prep(row))

    def _take(self, keys: Iterable[UUID]) -> None:
        waiting = list(keys)
        while waiting:
            # A game's page may link to one of its home's, which is not the game's to share.
            if (pk := waiting.pop()) in self._taken or pk in self._directory.shared:
                continue
            kind, row = self._rows[pk]
            description = describing.describe(row, with_play=self._choice.with_play)
            name = f"{row.origin} to {row.goal}" if isinstance(row, Journey) else str(row)
            self._taken[pk] = Piece(kind, self._came_as.get(pk, name), pk, description)
            # A table that names a page must not take the world's secrets out with the library.
            stays_in_library = self._choice.library and kind.is_library
            for shape, part in kind.shape.within(description):
                leads = filter(self._may_follow, self._leads(shape, part))
                waiting += (
                    to for to in leads if self._rows[to][0].is_library or not stays_in_library
                )

    def _may_follow(self, pk: UUID) -> bool:
        row = self._rows[pk][1] if pk in self._rows else None
        return _is_prep(row) if isinstance(row, Page | Character) else row is not None

    def _leads(self, shape: shapes.Shape, part: Description) -> Iterator[UUID]:
        for value in part.values():
            if isinstance(value, UUID):
                yield value
            elif isinstance(value, str) and "[[" in value:
                for link in links.find(value):
                    yield from self._linked(link.target)
        if shape is shapes.FOE:
            yield from self._named(shapes.CREATURES, part["name"])
        if shape is shapes.CHARACTER:
            yield from self._named(shapes.CLASSES, part.get("class", ""))
        if shape in (shapes.THING, shapes.GEAR):
            yield from self._named(shapes.EQUIPMENT, part["name"], part.get("fires", ""))
        if shape is shapes.CLASS:
            features = (each.name for each in read_features(part.get("features", "")))
            for line in (*features, *part.get("kit", "").splitlines()):
                yield from self._typed(line)

    def _linked(self, target: str) -> Iterator[UUID]:
        match cues.read(target, self._directory):
            case cues.Heading(page=page):
                yield page.pk
            case cues.Foes(creature=creature):
                yield creature.pk
            case cues.Found(thing=(str(name), _)):
                yield from self._typed(name)
            case cues.Stall(wares=wares):
                for line in wares:
                    yield from self._typed(ware_name(line))
            case Title(pk=pk) | Tracked(pk=pk):
                yield pk

    def _typed(self, typed: str) -> Iterator[UUID]:
        try:
            name = read_name(typed)[0]
        except ValidationError:
            return
        yield from self._named(shapes.EQUIPMENT, name, split_quantity(name)[0])

    def _named(self, kind: Kind, *names: str) -> Iterator[UUID]:
        return filter(None, (self._by_name.get((kind, name_key(name))) for name in names))


def _is_prep(row: Tracked | None) -> bool:
    match row:
        case Page():
            return not (row.holds_gm_notes or row.author_name)
        case Encounter():
            return row.state == Encounter.State.PREPARED
        case Journey():
            return row.is_prepared
    return not isinstance(row, Character)
