from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaigns.models import Entry, Member, Post
from engine import access
from engine.log.locks import writing
from engine.web.shortcuts import done
from notices import inbox
from story import news, reading
from story.forms import PostForm
from story.models import Bookmark
from story.reading import Stretch


@require_GET
def index(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """It opens at the first thing unread, or at the end for someone who asks for `?latest`."""
    member = access.member(request, campaign_id)
    unread = None if "latest" in request.GET else reading.first_unread(member)
    start = (
        reading.leading_to(member, unread) or Entry.objects.seen_by(member).order_by("pk").last()
    )
    return _page(request, member, start, unread)


@require_GET
def starting_at(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, start = access.entry(request, entry_id)
    return _page(request, member, start, reading.first_unread(member))


@require_GET
def earlier(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    member, entry = access.entry(request, entry_id)
    return _at(member, entry, reading.PAGE_SIZE - 1)


@require_GET
def post(request: HttpRequest, post_id: UUID) -> HttpResponse:
    member, found = access.visible(request, Post, post_id)
    if not (line := found.lines.seen_by(member).last()):
        raise Http404
    return _at(member, line.entry, reading.LEAD_IN)


@require_GET
def thread(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    """An open page fetches this again after any news."""
    member, start = access.entry(request, entry_id)
    context = {"member": member, "stretch": Stretch(member, start)}
    return render(request, "story/thread.html", context)


@require_GET
def scenes(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    first = reading.entries(member).first()
    context = {"title": "Scenes", "member": member, "first": first}
    return render(request, "story/scenes.html", context | {"scenes": reading.scenes(member)})


@require_POST
def mark_read(request: HttpRequest, entry_id: UUID) -> HttpResponse:
    """The bookmark only moves on, so an old page on another device cannot set it back."""
    member, entry = access.entry(request, entry_id)
    with writing():
        Bookmark.objects.get_or_create({"entry": entry.pk}, member=member)
        Bookmark.objects.filter(member=member, entry__lt=entry.pk).update(entry=entry.pk)
    if not reading.posts(member).filter(pk__gt=entry.pk).exists():
        inbox.clear_kinds(member, *news.KINDS)
    return done()


def _at(member: Member, entry: Entry, lead_in: int) -> HttpResponse:
    start = reading.leading_to(member, entry, lead_in) or entry
    return redirect(
        reverse("story:from", args=[start.public_id], fragment=f"entry-{entry.public_id}")
    )


def _page(
    request: HttpRequest, member: Member, start: Entry | None, unread: Entry | None
) -> HttpResponse:
    if start is None:
        raise Http404
    people = Post.objects.filter(campaign=member.campaign, voice=Post.Voice.PERSON)
    context = {
        "member": member,
        "stretch": Stretch(member, start),
        "unread": unread,
        # Following a link to a later page must not pass over what is still unread.
        "keeps_place": not unread or unread.pk >= start.pk,
        "form": PostForm(None, member),
        "speakers": people.values_list("speaker", flat=True).distinct(),
    }
    return render(request, "story/story.html", context)
