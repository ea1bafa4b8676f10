"""Showing a sheet, and finding one's own."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from accounts.models import User
from campaigns.models import Line, Tag
from engine import access
from engine.log.intent import Adjustment
from engine.web.manifests import manifest_of
from rules.abilities import Ability
from rules.hindrances import Hindrance
from sheets import prefetch
from sheets.models import Character
from sheets.sheet import Sheet

BLANK_LINES = {
    "Weapons": 4,
    "Gear": 13,
    "Effects": 3,
    "Features": 6,
    "Stigmas": 5,
    "Background": 3,
    "Notes": 5,
}


@require_GET
def sheet(request: HttpRequest, character_id: UUID) -> HttpResponse:
    try:
        member, character = access.visible(request, Character, character_id)
    except Http404:
        # The campaigns that a character has left still have their history.
        if not _has_left_one_of(access.user(request), character_id):
            raise
        return redirect("archive:history", character_id)
    context = {"member": member, "character": character, "menu_icon": "ellipsis"}
    return render(request, "sheets/sheet.html", context)


def _has_left_one_of(user: User, character_id: UUID) -> bool:
    seats = user.seats.filter(active=True, campaign__deleted=False).values("campaign")
    return Line.objects.filter(character=character_id, tag=Tag.MOVE, campaign__in=seats).exists()


@require_GET
def mine(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    character = member.characters.living().order_by("benched", "position").first()
    if not character and member.campaign.is_home:
        away = Character.objects.living().filter(campaign__home=campaign_id)
        character = away.filter(owner__user=member.user).first()
    if character:
        return redirect(character)
    if member.campaign.finished and member.campaign.home_id:
        return redirect("sheets:mine", member.campaign.home_id)
    if member.campaign.finished:
        return redirect(member.characters.filter(deleted=False).last() or member.campaign)
    # Only an import leaves characters with no player.
    waiting = Character.objects.living().filter(campaign_id=campaign_id, owner__user=None)
    if member.is_gm or not waiting.exists():
        return redirect("sheets:new", campaign_id)
    messages.info(
        request,
        "Characters with no player are waiting here. If one is yours, ask a GM for your seat. "
        "Otherwise choose New character.",
    )
    return redirect(member.campaign)


@require_GET
def printable(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    prefetch.for_sheet(member.campaign, character)
    context = {
        "member": member,
        "character": character,
        "sheet": Sheet(character, member, Adjustment()),
        "hindrances": list(Hindrance),
    }
    return render(request, "sheets/print.html", context)


@require_GET
def blank(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    context = {
        "member": access.member(request, campaign_id),
        "abilities": list(Ability),
        "hindrances": list(Hindrance),
        "blank_sections": [(title, range(lines)) for title, lines in BLANK_LINES.items()],
    }
    return render(request, "sheets/print.html", context)


@require_GET
def manifest(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Lets a phone keep this sheet on its home screen."""
    _, character = access.visible(request, Character, character_id)
    return manifest_of(character.name, character.get_absolute_url())
