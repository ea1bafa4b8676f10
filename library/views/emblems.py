from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from accounts.heavy import Work, heavy
from encounters.models import Creature
from engine import access
from engine.web.shortcuts import announce, dialog, intent, posted
from library.actions import set_emblem
from library.emblems import EmblemForm
from library.shelves import Shelf
from sheets.models import CharacterClass, Equipment


@heavy(Work.PICTURE)
def choose(request: HttpRequest, row_id: UUID, shelf: Shelf) -> HttpResponse:
    gm, row = access.as_gm(request, shelf.model, row_id)
    if not isinstance(row, Creature | CharacterClass | Equipment):
        raise Http404
    form = EmblemForm(posted(request), request.FILES or None, initial={"emblem": row.emblem})
    if form.is_valid():
        return announce(set_emblem(intent(request, gm), row, form.chosen))
    return dialog(request, form, f"Emblem of {row}", template="library/emblem.html", row=row)
