from dataclasses import asdict
from uuid import UUID, uuid5

from django.conf import settings as site_settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.actions import campaign as actions
from campaigns.beginnings import BEGINNINGS
from campaigns.forms.campaign import CampaignForm, HouseRulesForm, NewCampaignForm
from campaigns.models import Member
from campaigns.text.names import name_key
from engine import access, quotas
from engine.log.intent import Intent
from engine.web.shortcuts import dialog, form_page, go_to, intent, key, posted


@require_GET
def home(request: HttpRequest) -> HttpResponse:
    active = access.user(request).seats.filter(active=True).select_related("campaign__home")
    # Games that are over are in their home's calendar and timeline.
    active = active.exclude(
        campaign__home__isnull=False, campaign__finished=True, campaign__deleted=False
    )
    active = active.exclude(campaign__home__deleted=True)
    seats = sorted(active, key=_home_then_games)
    context = {
        "seats": [seat for seat in seats if not seat.campaign.deleted],
        "deleted": [seat.campaign for seat in seats if seat.campaign.deleted and seat.is_gm],
        "is_filling_up": access.user(request).stored_bytes > site_settings.STORAGE_BYTES / 10,
    }
    return render(request, "campaigns/home.html", context)


def _home_then_games(seat: Member) -> tuple[str, bool, str]:
    campaign = seat.campaign
    return name_key(campaign.home or campaign), bool(campaign.home), name_key(campaign)


def new(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        gm = actions.found(access.user(request), form.cleaned_data["name"], key(request))
        if beginning := BEGINNINGS.get(form.cleaned_data["beginning"]):
            # Founding has used the request's key, and a repeat must still act only once.
            beginning.begin(Intent(gm, key=uuid5(key(request), "beginning")))
        return go_to(request, "encounters:screen", gm.campaign_id)
    return dialog(request, form, "New campaign", "Start the campaign")


@require_GET
def table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "campaigns/table.html", {"member": access.member(request, campaign_id)})


@require_GET
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    context = {"member": member, "takes_commands": bool(site_settings.DISCORD_APP)}
    return render(request, "campaigns/settings.html", context)


@require_GET
def rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "campaigns/rules.html", {"member": access.member(request, campaign_id)})


def rename(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = CampaignForm(posted(request), initial={"name": gm.campaign.name})
    if form.is_valid():
        actions.rename_campaign(intent(request, gm), form.cleaned_data["name"])
        return go_to(request, "campaigns:settings", campaign_id)
    return dialog(request, form, "Rename the campaign")


@quotas.makes_room
@require_POST
def delete(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    actions.delete_campaign(intent(request, member))
    messages.success(request, f"{member.campaign} is deleted. You can restore it below.")
    return go_to(request, "campaigns:home")


@require_POST
def restore(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id, deleted=True)
    actions.restore_campaign(intent(request, member))
    return go_to(request, member.campaign)


def house_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = HouseRulesForm(posted(request), initial=asdict(gm.campaign.house_rules))
    if form.is_valid():
        if form.changes:
            actions.change_house_rules(intent(request, gm), form.changes)
        messages.success(request, "The house rules are saved.")
        return go_to(request, "campaigns:house_rules", campaign_id)
    return form_page(request, "campaigns/house_rules.html", form, member=gm)
