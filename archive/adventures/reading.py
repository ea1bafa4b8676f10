"""From a zip to a pack. This is the slow part of an import, and holds no lock."""

import contextlib
import copy
import difflib
import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import IO
from uuid import UUID

from archive.adventures import describing, names, shapes
from archive.adventures.pack import MANIFEST_FILE, MAX_FILES, MAX_PARTS, Pack, Piece, key_of, row_id
from archive.adventures.pages import AdventurePages
from archive.adventures.properties import File, Mistake, Value, describe, read_field
from archive.adventures.shapes import Description, Kind
from archive.transfer.checks import InvalidExport, need
from archive.vault.files import Files, stem
from archive.vault.notes import Note
from campaigns.models import Member, RollTable, Tracked
from campaigns.text.names import name_key, printable
from campaigns.validators import shown
from engine.log.renames import former_names
from library import importing
from library.reading import bestiary, ranges
from library.reading.text import Unreadable
from rules.tables import Row
from sheets.models import Equipment

MAX_MISTAKES = 20

_KINDS = {kind.folder.lower(): kind for kind in shapes.KINDS if kind is not shapes.PAGES}
_LISTS = {shapes.CREATURES: "bestiary", shapes.EQUIPMENT: "equipment", shapes.TABLES: "table"}
_POSITION = shapes.ROW.fields["low"]


class Mistakes(InvalidExport):
    def __init__(self, problems: list[str]) -> None:
        more = len(problems) - MAX_MISTAKES
        self.problems = problems[:MAX_MISTAKES] + [f"And {more:,} more."] * (more > 0)
        super().__init__("\n".join(self.problems))


def read(file: IO[bytes], gm: Member) -> Pack:
    """Raises InvalidExport."""
    return _Reader(Files(file, max_notes=MAX_FILES), gm).pack()


def zipped(folder: Path) -> IO[bytes]:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        for path in folder.rglob("*"):
            name = path.relative_to(folder)
            if path.is_file() and not any(part.startswith(".") for part in name.parts):
                archive.write(path, name)
    return file


