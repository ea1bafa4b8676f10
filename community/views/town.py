"""Between games: downtime, payments, offered pages, and the community's story."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.models import Member
from community import timeline as story
from community.access import member as home_member
from community.actions import downtime, offers
from community.forms.town import GrantForm, OfferForm, PayForm, SpendForm
from community.models import Game, OfferedPage, Recap
from engine import access
from engine.web.shortcuts import announce, button, dialog, go_to, intent, posted
from rules.rests import Rest
from sheets.actions import rests
from sheets.models import Character
from world.models import Page

accept_page = button(offers.accept_page, OfferedPage)
decline_page = button(offers.decline_page, OfferedPage)


def grant(request: HttpRequest, home_id: UUID) -> HttpResponse:
    gm, form = access.must_be_gm(home_member(request, home_id)), GrantForm(posted(request))
    if form.is_valid():
        return announce(downtime.grant_downtime(intent(request, gm), form.cleaned_data["days"]))
    lead = "For everyone who is in town. For one character, use the Scene on their sheet."
    return dialog(request, form, "Grant downtime", "Grant", lead=lead)


def grant_one(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm, character = access.as_gm(request, Character, character_id)
    form = GrantForm(posted(request))
    if form.is_valid():
        days = form.cleaned_data["days"]
        return announce(downtime.grant_downtime(intent(request, gm), days, character))
    return dialog(request, form, f"Grant {character} downtime", "Grant")


def spend(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.owned(request, Character, character_id)
    form = SpendForm(posted(request), character)
    if form.is_valid():
        how = intent(request, member)
        return announce(downtime.spend_downtime(how, character, **form.cleaned_data))
    lead = "For a project of your own, first add a clock from the sheet’s menu."
    return dialog(request, form, "Spend downtime", "Spend", lead=lead)


def pay(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.owned(request, Character, character_id)
    form = PayForm(posted(request), character)
    if form.is_valid():
        how = intent(request, member)
        return announce(downtime.pay_character(how, character, **form.cleaned_data))
    lead = "To hand over a thing, open it in Gear and choose Give."
    return dialog(request, form, "Pay someone", "Pay", lead=lead)


@require_POST
def rest(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    return announce(rests.rest(intent(request, member), [character], Rest.IN_LIGHT))


def offer_page(request: HttpRequest, page_id: UUID) -> HttpResponse:
    gm, page = access.as_gm(request, Page, page_id)
    if not (gm.campaign.home_id and offers.can_be_offered(page)):
        raise Http404
    seat = access.member(request, gm.campaign.home_id)
    form = OfferForm(posted(request), initial={"title": page.title})
    if form.is_valid():
        offers.offer_page(intent(request, seat), str(page.pk), form.cleaned_data["title"])
        messages.success(request, f"{page} is offered to the organisers of {seat.campaign}.")
        return go_to(request, page)
    lead = (
        "The organisers get a copy of its text and picture, even if your players have not seen "
        "them. Its GM-only part, pins, clocks and loot stay here, and so does a site’s map."
    )
    return dialog(request, form, f"Offer {page}", "Offer it", lead=lead)


@require_GET
def timeline(request: HttpRequest, home_id: UUID) -> HttpResponse:
    member = home_member(request, home_id)
    form = _PageForm(request.GET)
    before = form.cleaned_data["before"] if form.is_valid() else None
    playing = Game.objects.filter(campaign=member.campaign, state=Game.State.PLAYING)
    context = {
        "member": member,
        "timeline": story.of(member.campaign, before),
        "playing": [] if before else playing.only("name").order_by("-set_out_at"),
    }
    return render(request, "community/timeline.html", context)


@require_GET
def recap(request: HttpRequest, recap_id: UUID) -> HttpResponse:
    member, found = access.visible(request, Recap, recap_id)
    seats = Member.objects.filter(user=member.user, active=True, campaign__deleted=False)
    context = {"member": member, "recap": found, "was_there": seats.filter(campaign=found.game)}
    return render(request, "community/recap.html", context)


class _PageForm(forms.Form):
    before = forms.DateTimeField()

    def clean(self) -> None:
        if (before := self.cleaned_data.get("before")) and not 2000 <= before.year < 3000:
            raise forms.ValidationError("No game was played then.")
