from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from engine import access
from engine.log.locks import writing
from engine.web.manifests import manifest_of
from engine.web.shortcuts import checked, done, form_page, go_to, posted
from notices import inbox, push, push_services, senders
from notices.forms import PreferencesForm, SubscriptionForm
from notices.models import Device, Kind, Preferences
from notices.reading import Reader, is_at

# A page in sight asks for its count once a minute. Each time stands for a little longer than that.
NEXT_LOOK = timedelta(seconds=65)
LOOKING_FOR = timedelta(seconds=90)


def index(request: HttpRequest) -> HttpResponse:
    reader = Reader(access.user(request))
    form = PreferencesForm(posted(request), reader.preferences)
    if form.is_valid():
        with writing():
            Preferences.objects.update_or_create(form.values, user=reader.user)
        messages.success(request, "Your choices are saved.")
        return go_to(request, "notices:index")
    device = Device.objects.filter(session_key=request.session.session_key).first()
    context = {"push_key": push_services.public_key(), "trouble": device and device.trouble}
    return form_page(request, "notices/index.html", form, **context)


@require_GET
def items(request: HttpRequest) -> HttpResponse:
    return render(request, "notices/list.html#items", {"items": Reader(access.user(request)).items})


@require_GET
def count(request: HttpRequest) -> HttpResponse:
    """The bar's badge. The page says whether it is hidden, and on which event it asks."""
    reader, query = Reader(access.user(request)), request.GET
    path, campaign_id = query.get("path", ""), query.get("campaign", "")
    if query.get("hidden") == "false":
        reader.read(path, campaign_id, is_live=query.get("on") == "entry")
        reader.see(reader.notices)
        _note_whether_looking(reader, is_looking=True)
    elif query.get("on") == "visibilitychange":
        # Until now it showed its own campaign as things happened, but no other.
        reader.see(reader.notices_in(campaign_id))
        _note_whether_looking(reader, is_looking=False)
    # What this page answers is in view already.
    elsewhere = [item for item in reader.items if not is_at(item.notice, path)]
    is_listed_here = path in (reverse("notices:index"), reverse("campaigns:home"))
    response = render(
        request, "notices/list.html#badge", {"items": [] if is_listed_here else elsewhere}
    )
    response["Waiting"] = len(reader.items)
    return response


def _note_whether_looking(reader: Reader, *, is_looking: bool) -> None:
    """It writes only when that makes a difference, and only for someone whom a sender may reach."""
    left = reader.preferences.looking_until - timezone.now()
    if not is_looking and left > timedelta(0):
        reader.look_for(timedelta(0))
    elif is_looking and left < NEXT_LOOK:
        seats = reader.user.seats.filter(active=True, campaign__in=senders.within_reach())
        if seats.exists():
            reader.look_for(LOOKING_FOR)


@require_GET
def open_news(request: HttpRequest) -> HttpResponse:
    notices = Reader(access.user(request)).notices
    notice = next((each for each in notices if str(each.pk) == request.GET.get("id")), None)
    if notice is None:
        messages.info(request, "That has been dealt with.")
        return redirect("notices:index")
    if notice.kind == Kind.POST:
        inbox.clear_kinds(notice.member, Kind.POST)
    else:
        inbox.clear(notice.key, notice.member)
    return redirect(notice.url)


@require_POST
def clear_news(request: HttpRequest) -> HttpResponse:
    inbox.clear_all(access.user(request))
    return go_to(request, "notices:index")


@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    subscription = checked(SubscriptionForm(request.POST))
    push.subscribe(access.user(request), request.session.session_key or "", subscription)
    # From now on, this sign-in's pages load the script that keeps the subscription up to date.
    request.session.setdefault("pushes", True)
    return done()


@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    push.unsubscribe(request.session.session_key or "")
    request.session.pop("pushes", None)
    return done()


@login_not_required
@require_GET
def manifest(request: HttpRequest) -> HttpResponse:
    return manifest_of("Polarhack Table", reverse("campaigns:home"))
