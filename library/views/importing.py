"""Pasting and uploading: the preview, and saving what it showed."""

import re
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.heavy import Work, heavy
from campaigns.models import Member, RollTable
from campaigns.text.names import name_key
from engine import access
from engine.web.shortcuts import go_to, intent, posted
from library import importing
from library.importing import MAX_SHOWN, Reading
from library.preview import PasteForm, PreviewControls, digest, grid_context
from library.reading.sources import open_source
from library.reading.text import ENCODINGS, Question, Unreadable
from library.shelves import SHELVES

Context = dict[str, Any]


@heavy(Work.LIBRARY)
def paste(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    return _paste(request, access.gm(request, campaign_id), kind)


@heavy(Work.LIBRARY)
def replace_table(request: HttpRequest, table_id: UUID) -> HttpResponse:
    gm, table = access.as_gm(request, RollTable, table_id)
    return _paste(request, gm, "table", table)


def _paste(
    request: HttpRequest, gm: Member, kind: str, onto: RollTable | None = None
) -> HttpResponse:
    shelf = SHELVES["tables" if kind == "table" else kind]
    form = PasteForm(posted(request), request.FILES or None, kind=kind)
    context: Context = {"member": gm, "form": form, "shelf": shelf, "kind": kind, "onto": onto}
    if not form.is_bound:
        return render(request, "library/paste.html", context)
    try:
        controls = PreviewControls(request.POST, kind, form.inputs())
        reading = _read(controls, context)
    except Unreadable as error:
        context |= {"problems": error.problems, "is_question": isinstance(error, Question)}
        status = HTTPStatus.OK if context["is_question"] else HTTPStatus.UNPROCESSABLE_ENTITY
        return _preview(request, context, status)

    name, whole = form.cleaned_data.get("name", ""), form.cleaned_data.get("whole", False)
    if reading.table:
        context["namesake"] = None if onto else _namesake(gm, name or reading.table.name)
        if context["namesake"] and request.POST.get("replace") == str(context["namesake"].pk):
            onto = context["namesake"]
    # Save names what its preview showed, so whatever was changed since is previewed again.
    shown = digest(reading.rows, sorted(reading.columns), whole, onto and onto.pk)
    # The ticks stand only for the rows that they were shown beside.
    if request.POST.get("fatal-for") == shown:
        reading = reading.with_fatal(range(MAX_SHOWN), controls.ticked("fatal"))
    if request.POST.get("save") != shown:
        context |= {
            "reading": reading,
            "digest": shown,
            "onto": onto,
            "doubts": [*reading.doubts, *reading.doubts_for(onto.role if onto else "")],
            "plan": None if reading.table else reading.plan(gm.campaign, whole=whole),
        }
        return _preview(request, context)
    reading.save(
        intent(request, gm), name=name or (onto.name if onto else ""), onto=onto, whole=whole
    )
    messages.success(request, f"Saved {len(reading.rows):,} row{'s' * (len(reading.rows) != 1)}.")
    opened = {"row": str(onto.pk)} if onto else None
    return go_to(request, reverse("library:shelf", args=[gm.campaign_id, shelf], query=opened))


def _read(controls: PreviewControls, context: Context) -> Reading:
    """Each stage goes into `context` as it is reached, so that a problem can be mended there."""
    choices = controls.choices()
    context |= {"controls": controls, "choices": choices, "encodings": ENCODINGS}
    content = controls.inputs[controls.source]
    context["source"] = source = open_source(content, choices.encoding, choices.sheet)
    context["encoding"] = ENCODINGS.get(source.encoding)
    context["layout"] = layout = importing.lay_out(controls.kind, source, choices)
    return importing.interpret(controls.kind, source, layout)


def _preview(request: HttpRequest, context: Context, status: int = HTTPStatus.OK) -> HttpResponse:
    if "layout" in context:
        context |= grid_context(context["kind"], context["layout"], context.get("problems", ()))
    return render(request, "library/preview.html", context, status=status)


def _namesake(gm: Member, name: str) -> RollTable | None:
    """The table that one called "Stigma", "Stigmas" or "Stigma table (d20)" may be meant for."""

    def key(text: str) -> str:
        words = name_key(text).replace("-", " ").partition("(")[0].split()
        return " ".join(w for w in words if not re.fullmatch(r"the|table|\d*d\d+", w)).rstrip("s")

    tables = RollTable.objects.filter(campaign=gm.campaign).defer("rows")
    return next((t for t in tables if key(name) and key(name) in (key(t.name), key(t.role))), None)
