"""One page as a viewer may read it: what its template shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaigns.models import Member
from campaigns.text.names import by_name, name_key
from engine import access
from world import indexing
from world.live_text.directory import Directory, Title
from world.live_text.rendering import LiveText
from world.models import Page, PagePicture, Pin
from world.models.pin import STEPS

_AT_ONCE = 100


@dataclass(frozen=True)
class Spot:
    pin: Pin
    target: Title

    @property
    def left(self) -> str:
        return f"{100 * self.pin.x / STEPS:g}%"

    @property
    def top(self) -> str:
        return f"{100 * self.pin.y / STEPS:g}%"

    @property
    def anchor(self) -> str:
        """Which end of its name is at the pin, so that a name near an edge stays in the picture."""
        return ("start", "middle", "middle", "middle", "end", "end")[5 * self.pin.x // STEPS]


@dataclass(frozen=True)
class Reading:
    page: Page
    directory: Directory

    @property
    def viewer(self) -> Member:
        return self.directory.viewer

    @property
    def may_edit(self) -> bool:
        return access.may_edit(self.viewer, self.page) and not self.viewer.campaign.finished

    @cached_property
    def text(self) -> SafeString:
        return self._rendered(self.page.text, "text")

    @cached_property
    def gm_text(self) -> SafeString:
        return self._rendered(self.page.gm_text if self.viewer.is_gm else "", "gm_text")

    @property
    def readers(self) -> str:
        """A label that says who may read the page."""
        if self.page.is_open or self.page.holds_gm_notes:
            return "Shown to the table" if self.page.is_open else "GM only"
        if not self.viewer.is_gm:
            return "Private" if self.page.author_id == self.viewer.pk else "Shown to you"
        shown = by_name(each.member for each in self.page.showings.select_related("member__user"))
        if shown:
            return f"Shown to {', '.join(map(str, shown))}"
        return "Private" if self.page.author_name else "Hidden"

    @cached_property
    def picture(self) -> PagePicture | None:
        """None if the viewer gets none, or undo brought back the id of one that was deleted."""
        if not (self.page.picture and self.page.shows_picture_to(self.viewer)):
            return None
        kept = PagePicture.objects.filter(campaign_id=self.page.campaign_id, pk=self.page.picture)
        return kept.only("width", "height").first()

    @property
    def picture_url(self) -> str:
        if self.viewer.is_spectator:
            link = self.viewer.campaign.room_link
            return reverse("world:room_picture", args=[link, self.page.picture])
        return reverse("world:picture", args=[self.page.pk, self.page.picture])

    @cached_property
    def spots(self) -> list[Spot]:
        pins = self.page.pins.all() if self.viewer.is_gm else self.page.pins.filter(hidden=False)
        seen = [pin for pin in pins.order_by("y", "x") if pin.target_id in self.directory.pages]
        return [Spot(pin, self.directory.pages[pin.target_id]) for pin in seen]

    @cached_property
    def backlinks(self) -> list[Title]:
        """Pages that link to this one, or mark it on their pictures."""
        keys = indexing.linking_to(self.directory, self.page)
        pins = Pin.objects.filter(target=self.page, page__picture__isnull=False)
        pins = pins if self.viewer.is_gm else pins.filter(hidden=False)
        keys.update(pins.values_list("page", flat=True))
        keys.discard(self.page.pk)
        return [title for pk, title in self.directory.pages.items() if pk in keys]

    def _rendered(self, text: str, field: str) -> SafeString:
        by_player = field == "text" and bool(self.page.author_name)
        ticks = field if self.may_edit else ""
        return LiveText(self.directory, by_player, self.page.pk, ticks).render(text)


@dataclass(frozen=True)
class SharedReading(Reading):
    """A page of the home, read in one of its games. Even the game's GM gets only what all do."""

    home: Directory

    @property
    def may_edit(self) -> bool:
        return False

    @cached_property
    def gm_text(self) -> SafeString:
        return SafeString()

    @cached_property
    def picture(self) -> PagePicture | None:
        return self._at_home.picture

    @cached_property
    def spots(self) -> list[Spot]:
        return self._at_home.spots

    @cached_property
    def backlinks(self) -> list[Title]:
        return self._at_home.backlinks

    @property
    def _at_home(self) -> Reading:
        return Reading(self.page, self.home)


def chosen(choice: str, directory: Directory) -> UUID | None:
    """The page that an address names, by its id or by a title, if the viewer may read it."""
    try:
        pk = UUID(choice)
    except ValueError:
        if not name_key(choice):
            return None
        found = directory.page(choice) or directory.find_otherwise(choice, by_player=True)
        return found.pk if isinstance(found, Title) else None
    if pk in directory.shared:
        return pk
    return pk if Page.objects.seen_by(directory.viewer).filter(pk=pk).exists() else None


def every_page(directory: Directory) -> Iterator[Reading]:
    """In the order of their titles, and a few in memory at a time."""
    keys = list(directory.pages)
    for start in range(0, len(keys), _AT_ONCE):
        found = Page.objects.in_bulk(some := keys[start : start + _AT_ONCE])
        yield from (Reading(found[pk], directory) for pk in some if pk in found)
