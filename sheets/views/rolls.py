"""Tests, and calls for them."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.models import Member
from engine import access
from engine.web.shortcuts import announce, checked, intent
from rules.abilities import Ability
from sheets.actions import ability_tests
from sheets.forms.rolls import ShownTestForm
from sheets.models import Call, Character


@require_POST
def test(request: HttpRequest, character_id: UUID, ability: Ability) -> HttpResponse:
    member, character = access.visible(request, Character, character_id)
    how = intent(request, member)
    if how.own_dice and "shown-target" in request.POST:
        shown = checked(ShownTestForm(request.POST))
        return announce(ability_tests.log_test(how, character, ability, **shown))
    return announce(ability_tests.take_test(how, character, ability))


@require_POST
def answer(request: HttpRequest, call_id: UUID, whole_batch: bool = False) -> HttpResponse:
    member, calls = _calls(request, call_id, whole_batch=whole_batch)
    return announce(ability_tests.answer_tests(intent(request, member), calls))


@require_POST
def cancel(request: HttpRequest, call_id: UUID, whole_batch: bool = False) -> HttpResponse:
    member, calls = _calls(request, call_id, whole_batch=whole_batch)
    return announce(ability_tests.cancel_tests(intent(request, member), calls))


def _calls(request: HttpRequest, call_id: UUID, *, whole_batch: bool) -> tuple[Member, list[Call]]:
    member, call = (access.as_gm if whole_batch else access.visible)(request, Call, call_id)
    if call.kind != Call.Kind.TEST:
        raise Http404
    batch = Call.objects.filter(batch=call.batch, character__deleted=False)
    return member, list(batch) if whole_batch else [call]
