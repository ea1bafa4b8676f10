"""Making and editing a site. Only the GMs hear of any of it."""

from typing import Any

from campaigns.models import next_position
from campaigns.refusals import Refused
from campaigns.text.names import find_named
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from journeys.models import Room, Site, Way
from journeys.models.site import MAX_ROOMS, MAX_WAYS
from world.models import Page, Pin
from world.models.pin import STEPS
from world.steps import pages

Values = dict[str, Any]


@action(GM)
def make_site(entry: OpenEntry, title: str, plan: Values) -> None:
    page = _page_called(entry, title)
    if page.is_site:
        raise Refused(f"{page} is a site already.")
    entry.create(Site(page=page, **plan))
    pages.note(entry, f"makes {page} a site", _hide_map(entry, page))


@action(GM)
def change_site(entry: OpenEntry, site: Site, changes: Values) -> None:
    if entry.update(site, **changes):
        pages.note(entry, f"changes {site}")


@action(GM)
def remove_site(entry: OpenEntry, site: Site) -> None:
    """Its pages and their pins stay."""
    pages.note(entry, f"makes {site} a plain page", _hide_map(entry, site.page))
    entry.delete(site)


@action(GM)
def add_room(
    entry: OpenEntry, site: Site, title: str, place: Values, joined_to: Room | None = None
) -> None:
    """`place` may give the pin's `x` and `y`, and the room's `width` and `height`."""
    if site.rooms.count() >= MAX_ROOMS:
        raise Refused(f"A site has up to {MAX_ROOMS} rooms.")
    page = _room_page(entry, site, title)
    pinned = entry.read_all(site.page.pins.filter(target=page).order_by("y", "x")[:1])
    middle = Pin(page=site.page, target=page, x=STEPS // 2, y=STEPS // 2)
    pin = pinned[0] if pinned else entry.create(middle)
    room = entry.create(Room(site=site, pin=pin, position=next_position(site.rooms)))
    _place(entry, room, place)
    if joined_to:
        _join(entry, joined_to, room, {})
    pages.note(entry, f"adds {room} to {site}")


@action(GM)
def change_room(
    entry: OpenEntry, room: Room, place: Values, title: str = "", *, is_entrance: bool = False
) -> None:
    """A `title` gives it another page."""
    if title:
        entry.update(room.pin, target=_room_page(entry, room.site, title, room))
    _place(entry, room, place)
    if is_entrance:
        others = entry.read_all(room.site.rooms.exclude(pk=room.pk))
        for position, each in enumerate([room, *others], 1):
            entry.update(each, position=position)
    if entry.changes:
        pages.note(entry, f"changes {room} in {room.site}")


@action(GM)
def remove_room(entry: OpenEntry, room: Room) -> None:
    """Its pin and its ways go too, and its page stays."""
    if room.pk == room.site.here:
        raise Refused(f"The party is in {room}. Move them first.")
    pages.note(entry, f"removes {room} from {room.site}")
    entry.delete(room.pin)


@action(GM)
def add_way(entry: OpenEntry, start: Room, end: Room, plan: Values) -> None:
    _join(entry, start, end, plan)
    pages.note(entry, f"joins {start} to {end}")


@action(GM)
def change_way(entry: OpenEntry, way: Way, changes: Values) -> None:
    """Marking it hidden or locked makes it so again, whatever the party did."""
    afresh = {"hidden": "found", "locked": "unlocked"}
    undone = {done: False for name, done in afresh.items() if changes.get(name)}
    if entry.update(way, **changes, **undone):
        pages.note(entry, f"changes the way from {way.start} to {way.end}")


@action(GM)
def remove_way(entry: OpenEntry, way: Way) -> None:
    pages.note(entry, f"removes the way from {way.start} to {way.end}")
    entry.delete(way)


def _page_called(entry: OpenEntry, title: str) -> Page:
    """The GMs' page of that title, which is written if there is none."""
    if page := find_named(Page.objects.rivals_of(entry.member).briefly(), title):
        if page.holds_gm_notes:
            raise Refused("The GM notes cannot be a site or a room.")
        return entry.read(Page, page.pk)
    pages.check_room(entry, 1)
    pages.check_title(entry, title)
    return entry.create(Page(title=title, kind=Page.Kind.PLACE))


def _room_page(entry: OpenEntry, site: Site, title: str, room: Room | None = None) -> Page:
    page = _page_called(entry, title)
    if page == site.page:
        raise Refused("A room needs a page of its own. Give it another name than its site’s.")
    if any(other != room for other in site.rooms.filter(pin__target=page)):
        raise Refused(f"{page} is a room of {site} already.")
    return page


def _place(entry: OpenEntry, room: Room, place: Values) -> None:
    for row, names in ((room.pin, ("x", "y")), (room, Room.PLANNED)):
        entry.update(row, **{name: place[name] for name in names if name in place})


def _join(entry: OpenEntry, start: Room, end: Room, plan: Values) -> None:
    site = start.site
    if start == end or end.site != site:
        raise Refused("A way joins two different rooms of one site.")
    if site.ways.count() >= MAX_WAYS:
        raise Refused(f"A site has up to {MAX_WAYS} ways.")
    entry.create(Way(site=site, start=start, end=end, position=next_position(site.ways), **plan))


def _hide_map(entry: OpenEntry, page: Page) -> str:
    """The page's picture is about to become a secret, or to stop being one."""
    return "Its page is hidden again" if page.picture and pages.hide(entry, page) else ""
