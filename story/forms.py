from typing import Any, cast
from uuid import UUID

from django import forms

from accounts.limits import StatesLimits
from campaigns.forms.rolling import PostField
from campaigns.models import NARRATOR, Member, Post
from campaigns.steps.posts import Speaker
from campaigns.text.names import by_name, printable
from encounters.models import Combatant
from engine import access
from engine.web.fields import Number, form_field
from sheets.listeners import listeners
from sheets.models import Character
from story.models import MAX_HOURS
from story.publishing import Move

Voice = Post.Voice
# A draft keeps these too, so that a whisper never comes back as a post for everyone.
_IN_DRAFT = {"class": "form-select", "data-draft": ""}
_STALE = {"invalid_choice": "That is no longer a choice. Reload the page: your draft is kept."}


def _offer(form: forms.BaseForm, name: str, choices: list[tuple[Any, str]]) -> None:
    cast(forms.ChoiceField, form.fields[name]).choices = choices


class PostForm(StatesLimits, forms.Form):
    text = PostField(
        label="Your post",
        widget=forms.Textarea({"rows": 4, "class": "form-control", "placeholder": "Write…"}),
        error_messages={"required": "Write something first."},
    )
    voice = forms.ChoiceField(label="As", widget=forms.Select(_IN_DRAFT), error_messages=_STALE)
    name = forms.CharField(
        max_length=60,
        required=False,
        widget=forms.TextInput({"class": "form-control", "data-draft": "", "list": "speakers"}),
    )
    to = forms.TypedChoiceField(
        coerce=UUID,
        empty_value=None,
        required=False,
        widget=forms.Select(_IN_DRAFT),
        error_messages=_STALE,
    )
    ask = forms.MultipleChoiceField(required=False, error_messages=_STALE)
    # Each is the id of a combatant, what they do, and the ids of any targets.
    moves = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    # The time of the last thing in the story that the writer saw before they began.
    version = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data, auto_id="post-%s")
        self.member, self.players = member, listeners(member)
        living = Character.objects.living().filter(campaign=member.campaign)
        played = (each for each in living if access.may_edit(member, each))
        own_first = sorted(played, key=lambda each: (each.owner_id != member.pk, each.benched))
        self._characters = {str(each.pk): each for each in own_first}
        voices = [(Voice.NARRATOR, NARRATOR), (Voice.PERSON, "Someone else…")] * member.is_gm
        characters = [(key, str(each)) for key, each in self._characters.items()]
        _offer(self, "voice", [*voices, *characters, (Voice.ASIDE, Voice.ASIDE.label)])
        seats = [(each.seat.pk.hex, each.name) for each in self.players]
        whispers = [(key, f"Only {name if member.is_gm else 'the GM'}") for key, name in seats]
        _offer(self, "to", [("", "Everyone"), *whispers])
        _offer(self, "ask", [("all", "Everyone"), *seats] * bool(member.is_gm and seats))

    def clean_moves(self) -> list[Move]:
        def combatant(pk: str) -> Combatant:
            here = Combatant.objects.filter(campaign=self.member.campaign)
            if found := here.filter(pk=forms.UUIDField().clean(pk)).first():
                return found
            raise forms.ValidationError("That is no longer there.")

        chosen = (each.split() for each in self.cleaned_data["moves"] or () if " " in each.strip())
        return [Move(combatant(who), key, list(map(combatant, at))) for who, key, *at in chosen]

    def clean(self) -> None:
        values = self.cleaned_data
        if "to" not in self.data:
            # A draft's whisper to someone who has since left comes back with nothing chosen.
            self.add_error("to", "Choose whom this is to.")
        values["name"] = printable(values.get("name", ""))
        if values.get("voice") == Voice.PERSON and not (values["name"] or self.errors):
            self.add_error("name", "Say who is speaking.")

    @property
    def speaker(self) -> Speaker:
        voice = self.cleaned_data["voice"]
        named = {Voice.NARRATOR: NARRATOR, Voice.PERSON: self.cleaned_data["name"], Voice.ASIDE: ""}
        return self._characters.get(voice) or named[voice]

    @property
    def asked(self) -> list[UUID]:
        """“Everyone” is whoever can read the post."""
        ticked, to = self.cleaned_data["ask"], self.cleaned_data["to"]
        if "all" not in ticked:
            return list(map(UUID, ticked))
        return [to] if to else [each.seat.pk for each in self.players]


class EditForm(StatesLimits, forms.Form):
    text = PostField(label="Post", widget=forms.Textarea({"rows": 10, "autofocus": True}))
    version = forms.CharField(widget=forms.HiddenInput, required=False)


class SceneForm(StatesLimits, forms.Form):
    title = form_field(Post, "scene", label="Title", widget=forms.TextInput({"autofocus": True}))


class DeadlineForm(StatesLimits, forms.Form):
    hours = Number(1, MAX_HOURS, required=False, help_text="Such as 48. Blank for no deadline.")


class AwayForm(StatesLimits, forms.Form):
    player = forms.TypedChoiceField(label="Who is away", coerce=UUID)
    friend = forms.TypedChoiceField(
        label="Who plays meanwhile", coerce=UUID, empty_value=None, required=False
    )

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        seats = member.campaign.members.filter(active=True, is_gm=False).select_related("user")
        players = [(seat.pk.hex, str(seat)) for seat in by_name(seats)]
        self.member = member
        _offer(self, "player", players)
        _offer(self, "friend", [("", "The GM"), *(p for p in players if p[0] != member.pk.hex)])
        if not member.is_gm:
            del self.fields["player"]

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("friend") == values.setdefault("player", self.member.pk):
            self.add_error("friend", "Pick someone other than the player who is away.")
