"""Who may do what with a home's games. Being a home's organiser gives no sight into a game."""

from uuid import UUID

from django.http import Http404, HttpRequest

from campaigns.models import Member
from engine import access
from engine.access import Permission

ONLY_RUNNERS = "The organisers say who may run games."

RUNS_GAMES = Permission(lambda member, _: member.may_run_games, ONLY_RUNNERS)
ITS_GM = Permission(
    lambda member, given: given["game"].gm_id == member.pk, "Only the game’s GM can do that."
)
ITS_GM_OR_ORGANISER = Permission(
    lambda member, given: member.is_gm or given["game"].gm_id == member.pk,
    "Only the game’s GM and the organisers can do that.",
)


def member(request: HttpRequest, home_id: UUID) -> Member:
    found = access.member(request, home_id)
    if not found.campaign.is_home:
        raise Http404
    return found
