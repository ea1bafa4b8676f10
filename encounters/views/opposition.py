from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.refusals import Refused
from encounters.actions import opposition
from encounters.board import Board
from encounters.forms.packs import PackAttackForm
from encounters.models import Combatant
from encounters.plurals import plural
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted


def attack_together(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    gm, creature = access.as_gm(request, Combatant, combatant_id)
    board, name = Board(creature.encounter, gm), plural(creature.body.name)
    if not (pack := board.packs.get(creature.kind)):
        raise Refused(f"None of the {name} can attack now.")
    form = PackAttackForm(posted(request), pack, board)
    if form.is_valid():
        return announce(opposition.attack_together(intent(request, gm), **form.cleaned_data))
    return dialog(request, form, f"All {name} attack", "Attack", template="encounters/pack.html")
