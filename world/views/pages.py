"""Reading, writing and showing pages."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import trigger_client_event

from campaigns.models import Member
from campaigns.text.names import name_key
from engine import access
from engine.markdown import gm_parts
from engine.web.shortcuts import announce, button, checked, dialog, intent, posted
from sheets.listeners import listeners
from world import listing
from world.actions import pages, showing
from world.forms.pages import TEXTS, PageForm, ShowForm, StatusForm, TickForm
from world.live_text import rendering
from world.live_text.directory import Directory
from world.models import Page
from world.models.page import MAX_TEXT, MAX_TITLE
from world.views.dialogs import live_dialog

EDITOR = "world/editor.html"

delete = button(pages.delete_page, Page)
show_to_table = button(showing.show_to_table, Page)
hide = button(showing.hide_page, Page)
take_off_the_room = button(showing.take_off_the_room, Page)


@require_GET
def index(request: HttpRequest, campaign_id: UUID, template: str) -> HttpResponse:
    return render(request, template, {"member": access.member(request, campaign_id)})


@require_GET
def find(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Pages by their words, or a whole shelf."""
    member = access.member(request, campaign_id)
    directory = Directory(member.campaign, member)
    typed, kind = request.GET.get("q", "")[:100].strip(), request.GET.get("kind")
    context = {"member": member, "directory": directory}
    if kind:
        titles = [title for title in directory.readable if title.kind == kind]
        return render(request, "world/index.html#titles", {**context, "titles": titles})
    if not typed:
        return HttpResponse()
    found = listing.matching(name_key(typed).split(), directory)
    shown = {"titles": found[: listing.MAX_FOUND], "total": len(found)}
    return render(request, "world/index.html#found", context | shown)


@require_GET
def read(request: HttpRequest, page_id: UUID) -> HttpResponse:
    """Show a page in a dialog, as when the GM shows it to a player's phone."""
    member, page = access.visible(request, Page, page_id)
    return live_dialog(request, member, "page_dialog", page.pk)


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = PageForm(posted(request), member, Page(title=request.GET.get("title", "")[:MAX_TITLE]))
    if form.is_valid():
        entry = pages.write_page(intent(request, member), **form.values)
        opened = {"page": str(entry.changes.get().row)}
        return trigger_client_event(announce(entry), "open-page", opened)
    return dialog(request, form, "New page", template=EDITOR, member=member)


def edit(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.editable(request, Page, page_id)
    form, theirs = PageForm(posted(request), member, page), {}
    if form.is_valid():
        try:
            entry = pages.edit_page(intent(request, member), page, form.changes, form.versions)
        except pages.PageConflict as conflict:
            form.start_from(theirs := conflict.theirs)
        else:
            return announce(entry)
    response = dialog(request, form, f"Edit {page}", template=EDITOR, member=member, theirs=theirs)
    if theirs:
        response.status_code = HTTPStatus.CONFLICT
    return response


@require_POST
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    directory = Directory(member.campaign, member)
    text, gm_text = (request.POST.get(name, "").replace("\r\n", "\n")[:MAX_TEXT] for name in TEXTS)
    if "gm_text" in request.POST and member.is_gm:
        text, gm_text = gm_parts.move_callouts(text, gm_text)
    rendered = {
        name: rendering.render(each.strip(), directory, by_player=not member.is_gm)
        for name, each in zip(TEXTS, (text, gm_text), strict=True)
    }
    return render(request, f"{EDITOR}#preview", {"reading": rendered})


@require_POST
def tick(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.editable(request, Page, page_id)
    return announce(pages.tick(intent(request, member), page, **checked(TickForm(request.POST))))


@require_POST
def set_status(request: HttpRequest, page_id: UUID) -> HttpResponse:
    member, page = access.editable(request, Page, page_id)
    status = checked(StatusForm(request.POST))["status"]
    return announce(pages.set_quest_status(intent(request, member), page, status))


@require_POST
def pin(request: HttpRequest, page_id: UUID, *, is_pinned: bool) -> HttpResponse:
    member, page = access.visible(request, Page, page_id)
    return announce(pages.pin_page(intent(request, member), page, is_pinned=is_pinned))


def show(request: HttpRequest, page_id: UUID) -> HttpResponse:
    gm, page = access.as_gm(request, Page, page_id)
    form = ShowForm(posted(request), _players(gm))
    if form.is_valid():
        players = list(dict.fromkeys(form.cleaned_data["players"]))
        return announce(showing.show_to_players(intent(request, gm), page, players))
    return dialog(request, form, f"Show {page}", template="world/show.html", page=page, member=gm)


def _players(gm: Member) -> list[tuple[Member, str]]:
    """The players, each labelled with their characters' names, as a GM thinks of them."""
    return [
        (
            each.seat,
            f"{', '.join(map(str, each.living))} ({each.seat})" if each.living else str(each),
        )
        for each in listeners(gm)
    ]
