"""The GM screen, and what waits on someone."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from encounters import waiting
from engine import access


@require_GET
def screen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "encounters/screen.html", {"member": access.gm(request, campaign_id)})


@require_GET
def waiting_on_me(request: HttpRequest) -> HttpResponse:
    notices = waiting.on(access.user(request))
    return render(request, "encounters/waiting_on_me.html", {"notices": notices})
