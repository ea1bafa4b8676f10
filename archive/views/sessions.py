"""Starting, ending and moving sessions, and writing in their journals."""

from dataclasses import replace
from datetime import date, timedelta
from uuid import UUID, uuid5

from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from archive import actions, timeline
from archive.chapters import Chapter
from archive.forms import EndForm, SessionForm, TimedSessionForm
from archive.models import GameSession
from campaigns.actions.campaign import set_finished
from campaigns.forms.campaign import NoteForm
from engine import access
from engine.log.locks import holding
from engine.web.shortcuts import announce, dialog, go_to, intent, posted, show_form


def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = SessionForm(posted(request), gm.campaign)
    if form.is_valid():
        return announce(actions.start_session(intent(request, gm), **form.cleaned_data))
    previously = timeline.previously(gm.campaign)
    template = "archive/start.html"
    return dialog(request, form, "Start a session", "Start", template=template, told=previously)


def end(request: HttpRequest, session_id: UUID) -> HttpResponse:
    gm, session = access.as_gm(request, GameSession, session_id)
    form = EndForm(posted(request), session)
    if form.is_valid():
        ending = intent(request, gm)
        # One transaction, so that two GMs who end it together reward the party once.
        with holding(gm.campaign_id):
            if form.rewards:
                rewarding = replace(ending, key=uuid5(ending.key, "rewards"))
                actions.reward_party(rewarding, **form.rewards)
            actions.end_session(ending, session, form.changes)
        return go_to(request, session)
    lead = ""
    if gm.campaign.home_id:
        lead = "The characters stay in this game. To send them home, End the game from the menu."
    return dialog(request, form, f"End {session}", "End the session", lead=lead)


def from_day(request: HttpRequest, campaign_id: UUID, day: date) -> HttpResponse:
    """Make a session out of a day's entries, for when nobody pressed Start."""
    gm = access.gm(request, campaign_id)
    chapter = Chapter.of_day(gm, day)
    span = chapter.entries.aggregate(starts=Min("at"), ends=Max("at"))
    ends = span["ends"] and span["ends"] + timedelta(seconds=1)
    initial = {"starts": span["starts"], "ends": ends}
    # The next number would put it out of order.
    if GameSession.objects.filter(campaign=gm.campaign, starts__gt=chapter.starts).exists():
        initial["title"] = str(chapter)
    form = TimedSessionForm(posted(request), gm.campaign, **initial)
    if form.is_valid():
        entry = actions.add_past_session(intent(request, gm), **form.cleaned_data)
        return go_to(request, "archive:session", entry.changes.all()[0].row)
    return dialog(request, form, "Make this day a session")


def edit(request: HttpRequest, session_id: UUID) -> HttpResponse:
    gm, session = access.as_gm(request, GameSession, session_id)
    initial = {name: getattr(session, name) for name in TimedSessionForm.base_fields}
    form = TimedSessionForm(posted(request), gm.campaign, **initial)
    if form.is_valid():
        actions.edit_session(intent(request, gm), session, form.changes)
        return go_to(request, session)
    lead = "Entries belong to a session by when they happened, so moving its times moves them."
    remove_url = reverse("archive:remove_session", args=[session.pk])
    return dialog(request, form, f"Edit {session}", lead=lead, remove_url=remove_url)


@require_POST
def remove(request: HttpRequest, session_id: UUID) -> HttpResponse:
    member, session = access.visible(request, GameSession, session_id)
    actions.remove_session(intent(request, member), session)
    return go_to(request, "archive:index", member.campaign_id)


def journal(request: HttpRequest, session_id: UUID) -> HttpResponse:
    member, session = access.visible(request, GameSession, session_id)
    form = NoteForm(posted(request), title="Journal entry")
    form.fields["text"].required = True
    if form.is_valid():
        text = form.cleaned_data["text"]
        return announce(actions.write_journal(intent(request, member), session, text))
    return show_form(request, "campaigns/note.html#editor", form)


@require_POST
def finish(request: HttpRequest, campaign_id: UUID, finished: bool) -> HttpResponse:
    set_finished(intent(request, access.member(request, campaign_id)), finished=finished)
    return go_to(request, "archive:index", campaign_id)
