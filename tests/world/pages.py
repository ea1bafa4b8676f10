"""Pages, pictures and zips for tests."""

import html
import io
import re
import zipfile

from PIL import Image

from campaigns.models.notes import version_of
from engine.markdown import checkboxes
from tests.cast import Visitor, by, fresh
from world.actions import pages, pictures, showing
from world.models import Page, PagePicture


def write(member, title, text="", gm_text="", kind="note", **options):
    entry = pages.write_page(by(member), title, kind, text, gm_text, **options)
    return Page.objects.get(pk=entry.changes.get().row)


def shown(gm, title, *args, **options):
    page = write(gm, title, *args, **options)
    showing.show_to_table(by(gm), page)
    return fresh(page)


def rename(member, page, title):
    pages.edit_page(by(member), page, {"title": title}, {})


def write_gm_notes(gm, text):
    notes = Page.objects.get(campaign=gm.campaign, holds_gm_notes=True)
    return pages.edit_page(by(gm), notes, {"text": text}, {"text": version_of(notes.text)})


def png(size=(40, 30), colour="teal", kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, kind)
    return file.getvalue()


def illustrate(member, page, **options):
    pictures.set_picture(by(member), page, PagePicture.from_upload(io.BytesIO(png(**options))))
    return fresh(page)


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def first_box(text):
    return {"field": "text", "line": 0, "digest": checkboxes.digest_of(text), "is_ticked": "true"}


def article(viewer, page):
    """The page as the World draws it, or None if it draws none."""
    world = Visitor(viewer).text("world:index", page.campaign_id, page=page.pk)
    found = re.search(r'<article class="world-page".*?</article>', world, re.DOTALL)
    return found and found[0]


def prose(viewer, page):
    return "".join(re.findall(r'<div class="prose">(.*?)</div>', article(viewer, page), re.DOTALL))


def taps(markup):
    """What each of its buttons sends when it is tapped."""
    return re.findall(r'\{"to": "(.*?)"\}', html.unescape(markup))


def a_shared_map(cast):
    """The player's own quest, on the room's screen, with a picture and a pin. By URL parameter."""
    page = illustrate(cast.player, write(cast.player, "A map", "- [ ] Oil", kind="quest"))
    pictures.add_pin(by(cast.player), page, page, 10, 20)
    showing.show_to_table(by(cast.gm), page)
    return {"page_id": page, "pin_id": page.pins.get(), "picture_id": PagePicture(pk=page.picture)}
