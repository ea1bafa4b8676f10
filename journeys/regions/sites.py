"""Sites on the GM screen, on a phone, in the room and on their own page."""

import hashlib

from django.urls import reverse

from campaigns.models import Member
from encounters.alone import plays_alone
from engine.live.regions import Context, RegionRequest, gms, members_and_room, region
from engine.live.revisions import Rows
from journeys import chart, fog, loading
from journeys.floor_plan import FloorPlan
from journeys.models import Room, Site, Way
from sheets.models import Character
from world import reading
from world.models import Page, PagePicture, Pin
from world.reading import Reading
from world.regions.pages import NAMED, directory_of

_PLAN = (Rows(Site), Rows(Room), Rows(Way), Rows(Pin), Rows(Page))
_PARTY = Rows(Character, counters=())


@region("journeys/sites/stage.html", Rows(Site), can_see=gms, shared=True, slot="stage")
def sites_on_stage(request: RegionRequest) -> Context | None:
    entered = request.load(loading.entered)
    request.keep(entered)
    return {"entered": entered} if entered else None


@region(
    "journeys/sites/site.html", *_PLAN, *NAMED, of=Site, can_see=gms, shared=True, choices=["page"]
)
def site(request: RegionRequest, site: Site) -> Context | None:
    return _running(request, request.load(loading.floor_plan, site)) if site.here else None


@region(
    "journeys/sites/own.html",
    *_PLAN,
    *NAMED,
    of=Character,
    slot="scene",
    needs=Site,
    choices=["page"],
)
def own_site(request: RegionRequest, character: Character) -> Context | None:
    """A player with no GM runs the site, but sees only what they have found of it."""
    inside = loading.site_of(request.load(loading.entered), character)
    if not inside or character.fighting_in:
        return None
    found = request.load(loading.floor_plan, inside).as_found()
    if plays_alone(request.member, character):
        return _running(request, found) | {"plays_alone": True}
    return _drawn(request.member, found)


@region("journeys/sites/room.html", *_PLAN, _PARTY, can_see=members_and_room, slot="room")
def sites_in_room(request: RegionRequest) -> Context | None:
    calm = (each for each in request.load(loading.entered) if not _is_fighting(each))
    plans = (request.load(loading.floor_plan, each).as_found() for each in calm)
    drawings = [_drawn(request.member, plan) for plan in plans]
    return {"drawings": drawings} if drawings else None


@region("journeys/sites/on_page.html", *_PLAN, of=Page, shared=True, slot="page-extras", needs=Site)
def site_on_page(request: RegionRequest, page: Page) -> Context | None:
    """Here a GM edits it, and a player looks back at what the party found."""
    if not page.is_site:
        return None
    plan = request.load(loading.floor_plan, page.site)
    if not request.member.is_gm:
        found = plan.as_found()
        return _drawn(request.member, found) if found.rooms else None
    ways = [(way, plan.rooms[way.start_id], plan.rooms[way.end_id]) for way in plan.ways]
    return _drawn(request.member, plan) | {"ways": ways}


@region(
    "journeys/sites/menus.html#page", Rows(Site), Rows(Page), of=Page, can_see=gms, slot="page-menu"
)
def make_site_button(request: RegionRequest, page: Page) -> Context | None:
    is_offered = page.kind == Page.Kind.PLACE and not (page.author_name or page.is_site)
    return {"page": page} if is_offered else None


@region("journeys/sites/menus.html#sites", Rows(Site), Rows(Page), can_see=gms, shared=True)
def sites_to_enter(request: RegionRequest) -> Context:
    return {"sites": [each for each in request.load(loading.sites) if not each.here]}


def _running(request: RegionRequest, plan: FloorPlan) -> Context:
    context = _drawn(request.member, plan) | {"is_fighting": _is_fighting(plan.site)}
    if not plan.here:
        return context
    page, directory = plan.here.page, directory_of(request)
    opened = reading.chosen(request.choices.get("page", ""), directory)
    # A region can be on a screen only once, and the reader may hold this page's loot already.
    is_in_reader = page.pk == opened if opened else plan.is_whole and bool(page.pinned)
    return context | {"reading": Reading(page, directory), "is_in_reader": is_in_reader}


def _drawn(viewer: Member, plan: FloorPlan) -> Context:
    picture = fog.picture_of(plan) if plan.site.page.picture else None
    address = _picture_url(viewer, plan, picture) if picture else ""
    return {"site": plan.site, "plan": plan, "chart": chart.draw(plan, picture), "url": address}


def _picture_url(viewer: Member, plan: FloorPlan, picture: PagePicture) -> str:
    site = plan.site
    if plan.is_whole:
        return f"{reverse('world:picture', args=[site.page_id, picture.pk])}?small"
    # The address changes with what is seen, so that open pages fetch it again.
    seen = hashlib.sha256(repr(fog.boxes(plan, picture)).encode()).hexdigest()[:10]
    if viewer.is_spectator:
        return f"{reverse('journeys:room_map', args=[viewer.campaign.room_link, site.pk])}?{seen}"
    return f"{reverse('journeys:seen_map', args=[site.pk])}?{seen}"


def _is_fighting(site: Site) -> bool:
    explorers = Character.objects.living().filter(campaign=site.campaign_id, pk__in=site.explorers)
    return explorers.filter(fighting_in__isnull=False).exists()
