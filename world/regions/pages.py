"""Pages: in the World, on the GM screen, on a phone and in the room."""

import hashlib
from datetime import timedelta
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery
from django.utils import timezone

from campaigns.models import RollTable
from encounters.models import Creature, Encounter, Foe
from engine.live.regions import Context, RegionRequest, gms, members_and_room, region
from engine.live.revisions import Rows
from sheets.models import Character, CharacterNote
from world import indexing, listing, reading
from world.live_text import rendering
from world.live_text.directory import Directory
from world.models import Page, PageIndex, Pin, Showing
from world.reading import Reading, SharedReading

# After an evening, a page no longer opens by itself.
_FRESH_FOR = timedelta(hours=6)
_MAX_WAITING = 20

_PAGES = (Rows(Page), Rows(Showing))
# Whatever a link can name.
NAMED = (
    *_PAGES,
    *(Rows(model, counters=()) for model in (Character, RollTable, Foe)),
    Rows(Encounter),
    Rows(Creature),
)


def directory_of(request: RegionRequest) -> Directory:
    return request.load(Directory, request.member)


def _chosen(request: RegionRequest) -> UUID | None:
    return reading.chosen(request.choices.get("page", ""), directory_of(request))


@region("world/page.html", *NAMED, Rows(Pin), of=Page)
def page(request: RegionRequest, page: Page) -> Context:
    read = Reading(page, directory_of(request))
    return {"page": page, "reading": read, "statuses": Page.Status.choices}


@region("world/shared_page.html", *NAMED, choices=["page"])
def shared_page(request: RegionRequest) -> Context | None:
    """`world.sharing` tells a game when its home's pages change."""
    directory = directory_of(request)
    if not (directory.home and (chosen := _chosen(request))):
        return None
    if not (page := Page.objects.seen_by(directory.home.viewer).filter(pk=chosen).first()):
        return None
    return {"page": page, "reading": SharedReading(page, directory, directory.home)}


@region("world/shown.html", *NAMED, Rows(Pin), of=Page)
def page_dialog(request: RegionRequest, page: Page) -> Context:
    return {"title": page.title, "page": page, "reading": Reading(page, directory_of(request))}


@region("world/zoom.html", *_PAGES, Rows(Pin), of=Page)
def zoom_dialog(request: RegionRequest, page: Page) -> Context | None:
    read = Reading(page, directory_of(request))
    return {"title": page.title, "reading": read} if read.picture else None


@region("world/pins.html#places", *_PAGES, Rows(Pin), of=Page)
def pin_places(request: RegionRequest, page: Page) -> Context:
    return {"reading": Reading(page, directory_of(request))}


@region("world/pins.html#list", *_PAGES, Rows(Pin), of=Page)
def pin_list(request: RegionRequest, page: Page) -> Context:
    return {"reading": Reading(page, directory_of(request))}


@region("world/mentions.html", *NAMED, Rows(Pin), of=Page)
def backlinks_dialog(request: RegionRequest, page: Page) -> Context:
    directory = directory_of(request)
    return {
        "directory": directory,
        "subject": page,
        "titles": Reading(page, directory).backlinks,
        "title": f"Pages that mention {page}",
    }


@region("world/mentions.html", *NAMED, of=Character)
def mentions_dialog(request: RegionRequest, character: Character) -> Context:
    directory = directory_of(request)
    keys = indexing.linking_to(directory, character)
    titles = [title for title in directory.pages.values() if title.pk in keys]
    heading = f"Pages that mention {character}"
    return {"directory": directory, "subject": character, "titles": titles, "title": heading}


@region("world/index.html#searched", *_PAGES, slot="search")
def searched_pages(request: RegionRequest) -> Context | None:
    """It changes with the words that a player may read, which makes their search ask again. The
    log does that for a GM, but tells a player nothing of a page that is hidden or edited."""
    if request.member.is_gm:
        return None
    rows = PageIndex.objects.filter(pk__in=Page.objects.seen_by(request.member).values("pk"))
    texts = rows.values_list("searched", flat=True).iterator()
    digests = sorted(hashlib.sha256(text.encode()).digest() for text in texts)
    return {"digest": hashlib.sha256(b"".join(digests)).hexdigest()[:10]}


@region("world/index.html#reader", *NAMED, choices=["page"])
def world_reader(request: RegionRequest) -> Context:
    chosen = _chosen(request)
    return {"chosen": chosen, "is_shared": chosen in directory_of(request).shared}


@region("world/index.html#list", *_PAGES)
def world_list(request: RegionRequest) -> Context:
    directory = directory_of(request)
    return {"directory": directory, "shelves": listing.shelves(directory.readable)}


@region("world/index.html#tab", shared=True, slot="world")
def world_tab(request: RegionRequest) -> Context:
    return {}


@region("world/stage.html", *NAMED, can_see=gms, shared=True, choices=["page"], slot="stage")
def pinned_pages(request: RegionRequest) -> Context:
    """The page that the GM has opened has a tab too, until they open another."""
    chosen = _chosen(request)
    found = Page.objects.seen_by(request.member).filter(Q(pinned__gt=0) | Q(pk=chosen))
    tabs = sorted(found, key=lambda page: (not page.pinned, page.pinned))
    request.keep(tabs)
    return {
        "tabs": tabs,
        "chosen": chosen or next((page.pk for page in tabs), None),
        "is_shared": chosen and chosen in directory_of(request).shared,
    }


@region("world/shown.html#mark", *_PAGES, slot="prompts")
def just_shown(request: RegionRequest) -> Context | None:
    """The pages that the viewer was shown, in order. Their browser knows which they have seen."""
    if request.member.is_gm:
        return None
    mine = Showing.objects.filter(page=OuterRef("pk"), member=request.member).values("shown_at")
    pages = Page.objects.filter(campaign=request.member.campaign).annotate(mine=Subquery(mine[:1]))
    shown = pages.filter(Q(is_open=True, shown_at__isnull=False) | Q(mine__isnull=False))
    rows = shown.values_list("pk", "shown_at", "mine")
    fresh = sorted((max(filter(None, times)) + _FRESH_FOR, pk) for pk, *times in rows)
    marks = [(until, pk) for until, pk in fresh[-_MAX_WAITING:] if until > timezone.now()]
    return {"marks": marks} if marks else None


@region("world/shown.html#room", *_PAGES, Rows(Pin), can_see=members_and_room, slot="room")
def shown_in_room(request: RegionRequest) -> Context | None:
    shown = Page.objects.filter(campaign=request.member.campaign, in_room=True, is_open=True)
    page = shown.order_by("-shown_at").first()
    return {"page": page, "reading": Reading(page, directory_of(request))} if page else None


@region("world/notes.html", *NAMED, of=Encounter, can_see=gms, shared=True, slot="encounter-notes")
def encounter_notes(request: RegionRequest, encounter: Encounter) -> Context:
    return {
        "encounter": encounter,
        "text": rendering.render(encounter.notes, directory_of(request)),
    }


@region("world/notes.html#note", *NAMED, Rows(CharacterNote), of=CharacterNote, slot="linked-note")
def linked_note(request: RegionRequest, note: CharacterNote) -> Context:
    return {"text": rendering.render(note.text, directory_of(request), by_player=True)}


@region("world/mentions.html#menu", of=Character, shared=True, slot="sheet-menu")
def mentions_button(request: RegionRequest, character: Character) -> Context:
    return {"character": character}
