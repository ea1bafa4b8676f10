"""The world's pages, to and from a folder of Markdown."""

from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_GET

from accounts.heavy import Work, heavy
from archive.forms import UploadForm
from archive.transfer.checks import InvalidExport
from archive.transfer.zips import CODE_PAGES
from archive.vault import exporting, importing
from archive.vault.files import MAX_BYTES, MAX_NOTES
from archive.views.files import zip_download
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted

TEMPLATE = "world/import.html"


@heavy(Work.DOWNLOAD)
@require_GET
def download(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    member = access.member(request, campaign_id)
    return zip_download(f"The world of {member.campaign}.zip", partial(exporting.write, member))


@heavy(Work.IMPORT, max_upload=MAX_BYTES)
def upload(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    gm = access.gm(request, campaign_id)
    form = UploadForm(posted(request), request.FILES, accept=".zip", max_bytes=MAX_BYTES)
    limits = f"{MAX_BYTES // 2**20} MB and {MAX_NOTES:,} notes"
    form.fields["file"].help_text = f"A .zip of the folder, up to {limits}."
    names_in = name if (name := request.POST.get("names_in", "")) in CODE_PAGES else ""
    is_preview, vault = "preview" in request.GET and form.is_bound, None
    try:
        if form.is_valid() and is_preview:
            vault = importing.read(form.cleaned_data["file"], gm, names_in)
        elif form.is_valid():
            _, entry = importing.save(form.cleaned_data["file"], intent(request, gm), names_in)
            return announce(entry)
    except InvalidExport as error:
        form.add_error("file", f"{error} Nothing was imported.")
    if is_preview:
        secretive = [page for page in vault.pages if page.gm_text] if vault else []
        context = {"vault": vault, "secretive": secretive, "problems": form.errors.get("file")}
        return render(request, f"{TEMPLATE}#preview", context | {"code_pages": CODE_PAGES})
    lead = (
        "Such as an Obsidian vault. Each file becomes a hidden page, with its links and pictures."
    )
    return dialog(request, form, "Import a folder of Markdown", template=TEMPLATE, lead=lead)
