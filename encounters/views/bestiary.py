import uuid
from dataclasses import asdict
from uuid import UUID

from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from encounters.actions import bestiary
from encounters.forms.bestiary import AttackForm, CreatureForm, FoeForm, NewCreatureForm
from encounters.models import Creature, Foe, StatBlock
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted


def new(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = NewCreatureForm(posted(request))
    if form.is_valid():
        attack = form.take_attack()
        return announce(bestiary.add_creature(intent(request, gm), form.cleaned_data, attack))
    return dialog(request, form, "New creature", "Add")


def edit(request: HttpRequest, creature_id: UUID) -> HttpResponse:
    gm, creature = access.as_gm(request, Creature, creature_id)
    form = CreatureForm(posted(request), initial=model_to_dict(creature))
    if form.is_valid():
        return announce(bestiary.edit_creature(intent(request, gm), creature, form.changes))
    return dialog(
        request, form, creature.name, lead="Foes already in an encounter stay as they are."
    )


def edit_foe(request: HttpRequest, foe_id: UUID) -> HttpResponse:
    gm, foe = access.as_gm(request, Foe, foe_id)
    form = FoeForm(posted(request), initial=model_to_dict(foe))
    if form.is_valid():
        return announce(bestiary.edit_foe(intent(request, gm), foe, form.changes))
    return dialog(request, form, f"Edit {foe}")


def add_attack(request: HttpRequest, block_id: UUID, model: type[StatBlock]) -> HttpResponse:
    gm, block = access.as_gm(request, model, block_id)
    form = AttackForm(posted(request))
    if form.is_valid():
        key, values = str(uuid.uuid4()), form.cleaned_data
        return announce(bestiary.set_attack(intent(request, gm), block, key, values, is_new=True))
    return dialog(request, form, f"A new attack for {block}", "Add")


def edit_attack(
    request: HttpRequest, block_id: UUID, key: str, model: type[StatBlock]
) -> HttpResponse:
    gm, block = access.as_gm(request, model, block_id)
    choice = next((choice for choice in block.attack_choices if choice.key == key), None)
    if choice is None:
        raise Http404
    initial = {**asdict(choice.attack), "is_reaction": choice.is_reaction}
    form = AttackForm(posted(request), initial=initial)
    if form.is_valid():
        return announce(bestiary.set_attack(intent(request, gm), block, key, form.changes))
    return dialog(request, form, f"{block}: {choice}", remove_url=f"{request.path}remove/")


@require_POST
def remove_attack(
    request: HttpRequest, block_id: UUID, key: str, model: type[StatBlock]
) -> HttpResponse:
    member, block = access.visible(request, model, block_id)
    return announce(bestiary.remove_attack(intent(request, member), block, key))
