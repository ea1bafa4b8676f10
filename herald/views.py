from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.models import Member
from campaigns.refusals import Refused
from engine import access
from engine.log.locks import writing
from engine.web.middleware import keep_receipt
from engine.web.shortcuts import dialog, done, form_page, go_to, intent, posted
from herald import actions, outbox, wording
from herald.forms import DiscordIdForm, WebhookForm
from herald.models import DiscordAccount, Webhook


def channel(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = WebhookForm(posted(request), _hook(gm))
    if form.is_valid():
        actions.connect_discord(intent(request, gm), form.cleaned_data)
        return go_to(request, "herald:channel", campaign_id)
    return form_page(request, "herald/channel.html", form, **_standing(gm))


@require_GET
def status(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "herald/channel.html#status", _standing(access.gm(request, campaign_id)))


@require_POST
def send_test(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    with writing():
        hook = _hook(gm)
        if not hook or hook.stopped:
            raise Refused("Paste a working webhook URL first.")
        if keep_receipt(request):
            name = wording.escape(gm.campaign.name)
            outbox.queue(hook, [f"This channel now hears from **{name}**."])
    return render(request, "herald/channel.html#status", _standing(gm))


@require_POST
def disconnect(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actions.disconnect_discord(intent(request, access.member(request, campaign_id)))
    return go_to(request, "herald:channel", campaign_id)


def my_id(request: HttpRequest) -> HttpResponse:
    user = access.user(request)
    known = DiscordAccount.objects.filter(user=user)
    form = DiscordIdForm(posted(request), initial={"discord_id": known.first()})
    if form.is_valid():
        with writing():
            known.delete()
            if form.cleaned_data["discord_id"]:
                DiscordAccount.objects.create(user=user, **form.cleaned_data)
        return done()
    lead = "In each of your campaigns that posts to Discord, you are pinged when it waits on you."
    return dialog(request, form, "Pings on Discord", lead=lead)


def _hook(gm: Member) -> Webhook | None:
    return Webhook.objects.filter(campaign=gm.campaign).first()


def _standing(gm: Member) -> dict[str, Any]:
    """All that a page learns of the webhook. Its URL never reaches a template."""
    hook = _hook(gm)
    if hook is None:
        return {"member": gm}
    waiting = hook.outbox.filter(waiting=True).count()
    facts = {name: getattr(hook, name) for name in ("stopped", "trouble", "last_delivery")}
    return {"member": gm, "hook": {**facts, "waiting": waiting}}
