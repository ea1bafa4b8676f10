"""The pages that a member may read, as a zip that Obsidian opens and `importing` reads back."""

import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import IO, Any
from uuid import UUID

from archive.vault import notes
from archive.vault.notes import Note
from campaigns.models import Member
from campaigns.text.links import Link
from campaigns.text.names import name_key
from engine.markdown import markdown
from world import listing
from world.live_text import cues
from world.live_text.cues import Heading
from world.live_text.directory import Directory, Title
from world.reading import Reading, every_page


def write(viewer: Member, file: IO[bytes]) -> None:
    directory = Directory(viewer.campaign, viewer)
    names = dict(file_names((each.pk, each.title) for each in directory.pages.values()))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for reading in every_page(directory):
            page, name = reading.page, names[reading.page.pk]
            if page.holds_gm_notes and not (page.text or page.picture):
                continue
            note = Note(
                relinked(page.text, directory, names, by_player=bool(page.author_name)),
                relinked(page.gm_text, directory, names, by_player=False) if viewer.is_gm else "",
                _properties(reading, names),
            )
            if reading.picture:
                image = reading.picture.image
                archive.writestr(f"Pictures/{name}.webp", bytes(image), zipfile.ZIP_STORED)
                note.text = f"![[{name}.webp]]\n\n{note.text}".strip()
            archive.writestr(f"{listing.HEADINGS[page.kind]}/{name}.md", note.write())


def file_names(titles: Iterable[tuple[UUID, str]]) -> Iterator[tuple[UUID, str]]:
    taken: set[str] = set()
    numbers: Counter[str] = Counter()
    for pk, title in titles:
        name = plain = notes.file_name(title)
        while name_key(name) in taken:
            numbers[name_key(plain)] += 1
            name = f"{plain} ({numbers[name_key(plain)] + 1})"
        taken.add(name_key(name))
        yield pk, name


def _properties(reading: Reading, names: dict[UUID, str]) -> dict[str, Any]:
    page = reading.page
    pins = [
        f"{s.pin.x} {s.pin.y} [[{names[s.target.pk]}]]{' hidden' * s.pin.hidden}"
        for s in (reading.spots if reading.picture else ())
    ]
    properties = {
        "title": page.title if page.title != names[page.pk] else "",
        "kind": str(page.kind),
        "status": str(page.status),
        "aliases": page.aliases.splitlines() if reading.viewer.is_gm else [],
        "tags": page.tags.split() if reading.viewer.is_gm else [],
        "pins": pins,
    }
    return {name: value for name, value in properties.items() if value}


def relinked(text: str, directory: Directory, names: dict[UUID, str], *, by_player: bool) -> str:
    """Links name the files as they are now. To a player, any other link is only its words."""

    def renamed(link: Link) -> Link | str:
        cue = cues.read(link.target, directory, by_player=by_player)
        page, heading = (cue.page, cue.heading) if isinstance(cue, Heading) else (cue, "")
        if not isinstance(page, Title) or page.pk not in names:
            return link if directory.viewer.is_gm or not link.place[0] else link.text
        written, name = link.place[0] if heading else link.target, names[page.pk]
        if name_key(written) == name_key(name):
            return link
        label = link.label or ("" if page.is_called(written) else link.text)
        return Link("#".join(filter(None, [name, heading])), label, link.embeds)

    return markdown.relink(text, renamed)
