"""A page's picture, and the pins on it."""

from campaigns.refusals import Refused
from engine.access import keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from world.models import Page, PagePicture, Pin
from world.models.pin import MAX_PINS
from world.steps import pages


@action(keeper_of("page"))
def set_picture(entry: OpenEntry, page: Page, picture: PagePicture | None) -> None:
    """Pins stay where they are, since a new picture is often a redrawn map."""
    had_one = entry.update(page, picture=None)
    if picture:
        pages.keep_pictures(entry, [picture])
        entry.update(page, picture=picture.pk)
    if picture or had_one:
        pages.note(entry, f"{'sets' if picture else 'removes'} the picture of {page}")


@action(keeper_of("page"))
def add_pin(
    entry: OpenEntry, page: Page, target: Page, x: int, y: int, *, hidden: bool = False
) -> None:
    if page.pins.count() >= MAX_PINS:
        raise Refused(f"A picture takes up to {MAX_PINS} pins.")
    entry.create(Pin(page=page, target=target, x=x, y=y, hidden=hidden and entry.member.is_gm))
    pages.note(entry, f"marks {target} on {page}")


@action(keeper_of("pin"))
def reveal_pin(entry: OpenEntry, pin: Pin) -> None:
    if entry.update(pin, hidden=False):
        pages.note(entry, f"reveals {pin} on {pin.page}")


@action(keeper_of("pin"))
def remove_pin(entry: OpenEntry, pin: Pin) -> None:
    pages.note(entry, f"removes {pin} from {pin.page}")
    entry.delete(pin)
