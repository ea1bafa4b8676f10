"""Writing pages."""

from collections.abc import Mapping
from typing import Any

from campaigns.models import TABLE, Tag, private_to
from campaigns.models.notes import version_of
from campaigns.refusals import NotAllowed, Refused
from campaigns.text.names import name_key
from engine.access import GM, MEMBER, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from engine.markdown import checkboxes
from world.models import Page
from world.models.page import MAX_FORMER_TITLES
from world.steps import pages

_QUEST_NEWS = {
    Page.Status.OPEN: "Quest taken up again",
    Page.Status.DONE: "Quest done",
    Page.Status.FAILED: "Quest failed",
}


class PageConflict(Refused):
    def __init__(self, theirs: dict[str, str]) -> None:
        super().__init__("Someone else saved this while you were writing.")
        self.theirs = theirs


@action(MEMBER)
def write_page(
    entry: OpenEntry,
    title: str,
    kind: str = Page.Kind.NOTE,
    text: str = "",
    gm_text: str = "",
    *,
    is_open: bool = False,
    aliases: str = "",
    tags: str = "",
) -> None:
    """A GM's page starts hidden. A player's is private, unless it `is_open`."""
    pages.check_room(entry, 1)
    pages.check_title(entry, title)
    page = Page(title=title, kind=kind, status=_first_status(kind), text=text)
    if entry.member.is_gm:
        page.gm_text, page.aliases, page.tags = gm_text, aliases, tags
    else:
        page.author, page.author_name, page.is_open = entry.member, str(entry.member), is_open
    entry.create(page)
    if page.is_open:
        pages.announce(entry, page, f"Shared by {entry.member}", Tag.SHOWN, TABLE)
    else:
        pages.note(entry, f"writes {page}")


@action(keeper_of("page"))
def edit_page(
    entry: OpenEntry, page: Page, changes: dict[str, Any], versions: Mapping[str, str]
) -> None:
    """`versions` has, for each text in `changes`, the version that the writer started from."""
    changes = dict(changes)
    _check_may_change(entry, page, set(changes))
    current = {"text": page.text, "gm_text": page.gm_text}
    theirs = {
        name: text
        for name, text in current.items()
        if changes.get(name, text) != text and versions.get(name) != version_of(text)
    }
    if theirs:
        raise PageConflict(theirs)
    title, was_open = page.title, page.is_open
    if name_key(changes.get("title", title)) != name_key(title):
        pages.check_title(entry, changes["title"], page)
        changes["former_titles"] = [*dict.fromkeys([*page.former_titles, title])][
            -MAX_FORMER_TITLES:
        ]
    if changes.get("kind", page.kind) != page.kind:
        changes["status"] = _first_status(changes["kind"])
    if changes.get("is_open") is False:
        changes |= {"in_room": False, "shown_at": None}
    if entry.update(page, **changes):
        pages.note(entry, f"edits {title}", f"Renamed to {page}" if page.title != title else "")
    if page.is_open and not was_open:
        pages.announce(entry, page, f"Shared by {entry.member}", Tag.SHOWN, TABLE)


@action(keeper_of("page"))
def tick(
    entry: OpenEntry, page: Page, field: str, line: int, digest: int, *, is_ticked: bool
) -> None:
    """It needs no version, so two people can tick one list together."""
    _check_may_change(entry, page, {field})
    text = checkboxes.ticked(getattr(page, field), line, digest, is_ticked=is_ticked)
    if text is None:
        raise Refused("That list has just been edited. Look at it, and tick again.")
    if entry.update(page, **{field: text}):
        pages.note(entry, f"{'ticks' if is_ticked else 'clears'} a box in {page}")


@action(keeper_of("page"))
def set_quest_status(entry: OpenEntry, page: Page, status: Page.Status) -> None:
    if page.kind != Page.Kind.QUEST:
        raise Refused(f"{page} is not a quest.")
    if not entry.update(page, status=status):
        return
    readers = [private_to(pk) for pk in page.showings.values_list("member", flat=True)]
    known_to_more = page.is_open or page.author_id or not readers
    audiences = [page.audience] * bool(known_to_more) + readers * (not page.is_open)
    for audience in dict.fromkeys(audiences):
        pages.announce(entry, page, _QUEST_NEWS[status], Tag.QUEST, audience)


@action(keeper_of("page"))
def delete_page(entry: OpenEntry, page: Page) -> None:
    if page.holds_gm_notes:
        raise Refused("The GM notes stay. Unpin them to put them out of sight.")
    pages.note(entry, f"deletes {page}")
    entry.delete(page)


@action(GM)
def pin_page(entry: OpenEntry, page: Page, *, is_pinned: bool) -> None:
    """Pin a page to the centre of the GM screen, or unpin it."""
    if bool(page.pinned) == is_pinned:
        return
    pinned = Page.objects.filter(campaign=entry.campaign, pinned__gt=0)
    last = max(pinned.values_list("pinned", flat=True), default=0)
    entry.update(page, pinned=last + 1 if is_pinned else 0)
    pages.note(entry, f"{'pins' if is_pinned else 'unpins'} {page}")


def _first_status(kind: str) -> str:
    return Page.Status.OPEN if kind == Page.Kind.QUEST else ""


def _check_may_change(entry: OpenEntry, page: Page, fields: set[str]) -> None:
    if page.holds_gm_notes:
        allowed = {"title", "text"}
    else:
        own = {"gm_text", "aliases", "tags"} if entry.member.is_gm else {"is_open"}
        allowed = {"title", "kind", "text", *own}
    if fields - allowed:
        raise NotAllowed("You may not change that part of this page.")
