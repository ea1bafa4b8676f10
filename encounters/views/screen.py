from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from engine import access


@require_GET
def screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "encounters/screen.html", {"member": access.gm(request, campaign_id)})
