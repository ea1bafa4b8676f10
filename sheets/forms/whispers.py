"""Whispers, from their dialog or typed as “@Ilse That is no lamp”."""

import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.utils.html import format_html

from campaigns.forms.rolling import TableNoteForm
from campaigns.models import Member
from campaigns.text.names import name_key
from engine.templatetags.design import avatar
from sheets.listeners import Listener, listeners

ADDRESSED = re.compile(r"@\s*|/(?:w|whisper|msg|tell)(?:\s+@?|$)", re.IGNORECASE)
_THE_GMS = ("gm", "gms", "the gm", "the gms", "dm")
_LONGEST_NAME = 12


@dataclass(frozen=True)
class Whisper:
    player_id: UUID
    to: str
    text: str


class WhisperForm(TableNoteForm):
    player = forms.TypedChoiceField(
        label="To",
        coerce=UUID,
        widget=forms.RadioSelect,
        error_messages={"required": "Pick a player.", "invalid_choice": "Pick a player."},
    )

    field_order = ["player", "text"]

    def __init__(self, data: Any, speaker: Member, to: str = "") -> None:
        """`to` is the hex of a player's id, as the audience of a whisper has it."""
        super().__init__(data, initial={"player": to})
        self.speaker = speaker
        self.fields["text"].label = "Whisper"
        if not speaker.is_gm:
            del self.fields["player"]
            return
        players = [(each.seat.pk.hex, _label(each)) for each in listeners(speaker)]
        self.fields["player"].choices = players  # type: ignore[attr-defined]
        self.fields["player"].help_text = "" if players else "No player has joined yet."

    def clean(self) -> None:
        if not self.speaker.is_gm:
            self.cleaned_data["player"] = self.speaker.pk


def _label(player: Listener) -> str:
    seat = format_html(" <small>{}</small>", player.seat) if player.character else ""
    face = avatar(player.character or player.seat, getattr(player.character, "portrait", None))
    return format_html("{}<span>{}{}</span>", face, player.name, seat)


def read_whisper(typed: str, speaker: Member) -> Whisper:
    """`typed` follows the “@”. The longest name that it starts with says whom it is for."""
    words = list(re.finditer(r"\S+", typed))[:_LONGEST_NAME]
    everyone = listeners(speaker)
    for word in reversed(words):
        name, text = typed[: word.end()].rstrip(":,"), typed[word.end() :].strip()
        if not speaker.is_gm:
            if _means_a_gm(name_key(name), speaker):
                return Whisper(speaker.pk, "the GM", text)
        elif len(found := _called(name_key(name), everyone)) == 1:
            return Whisper(found[0].seat.pk, str(found[0]), text)
        elif found:
            choices = " or ".join(f"@{each.seat}" for each in found)
            raise forms.ValidationError(f"“{name}” could be more than one player. Use {choices}.")
    if not speaker.is_gm:
        raise forms.ValidationError("You can whisper only to the GM. Start with @GM.")
    if not everyone:
        raise forms.ValidationError("No player has joined yet.")
    names = ", ".join(f"@{each.name}" for each in everyone)
    raise forms.ValidationError(f"Whisper to whom? Start with one of {names}.")


def _means_a_gm(key: str, speaker: Member) -> bool:
    gms = speaker.campaign.members.filter(active=True, is_gm=True).select_related("user")
    return key in _THE_GMS or (" " not in key and key in map(name_key, gms))


def _called(key: str, everyone: list[Listener]) -> list[Listener]:
    """By a whole name, or failing that by a first name. A near miss must not get the secret."""
    whole = [each for each in everyone if key in map(name_key, each.names)]
    return whole or [
        each for each in everyone if key in (name_key(n).partition(" ")[0] for n in each.names)
    ]
