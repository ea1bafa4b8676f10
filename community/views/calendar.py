"""A home's calendar: the page, and each member's feed."""

import re
from datetime import date
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_safe

from campaigns.models import Member
from campaigns.models.campaign import new_invite
from campaigns.views.people import public_address
from community import access, calendar, feed
from community.models import Game
from engine.log.locks import writing

_MONTH = re.compile(r"(2[0-9]{3})-(0[1-9]|1[0-2])")


@require_GET
def page(request: HttpRequest, home_id: UUID) -> HttpResponse:
    """What is coming and being played, or with `?month=2027-01` all the games of that month."""
    member, today = access.member(request, home_id), timezone.localdate()
    if chosen := request.GET.get("month"):
        if not (found := _MONTH.fullmatch(chosen)):
            raise Http404
        month = calendar.Month(member, date(int(found[1]), int(found[2]), 1))
        sections = {f"{month.first:%B %Y}": calendar.listings(member, month.games)}
    else:
        month = calendar.Month(member, today.replace(day=1))
        sections = {"Coming": [], "By post": [], "Being played": []}
        for each in calendar.listings(member, Game.objects.current().filter(campaign=home_id)):
            heading = "Coming" if each.game.starts_at else "By post"
            sections["Being played" if each.game.set_out_at else heading].append(each)
    context = {
        "member": member,
        "month": month,
        "today": today,
        "is_month": bool(chosen),
        "sections": {heading: listed for heading, listed in sections.items() if listed},
        "zone": timezone.get_current_timezone_name().replace("_", " "),
    }
    return render(request, "community/calendar.html", context)


def feed_link(request: HttpRequest, home_id: UUID) -> HttpResponse:
    """A POST makes the member's link, in place of any that they had."""
    member = access.member(request, home_id)
    if request.method == "POST":
        with writing():
            Member.objects.filter(pk=member.pk).update(calendar_link=new_invite())
        return redirect("community:feed_link", home_id)
    link = member.calendar_link and reverse("community:feed", args=[member.calendar_link])
    context = {"title": "Your calendar", "link": link and public_address(request) + link}
    return render(request, "community/feed_link.html", context)


@require_safe
@login_not_required
def feed_file(request: HttpRequest, calendar_link: str) -> HttpResponse:
    members = Member.objects.filter(active=True, campaign__deleted=False)
    member = get_object_or_404(members, calendar_link=calendar_link)
    content = feed.write(member, public_address(request))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
