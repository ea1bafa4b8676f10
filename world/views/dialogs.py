from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.models import Member
from engine.live.renderer import Renderer, address_of


def live_dialog(request: HttpRequest, member: Member, region: str, pk: UUID) -> HttpResponse:
    """A dialog that is one region, so that it follows edits and closes if its page is hidden."""
    return HttpResponse(Renderer(member, request.GET).html(address_of(region, pk)))
