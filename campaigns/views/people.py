from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from accounts import rates
from accounts.forms import SignUpForm
from accounts.heavy import Work, heavy
from accounts.views import admit
from campaigns import access
from campaigns.actions import membership
from campaigns.models import Campaign
from campaigns.web.shortcuts import announce, go_to, intent, posted, show_region

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@heavy(Work.PASSWORD)
@login_not_required
def join(request: HttpRequest, invite: str) -> HttpResponse:
    rates.UNKNOWN_INVITES.check(request)
    campaign = Campaign.objects.filter(invite=invite, deleted=False).first()
    if campaign is None:
        rates.UNKNOWN_INVITES.count(request)
        return render(request, "campaigns/invite_expired.html", status=404)
    form = SignUpForm(posted(request))
    if request.user.is_authenticated:
        seated = campaign.members.filter(user=request.user, active=True).exists()
        user = request.user if seated or request.method == "POST" else None
    else:
        user = admit(request, form)
    if user:
        membership.join(user, campaign)
        return redirect("sheets:mine", campaign.pk)
    return render(request, "campaigns/join.html", {"campaign": campaign, "form": form})


@require_GET
def people(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return show_region(request, access.member(request, campaign_id), "people")


@require_GET
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    link = public_address(request) + reverse("campaigns:join", args=[gm.campaign.invite])
    context = {
        "title": "Invite players",
        "lead": "Anyone with this link can sign up and join.",
        "member": gm,
        "link": link,
        "qr_code": _qr_code(link),
        "only_here": urlsplit(link).hostname in LOOPBACK,
    }
    return render(request, "campaigns/invite.html", context)


def _qr_code(link: str) -> str:
    import segno

    return segno.make(link).svg_data_uri(scale=8, dark="#0b1220", light="#fff")


def public_address(request: HttpRequest) -> str:
    """The address for others. The GM's own will do, unless it only works on their machine."""
    here = request.build_absolute_uri("/").rstrip("/")
    public: str = settings.PUBLIC_URL
    if public and (urlsplit(here).hostname in LOOPBACK or public.startswith("https:")):
        return public
    return here


@require_POST
def replace_invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    membership.replace_invite(intent(request, access.member(request, campaign_id)))
    return redirect("campaigns:invite", campaign_id)


@require_POST
def set_role(request: HttpRequest, campaign_id: UUID, member_id: UUID, is_gm: bool) -> HttpResponse:
    member = access.member(request, campaign_id)
    return announce(membership.set_role(intent(request, member), member_id, is_gm=is_gm))


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, member_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    return announce(membership.remove_member(intent(request, member), member_id))


@require_POST
def leave(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    membership.leave(intent(request, member))
    messages.success(request, f"You left {member.campaign}. Nothing was deleted.")
    return go_to(request, "campaigns:home")
