"""Clocks on sheets and on the GM screen, and all that lies under a page."""

from collections.abc import Iterable

from campaigns.models import Member, Tracked
from engine import access
from engine.live.regions import Context, RegionRequest, gms, region
from engine.live.revisions import Rows
from sheets.models import Character
from world.models import Clock, Page, Showing
from world.regions.loot import LOOT

OWN_CHARACTER = Rows(Character, own=True, counters=())


def _seen(member: Member, clocks: Iterable[Clock]) -> list[Clock]:
    """The clocks that the member may see, given that they may see their page or character."""
    return [clock for clock in clocks if clock.is_shown or member.is_gm]


def _may_change(member: Member, holder: Tracked) -> bool:
    return access.may_edit(member, holder) and not member.campaign.finished


@region(
    "world/page_extras.html",
    Rows(Page),
    Rows(Showing),
    Rows(Clock),
    *LOOT,
    of=Page,
    slot="page-extras",
)
def page_extras(request: RegionRequest, page: Page) -> Context | None:
    member = request.member
    clocks, editable = _seen(member, page.clocks.all()), _may_change(member, page)
    loot = page.loot.first() if member.is_gm else None
    context = {"page": page, "clocks": clocks, "loot": loot, "editable": editable}
    return context if clocks or loot or editable else None


@region(
    "world/clocks/sheet.html",
    Rows(Clock, own=True),
    OWN_CHARACTER,
    of=Character,
    slot="scene",
    needs=Clock,
)
def character_clocks(request: RegionRequest, character: Character) -> Context | None:
    clocks = [] if character.deleted else _seen(request.member, character.clocks.all())
    editable = _may_change(request.member, character) and character.may_be_edited_by(request.member)
    return {"clocks": clocks, "editable": editable} if clocks else None


@region("world/clocks/menu.html", OWN_CHARACTER, of=Character, slot="sheet-menu")
def add_clock_button(request: RegionRequest, character: Character) -> Context | None:
    is_offered = character.is_living and _may_change(request.member, character)
    return {"character": character} if is_offered else None


@region(
    "world/clocks/stage.html",
    Rows(Clock),
    Rows(Character, counters=()),
    can_see=gms,
    shared=True,
    slot="under-stage",
    needs=Clock,
)
def party_clocks(request: RegionRequest) -> Context | None:
    campaign = request.member.campaign
    clocks = Clock.objects.filter(character__in=Character.objects.party(campaign.pk))
    found = list(clocks.select_related("character").order_by("character__position", "position"))
    return {"clocks": found, "editable": not campaign.finished} if found else None
