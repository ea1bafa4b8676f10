"""The archive's pages."""

from datetime import date
from itertools import groupby, islice
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from archive import chapters, recap, timeline
from archive.chapters import Chapter
from archive.forms import SearchForm
from archive.models import GameSession, SessionNote
from archive.search import Search
from campaigns.models import Line, Member, Tag
from engine import access
from engine.log import rendering

CHAPTERS_A_PAGE = 24
ENTRIES_A_PAGE = 100

_ROUTINE = (Tag.ROUTINE, Tag.UNDO, Tag.ASIDE, Tag.STAR)


@require_GET
def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    before = _query(request, "before", forms.DateTimeField())
    before = before if before and 2000 <= before.year < 3000 else None
    found = list(islice(chapters.newest_first(member, before), CHAPTERS_A_PAGE + 1))
    shown = found[:CHAPTERS_A_PAGE]
    older = shown[-1].starts.isoformat() if len(found) > len(shown) else None
    # The parts of a day share one page.
    once = {outline.chapter.url: outline for outline in timeline.of(member, shown)}.values()
    sessions = list(GameSession.objects.filter(campaign=member.campaign).only("title", "starts"))
    numbers: dict[GameSession | None, int] = {
        each: number for number, each in enumerate(sessions, 1)
    }
    context = {
        "member": member,
        "outlines": [(outline, numbers.get(outline.chapter.session)) for outline in once],
        "sessions": sessions,
        "older": older,
        "is_paged": bool(older or before),
    }
    return render(request, "archive/index.html", context)


@require_GET
def session(request: HttpRequest, session_id: UUID) -> HttpResponse:
    member, found = access.visible(request, GameSession, session_id)
    sessions = GameSession.objects.filter(campaign=member.campaign)
    earlier = sessions.filter(starts__lt=found.starts)
    return _chapter(
        request,
        Chapter.of_session(member, found),
        number=earlier.count() + 1,
        earlier=earlier.last(),
        later=sessions.filter(starts__gt=found.starts).first(),
        session=found,
        notes=_notes(member, found),
    )


@require_GET
def day(request: HttpRequest, campaign_id: UUID, day: date) -> HttpResponse:
    return _chapter(request, Chapter.of_day(access.member(request, campaign_id), day))


@require_GET
def entry(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    """An entry's permanent address, which leads to it in context."""
    member, found = access.entry(request, entry_id)
    chapter = Chapter.holding(member, found.at)
    earlier = chapter.entries.filter(at__lte=found.at).exclude(at=found.at, pk__gte=found.pk)
    page = earlier.count() // ENTRIES_A_PAGE + 1
    return redirect(f"{chapter.url}?page={page}#entry-{entry_id}")


@require_GET
def search(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = SearchForm(request.GET, member)
    page = _query(request, "page", forms.IntegerField(min_value=1, max_value=1000)) or 1
    context: dict[str, Any] = {"member": member, "form": form, "page": page}
    if form.is_valid() and any(form.cleaned_data.values()):
        context["results"] = Search(member, **form.cleaned_data).run(page)
    return render(request, "archive/search.html", context)


def _chapter(request: HttpRequest, chapter: Chapter, **context: Any) -> HttpResponse:
    member = chapter.viewer
    in_order = chapter.entries.order_by("at", "pk")
    page = Paginator(in_order, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    entries = list(page)
    routine = Q(tag__in=_ROUTINE) | Q(entry__undone_by__isnull=False)
    lines = Line.objects.seen_by(member).filter(entry__in=entries)
    notable = set(lines.exclude(routine).values_list("entry_id", flat=True))
    rendered = zip(entries, rendering.render_each(entries, member), strict=True)
    runs = groupby(rendered, lambda pair: pair[0].pk not in notable)
    story = recap.of(chapter)
    context |= {
        "member": member,
        "chapter": chapter,
        "recap": story,
        "recap_markdown": recap.as_markdown(recap.for_the_table(chapter, story)),
        "page": page,
        "runs": [(folded, list(run)) for folded, run in runs],
    }
    return render(request, "archive/chapter.html", context)


def _notes(member: Member, found: GameSession) -> list[tuple[SessionNote, bool]]:
    """Those that have text or that the member may edit, each with whether they may."""
    is_open = not member.campaign.finished
    notes = [(note, is_open and access.may_edit(member, note)) for note in found.notes.all()]
    return [(note, may) for note, may in notes if note.text or may]


def _query(request: HttpRequest, name: str, field: forms.Field) -> Any:
    """A paging value from the address. A bad one means the first page."""
    try:
        return field.clean(request.GET.get(name))
    except forms.ValidationError:
        return None
