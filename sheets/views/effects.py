"""Effects. Each kind of body routes here with its own model."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from engine import access
from engine.web.shortcuts import announce, button, dialog, intent, posted
from sheets.actions import effects
from sheets.forms.effects import EffectForm
from sheets.models import Body, Character

end_hunger = button(effects.end_hunger, Character)


def add(request: HttpRequest, body_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.editable(request, model, body_id)
    if request.method == "GET" and "words" in request.GET:
        form = EffectForm.filled(request.GET["words"][:500])
        return render(request, "sheets/effect.html#read", {"form": form})
    form = EffectForm(posted(request))
    if form.is_valid():
        return announce(effects.add_effect(intent(request, member), body, **form.cleaned_data))
    return dialog(request, form, f"An effect on {body}", "Put it on", template="sheets/effect.html")


@require_POST
def end(request: HttpRequest, body_id: UUID, source_id: UUID, model: type[Body]) -> HttpResponse:
    member, body = access.visible(request, model, body_id)
    return announce(effects.end_effect(intent(request, member), body, str(source_id)))
