"""An adventure's pages, read as those of any folder of Markdown are, but with lasting ids."""

import re
from collections import Counter
from typing import Any
from uuid import UUID

from archive.adventures import shapes
from archive.adventures.pack import key_of, picture_id, row_id
from archive.adventures.properties import File, Value
from archive.vault.files import Files, stem
from archive.vault.importing import REFERENCE, PageReader, referred
from archive.vault.notes import Note
from campaigns.models import Member
from campaigns.text.links import Link
from campaigns.text.names import name_key
from engine.markdown import markdown, parser
from world.models import Page, PagePicture


class AdventurePages(PageReader):
    def __init__(
        self, files: Files, whole: Files, gm: Member, adventure_id: str, read: dict[str, File]
    ) -> None:
        """`whole` still has the files that are no pages."""
        super().__init__(files, gm)
        self._whole, self._notes = whole, set(whole.notes)
        self._adventure_id, self._read = adventure_id, read
        self._titles = dict(Page.objects.rivals_of(gm).values_list("pk", "title"))
        self._namesakes: Counter[str] = Counter()
        self.keys: dict[UUID, str] = {}
        # The new title of each page whose own the campaign had taken, by the old one's name key.
        self._retitled: dict[str, str] = {}

    def retitled(self, text: str) -> str:
        """For text outside the pages, whose links must follow a page that was numbered."""

        def followed(link: Link) -> Link:
            name, heading = link.place
            if not (title := self._retitled.get(name_key(name))):
                return link
            return Link("#".join(filter(None, [title, heading])), link.text, link.embeds)

        is_affected = self._retitled and "[[" in text
        return self._by_name(markdown.relink(text, followed) if is_affected else text)

    def _relinked(self, text: str, source: str, *, may_take_picture: bool) -> str:
        return self._by_name(super()._relinked(text, source, may_take_picture=may_take_picture))

    def _by_name(self, text: str) -> str:
        """Obsidian may link to a file by its path, and here a link needs the thing's name."""

        def named(found: re.Match[str]) -> str:
            link = referred(found)
            path, _, heading = link.target.partition("#")
            is_path = "/" in path or not found["inside"]
            if not is_path or (name := self._whole.find(path, "") or "") not in self._notes:
                return found[0]
            new = self._to_note(link, name, path, heading) or str(Link(stem(name), link.label))
            return new.replace("|", "\\|") if "\\|" in found[0] else new

        return parser.replace(REFERENCE, text, named) if "[" in text else text

    def _load(self, name: str) -> Note:
        file = self._read[name]
        own = file.properties.without(*shapes.PAGE.parts)
        return Note.of(_plain(own), file.text)

    def _add(self, title: str, kind: str, folder: str = "") -> Page:
        key = key_of(shapes.PAGES, f"{folder}/{title}" if folder else title)
        self._namesakes[key] += 1
        key += f"\n{self._namesakes[key]}" * (self._namesakes[key] > 1)
        pk = row_id(self._gm.campaign_id, self._adventure_id, key)
        if pk in self._titles:
            # The page that an earlier version made is no rival for its own title.
            self._taken.discard(name_key(self._titles[pk]))
        page = super()._add(title, kind, folder)
        if page.title != title and key == key_of(shapes.PAGES, title):
            self._retitled[name_key(title)] = page.title
        page.pk, self.keys[pk] = pk, key
        return page

    def _decode(self, name: str) -> PagePicture:
        picture = super()._decode(name)
        picture.pk = picture_id(self._gm.campaign_id, picture)
        return picture


def _plain(value: Value) -> Any:
    if isinstance(value.content, dict):
        return {name: _plain(each) for name, each in value.content.items()}
    return list(map(_plain, value.content)) if isinstance(value.content, list) else value.content
