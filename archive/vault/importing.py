"""From a zip to unsaved pages, with their links, pictures and pins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import PurePosixPath
from typing import IO, TypeVar
from urllib.parse import unquote
from uuid import UUID

from archive.transfer.checks import InvalidExport, need
from archive.vault import notes, splitting
from archive.vault.files import MAX_PICTURES, Files, is_picture, stem
from archive.vault.notes import Note
from campaigns.models import Entry, Member
from campaigns.text import links
from campaigns.text.links import Link
from campaigns.text.names import name_key, printable
from engine.log.intent import Intent
from engine.markdown import markdown, parser
from engine.markdown.sections import heading_key, headings
from world import indexing
from world.actions.importing import MAX_VAULT_PINS, TitleTaken, Vault, import_pages
from world.models import Page, PagePicture
from world.models.page import MAX_ALIASES, MAX_PAGES, MAX_TEXT, MAX_TITLE, MAX_WORDS
from world.models.picture import QUOTA_BYTES
from world.models.pin import MAX_PINS, STEPS
from world.steps.pages import used_bytes

Thing = TypeVar("Thing")

_KIND_WORDS = {
    Page.Kind.PERSON: "person people persons npc npcs character characters",
    Page.Kind.PLACE: "place places location locations",
    Page.Kind.QUEST: "quest quests",
    Page.Kind.HANDOUT: "handout handouts",
    Page.Kind.NOTE: "note",
}
_KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
_PICTURE = ("picture", "image", "cover", "banner")
_ALIASES, _TAGS = ("aliases", "alias"), ("tags", "tag")
_READ = {"title", "kind", "type", "status", "pins", "open", *_PICTURE, *_ALIASES, *_TAGS}

REFERENCE = re.compile(
    rf"""{links.LINK.pattern}
      | (?<!\\)(?P<shows>!)?\[(?P<label>[^\[\]\n]{{0,200}}+)\]
        \((?:<(?P<enclosed>[^<>\n]{{1,400}}+)>|(?P<path>(?:[^()\s]|\([^()\s]*+\)){{1,400}}))
        (?:[ ]"[^"\n]{{0,200}}")?\)""",
    re.DOTALL | re.VERBOSE,
)
_PIN = re.compile(r"(?P<x>\d{1,4}) (?P<y>\d{1,4}) \[\[(?P<target>.+)\]\](?P<hidden> hidden)?")
_NOT_IN_A_TITLE = str.maketrans("[]|", "()-")


def read(file: IO[bytes], gm: Member, names_in: str = "") -> Vault:
    """Raises InvalidExport. `names_in` is the code page of file names that do not state theirs."""
    return PageReader(Files(file, names_in), gm).vault()


def save(file: IO[bytes], how: Intent, names_in: str = "") -> tuple[Vault, Entry]:
    """Reading takes long and holds no lock. If a title was taken meanwhile, it is read again."""
    try:
        return (vault := read(file, how.member, names_in)), import_pages(how, vault)
    except TitleTaken:
        return (vault := read(file, how.member, names_in)), import_pages(how, vault)


