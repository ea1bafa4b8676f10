"""What importing a pack would do to a campaign, one property of one thing at a time.

The last import left a digest of each property. One that differs from it in the pack was changed by
the author, and one that differs from it in the campaign was changed by the GM. The GM's stays.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from archive.adventures import describing, shapes
from archive.adventures.pack import Pack, Piece, digests
from archive.adventures.shapes import Description, Kind
from archive.models import Adventure
from campaigns.models import Campaign, LibraryRow, Tracked
from engine.log.ledger import batches

UPDATED = "Updated"
REPLACED = "Stand-ins replaced"
KEPT = "Kept as you have them, though this version differs"
DELETED = "Left out, since you deleted them"
DROPPED = "Kept, though this version no longer has them"

_WORDS = {"gm_text": "GM-only text", "gm_note": "GM’s note", "hp": "HP", "stand_in": "label"}


@dataclass(frozen=True)
class Update:
    piece: Piece
    row: Tracked
    before: Description
    names: set[str]

    @property
    def after(self) -> Description:
        kept = {name: value for name, value in self.before.items() if name not in self.names}
        return kept | self.taken

    @property
    def taken(self) -> Description:
        return {n: value for n, value in self.piece.description.items() if n in self.names}


class Merge:
    def __init__(self, pack: Pack, campaign: Campaign) -> None:
        self.pack, self._campaign = pack, campaign
        known = Adventure.objects.filter(campaign=campaign, slug=pack.manifest["id"])
        self.earlier = known.first()
        self._came: dict[str, Any] = self.earlier.pieces if self.earlier else {}
        # What the next import will compare with.
        self.pieces = dict(self._came)
        self.new: list[Piece] = []
        self.updates: list[Update] = []
        self._differences: defaultdict[str, list[str]] = defaultdict(list)
        for kind in shapes.KINDS:
            rows = self._rows(kind)
            for piece in pack.of(kind):
                self._compare(piece, rows.get(piece.pk))
        if self.earlier and self.earlier.version != pack.manifest["version"]:
            for key in sorted(self._came.keys() - {piece.key for piece in pack.pieces}):
                self._differences[DROPPED].append(self.pieces.pop(key)["name"])

    @property
    def differences(self) -> dict[str, list[str]]:
        added = {"New in this version": list(map(str, self.new))} if self.earlier else {}
        found = added | self._differences | self.pack.remarks
        return {why: names for why, names in found.items() if names}

    @property
    def changes_nothing(self) -> bool:
        is_same = self.earlier and self.earlier.version == self.pack.manifest["version"]
        return bool(is_same) and not (self.new or self.updates) and self.pieces == self._came

    def _rows(self, kind: Kind) -> dict[UUID, Tracked]:
        rows = describing.rows_of(kind, self._campaign.pk)
        keys = batches(piece.pk for piece in self.pack.of(kind))
        return {row.pk: row for some in keys for row in rows.filter(pk__in=some)}

    def _compare(self, piece: Piece, row: Tracked | None) -> None:
        theirs = digests(self._campaign.pk, piece.description)
        came = self._came[piece.key]["digests"] if piece.key in self._came else None
        self.pieces[piece.key] = {"name": piece.name, "digests": theirs}
        if row is None and came is None:
            self.new.append(piece)
        elif row is None:
            self._differences[DELETED].append(piece.name)
        elif came != theirs:
            self._merge(piece, row, theirs, came)

    def _merge(
        self, piece: Piece, row: Tracked, theirs: dict[str, str], came: dict[str, str] | None
    ) -> None:
        before = describing.describe(row, with_play=True)
        ours = digests(self._campaign.pk, before)
        differing = _differing(ours, theirs)
        if came is not None:
            differing &= _differing(came, theirs)
            taken, why = differing - _differing(came, ours) - describing.in_play(row), UPDATED
        elif isinstance(row, LibraryRow) and row.stand_in:
            taken, why = differing, REPLACED
        else:
            taken, why = set(), ""
            if differing:
                # It is the GM's own, so no later version may change it either.
                del self.pieces[piece.key]
        if piece.kind is shapes.TABLES and came and _differing(came, ours) & {"dice", "rows"}:
            # The author's dice may not fit the GM's rows.
            taken -= {"dice", "rows"}
        if taken:
            self.updates.append(Update(piece, row, before, taken))
        for heading, names in ((why, taken), (KEPT, differing - taken)):
            if names:
                self._differences[heading].append(f"{piece} ({_in_words(names)})")


def _differing(one: dict[str, str], other: dict[str, str]) -> set[str]:
    return {name for name, _ in one.items() ^ other.items()}


def _in_words(names: set[str]) -> str:
    return ", ".join(_WORDS.get(name, name.replace("_", " ")) for name in sorted(names))
