"""An uploaded zip, read in small pieces."""

import contextlib
import copy
import math
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, Self, cast

from django.conf import settings

from archive.transfer import parsing
from archive.transfer.checks import InvalidExport, need, need_room

MAX_TEXT_BYTES = 200 * 2**20
# With as many pictures as an account may store here.
MAX_BYTES = MAX_TEXT_BYTES + settings.STORAGE_BYTES
MAX_INDEX_BYTES = 4 * 2**20
MAX_GAMES = 2000
DOCUMENT, LOG, GAMES = "campaign.json", "log.jsonl", "games"
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)

CODE_PAGES = {"cp850": "Western", "cp852": "Central European", "cp866": "Cyrillic"}

_SAYS_UTF_8 = 0x800
_IN_A_GAME = re.compile(
    GAMES + r"/(?P<id>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/(?P<name>.+)"
)


class UploadedZip:
    """The limits on its size protect the server. A file that the host gives a command is read in
    another process, and `is_trusted` lifts them."""

    def __init__(self, file: IO[bytes], names_in: str = "", *, is_trusted: bool = False) -> None:
        self._is_trusted = is_trusted
        self._zip = _opened(file, self.limit(MAX_INDEX_BYTES))
        infos = self._zip.infolist()
        in_dos = [written for written in map(_in_dos, infos) if written]
        # The code page of the names that are not in UTF-8, if there are any.
        self.names_in = (names_in or _code_page(in_dos)) if in_dos else ""
        self.members = {_name_of(info, self.names_in): info for info in infos}

    def limit(self, usual: int) -> float:
        return math.inf if self._is_trusted else usual

    def content(self, name: str, max_bytes: int) -> bytes:
        need(self.members[name].file_size <= max_bytes, f"{name} is over {max_bytes // 2**20} MB.")
        return b"".join(self.chunks(name))

    def chunks(self, name: str) -> Iterator[bytes]:
        with _reading(name), self._open(name) as member:
            yield from iter(partial(member.read, parsing.CHUNK), b"")

    def lines(self, name: str) -> Iterator[Iterator[bytes]]:
        """The chunks of each line that is not blank. Use up one line before taking the next."""
        with _reading(name), self._open(name) as member:
            blanks = 0
            while start := member.readline(parsing.CHUNK):
                blanks = blanks + 1 if start.isspace() else 0
                need(blanks <= 100, f"{name} has over 100 blank lines in a row.")
                if not blanks:
                    yield _line(start, member, name)

    def _open(self, name: str) -> IO[bytes]:
        # Python unpacks a piece of the other methods whole, however large it turns out to be.
        is_plain = self.members[name].compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        need(is_plain, "That zip is packed in an unusual way. Zip it again with Deflate.")
        return self._zip.open(self.members[name])


class ExportZip(UploadedZip):
    """The export's files may be in a folder, as when it was unzipped and zipped again."""

    def __init__(self, file: IO[bytes], *, is_trusted: bool = False) -> None:
        is_json = file.read(200).lstrip().startswith(b"{")
        need(
            not is_json,
            "That is not a zip. A character is imported on a campaign's New character page.",
        )
        super().__init__(file, is_trusted=is_trusted)
        infos = self.members
        # Reading never gives more than the size that a member declares.
        sizes = {name: info.file_size for name, info in infos.items()}
        text = sum(size for name, size in sizes.items() if not name.endswith(".webp"))
        too_long = "It is over 200 MB unpacked, without its pictures."
        need_room(text <= self.limit(MAX_TEXT_BYTES), too_long)
        too_large = f"It is over {MAX_BYTES // 2**20} MB unpacked."
        need_room(sum(sizes.values()) <= self.limit(MAX_BYTES), too_large)
        documents = [name for name in infos if posixpath.basename(name) == DOCUMENT]
        documents = [name for name in documents if not _IN_A_GAME.search(name)] or documents
        need(documents, "That is not an export from Polarhack Table.")
        is_one = DOCUMENT in documents or len(documents) == 1
        need(is_one, "That zip holds several campaigns. Zip and import each by itself.")
        folder = min(documents, key=len).removesuffix(DOCUMENT)
        self.members = {n.removeprefix(folder): i for n, i in infos.items() if n.startswith(folder)}
        need(LOG in self.members, f"Its {LOG} is missing.")

    def games(self) -> dict[str, Self]:
        """A home's games, by their ids. Each has a folder that is laid out as the zip is."""
        folders: dict[str, dict[str, zipfile.ZipInfo]] = {}
        for found in filter(None, map(_IN_A_GAME.match, self.members)):
            folders.setdefault(found["id"], {})[found["name"]] = self.members[found.string]
        need_room(len(folders) <= self.limit(MAX_GAMES), f"It holds over {MAX_GAMES:,} games.")
        games = {pk: copy.copy(self) for pk in folders}
        for pk, members in folders.items():
            need(members.keys() >= {DOCUMENT, LOG}, f"{GAMES}/{pk} lacks {DOCUMENT} or {LOG}.")
            games[pk].members = members
        return games


def _name_of(info: zipfile.ZipInfo, code_page: str) -> str:
    name = _unmarked(info).decode(code_page if _in_dos(info) else "utf-8") or info.filename
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _unmarked(info: zipfile.ZipInfo) -> bytes:
    """A name that does not say what it is written in. Python has read it as code page 437."""
    is_marked = info.flag_bits & _SAYS_UTF_8 or info.filename != info.orig_filename
    return b"" if is_marked else info.filename.encode("cp437")


def _in_dos(info: zipfile.ZipInfo) -> bytes:
    """A Mac writes names in UTF-8 without saying so, and Windows in its country's DOS code page."""
    written = _unmarked(info)
    return b"" if written.decode(errors="ignore").encode() == written else written


def _code_page(names: list[bytes]) -> str:
    import chardet

    written = b"\n".join(names)
    # No word has both Latin and Cyrillic letters, and a Latin word seldom has only accented ones.
    words = re.findall(rb"[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*", written[:20_000])
    if 2 * sum(min(word) > 127 for word in words) > len(words):
        return "cp866"
    found = chardet.detect(written, include_encodings=["cp850", "cp852"], compat_names=False)
    return found["encoding"] if found["encoding"] == "cp852" else "cp850"


def _line(chunk: bytes, member: IO[bytes], name: str) -> Iterator[bytes]:
    yield chunk
    with _reading(name):
        while not chunk.endswith(b"\n") and (chunk := member.readline(parsing.CHUNK)):
            yield chunk


@contextlib.contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except InvalidExport:
        raise
    except DAMAGED:
        raise InvalidExport(f"{name} in the zip is damaged or locked.") from None


class _ShortReads:
    """A file that refuses long reads. ZipFile reads its whole index at once, and keeps an object
    for each name in it."""

    def __init__(self, file: IO[bytes], max_bytes: float) -> None:
        self._file, self._max_bytes = file, max_bytes

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def read(self, size: int = -1) -> bytes:
        need_room(size <= self._max_bytes, "That zip holds far more files than most exports do.")
        return self._file.read(size)


def _opened(file: IO[bytes], max_index_bytes: float) -> zipfile.ZipFile:
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    try:
        return zipfile.ZipFile(cast(IO[bytes], _ShortReads(file, max_index_bytes)))
    except InvalidExport:
        raise
    except DAMAGED:
        is_zip = start.startswith(b"PK")
        raise InvalidExport(
            "That zip is cut short or damaged." if is_zip else "That is not a zip."
        ) from None