class PageReader:
    """An adventure's pages are read by a subclass, which has its own ids."""

    def __init__(self, files: Files, gm: Member) -> None:
        self._files, self._gm, self._vault = files, gm, Vault(names_in=files.names_in)
        titles = Page.objects.rivals_of(gm).values_list("title", flat=True)
        self._taken = set(map(name_key, titles))
        self._numbers: Counter[str] = Counter()
        self._room = QUOTA_BYTES - used_bytes(gm.campaign_id)
        # By the name of their file.
        self.pages: dict[str, Page] = {}
        self._pictures: dict[str, UUID | None] = {}
        # The page that holds each heading of a note that was split.
        self._moved: dict[tuple[str, str], str] = {}
        self._first_parts: dict[str, str] = {}
        self._remarks: defaultdict[str, list[str]] = defaultdict(list)

    def vault(self) -> Vault:
        read = {name: note for name in self._each(self._files.notes) if (note := self._note(name))}
        need(read or not self._files.notes, f"{'. '.join(self._remarks['Left out'][:5])}.")
        self.pages = {name: self._page(name, note) for name, note in read.items()}
        for name in self._each(list(read)):
            self._fill(name, read[name])
        need(len(self._vault.pins) <= MAX_VAULT_PINS, f"It has over {MAX_VAULT_PINS:,} pins.")
        for page in self._each(self._vault.pages):
            page.campaign_id = self._gm.campaign_id
            own = self._first_parts.get(page.title, page.title)
            page.text = self._follow_headings(page.text, own)
            page.gm_text = self._follow_headings(page.gm_text, own)
            self._vault.index.append(indexing.index_of(page))
        unused = [name for name in self._files.pictures if name not in self._pictures]
        self._remarks["Left out, since no note uses them"] = unused
        self._remarks["Left out, as neither Markdown nor a picture"] = self._files.others
        self._vault.remarks = {
            why: [printable(name)[:200] for name in dict.fromkeys(names)]
            for why, names in self._remarks.items()
            if names
        }
        return self._vault

    def _each(self, things: list[Thing]) -> Iterator[Thing]:
        """The server stops a request whose browser has left at its next query, so make some."""
        for number, thing in enumerate(things):
            if number % 10 == 0:
                self._gm.refresh_from_db(fields=["active"])
            yield thing

    def _load(self, name: str) -> Note:
        return Note.read(self._files.text(name))

    def _decode(self, name: str) -> PagePicture:
        return self._files.picture(name)

    def _note(self, name: str) -> Note | None:
        try:
            note = self._load(name)
        except InvalidExport as error:
            self._remarks["Left out"].append(str(error).removesuffix("."))
            return None
        self._remarks["Kept all GM only, as too tangled to read"] += [name] * note.is_unread
        code = (f"{kind} in {name}" for kind in sorted(note.left_out))
        self._remarks["Left out, as code that only Obsidian runs"] += code
        unread = (
            f"{key} in {name}"
            for key, value in note.properties.items()
            if value and key not in _READ
        )
        self._remarks["Properties left out"] += unread
        return note

    def _page(self, name: str, note: Note) -> Page:
        # Our own download says so when a title could not be a file's name.
        stated = note.property("title")
        is_ours = stated and re.sub(r" \(\d+\)$", "", stem(name)) == notes.file_name(stated)
        words = [note.property("kind", "type"), *reversed(PurePosixPath(name).parts[:-1])]
        named = (_KINDS.get(word.lower().lstrip("0123456789.-_ ")) for word in words)
        title = _as_title(stated if is_ours else stem(name))
        is_namesake = "/" in name and self._files.find(stem(name), "") != name
        folder = _as_title(PurePosixPath(name).parent.name) if is_namesake else ""
        page = self._add(title, next(filter(None, named), Page.Kind.NOTE), folder)
        if page.title != title:
            self._remarks["Named afresh, since the title was taken"].append(page.title)
        if page.kind == Page.Kind.QUEST and note.property("status").lower() in Page.Status.values:
            page.status = note.property("status").lower()
        aliases = [*note.values(*_ALIASES), *[stated] * bool(stated and not is_ours)]
        tags = re.split(r"[\s,#]+", " ".join(note.values(*_TAGS)))
        page.aliases = self._joined("\n", aliases, MAX_ALIASES, f"some aliases in {name}")
        page.tags = self._joined(" ", tags, MAX_WORDS, f"some tags in {name}")
        return page

    def _joined(self, between: str, words: list[str], most: int, what: str) -> str:
        given = list(dict.fromkeys(filter(None, words)))
        kept = given[:most]
        while len(between.join(kept)) > MAX_WORDS:
            del kept[len(kept) // 2 :]
        self._remarks["Properties left out"] += [what] * (kept != given)
        return between.join(kept)

    def _add(self, title: str, kind: str, folder: str = "") -> Page:
        need(len(self._vault.pages) < MAX_PAGES, f"It would make over {MAX_PAGES:,} pages.")
        free = title
        if folder and name_key(free) in self._taken:
            free = f"{title[:80]} ({folder[:30]})"
        while name_key(free) in self._taken:
            start = title[: MAX_TITLE - 8]
            self._numbers[name_key(start)] += 1
            free = f"{start} ({self._numbers[name_key(start)] + 1})"
        self._taken.add(name_key(free))
        status = Page.Status.OPEN if kind == Page.Kind.QUEST else ""
        self._vault.pages.append(page := Page(title=free, kind=kind, status=status))
        return page

    def _fill(self, name: str, note: Note) -> None:
        page = self.pages[name]
        if cover := unquote(note.property(*_PICTURE).strip("![]").partition("|")[0]):
            page.picture = self._picture(self._files.find(cover, name) or cover)
        text = self._relinked(note.text, name, may_take_picture=True)
        gm_text = self._relinked(note.gm_text, name, may_take_picture=False)
        self._write(page, splitting.split(text), splitting.split(gm_text))
        for written in note.values("pins")[:MAX_PINS]:
            pin = _PIN.fullmatch(written)
            if pin and (target := self.pages.get(self._files.find(pin["target"], name) or "")):
                x, y = (min(STEPS, int(pin[axis])) for axis in "xy")
                place = {"page_id": page.pk, "target_id": target.pk, "x": x, "y": y}
                self._vault.pins.append(place | {"hidden": bool(pin["hidden"])})

    def _write(self, first: Page, texts: list[str], gm_texts: list[str]) -> None:
        """Each part after the first is a page of its own, which the one before it links to."""
        (first.text, first.gm_text), *rest = zip_longest(texts, gm_texts, fillvalue="")
        parts = [first]
        for text, gm_text in rest:
            names = headings(text)
            title = f"{first.title[:60]}: {_as_title(names[0])[:50]}" if names else first.title
            page = self._add(title, Page.Kind.NOTE if first.status else first.kind)
            page.text, page.gm_text, page.tags = text, gm_text, first.tags
            onward = f"\n\nContinued in {Link(page.title)}."
            parts[-1].text += onward * bool(text)
            parts[-1].gm_text += onward * bool(gm_text)
            parts.append(page)
        for page in parts if rest else ():
            self._remarks["Split, as too long for one page"].append(first.title)
            self._first_parts[page.title] = first.title
            for heading in map(heading_key, [*headings(page.text), *headings(page.gm_text)]):
                self._moved.setdefault((name_key(first.title), heading), page.title)

    def _follow_headings(self, text: str, own: str) -> str:
        def followed(link: Link) -> Link:
            name, heading = link.place[0] or own, link.place[1]
            title = self._moved.get((name_key(name), heading_key(heading))) if heading else None
            return Link(f"{title}#{heading}", link.text, link.embeds) if title else link

        new = markdown.relink(text, followed) if self._moved and "#" in text else text
        return new if len(new) <= MAX_TEXT else text

    def _relinked(self, text: str, source: str, *, may_take_picture: bool) -> str:
        """A page has one picture. Each further one becomes a handout, with a link in its place."""
        page = self.pages[source]

        def relinked(found: re.Match[str]) -> str:
            link = referred(found)
            path, _, heading = link.target.partition("#")
            if name := self._files.find(link.target, source):
                path, heading = link.target, ""
            name = name or (self._files.find(path, source) if path else source)
            if not path and found["inside"]:
                return found[0]
            if re.match(r"\w+://|mailto:", path) or not is_picture(name or path):
                new = self._to_note(link, name, path, heading)
            elif not (picture := self._picture(name or path)):
                new = "" if link.embeds else link.label
            elif link.embeds and may_take_picture and page.picture in (None, picture):
                page.picture, new = picture, ""
            else:
                # After the bar of an embedded picture stands its width.
                new = str(Link(self._handout(name or path).title, link.label * (not link.embeds)))
            if new is None:
                return found[0] if found["inside"] else found[0].removeprefix("!")
            return new.replace("|", "\\|") if "\\|" in found[0] else new

        return parser.replace(REFERENCE, text, relinked).strip()

    def _to_note(self, link: Link, name: str | None, path: str, heading: str) -> str | None:
        if not (page := self.pages.get(name or "")):
            return None
        written = PurePosixPath(path).name.removesuffix(".md").translate(_NOT_IN_A_TITLE)
        is_same = name_key(path) == name_key(page.title)
        target = "#".join(filter(None, [path if is_same else page.title, heading]))
        # A title that had to change still reads as it was written.
        is_needless = name_key(written) in map(name_key, (page.title, notes.file_name(page.title)))
        shown = "" if path and is_needless else links.at_heading(written, heading)
        return str(Link(target.translate(_NOT_IN_A_TITLE), link.label or shown, link.embeds))

    def _handout(self, name: str) -> Page:
        if name not in self.pages:
            self.pages[name] = self._page(name, Note(properties={"kind": "handout"}))
            self.pages[name].picture = self._pictures[name]
        return self.pages[name]

    def _picture(self, name: str) -> UUID | None:
        """None if it has to be left out."""
        if name not in self._pictures:
            self._pictures[name] = None
            try:
                self._pictures[name] = self._keep_picture(name)
            except InvalidExport as error:
                self._remarks["Pictures left out"].append(str(error).removesuffix("."))
        return self._pictures[name]

    def _keep_picture(self, name: str) -> UUID:
        need(name in self._files.pictures, f"{name} is no picture in the zip.")
        need(len(self._vault.pictures) < MAX_PICTURES, f"{name} is past the first {MAX_PICTURES}.")
        [picture] = map(self._decode, self._each([name]))
        need(picture.size <= self._room, f"{name} is past the {QUOTA_BYTES // 2**20} MB of room.")
        self._room -= picture.size
        self._vault.pictures.append(picture)
        return picture.pk


def referred(found: re.Match[str]) -> Link:
    if found["inside"]:
        return Link.read(found)
    address = printable(unquote(found["enclosed"] or found["path"]))
    return Link(address, printable(found["label"]), bool(found["shows"]))


def _as_title(name: str) -> str:
    title = printable(name)[:MAX_TITLE].strip().translate(_NOT_IN_A_TITLE)
    return title if name_key(title) else "Untitled"