class _Reader:
    def __init__(self, files: Files, gm: Member) -> None:
        found = [n for n in files.notes if posixpath.basename(n).lower() == MANIFEST_FILE]
        need(found, f"It has no {MANIFEST_FILE}. For pages alone, use Import a folder of Markdown.")
        self._files, self._gm, self._manifest = files, gm, found[0]
        self._whole = copy.copy(files)
        self._root = found[0][: -len(MANIFEST_FILE)]
        self._pack = Pack({})
        self._names = names.Names(self._pack, files, gm.campaign)
        self._mistakes: list[str] = []
        self._files_by_key: dict[str, str] = {}
        self._positions: dict[UUID, int] = {}
        self._former: dict[Kind, dict[str, Tracked]] = {}

    def pack(self) -> Pack:
        files, pack = self._files, self._pack
        lists = (name for name in files.others if name.lower().endswith(".csv"))
        kinds = {name: self._kind_of(name) for name in (*files.notes, *lists)}
        own = {name: kind for name, kind in sorted(kinds.items()) if kind}
        files.set_aside({self._manifest, *own})
        with self._reading(self._manifest):
            manifest = File.read(files.text(self._manifest))
            without_links = File(manifest.properties.without("begin"), manifest.text, manifest.line)
            pack.manifest = self._described(shapes.MANIFEST, without_links, text="about")
        self._raise_any()
        retitled: Callable[[str], str] = str
        for kind in shapes.KINDS:
            if kind is shapes.PAGES:
                retitled = self._read_pages()
            for name in (name for name in own if own[name] is kind):
                with self._reading(name):
                    self._read_file(kind, name)
            if kind is shapes.TABLES:
                # Every later mention of a library entry with a mistake would look like another.
                self._raise_any()
        with self._reading(self._manifest):
            pack.manifest = self._described(shapes.MANIFEST, manifest, text="about")
        self._raise_any()
        for piece in pack.pieces:
            _relink(piece, retitled)
        return self._finished()

    def _finished(self) -> Pack:
        pack = self._pack
        need(pack.pieces, f"It holds nothing but {MANIFEST_FILE}.")
        is_small = pack.parts <= MAX_PARTS
        need(is_small, f"It has over {MAX_PARTS:,} foes, things, clocks, rooms, ways and legs.")
        pack.pieces.sort(key=lambda piece: self._positions.get(piece.pk, 0))
        remarks = (
            (why, [n for n in dict.fromkeys(some) if n not in self._names.portraits])
            for why, some in pack.remarks.items()
        )
        pack.remarks = {why: [printable(n)[:200] for n in some] for why, some in remarks if some}
        return pack

    def _kind_of(self, name: str) -> Kind | None:
        folder, is_inside, _ = name.removeprefix(self._root).partition("/")
        kind = _KINDS.get(folder.lower()) if is_inside else None
        return kind if kind in _LISTS or not name.lower().endswith(".csv") else None

    @contextlib.contextmanager
    def _reading(self, name: str) -> Iterator[None]:
        self._names.start(name)
        place = printable(name.removeprefix(self._root))
        try:
            yield
        except Mistake as mistake:
            self._mistakes.append(f"{place}, {mistake}")
        except Unreadable as error:
            self._mistakes += (f"{place}, {_as_line(each)}" for each in error.problems)
        except InvalidExport as error:
            self._mistakes.append(str(error))

    def _raise_any(self) -> None:
        if self._mistakes:
            raise Mistakes(self._mistakes)

    def _described(
        self,
        shape: shapes.Shape,
        file: File,
        base: Description | None = None,
        text: str = "",
        gm_text: str = "",
    ) -> Description:
        """`text` and `gm_text` name the properties that the file's text goes to."""
        texts = {text: file.text.strip()}
        if gm_text or shape in (shapes.CHARACTER, shapes.CLASS):
            note = Note.of({"open": self._left_open(file)}, file.text)
            texts = {text: note.text, gm_text: note.gm_text}
        given = dict(file.properties.without("open").mapping)
        for name, words in texts.items():
            if words and not name:
                raise Mistake(file.line, f"There is no place in {shape.noun} for {shown(words)}.")
            if words and name in given:
                raise Mistake(given[name].line, f"“{name}” is also the text below. Keep one.")
            if words:
                given[name] = Value(file.line, words)
        whole = Value(file.properties.line, given)
        description = describe(shape, whole, self._names, base)
        names.check(shape, description, whole)
        return description

    def _left_open(self, file: File) -> list[str]:
        return [each.text for each in file.properties.mapping.get("open", Value(0, None)).items]

    def _read_file(self, kind: Kind, name: str) -> None:
        if name.lower().endswith(".csv"):
            for description in self._listed(kind, self._files.content(name), name):
                self._add(kind, description["name"], description, name)
            return
        file = File.read(self._files.text(name))
        given, title = file.properties.mapping, printable(stem(name))
        base: Description = {}
        if "name" in kind.shape.fields and "name" not in given:
            base["name"] = read_field("name", kind.shape.fields["name"], Value(1, title))
        if kind is shapes.TABLES and "rows" not in given:
            # Blank lines in place of the properties keep the numbers of the table's lines.
            [table] = self._listed(kind, ("\n" * (file.line - 1) + file.text).encode(), name)
            base, file = table | base, File(file.properties, "", file.line)
        if kind is shapes.READY_MADE:
            base |= self._from_class(given)
        file = File(file.properties.without("position"), file.text, file.line)
        description = self._described(kind.shape, file, base, kind.text, kind.gm_text)
        if "name" in kind.shape.fields and "name" not in description:
            raise Mistake(given["name"].line, "“name” is blank.")
        if kind is shapes.TABLES and given.keys() & {"rows", "dice"}:
            _check_cover(description, given.get("rows") or given["dice"])
        if kind is shapes.READY_MADE:
            _dress(description, given)
        piece = self._add(
            kind, description["name"] if kind.is_library else title, description, name
        )
        if "position" in given and not kind.is_library:
            self._positions[piece.pk] = read_field("position", _POSITION, given["position"])

    def _listed(self, kind: Kind, content: bytes, name: str) -> list[Description]:
        """What the library's own readers make of a table or a list."""
        reading = importing.read(_LISTS[kind], content)
        doubts = (f"{stem(name)}: {doubt}" for doubt in reading.doubts)
        self._pack.remarks.setdefault("Check how these were read", []).extend(doubts)
        if table := reading.table:
            rows = [shapes.ROW.described(asdict(row)) for row in table.rows]
            values = {"dice": table.dice, "no_repeats": table.no_repeats, "rows": rows}
            return [shapes.TABLE.described(values | {"name": printable(stem(name))[:60]})]
        as_row = bestiary.as_creature if kind is shapes.CREATURES else lambda row: Equipment(**row)
        return [describing.describe(as_row(row)) for row in reading.rows]

    def _from_class(self, given: dict[str, Value]) -> Description:
        name = given["class"].name if "class" in given else ""
        if not (chosen := self._names.entry(shapes.CLASSES, name)):
            return {}
        given["class"] = Value(given["class"].line, chosen["name"])
        kit = [] if "gear" in given else chosen.get("kit", "").splitlines()
        hit_die = (shapes.CLASS.usual | chosen)["hit_die"]
        return {"hit_die": hit_die, "gear": list(map(self._names.typed_thing, kit))}

    def _add(self, kind: Kind, name: str, description: Description, file_name: str) -> Piece:
        role = description.get("role", "") if kind is shapes.TABLES else ""
        key = f"{kind.folder}\n{role}" if role else key_of(kind, name)
        if key in self._files_by_key:
            other = printable(self._files_by_key[key].removeprefix(self._root))
            raise Mistake(1, f"{other} has this {'role' if role else 'name'} too: {role or name}.")
        self._files_by_key[key] = file_name
        pk = self._in_library(kind, name, role) if kind.is_library else None
        pk = pk or row_id(self._gm.campaign_id, self._pack.manifest["id"], key)
        if kind.is_library:
            self._names.learn(kind, pk, description)
        self._pack.pieces.append(piece := Piece(kind, name, pk, description, key))
        return piece

    def _in_library(self, kind: Kind, name: str, role: str) -> UUID | None:
        """The campaign's entry that has this role, or that has or had this name."""
        by_name = self._names.library[kind]
        if role:
            return RollTable.objects.get(campaign=self._gm.campaign, role=role).pk
        row = by_name.get(name_key(name)) or self._renamed(kind).get(name_key(name))
        return row.pk if row and not getattr(row, "role", "") else None

    def _renamed(self, kind: Kind) -> dict[str, Tracked]:
        if kind not in self._former:
            rows = list(self._names.library[kind].values())
            self._former[kind] = {name_key(was): row for row, was in former_names(rows)}
        return self._former[kind]

    def _read_pages(self) -> Callable[[str], str]:
        """Returns what makes another text's links follow the pages' titles."""
        files, pack, read = self._files, self._pack, {}
        for name in files.notes:
            with self._reading(name):
                read[name] = file = File.read(files.text(name))
                _check_spelling(file.properties)
        self._raise_any()
        reader = AdventurePages(files, self._whole, self._gm, pack.manifest["id"], read)
        vault = reader.vault()
        pack.remarks |= vault.remarks
        pack.pictures |= {picture.pk: picture for picture in vault.pictures}
        pack.index = {each.pk: each for each in vault.index}
        by_title = {name_key(page): page for page in vault.pages}

        def find_page(target: str) -> UUID | None:
            page = reader.pages.get(files.find(target, self._names.file_name) or "")
            page = page or by_title.get(name_key(target))
            return page.pk if page else None

        self._names.find_page = find_page
        parts: dict[UUID, Description] = {}
        for name, file in read.items():
            given = {n: v for n, v in file.properties.mapping.items() if n in shapes.PAGE.parts}
            with self._reading(name):
                found = describe(shapes.PAGE, Value(1, given), self._names)
                found["pins"] = describing.in_reading_order(found.get("pins", []))
                parts[reader.pages[name].pk] = found
        for page in vault.pages:
            status = "" if page.status == page.Status.OPEN else page.status
            own = shapes.PAGE.of(page, status=status, **parts.get(page.pk, {}))
            pack.pieces.append(Piece(shapes.PAGES, page.title, page.pk, own, reader.keys[page.pk]))
        return reader.retitled


