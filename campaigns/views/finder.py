from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from engine import access
from engine.web import finder

MAX_TYPED = 100


@require_GET
def find(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    typed = " ".join(request.GET.get("q", "")[:MAX_TYPED].replace("\0", "").split())
    return render(request, "campaigns/finder/results.html", {"results": finder.find(gm, typed)})
