"""The roster, and the review of a new character."""

from dataclasses import asdict
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions.campaign import change_house_rules
from campaigns.forms.campaign import RosterRulesForm
from campaigns.models import Member
from campaigns.refusals import Refused
from campaigns.text.names import by_name
from community import evidence
from community.access import member as home_member
from community.actions import reviews
from community.forms.town import RosterForm, SendBackForm
from community.models import Review
from community.roster import PAGE_SIZE, Order, Roster, Show
from engine import access
from engine.log import rendering
from engine.web.shortcuts import announce, dialog, done, go_to, intent, posted
from sheets import prefetch
from sheets.models import Character


@require_GET
def roster(request: HttpRequest, home_id: UUID) -> HttpResponse:
    member = home_member(request, home_id)
    form = RosterForm(request.GET)
    form.full_clean()
    listed = Roster(member, **form.cleaned_data)
    page = Paginator(listed.found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "member": member,
        "roster": listed,
        "page": page,
        "rows": listed.rows(list(page)),
        "classes": by_name({each.class_name for each in listed.everyone} - {""}),
        "levels": sorted({each.level for each in listed.everyone}),
        "orders": Order.choices,
    }
    return render(request, "community/roster.html", context)


def rules(request: HttpRequest, home_id: UUID) -> HttpResponse:
    gm = access.must_be_gm(home_member(request, home_id))
    form = RosterRulesForm(posted(request), initial=asdict(gm.campaign.house_rules))
    if form.is_valid():
        return (
            announce(change_house_rules(intent(request, gm), form.changes))
            if form.changes
            else done()
        )
    lead = "A game starts with the rules as they are when it is offered."
    return dialog(request, form, "Rules of the roster", lead=lead)


@require_GET
def review(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.owned(request, Character, character_id)
    if not member.campaign.is_home:
        return redirect(character)
    if not hasattr(character, "review"):
        # A review that is still open elsewhere turns into this, which a redirect could not do.
        about = {"member": member, "character": character}
        return render(request, "community/accepted.html", about)
    prefetch.for_sheet(member.campaign, character)
    found = evidence.of(character, character.review.origin, member)
    groups = {
        "Typed in by hand": found.by_hand,
        "Rolled by the server": found.rolled,
        "By the organisers": found.by_organisers,
    }
    context = {
        "member": member,
        "character": character,
        "review": character.review,
        "evidence": found,
        "groups": [
            (title, rendering.render(some, member)) for title, some in groups.items() if some
        ],
        "as_seen": evidence.latest_edit(character),
    }
    return render(request, "community/review.html", context)


@require_POST
def accept(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm, character = access.as_gm(request, Character, character_id)
    as_seen = request.POST.get("as_seen", "")
    reviews.accept_character(intent(request, gm), _review_of(character), as_seen)
    messages.success(request, f"{character} is accepted.")
    return _to_the_next(request, gm)


def send_back(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm, character = access.as_gm(request, Character, character_id)
    waiting = _review_of(character)
    form = SendBackForm(posted(request), initial={"note": waiting.note})
    if form.is_valid():
        reviews.send_character_back(intent(request, gm), waiting, form.cleaned_data["note"])
        messages.success(request, f"{character} is sent back.")
        return _to_the_next(request, gm)
    return dialog(request, form, f"Send {character} back", "Send back")


@require_POST
def ask_again(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.owned(request, Character, character_id)
    return announce(reviews.ask_for_approval(intent(request, member), _review_of(character)))


def _review_of(character: Character) -> Review:
    if not hasattr(character, "review"):
        raise Refused(f"{character} is already accepted.")
    return character.review


def _to_the_next(request: HttpRequest, gm: Member) -> HttpResponse:
    url = reverse("community:roster", args=[gm.campaign_id])
    more = Review.objects.filter(campaign=gm.campaign, character__in=Character.objects.living())
    return go_to(request, f"{url}?show={Show.WAITING}" if more.exists() else url)
