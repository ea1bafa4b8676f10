from uuid import UUID

from django.contrib import messages
from django.db.models import OuterRef, Prefetch, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from archive import history as past
from archive import moves
from archive.chart import Chart
from archive.lives import Life, as_known_in
from archive.move_form import MoveForm
from campaigns.models import Line, Member, Tag
from engine import access
from engine.web.shortcuts import dialog, go_to, intent, posted
from sheets.models import Character, CharacterNote


@require_GET
def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    life = _life(request, character_id)
    sessions = [
        (each, life.when(each.campaign_id, last))
        for each, last in life.endings(past.ended_sessions(*life.seats))
    ]
    for session, _ in sessions:
        session.campaign = life.seats[session.campaign_id].campaign
    marks = [(each, life.when(each.entry.campaign_id, each.entry_id)) for each in past.marks(life)]
    points = past.course(life)
    context = {
        "member": life.viewer,
        "character": life.character,
        "life": life,
        "chart": points and Chart(points, sessions, marks),
    }
    return render(request, "archive/history.html", context)


@require_GET
def past_sheet(request: HttpRequest, character_id: UUID, session_id: UUID) -> HttpResponse:
    life = _life(request, character_id)
    ended = {each.session.pk: each for each in life.endings(past.ended_sessions(*life.seats))}
    if session_id not in ended:
        raise Http404
    session, last = ended[session_id]
    member = life.seats[session.campaign_id]
    (character,) = as_known_in(member.campaign_id, [life.character])
    context = {
        "member": member,
        "character": character,
        "session": session,
        "then": past.sheet_after(character, member, last),
    }
    return render(request, "archive/past_sheet.html", context)


def _life(request: HttpRequest, character_id: UUID) -> Life:
    """A history is open to the members of every campaign that the character has been in."""
    life = Life(get_object_or_404(Character, pk=character_id), access.user(request))
    if not life.seats or life.character.deleted:
        raise Http404
    return life


def move(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.owned(request, Character, character_id)
    form = MoveForm(posted(request), member)
    if form.is_valid():
        destination = form.cleaned_data["destination"]
        moves.move_to_another(intent(request, member), character, destination)
        messages.success(request, f"{character} is now in {destination}.")
        return go_to(request, character)
    template = "archive/move.html"
    return dialog(
        request, form, f"Move {character}", "Move", template=template, character=character
    )


@require_GET
def departed(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    everyone = Character.objects.filter(campaign=member.campaign, deleted=False)
    gone = everyone.filter(Q(retired=True) | Q(fate=Character.Fate.DEAD))
    deaths = Line.objects.filter(character=OuterRef("pk"), tag=Tag.DEATH, entry__undone_by=None)
    # They may have fallen in another campaign, whose log is only for its own members.
    seats = Member.objects.filter(user=member.user, active=True, campaign__deleted=False)
    deaths = deaths.filter(campaign__in=seats.values("campaign"))
    died = Subquery(deaths.order_by("-pk").values("entry__public_id")[:1])
    written = CharacterNote.objects.filter(kind=CharacterNote.Kind.BACKGROUND).exclude(text="")
    backgrounds = Prefetch("notes", written, to_attr="backgrounds")
    context = {
        "member": member,
        "characters": gone.annotate(died_in=died).prefetch_related("stigmas", backgrounds),
    }
    return render(request, "archive/departed.html", context)