def _relink(piece: Piece, retitled: Callable[[str], str]) -> None:
    for shape, part in piece.kind.shape.within(piece.description):
        for name in part.keys() & {"notes", "gm_note", "background", "signs", "effect", "secret"}:
            if len(text := retitled(part[name])) <= shape.fields[name].max_length:
                part[name] = text


def _check_spelling(properties: Value) -> None:
    """A page may have any property, but one that is nearly ours would lose prep unnoticed."""
    for name, value in properties.without(*shapes.PAGE.parts).mapping.items():
        near = difflib.get_close_matches(name, shapes.PAGE.parts, 1, 0.75)
        if near and isinstance(value.content, list | dict):
            problem = f"A page has no property {shown(name)}. Did you mean “{near[0]}”?"
            raise Mistake(value.line, problem)


def _check_cover(table: Description, given: Value) -> None:
    if not table.get("dice") or not table.get("rows"):
        raise Mistake(given.line, "A table needs “dice” and “rows”.")
    lines = [each.line for each in given.items] * len(table["rows"])
    rows = [(line, Row(**row)) for line, row in zip(lines, table["rows"], strict=False)]
    ranges.check_cover(rows, ranges.parse(table["dice"]), "low")


def _dress(character: Description, given: dict[str, Value]) -> None:
    """Armor and shields that are only named are worn from the start."""
    written = given["gear"].items if "gear" in given else []
    for place, thing in enumerate(character.get("gear", ())):
        is_named = place >= len(written) or not isinstance(written[place].content, dict)
        if is_named and (thing.get("armor") or thing.get("can_parry")):
            character["gear"][place] = shapes.THING.described(thing | {"held": True})


def _as_line(problem: str) -> str:
    """The library's readers call a line a row."""
    if problem.startswith("Row "):
        return problem.replace("Row", "line", 1).replace("overlaps row", "overlaps line")
    return f"line 1: {problem}"
