"""The notes and pictures in a zip, and which of them a link means."""

import os
import posixpath
from collections.abc import Collection, Iterable
from pathlib import PurePosixPath
from typing import IO

from accounts.models import fold
from archive.transfer.checks import InvalidExport, checking, need
from archive.transfer.zips import DOCUMENT, UploadedZip
from engine.web import images
from library.reading.text import Unreadable, decode
from world.models import PagePicture
from world.models.picture import MAX_UPLOAD_BYTES

MAX_BYTES = 150 * 2**20
MAX_NOTES = 2500
MAX_TEXT_BYTES = 10 * 2**20
MAX_NOTE_BYTES = 2 * 2**20
MAX_PICTURES = 300

_NOTES = (".md", ".markdown")
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
# A link may name a file by this many of the last parts of its path.
_MAX_PARTS = 12


class Files:
    def __init__(self, file: IO[bytes], names_in: str = "", max_notes: int = MAX_NOTES) -> None:
        need(file.seek(0, os.SEEK_END) <= MAX_BYTES, f"It is over {MAX_BYTES // 2**20} MB.")
        self._zip = UploadedZip(file, names_in)
        self.names_in = self._zip.names_in
        # By depth, so that the file nearest the top keeps a name that several have.
        names = sorted(filter(_is_content, self._zip.members), key=lambda n: (n.count("/"), n))
        self.notes = _ending_in(_NOTES, names)
        self.pictures = _ending_in(images.SUFFIXES, names)
        self.others = sorted(set(names) - {*self.notes, *self.pictures})
        need(
            DOCUMENT not in map(posixpath.basename, self.others) or len(self.notes) > 1,
            "That is a whole campaign. Import it from your home page.",
        )
        need(self.notes, "That zip holds no Markdown files, whose names end in .md.")
        need(len(self.notes) <= max_notes, f"It holds over {max_notes:,} Markdown files.")
        need(self._size_of(self.notes) <= MAX_TEXT_BYTES, "Its Markdown is over 10 MB unpacked.")
        need(self._size_of(self.pictures) <= 2 * MAX_BYTES, "Its pictures are over 300 MB.")
        self.set_aside(())

    def set_aside(self, names: Collection[str]) -> None:
        """These files are read by someone else, so they are no pages and no link means them."""
        self.notes = [name for name in self.notes if name not in names]
        self.others = [name for name in self.others if name not in names]
        self._by_path: dict[str, str] = {}
        self._by_ending: dict[str, str] = {}
        for name in (*self.notes, *self.pictures):
            self._by_path.setdefault(key := _key(name), name)
            parts = key.split("/")[-_MAX_PARTS:]
            for start in range(len(parts)):
                self._by_ending.setdefault("/".join(parts[start:]), name)

    def find(self, target: str, source: str) -> str | None:
        """As Obsidian does: a path from the note that links, or else the end of any path."""
        wanted = _key(target)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(_key(source)), wanted))
        return (wanted and self._by_path.get(beside)) or self._by_ending.get(wanted.lstrip("./"))

    def text(self, name: str) -> str:
        content = self._zip.content(name, MAX_NOTE_BYTES)
        try:
            return decode(content)[0] if content else ""
        except Unreadable:
            raise InvalidExport(f"{name} is not text. Save it as UTF-8.") from None

    def content(self, name: str) -> bytes:
        return self._zip.content(name, MAX_UPLOAD_BYTES)

    def picture(self, name: str) -> PagePicture:
        with checking(name):
            return PagePicture.from_export(self.content(name))

    def _size_of(self, names: Iterable[str]) -> int:
        return sum(self._zip.members[name].file_size for name in names)


def is_picture(name: str) -> bool:
    return name.lower().endswith(images.SUFFIXES)


def stem(name: str) -> str:
    return PurePosixPath(name).stem


def _ending_in(endings: tuple[str, ...], names: list[str]) -> list[str]:
    return [name for name in names if name.lower().endswith(endings)]


def _is_content(name: str) -> bool:
    """False for a folder, and for the files that Obsidian, git or a file manager adds."""
    parts = PurePosixPath(name.lower()).parts
    is_litter = any(part in _LITTER or (part[0] == "." and part != "..") for part in parts)
    return bool(parts) and not (name.endswith("/") or is_litter)


def _key(name: str) -> str:
    """A link to a note leaves out its ending."""
    key = fold(name)
    return next((key.removesuffix(end) for end in _NOTES if key.endswith(end)), key)
