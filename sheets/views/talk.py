"""The one box, and the dialog for a whisper."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.actions import talk
from campaigns.models import Entry
from engine import access
from engine.log.intent import Intent
from engine.web.shortcuts import announce, chosen_adjustment, dialog, intent, posted, show_form
from rules.dice_box import AbilityRoll
from rules.edge import Edge
from sheets.actions import ability_tests, whispers
from sheets.forms.dice_box import DiceBoxForm
from sheets.forms.whispers import WhisperForm


def dice_box(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """GET says how the text reads so far, and POST rolls or says it."""
    member = access.member(request, campaign_id)
    form = DiceBoxForm(request.POST if request.method == "POST" else request.GET, member)
    if form.is_valid() and request.method == "POST":
        return announce(send_box(intent(request, member), form))
    is_roll = form.is_valid() and not (form.note or form.whisper)
    edge = is_roll and Edge.of([form.reading.edge, chosen_adjustment(request.GET).edge])
    return show_form(request, "sheets/dice_box.html#reading", form, edge=edge)


def whisper(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = access.member(request, campaign_id)
    form = WhisperForm(posted(request), member, request.GET.get("to", ""))
    if form.is_valid():
        player, text = form.cleaned_data["player"], form.cleaned_data["text"]
        return announce(whispers.whisper(intent(request, member), player, text))
    title = "Whisper" if member.is_gm else "Whisper to the GM"
    lead = f"Only {'they' if member.is_gm else 'you'} and the GMs will see it."
    return dialog(request, form, title, "Whisper it", lead=lead)


def send_box(how: Intent, form: DiceBoxForm) -> Entry:
    if form.whisper:
        return whispers.whisper(how, form.whisper.player_id, form.whisper.text)
    if form.note:
        return talk.tell_table(how, form.note)
    asked = form.reading
    if not isinstance(asked, AbilityRoll):
        return talk.roll_dice(how, form.cleaned_data["dice"])
    return ability_tests.take_typed_test(how, form.character, asked)
