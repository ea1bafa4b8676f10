"""What a player does in a fight, and a GM for anyone."""

import contextlib
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.refusals import Refused
from encounters.actions import attacks, running, turn
from encounters.board import Board
from encounters.forms.encounters import AimForm, FreeActionForm, GuardForm
from encounters.models import Combatant, Defence, Encounter
from encounters.models.creature import IMPROVISED_KEY
from engine import access
from engine.log.intent import Intent
from engine.web.shortcuts import (
    announce,
    button,
    checked,
    chosen_adjustment,
    dialog,
    done,
    intent,
    posted,
)
from sheets.models import Item

stand_up = button(turn.stand_up, Combatant)
finish = button(turn.finish_turn, Combatant)
apply_hit = button(attacks.apply_hit, Defence)
cancel_defence = button(attacks.cancel_defence, Defence)


@require_GET
def options(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    member, combatant = access.editable(request, Combatant, combatant_id)
    found = Board(combatant.encounter, member).options_of(combatant)
    context = {"title": f"What {combatant} can do", "options": found}
    return render(request, "encounters/something_else.html", context)


@require_POST
def initiative(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    member, combatant = access.visible(request, Combatant, combatant_id)
    return announce(running.roll_initiative(intent(request, member), [combatant]))


@require_POST
def move(request: HttpRequest, combatant_id: UUID, step: int) -> HttpResponse:
    member, combatant = access.visible(request, Combatant, combatant_id)
    return announce(turn.move(intent(request, member), combatant, step))


@require_POST
def aid(request: HttpRequest, combatant_id: UUID, patient_id: UUID) -> HttpResponse:
    member, combatant = access.visible(request, Combatant, combatant_id)
    _, patient = access.visible(request, Combatant, patient_id)
    return announce(turn.aid(intent(request, member), combatant, patient))


def improvise(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    member, combatant = access.editable(request, Combatant, combatant_id)
    form = FreeActionForm(posted(request))
    if form.is_valid():
        return announce(turn.improvise(intent(request, member), combatant, **form.cleaned_data))
    return dialog(request, form, f"{combatant} acts", "Do it")


def attack(request: HttpRequest, combatant_id: UUID, key: str) -> HttpResponse:
    member, attacker = access.editable(request, Combatant, combatant_id)
    if not (choice := attacker.choice(key)):
        raise Http404
    board = Board(attacker.encounter, member)
    has_rolls = choice.attack.harms(friend=False) or choice.ability or attacker.companion_id
    form = AimForm(
        posted(request),
        board.seen,
        improvised=key == IMPROVISED_KEY,
        may_skip_rolls=member.is_gm and bool(has_rolls),
    )
    if form.is_valid():
        targets, outright = form.cleaned_data["targets"], form.cleaned_data.get("outright", False)
        how = intent(request, member)
        return announce(
            attacks.attack(how, attacker, key, targets, form.improvised, outright=outright)
        )
    aims = board.options_of(attacker).aims(choice, chosen_adjustment(request.GET).influence)
    context = {
        "template": "encounters/aim.html",
        "choice": choice,
        "aims": aims,
        "attacker": attacker,
    }
    return dialog(request, form, f"{attacker}: {choice}", **context)


def attack_with(request: HttpRequest, item_id: UUID) -> HttpResponse:
    """Attack from an item's button on a sheet, which knows the item but not the combatant."""
    _, item = access.editable(request, Item, item_id)
    holder = Combatant.objects.filter(character=item.character, left=False)
    combatant = get_object_or_404(holder, encounter_id=item.character.fighting_in)
    return attack(request, combatant.pk, str(item.pk))


@require_POST
def defend(request: HttpRequest, defence_id: UUID) -> HttpResponse:
    member, defence = access.editable(request, Defence, defence_id)
    guard = checked(GuardForm(request.POST))["guard"]
    return announce(attacks.defend(intent(request, member), defence, guard))


@require_POST
def defend_all(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Roll each waiting defence as a separate entry, for Amend. Roll options are ignored."""
    gm, encounter = access.as_gm(request, Encounter, encounter_id)
    for defence in Board(encounter, gm).defences:
        # Its player may answer first.
        with contextlib.suppress(Refused):
            attacks.defend(Intent(gm), defence)
    return done()
