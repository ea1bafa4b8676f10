from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.models import User
from bot import answering
from bot.asgi import SIGNED
from bot.models import Link
from bot.protocol import Incoming, Json, Outgoing, sender_of
from engine import access
from engine.log.locks import writing
from engine.quotas import StorageMiddleware
from engine.web.shortcuts import go_to


@login_not_required
@csrf_exempt
def interactions(request: HttpRequest) -> HttpResponse:
    if not settings.DISCORD_APP:
        raise Http404
    if not (interaction := _signed(request)):
        return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
    if interaction["type"] == Incoming.PING:
        return JsonResponse({"type": Outgoing.PONG})
    links = Link.objects.exclude(discord_id="").select_related("user")
    if link := links.filter(discord_id=sender_of(interaction)["id"]).first():
        request.user = link.user
    return _answer(request)


def _signed(request: HttpRequest) -> Json:
    return dict(request.META.get("asgi.scope", {}).get(SIGNED, {}))


# What someone stores from Discord counts towards their limit, and only now is it known who asks.
@StorageMiddleware
def _answer(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    return JsonResponse(answering.answer(_signed(request), user))


def link(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    if request.method == "POST":
        with writing():
            Link.objects.update_or_create(Link.new_code(), user=user)
        return go_to(request, "bot:link")
    own = Link.objects.filter(user=user).first()
    return render(request, "bot/link.html", {"link": own, "is_set_up": bool(settings.DISCORD_APP)})


@require_POST
def unlink(request: HttpRequest) -> HttpResponse:
    with writing():
        Link.undo_for(access.user(request))
    return go_to(request, "bot:link")
