from dataclasses import asdict, replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaigns.actions import corrections, stars, talk
from campaigns.forms.rolling import AlsoForm, AmendForm, TableNoteForm
from campaigns.models import Entry, Member
from campaigns.refusals import Refused
from engine import access
from engine.live import asgi, cursors
from engine.live.open_page import OpenPage
from engine.live.reader import Ticket, made_for
from engine.log import paging
from engine.log.intent import Intent
from engine.log.outline import gist
from engine.web.shortcuts import announce, checked, dialog, intent, posted
from rules.rollers import RandomRoller


@require_safe
def stream(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Lets a stream open after the entry `after`. With none, it starts from now."""
    member = access.member(request, campaign_id)
    if request.method == "GET":
        cursor, skipped_to = cursors.resume(member, request.GET.get("after"))
        ticket = Ticket(
            campaign_id,
            member_id=member.pk,
            # A page rendered for a GM must not stream as a player's, nor the reverse.
            made_for=request.GET.get("as", made_for(member)),
            session_key=request.session.session_key or "",
            password=access.user(request).password,
            cursor=cursor,
            skipped_to=skipped_to,
            page=OpenPage(request.GET),
        )
        return asgi.admit(request, ticket)
    return HttpResponse(status=204)


@require_GET
def latest(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    log = paging.page(access.member(request, campaign_id))
    return render(request, "campaigns/log/page.html", {"log": log})


@require_GET
def older(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    return render(request, "campaigns/log/page.html", {"log": paging.page(member, before=entry)})


def tell_table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = TableNoteForm(posted(request))
    if form.is_valid():
        return announce(talk.tell_table(intent(request, member), form.cleaned_data["text"]))
    return dialog(request, form, "A note to the table", "Post")


@require_POST
def undo(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    if not (also := _also(request)):
        corrections.ask_before_undoing(member, entry)
    return announce(corrections.undo(intent(request, member), entry, also))


@require_POST
def reveal(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    return announce(corrections.reveal(intent(request, member), entry))


@require_POST
def star(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    return announce(stars.star(intent(request, member), entry))


@require_POST
def unstar(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    return announce(stars.unstar(intent(request, member), entry))


@require_POST
def switch_row(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    return announce(corrections.switch_row(intent(request, member), entry, _also(request)))


def amend(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    """`?part=` names one roll or hit. It is blank for all of them, and missing until chosen."""
    member, entry = access.entry(request, entry_id)
    corrections.amend.permission.check(member, {"earlier": entry})
    part, is_preview = request.GET.get("part", ""), "preview" in request.GET
    form = AmendForm(
        request.GET if is_preview else posted(request),
        adjustable=entry.replay["adjustable"],
        targets=[] if part else corrections.targets_of(entry),
    )
    if is_preview:
        return _preview(request, member, entry, form)
    if form.is_valid():
        how, target = (
            _with_same_dice(intent(request, member), entry),
            form.cleaned_data.get("target"),
        )
        return announce(corrections.amend(how, entry, form.changes, target, _also(request), part))
    amendment = corrections.amendment_of(entry, member)
    if amendment.parts and "part" not in request.GET and not form.is_bound:
        context = {"title": "Amend which?", "parts": amendment.parts}
        return render(request, "campaigns/log/amend_which.html", context)
    form.initial = asdict(amendment.adjustment(part))
    what = next((str(each) for each in amendment.parts if each.key == part), gist(entry.all_lines))
    lead = f"{what}. The dice stay as they fell; the rest is worked out again."
    template = "campaigns/log/amend.html"
    return dialog(request, form, "Amend", "Amend", lead=lead, part=part, template=template)


def _preview(request: HttpRequest, gm: Member, entry: Entry, form: AmendForm) -> HttpResponse:
    context: dict[str, object]
    try:
        how, target = _with_same_dice(Intent(gm), entry), checked(form).get("target")
        part = request.GET.get("part", "")
        context = {"preview": corrections.preview(how, entry, form.changes, target, part)}
    except Refused as refusal:
        context = {"refusal": refusal}
    return render(request, "campaigns/log/amend.html#preview", context)


def _with_same_dice(how: Intent, entry: Entry) -> Intent:
    """A miss that becomes a hit rolls its damage, which must fall as the preview showed it."""
    seed = salted_hmac("amended dice", entry.public_id.hex, algorithm="sha256").digest()
    return how if how.own_dice else replace(how, roller=RandomRoller(seed))


def _also(request: HttpRequest) -> list[UUID]:
    also: list[UUID] = checked(AlsoForm(request.POST))["also"]
    return also
