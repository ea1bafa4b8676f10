from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from community.access import member as home_member
from community.actions import homes
from engine import access
from engine.web.shortcuts import announce, go_to, intent


@require_POST
def set_home(request: HttpRequest, campaign_id: UUID, is_home: bool) -> HttpResponse:
    homes.set_home(intent(request, access.member(request, campaign_id)), is_home=is_home)
    return go_to(request, "community:games" if is_home else "campaigns:settings", campaign_id)


@require_POST
def let_anyone_run(request: HttpRequest, home_id: UUID, may: bool) -> HttpResponse:
    homes.let_anyone_run_games(intent(request, home_member(request, home_id)), may=may)
    return go_to(request, "campaigns:settings", home_id)


@require_POST
def let_run(request: HttpRequest, home_id: UUID, member_id: UUID, may: bool) -> HttpResponse:
    organiser = home_member(request, home_id)
    return announce(homes.let_run_games(intent(request, organiser), member_id, may=may))
