"""Adventures, in and out, and the ready-made characters that they bring."""

import tempfile
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from accounts.heavy import Work, heavy
from archive.adventures import choosing, reading, ready_made, writing
from archive.adventures.forms import PackForm
from archive.adventures.importing import import_adventure
from archive.adventures.merging import Merge
from archive.forms import UploadForm
from archive.models import ReadyMade
from archive.transfer.checks import InvalidExport
from archive.vault.files import MAX_BYTES
from archive.views.files import zip_download
from campaigns.refusals import Refused
from engine import access
from engine.web.shortcuts import announce, checked, dialog, go_to, intent, posted

IMPORT, EXPORT = "archive/import_adventure.html", "archive/export_adventure.html"


@heavy(Work.IMPORT, max_upload=MAX_BYTES)
def upload(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = UploadForm(posted(request), request.FILES, accept=".zip", max_bytes=MAX_BYTES)
    form.fields["file"].help_text = f"A .zip of its folder, up to {MAX_BYTES // 2**20} MB."
    pack = None
    if form.is_valid():
        try:
            pack = reading.read(form.cleaned_data["file"], gm)
        except InvalidExport as error:
            form.add_error("file", [*str(error).splitlines(), "Nothing was imported."])
    if form.is_bound and "preview" in request.GET:
        context = {"merge": pack and Merge(pack, gm.campaign), "problems": form.errors.get("file")}
        return render(request, f"{IMPORT}#preview", context)
    if pack:
        return announce(import_adventure(intent(request, gm), pack))
    lead = "Or a newer version of one, or a library. You see what it holds before it comes in."
    return dialog(request, form, "Import an adventure", template=IMPORT, lead=lead)


@heavy(Work.IMPORT)
def share(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The dialog for picking prep, which copies it to another campaign."""
    gm = access.gm(request, campaign_id)
    form = PackForm(posted(request), gm, is_copy=True)
    if not form.is_valid():
        return dialog(request, form, "Share as an adventure", template=EXPORT, member=gm)
    there = form.cleaned_data["to"]
    with tempfile.TemporaryFile() as file:
        writing.write(gm, choosing.choose(gm, form.choice, form.manifest), file)
        try:
            pack = reading.read(file, there)
        except InvalidExport as error:
            raise Refused(f"{error} Nothing was copied.") from None
    if "preview" in request.GET:
        context = {"merge": Merge(pack, there.campaign), "is_copy": True}
        preview = render(request, f"{IMPORT}#preview", context)
        preview["HX-Retarget"], preview["HX-Reswap"] = "#import-preview", "innerHTML show:top"
        return preview
    import_adventure(intent(request, there), pack)
    messages.success(request, f"Copied to {there.campaign}, all hidden: {pack.contents}.")
    return go_to(request, "world:index", there.campaign_id)


@heavy(Work.DOWNLOAD)
@require_GET
def download(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    gm = access.gm(request, campaign_id)
    checked(form := PackForm(request.GET, gm))
    pack = choosing.choose(gm, form.choice, form.manifest)
    return zip_download(f"{pack.manifest['title']}.zip", partial(writing.write, gm, pack))


@require_POST
def take(request: HttpRequest, ready_made_id: UUID) -> HttpResponse:
    member, chosen = access.visible(request, ReadyMade, ready_made_id)
    entry = ready_made.take_character(intent(request, member), chosen)
    return go_to(request, "sheets:sheet", entry.changes.filter(model="sheets.character")[0].row)


@require_POST
def offer(request: HttpRequest, campaign_id: UUID, *, is_offered: bool) -> HttpResponse:
    how = intent(request, access.gm(request, campaign_id))
    return announce(ready_made.offer_characters(how, is_offered=is_offered))
