"""An adventure in memory, between its files and a campaign."""

import hashlib
import json
from dataclasses import dataclass, field
from uuid import NAMESPACE_URL, UUID, uuid5

from archive.adventures import shapes
from archive.adventures.shapes import KINDS, Description, Kind
from archive.transfer.rows import Ids
from campaigns.models import Picture
from campaigns.text.names import name_key
from world.models import PageIndex

MANIFEST_FILE = "adventure.md"
MAX_FILES = 20_000
# Foes, things, clocks, rooms and the like, each of which is written by itself under the lock.
MAX_PARTS = 5000


@dataclass(eq=False)
class Piece:
    """One file's thing. `pk` is the row that it is, or will be."""

    kind: Kind
    name: str
    pk: UUID
    description: Description
    # What it is known by from one version to the next.
    key: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass
class Pack:
    manifest: Description
    pieces: list[Piece] = field(default_factory=list)
    pictures: dict[UUID, Picture] = field(default_factory=dict)
    index: dict[UUID, PageIndex] = field(default_factory=dict)
    # What did not come as it was written, under the reason.
    remarks: dict[str, list[str]] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.manifest['title']}, version {self.manifest['version']}"

    def of(self, kind: Kind) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind is kind]

    @property
    def parts(self) -> int:
        """How many rows it makes besides its pieces."""
        within = (s for p in self.pieces for s, _ in p.kind.shape.within(p.description))
        apart = (shapes.FOE, shapes.THING, shapes.CLOCK, shapes.ROOM, shapes.WAY, shapes.LEG)
        return sum(shape in apart for shape in within)

    @property
    def contents(self) -> str:
        return ", ".join(filter(None, (kind.counted(self.of(kind)) for kind in KINDS)))


def key_of(kind: Kind, name: str) -> str:
    return f"{kind.folder}/{name_key(name)}"


def row_id(campaign_id: UUID, adventure_id: str, key: str) -> UUID:
    """Every version gives a thing the same id, which also outlasts a move to another server."""
    return Ids(campaign_id)(uuid5(NAMESPACE_URL, f"{adventure_id}\n{key}"))


def picture_id(campaign_id: UUID, picture: Picture) -> UUID:
    """It follows the content, so two versions have the same picture if they have the same id."""
    content = hashlib.sha256(picture.folder.encode() + bytes(picture.image)).digest()
    return Ids(campaign_id)(UUID(bytes=content[:16]))


def digests(campaign_id: UUID, description: Description) -> dict[str, str]:
    """A short token for each property, by which a later import sees who has changed it."""
    ids = Ids(campaign_id)
    encode = json.JSONEncoder(sort_keys=True, default=lambda pk: ids(pk).hex).encode
    return {
        name: hashlib.sha256(encode(value).encode()).hexdigest()[:12]
        for name, value in description.items()
    }
