"""From a pack to a zip, which `reading` reads back the same."""

import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import IO, Any
from uuid import UUID

from archive.adventures import shapes
from archive.adventures.pack import MANIFEST_FILE, MAX_FILES, MAX_PARTS, Pack, Piece
from archive.adventures.shapes import Description, Shape
from archive.vault import exporting, notes
from archive.vault.files import MAX_PICTURES, MAX_TEXT_BYTES
from archive.vault.notes import Note
from campaigns.models import Member, RollTable
from campaigns.refusals import Refused
from campaigns.text import links
from campaigns.text.links import Link
from campaigns.text.names import name_key
from encounters.models import Encounter
from engine.log.renames import former_names
from engine.markdown import markdown
from library import importing
from library.reading import tables
from library.reading.text import Unreadable
from rules.tables import Row
from sheets.models import Portrait
from world import listing
from world.live_text import cues
from world.live_text.directory import Directory
from world.models import PagePicture

_BASES = {shapes.FOE: shapes.CREATURES, shapes.THING: shapes.EQUIPMENT}

TOO_LARGE = "That is more than one adventure can hold. Pick a part of it."


def write(gm: Member, pack: Pack, file: IO[bytes]) -> None:
    if not pack.pieces:
        raise Refused("There is nothing to put in it yet.")
    pictures = sum(bool(piece.description.get("picture")) for piece in pack.pieces)
    if len(pack.pieces) >= MAX_FILES or pack.parts > MAX_PARTS or pictures > MAX_PICTURES:
        raise Refused(TOO_LARGE)
    size = 0
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in _Writer(gm, pack).files():
            is_text = isinstance(content, str)
            size += len(content.encode()) if isinstance(content, str) else 0
            if size > MAX_TEXT_BYTES:
                raise Refused(TOO_LARGE)
            # With no date on its files, the same prep always gives the same zip.
            method = zipfile.ZIP_DEFLATED if is_text else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)


