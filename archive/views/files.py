"""Downloads and uploads."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO
from uuid import UUID

from django.contrib import messages
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.views.decorators.http import require_GET

from accounts.heavy import Work, heavy
from archive import chronicle
from archive.forms import UploadForm
from archive.transfer import campaign as campaign_file
from archive.transfer import character as character_file
from archive.transfer.checks import InvalidExport, TooLarge
from engine import access
from engine.web.shortcuts import dialog, download, go_to, intent, key, posted, saved_as
from sheets.models import Character

IMPORTED = "Imported. Give each player their former seat, under People, or send them its link."
ANY_SIZE = "Whoever runs this server can import one of any size, with “polarhack import_campaign”."


@heavy(Work.DOWNLOAD)
@require_GET
def chronicle_text(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = access.member(request, campaign_id)
    text = chronicle.stream_markdown(member)
    return _streamed(f"{member.campaign}.md", text, "text/markdown; charset=utf-8")


@heavy(Work.DOWNLOAD)
@require_GET
def log_csv(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = access.member(request, campaign_id)
    rows = chronicle.stream_csv(member)
    return _streamed(f"{member.campaign}.csv", rows, "text/csv; charset=utf-8")


@heavy(Work.DOWNLOAD)
@require_GET
def export_campaign(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    gm = access.gm(request, campaign_id)
    return zip_download(f"{gm.campaign}.zip", partial(campaign_file.write, gm))


@heavy(Work.DOWNLOAD)
@require_GET
def export_character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    member, character = access.owned(request, Character, character_id)
    if with_secrets := "secrets" in request.GET:
        access.must_be_gm(member)
    content = character_file.write(character.pk, with_secrets=with_secrets)
    name = f"{character} (with secrets)" if with_secrets else character
    return download(f"{name}.json", content, "application/json")


@heavy(Work.IMPORT, max_upload=campaign_file.MAX_BYTES)
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = UploadForm(
        posted(request), request.FILES, accept=".zip", max_bytes=campaign_file.MAX_BYTES
    )
    if form.is_valid():
        try:
            campaign = campaign_file.read(
                form.cleaned_data["file"], access.user(request), key(request)
            )
        except TooLarge as error:
            form.add_error("file", f"{error} Nothing was imported. {ANY_SIZE}")
        except InvalidExport as error:
            form.add_error("file", f"{error} Nothing was imported.")
        else:
            messages.success(request, IMPORTED)
            return go_to(request, campaign)
    if not form.errors:
        form.fields["file"].help_text += f" {ANY_SIZE}"
    lead = "It becomes a new campaign of yours."
    return dialog(request, form, "Import a campaign", "Import", lead=lead)


@heavy(Work.IMPORT)
def import_character(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member, limit = access.member(request, campaign_id), character_file.MAX_BYTES
    form = UploadForm(posted(request), request.FILES, accept=".json", max_bytes=limit)
    if form.is_valid():
        try:
            traveller = character_file.read(form.cleaned_data["file"].read(limit + 1))
        except InvalidExport as error:
            form.add_error("file", f"{error} Nothing was imported.")
        else:
            entry = character_file.import_character(intent(request, member), traveller)
            return go_to(request, "sheets:sheet", entry.lines.all()[0].character)
    return dialog(request, form, "Import a character", "Import")


def zip_download(name: str, write: Callable[[IO[bytes]], None]) -> HttpResponseBase:
    with contextlib.ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        write(file)
        on_failure.pop_all()
    file.seek(0)
    response = FileResponse(file, content_type="application/zip")
    response["Content-Disposition"] = saved_as(name)
    return response


def _streamed(name: str, pieces: Iterator[str] | Iterator[bytes], kind: str) -> HttpResponseBase:
    return StreamingHttpResponse(pieces, kind, headers={"Content-Disposition": saved_as(name)})
