"""Writing long text. Each kind of note routes here with its own model."""

from http import HTTPStatus
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.actions import talk
from campaigns.forms.campaign import NoteForm
from campaigns.models import Note
from engine import access
from engine.web.shortcuts import announce, intent, posted, show_form

EDITOR = "campaigns/note.html#editor"


def edit(request: HttpRequest, note_id: UUID, model: type[Note]) -> HttpResponse:
    member, found = access.editable(request, model, note_id)
    form = NoteForm(
        posted(request),
        title=found.title,
        initial={"text": found.text, "version": found.version},
        auto_id=f"note-{found.pk}-%s",
    )
    if form.is_valid():
        try:
            return announce(talk.write_note(intent(request, member), found, **form.cleaned_data))
        except talk.EditConflict as conflict:
            # Now that both texts show, saving again is a decision to replace theirs.
            form.data = {**form.data, "version": conflict.current.version}
            context = {"form": form, "note": found, "theirs": conflict.current}
            return render(request, EDITOR, context, status=HTTPStatus.CONFLICT)
    return show_form(request, EDITOR, form, note=found)