class _Writer:
    def __init__(self, gm: Member, pack: Pack) -> None:
        self._pack, self._directory = pack, Directory(gm.campaign, gm)
        self._names: dict[UUID, str] = {}
        for kind in shapes.KINDS:
            pieces = pack.of(kind)
            if kind is shapes.PAGES or kind.is_library:
                pieces.sort(key=lambda piece: (name_key(piece), piece.name))
            self._names |= exporting.file_names((piece.pk, piece.name) for piece in pieces)
        self._pieces = {piece.pk: piece for piece in pack.pieces}
        self._titles = {piece.pk: piece.name for piece in pack.of(shapes.PAGES)}
        self._entries = {(p.kind, p.name): p.description for p in pack.pieces if p.kind.is_library}
        self._positions: Counter[str] = Counter()

    def files(self) -> Iterator[tuple[str, str | bytes]]:
        manifest = self._written(shapes.MANIFEST, self._pack.manifest)
        yield MANIFEST_FILE, _plain(manifest.pop("about", ""), manifest)
        for piece in self._pack.pieces:
            yield from self._page(piece) if piece.kind is shapes.PAGES else self._other(piece)

    def _page(self, piece: Piece) -> Iterator[tuple[str, str | bytes]]:
        name, page = self._names[piece.pk], dict(piece.description)
        text, gm_text = (self._relinked(page.pop(n, ""), self._names) for n in ("text", "gm_text"))
        if picture := PagePicture.objects.filter(pk=page.pop("picture", None)).first():
            yield f"Pictures/{name}.webp", bytes(picture.image)
            text = f"![[{name}.webp]]\n\n{text}".strip()
        kind = page.get("kind", str(shapes.PAGE.usual["kind"]))
        properties = {"kind": kind} | self._written(shapes.PAGE, page)
        if properties["title"] == name:
            del properties["title"]
        for listed, between in (("aliases", "\n"), ("tags", None)):
            if listed in properties:
                properties[listed] = properties[listed].split(between)
        yield f"{listing.HEADINGS[kind]}/{name}.md", Note(text, gm_text, properties).write()

    def _other(self, piece: Piece) -> Iterator[tuple[str, str | bytes]]:
        kind, name, own = piece.kind, self._names[piece.pk], dict(piece.description)
        portrait = Portrait.objects.filter(pk=own.pop("portrait")) if "portrait" in own else ()
        properties = self._written(kind.shape, own)
        for picture in portrait:
            yield f"Portraits/{name} portrait.webp", bytes(picture.image)
            properties["portrait"] = f"[[{name} portrait.webp]]"
        if properties.get("name") == name:
            del properties["name"]
        if not kind.is_library:
            self._positions[kind.folder] += 1
            properties["position"] = self._positions[kind.folder]
        if kind is shapes.READY_MADE:
            # Or the class would give its own.
            properties.setdefault("gear", [])
            properties.setdefault("hit_die", kind.shape.usual["hit_die"])
        text, gm_text = (properties.pop(each, "") for each in (kind.text, kind.gm_text))
        if kind is shapes.TABLES and (text := _as_markdown(properties)):
            del properties["dice"], properties["rows"]
        is_divided = kind in (shapes.EQUIPMENT, shapes.CLASSES, shapes.READY_MADE)
        content = (
            Note(text, gm_text, properties).write() if is_divided else _plain(text, properties)
        )
        yield f"{kind.folder}/{name}.md", content

    def _written(self, shape: Shape, description: Description) -> dict[str, Any]:
        written: dict[str, Any] = {}
        for name, value in description.items():
            if name in shape.parts:
                part, most = shape.parts[name]
                parts = [self._part(part, each) for each in (value if most else [value])]
                kept = [each for each in parts if each is not None]
                written |= {name: kept if most else kept[0]} if kept else {}
            elif isinstance(value, UUID):
                written |= {name: self._link(value)} if value in self._pieces else {}
            elif name in shapes.LISTS_OF_NAMES:
                written[name] = value.splitlines()
            elif isinstance(value, str):
                # A link to a former name would lead nowhere in another campaign.
                current = self._relinked(value.strip(), self._titles)
                written[name] = current if len(current) <= shape.fields[name].max_length else value
            else:
                written[name] = value
        if shape is shapes.PAGE and "pins" in written:
            written["pins"].sort(key=lambda pin: (*map(int, pin.split()[1::-1]), pin))
        return written

    def _part(self, shape: Shape, description: Description) -> Any:
        """None if it needs a page that stays behind."""
        written = self._written(shape, description)
        if any(name not in written for name in shape.needs):
            return None
        if shape is shapes.PIN:
            hidden = " hidden" * ("hidden" in written)
            return f"{written['x']} {written['y']} {written['target']}{hidden}"
        if entry := self._entries.get((_BASES.get(shape), description.get("name"))):  # type: ignore[arg-type]
            base = self._written(shape, shape.described(entry))
            changed = {name: value for name, value in written.items() if base.get(name) != value}
            return {"from": entry["name"]} | changed | {n: None for n in base if n not in written}
        return written

    def _link(self, pk: UUID) -> str:
        piece = self._pieces[pk]
        return str(Link(self._names[pk] if piece.kind is shapes.PAGES else piece.name))

    def _relinked(self, text: str, names: dict[UUID, str]) -> str:
        if not links.LINK.search(text):
            return text
        text = exporting.relinked(text, self._directory, names, by_player=False)
        return markdown.relink(text, self._by_current_name)

    def _by_current_name(self, link: Link) -> Link:
        match cues.read(link.target, self._directory):
            case RollTable(name=name) | Encounter(name=name):
                is_current = name_key(name) == name_key(link.target)
            case cues.Foes(creature=creature, count=count):
                name = f"{count} {creature}"
                was = (name_key(old) for _, old in former_names([creature]))
                is_current = not any(old in name_key(link.target) for old in was)
            case _:
                return link
        return link if is_current else link._replace(target=name)


def _plain(text: str, properties: dict[str, Any]) -> str:
    return "\n\n".join(filter(None, [notes.as_front_matter(properties), text])) + "\n"


def _as_markdown(table: dict[str, Any]) -> str:
    """Blank unless it reads back the same, since a cell cannot hold every text."""
    rows = [Row(**row) for row in table["rows"]]
    used = [column for column in tables.FIELDS if any(getattr(r, column.name) for r in rows)]
    lines = [
        [table["dice"], *(column.header for column in used)],
        ["---"] * (len(used) + 1),
        *([row.range, *(_cell(asdict(row)[column.name]) for column in used)] for row in rows),
    ]
    text = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    try:
        reading = importing.read("table", text.encode())
    except Unreadable:
        return ""
    read = reading.table
    is_same = read and (read.dice, list(read.rows)) == (table["dice"], rows)
    return text if is_same and not reading.doubts else ""


def _cell(value: str | bool) -> str:
    return "yes" * value if isinstance(value, bool) else value.replace("|", "\\|")
