import re
from typing import Any
from urllib.parse import parse_qs

from django import forms
from django.core.validators import RegexValidator

from accounts.limits import StatesLimits
from herald.discord import WEBHOOK
from herald.models import Webhook

_IS_AN_ID = RegexValidator(r"\A[0-9]{15,20}\Z", "A Discord id is a number of 15 to 20 digits.")
# A server's id, then the thread's, then perhaps a message's. A forum's post has its forum's first.
_THREAD = re.compile(
    r"(?:https://(?:\w+\.)?discord(?:app)?\.com/channels/\d+/(?:\d+/threads/)?)?"
    r"(?P<id>\d{15,20})(?:/\d+)?/?",
    re.ASCII,
)


def _choice(label: str, help_text: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False, initial=True)


class WebhookForm(StatesLimits, forms.Form):
    url = forms.CharField(
        label="Webhook URL",
        max_length=300,
        help_text="In Discord: the channel’s settings, Integrations, Webhooks, Copy Webhook URL.",
    )
    thread = forms.CharField(
        label="Thread",
        max_length=300,
        required=False,
        help_text="Only to post in a thread: its link or its id. A post reopens an archived one.",
    )
    story = _choice("The story", "Every open post, under its speaker’s name. Edits follow.")
    rolls = _choice("Rolls", "Every open roll, with what came of it.")
    moments = _choice(
        "Big moments", "Stigmas, tarring, Out of Action, a fight’s start and end, days."
    )
    turns = _choice(
        "Turn notices", "Phases, and rolls that wait. Players who gave an id are pinged."
    )
    recaps = _choice("Session recaps", "When a session ends.")

    def __init__(self, data: Any, hook: Webhook | None) -> None:
        shown = [name for name in self.base_fields if name != "url"]
        super().__init__(
            data, initial={name: getattr(hook, name) for name in shown} if hook else {}
        )
        self._thread_in_url = ""
        if hook and not hook.stopped:
            self.fields["url"].required = False
            self.fields["url"].widget.attrs["placeholder"] = "Saved. Paste another to replace it."
            # `/here` chose the thread. A pasted webhook takes its place, and needs the field again.
            if hook.channel and not (data and (data.get("url") or data.get("thread"))):
                del self.fields["thread"]
                self.fields["url"].help_text = (
                    "This place was chosen with /here. To move, type /here in another channel or "
                    "thread. A pasted webhook only posts, and takes no commands."
                )

    def clean_url(self) -> str:
        url, _, query = str(self.cleaned_data["url"]).partition("?")
        if self.cleaned_data["url"] and not WEBHOOK.fullmatch(url.rstrip("/")):
            raise forms.ValidationError("That must be https://discord.com/api/webhooks/…")
        if thread := parse_qs(query).get("thread_id", [""])[0]:
            _IS_AN_ID(thread)
            self._thread_in_url = thread
        return url.rstrip("/")

    def clean_thread(self) -> str:
        typed = self.cleaned_data["thread"]
        if self._thread_in_url or not typed:
            return self._thread_in_url
        if not (thread := _THREAD.fullmatch(typed)):
            raise forms.ValidationError(
                "That must be https://discord.com/channels/…, or an id of 15 to 20 digits."
            )
        return thread["id"]


class DiscordIdForm(StatesLimits, forms.Form):
    discord_id = forms.CharField(
        label="Your Discord user id",
        max_length=20,
        required=False,
        validators=[_IS_AN_ID],
        help_text="In Developer Mode, press your name and Copy User ID. Blank stops the pings.",
    )
