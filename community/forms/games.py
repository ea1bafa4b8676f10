from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone

from accounts.limits import StatesLimits
from campaigns.beginnings import BEGINNINGS
from campaigns.forms.campaign import MemberForm
from community.models import Game
from engine.markdown import markdown
from engine.web.fields import EditsFields, Number, form_field
from sheets.validators import MAX_COINS

FURTHEST_AHEAD = timedelta(days=2 * 365)


class GameForm(EditsFields, StatesLimits, forms.Form):
    name = form_field(Game, "name", widget=forms.TextInput({"autofocus": True}))
    pitch = form_field(
        Game, "pitch", help_text="Every member reads this.", widget=forms.Textarea({"rows": 3})
    )
    starts_at = forms.DateTimeField(
        label="When",
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    min_level = form_field(Game, "min_level")
    max_level = form_field(Game, "max_level")
    seats = form_field(Game, "seats")
    gm_picks = forms.BooleanField(
        label="I pick the players",
        required=False,
        help_text="Otherwise it is first come, and the waiting list moves up by itself.",
    )

    def __init__(self, data: Any, game: Game | None = None) -> None:
        initial = {name: getattr(game, name) for name in GameForm.base_fields} if game else {}
        super().__init__(data, initial=initial)
        zone = timezone.get_current_timezone_name().replace("_", " ")
        self.fields[
            "starts_at"
        ].help_text = f"In your zone, {zone}. Leave it blank to play by post."

    def clean_starts_at(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["starts_at"]
        now = timezone.now()
        # The field counts in minutes, so "now" is a little in the past.
        is_sound = when is None or now - timedelta(minutes=5) < when < now + FURTHEST_AHEAD
        if not is_sound and "starts_at" in self.changed_data:
            raise forms.ValidationError("Pick a time in the next two years.")
        return when

    def clean(self) -> None:
        low, high = self.cleaned_data.get("min_level"), self.cleaned_data.get("max_level")
        if low and high and low > high:
            self.add_error("max_level", "This cannot be below the lowest Level.")


class NewGameForm(GameForm):
    beginning = forms.ChoiceField(
        label="Begin with",
        choices=lambda: [
            ("empty", "My own prep, or an adventure that I import"),
            *((name, each.label()) for name, each in BEGINNINGS.items()),
        ],
        initial="empty",
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for field in self.fields.values():
            field.show_hidden_initial = False


class EndGameForm(StatesLimits, forms.Form):
    all_level = forms.BooleanField(
        label="Everyone gains a Level", required=False, help_text="Each rolls their hit die."
    )
    coins = Number(0, MAX_COINS, label="Coins for each", required=False)
    write_up = forms.CharField(
        label="How it ended",
        max_length=2000,
        required=False,
        help_text="It is added to your write-up, which every member reads in the recap.",
        widget=forms.Textarea({"rows": 3}),
        validators=[markdown.validate],
    )

    def clean_coins(self) -> int:
        return self.cleaned_data["coins"] or 0


class CharacterForm(forms.Form):
    character = forms.UUIDField(required=False)


class HandOverForm(MemberForm):
    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, game.campaign, "Its new GM")
        unfit = {game.gm_id, *(each.member_id for each in game.sign_ups.standing())}
        seats = game.campaign.members.filter(active=True).exclude(pk__in=unfit - {None})
        fit = {each.pk for each in seats if each.may_run_games}
        self.fields["member"].help_text = "Someone who may run games, and is not playing in this."
        widget = self.fields["member"].widget
        widget.choices = [(pk, name) for pk, name in widget.choices if not pk or pk in fit]
