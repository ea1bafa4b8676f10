"""How the game plays, and the manual. Anyone may read them, before they have an account."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import manual


@login_not_required
@require_safe
def primer(request: HttpRequest) -> HttpResponse:
    return render(request, "campaigns/manual/primer.html")


@login_not_required
@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    chapters = manual.chapters().values()
    return render(request, "campaigns/manual/contents.html", {"chapters": chapters})


@login_not_required
@require_safe
def chapter(request: HttpRequest, chapter_name: str) -> HttpResponse:
    if not (found := manual.chapters().get(chapter_name)):
        raise Http404
    return render(request, "campaigns/manual/chapter.html", {"chapter": found})


@login_not_required
@require_safe
def picture(request: HttpRequest, picture_name: str) -> HttpResponse:
    if not (path := manual.pictures().get(f"{picture_name}.png")):
        raise Http404
    return HttpResponse(path.read_bytes(), "image/png", headers={"Cache-Control": "max-age=3600"})
