from datetime import datetime
from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.models import Change, Entry, Member, Post
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted, show_form
from story import actions, reading
from story.forms import EditForm, PostForm, SceneForm
from story.publishing import publish


@require_POST
def write(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = PostForm(request.POST, member)
    if not form.is_valid():
        return show_form(request, "story/composer.html#errors", form)
    values = form.cleaned_data
    how, more = intent(request, member), {"to": values["to"], "moves": values["moves"]}
    # A post whose answer was lost is sent again, and must not be held back as if it were new.
    is_repeat = member.entries.filter(key=how.key).exists()
    if not is_repeat and (missed := _posted_since(member, values["version"])):
        names = dict.fromkeys(entry.all_lines[0].subject for entry in missed)
        context = {"names": names, "latest": missed[0]}
        return render(request, "story/composer.html#meanwhile", context, status=HTTPStatus.CONFLICT)
    return announce(publish(how, values["text"], form.speaker, ask=form.asked, **more))


def edit(request: HttpRequest, post_id: UUID) -> HttpResponse:
    member, post = access.visible(request, Post, post_id)
    actions.edit_post.permission.check(member, {"post": post})
    form = EditForm(posted(request), initial={"text": post.text, "version": post.version})
    if form.is_valid():
        try:
            return announce(actions.edit_post(intent(request, member), post, **form.cleaned_data))
        except actions.EditedMeanwhile as conflict:
            form = EditForm({"text": form.cleaned_data["text"], "version": conflict.version})
            form.add_error(None, str(conflict))
    lead = "It will be marked as edited, and GMs can read the earlier version."
    return dialog(request, form, f"Edit {post}", lead=lead)


@require_GET
def versions(request: HttpRequest, post_id: UUID) -> HttpResponse:
    _, post = access.as_gm(request, Post, post_id)
    written = Change.objects.filter(row=post.pk, after__has_key="text").select_related("entry")
    context = {"title": "Every version", "versions": written.reverse()}
    return render(request, "story/versions.html", context)


def start_scene(request: HttpRequest, post_id: UUID) -> HttpResponse:
    gm, post = access.as_gm(request, Post, post_id)
    form = SceneForm(posted(request), initial={"title": post.scene})
    if form.is_valid():
        return announce(actions.start_scene(intent(request, gm), post, form.cleaned_data["title"]))
    if post.scene:
        return dialog(request, form, "This scene", lead="With no title, the scene before runs on.")
    return dialog(request, form, "A new scene", "Start it")


def _posted_since(member: Member, seen: datetime | None) -> list[Entry]:
    """Other people's latest posts, newest first."""
    if seen is None:
        return []
    others = reading.posts(member).filter(at__gt=seen).exclude(actor=member)
    return list(others.order_by("-at")[:5])
