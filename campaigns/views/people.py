from urllib.parse import urlsplit
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from accounts import rates
from accounts.forms import SignUpForm
from accounts.heavy import Work, heavy
from accounts.views import admit
from campaigns.actions import membership
from campaigns.forms.campaign import MemberForm
from campaigns.models import Campaign, Member
from engine import access
from engine.web.shortcuts import announce, dialog, go_to, intent, posted

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@heavy(Work.PASSWORD)
@login_not_required
def join(request: HttpRequest, invite: str) -> HttpResponse:
    rates.UNKNOWN_INVITES.check(request)
    seat = Member.objects.vacant().filter(invite=invite).first()
    campaign = seat.campaign if seat else Campaign.objects.filter(invite=invite).first()
    # The only way into a game is to sign up for it in its home.
    if campaign is None or campaign.deleted or campaign.home_id:
        rates.UNKNOWN_INVITES.count(request)
        return render(request, "campaigns/invite_expired.html", status=404)
    form = SignUpForm(posted(request))
    if request.user.is_authenticated:
        seated = not seat and campaign.members.filter(user=request.user, active=True).exists()
        user = request.user if seated or request.method == "POST" else None
    else:
        user = admit(request, form)
    if user:
        member = membership.join(user, campaign)
        if seat:
            membership.accept_seat(intent(request, member), invite)
        return redirect("sheets:mine", campaign.pk)
    context = {"campaign": campaign, "seat": seat, "form": form}
    return render(request, "campaigns/join.html", context)


@require_GET
def invite(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    if gm.campaign.home_id:
        raise PermissionDenied("A game has no invite. Members sign up for it in its home.")
    context = {
        "title": "Invite players",
        "lead": "Anyone with this link can sign up and join.",
        "member": gm,
        **_invitation(request, gm.campaign.invite),
    }
    return render(request, "campaigns/invite.html", context)


def former_seat(request: HttpRequest, campaign_id: UUID, seat_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    seat = get_object_or_404(gm.campaign.members, pk=seat_id, user=None)
    form = MemberForm(posted(request), gm.campaign, "Give it to")
    if form.is_valid():
        member = form.cleaned_data["member"]
        return announce(membership.give_seat(intent(request, gm), seat.pk, member.pk))
    return dialog(
        request,
        form,
        f"The seat of {seat}",
        "Give the seat",
        template="campaigns/former_seat.html",
        lead="Its characters, whispers, private pages and journals go with it.",
        **_invitation(request, seat.invite),
    )


def _invitation(request: HttpRequest, invite: str) -> dict[str, object]:
    import segno

    link = public_address(request) + reverse("campaigns:join", args=[invite])
    return {
        "link": link,
        "qr_code": segno.make(link).svg_data_uri(scale=8, dark="#0b1220", light="#fff"),
        "only_here": urlsplit(link).hostname in LOOPBACK,
    }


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
