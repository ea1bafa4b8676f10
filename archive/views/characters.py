from uuid import UUID

from django.db.models import OuterRef, Prefetch, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from archive import history as past
from archive.chart import Chart
from campaigns.models import Line, Tag
from engine import access
from sheets.models import Character, CharacterNote


@require_GET
def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    sessions = past.ended_sessions(member.campaign_id)
    points = past.course(character)
    chart = points and Chart(points, sessions, past.marks(character, member))
    return render(
        request, "archive/history.html", {"member": member, "character": character, "chart": chart}
    )


@require_GET
def past_sheet(request: HttpRequest, character_id: UUID, session_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    ended = {
        session.pk: (session, last) for session, last in past.ended_sessions(member.campaign_id)
    }
    if session_id not in ended:
        raise Http404
    session, last = ended[session_id]
    context = {
        "member": member,
        "character": character,
        "session": session,
        "then": past.sheet_after(character, member, last),
    }
    return render(request, "archive/past_sheet.html", context)


@require_GET
def departed(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    everyone = Character.objects.filter(campaign=member.campaign, deleted=False)
    gone = everyone.filter(Q(retired=True) | Q(fate=Character.Fate.DEAD))
    deaths = Line.objects.filter(character=OuterRef("pk"), tag=Tag.DEATH, entry__undone_by=None)
    died = Subquery(deaths.order_by("-pk").values("entry__public_id")[:1])
    written = CharacterNote.objects.filter(kind=CharacterNote.Kind.BACKGROUND).exclude(text="")
    backgrounds = Prefetch("notes", written, to_attr="backgrounds")
    context = {
        "member": member,
        "characters": gone.annotate(died_in=died).prefetch_related("stigmas", backgrounds),
    }
    return render(request, "archive/departed.html", context)
