"""What a GM does to the ticked characters. Corruption and rests also come from one sheet."""

from typing import TypeVar
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.models import Member
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted
from rules.corruption import SOURCES
from sheets.actions import ability_tests, characters, corruption, harm, rests
from sheets.forms import party as forms
from sheets.models import Character

Form = TypeVar("Form", bound=forms.PartyForm)


def call_test(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm, form = _form(request, forms.CallTestForm, campaign_id=campaign_id)
    if form.is_valid():
        return announce(ability_tests.call_test(intent(request, gm), **form.cleaned_data))
    return dialog(request, form, "Call a test", template="sheets/party/call_test.html")


def damage(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm, form = _form(request, forms.DamageForm, campaign_id=campaign_id)
    if form.is_valid():
        bodies = form.cleaned_data.pop("characters")
        return announce(harm.deal_damage(intent(request, gm), bodies, **form.cleaned_data))
    return dialog(request, form, "Damage", "Deal damage")


def healing(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm, form = _form(request, forms.AmountForm, campaign_id=campaign_id)
    if form.is_valid():
        bodies = form.cleaned_data.pop("characters")
        return announce(harm.give_healing(intent(request, gm), bodies, **form.cleaned_data))
    return dialog(request, form, "Healing", "Heal")


def coins(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm, form = _form(request, forms.AmountForm, campaign_id=campaign_id)
    if form.is_valid():
        party = form.cleaned_data.pop("characters")
        return announce(characters.give_coins(intent(request, gm), party, **form.cleaned_data))
    return dialog(request, form, "Give coins", "Give them")


def gain(request: HttpRequest, **whom: UUID) -> HttpResponse:
    member, form = _form(request, forms.CorruptionForm, **whom)
    if form.is_valid():
        return announce(corruption.gain_corruption(intent(request, member), **form.cleaned_data))
    return dialog(
        request, form, "Gain corruption", "Gain it", template="sheets/gain.html", sources=SOURCES
    )


def rest(request: HttpRequest, **whom: UUID) -> HttpResponse:
    member, form = _form(request, forms.RestForm, **whom)
    if form.is_valid():
        return announce(rests.rest(intent(request, member), **form.cleaned_data))
    return dialog(request, form, "Rest", "Rest")


def pick_party(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    living = list(Character.objects.living().filter(campaign_id=campaign_id))
    form = forms.TonightForm(posted(request), living)
    if form.is_valid():
        return announce(characters.pick_party(intent(request, gm), form.cleaned_data["characters"]))
    lead = "Their players are the session’s attendance. The rest wait on the bench."
    template = "sheets/party/tonight.html"
    return dialog(request, form, "Tonight’s party", lead=lead, template=template)


def _form(request: HttpRequest, form: type[Form], **whom: UUID) -> tuple[Member, Form]:
    if "character_id" in whom:
        member, character = access.editable(request, Character, whom["character_id"])
        return member, form(posted(request), [character])
    gm = access.gm(request, whom["campaign_id"])
    party = list(Character.objects.party(gm.campaign_id))
    made = form(posted(request), party, request.GET.getlist("characters"))
    # A link can fill the dialog in, as in "?ability=WIS&modifier=-2".
    made.initial.update((n, request.GET[n]) for n in made.base_fields if request.GET.get(n))
    return gm, made
