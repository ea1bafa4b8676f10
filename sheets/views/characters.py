from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.forms.campaign import MemberForm
from engine import access
from engine.web.shortcuts import announce, button, checked, dialog, go_to, intent, posted
from sheets.actions import characters, companions
from sheets.forms.characters import (
    CompanionForm,
    CounterForm,
    EditSheetForm,
    LevelUpForm,
    leave_out_reserved,
)
from sheets.growth import Growth
from sheets.models import Character, CharacterClass, Companion
from sheets.steps import edits, levels

dismiss_companion = button(companions.dismiss_companion, Companion)


def edit(request: HttpRequest, character_id: UUID, part: str) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    form = EditSheetForm(posted(request), character, part)
    may_level = character.may_be_levelled_by(member)
    if not may_level:
        form.fields.pop("level", None)
    leave_out_reserved(form, member, character)
    if not form.fields:
        raise PermissionDenied(edits.RESERVED)
    if form.is_valid():
        return announce(characters.edit_character(intent(request, member), character, form.changes))
    classes = CharacterClass.objects.filter(campaign=member.campaign).only("name")
    context = {"member": member, "character": character, "part": part, "classes": classes}
    context["may_level"] = may_level
    return dialog(request, form, f"Edit {character}", template="sheets/edit.html", **context)


def level_up(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    if missed := request.POST.get("missed"):
        return announce(characters.learn_missed_feature(intent(request, member), character, missed))
    if not character.may_be_levelled_by(member):
        raise PermissionDenied(levels.RESERVED)
    form = LevelUpForm(posted(request), character)
    if form.is_valid():
        how, gain = intent(request, member), form.cleaned_data["hp_gain"]
        return announce(characters.level_up(how, character, gain, form.changed_scores))
    level = character.level + 1
    return dialog(
        request,
        form,
        f"Level {level}",
        "Level up",
        lead="Our stand-in for levelling gives:",
        template="sheets/level_up.html",
        character=character,
        features=Growth.of(character).at(level),
    )


@require_POST
def set_retired(request: HttpRequest, character_id: UUID, retired: bool) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    return announce(characters.set_retired(intent(request, member), character, retired=retired))


@require_POST
def coins(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    delta = checked(CounterForm(request.POST))["delta"]
    return announce(characters.change_coins(intent(request, member), character, delta))


def hand_over(request: HttpRequest, character_id: UUID) -> HttpResponse:
    gm, character = access.as_gm(request, Character, character_id)
    form = MemberForm(posted(request), gm.campaign, "Played by", member=character.owner_id)
    if form.is_valid():
        to = form.cleaned_data["member"]
        return announce(characters.hand_over(intent(request, gm), character, to.pk))
    lead = "Their private notes go with them, to the new player."
    return dialog(request, form, f"Hand {character} over", "Hand over", lead=lead)


@require_POST
def delete(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    characters.delete_character(intent(request, member), character)
    messages.success(request, f"{character} is deleted. You can restore them on this page.")
    return go_to(request, member.campaign)


@require_POST
def restore(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, _ = access.visible(request, Character, character_id, gone=True)
    return announce(characters.restore_character(intent(request, member), character_id))


def add_companion(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.editable(request, Character, character_id)
    form = CompanionForm(posted(request))
    if form.is_valid():
        values = form.cleaned_data
        return announce(companions.add_companion(intent(request, member), character, values))
    return dialog(request, form, "A new companion", "Add")


def edit_companion(request: HttpRequest, companion_id: UUID) -> HttpResponse:
    member, companion = access.editable(request, Companion, companion_id)
    form = CompanionForm(posted(request), initial=model_to_dict(companion))
    leave_out_reserved(form, member, companion)
    if form.is_valid():
        return announce(companions.edit_companion(intent(request, member), companion, form.changes))
    context = {"template": "sheets/edit_companion.html", "companion": companion, "member": member}
    return dialog(request, form, f"Edit {companion}", **context)
