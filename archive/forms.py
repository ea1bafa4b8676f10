from datetime import timedelta
from typing import Any

from crispy_forms.layout import Layout
from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from accounts.limits import StatesLimits
from archive import attendance
from archive.models import GameSession
from archive.search import KINDS
from campaigns.models import Campaign, Line, Member, Tag
from campaigns.text.names import by_name
from engine.web.fields import EditsFields, Folded, Number, RowsField, form_field, offer
from sheets.models import Character
from sheets.validators import MAX_COINS

MAX_DAYS = 999


class Moment(forms.DateTimeField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
        super().__init__(widget=widget, **kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not (value.year >= 2000 and value <= timezone.now() + timedelta(minutes=1)):
            raise forms.ValidationError("Pick a time from the year 2000 up to now.")


class SessionForm(EditsFields, StatesLimits, forms.Form):
    title = form_field(GameSession, "title", widget=forms.TextInput({"autofocus": True}))
    players = forms.MultipleChoiceField(
        label="At the table", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, campaign: Campaign, **initial: Any) -> None:
        seats = campaign.members.filter(active=True).select_related("user")
        names = [str(seat) for seat in by_name(seats)]
        number = GameSession.objects.filter(campaign=campaign).count() + 1
        usual = {"title": f"Session {number}", "players": attendance.players(campaign)}
        super().__init__(data, initial=usual | initial)
        players = self.fields["players"]
        players.choices = [(n, n) for n in dict.fromkeys([*names, *self.initial["players"]])]  # type: ignore[attr-defined]
        # crispy renders no hidden copy of a set of boxes, so these are compared with the session.
        players.show_hidden_initial = False


class EndForm(SessionForm):
    rest_in_light = forms.BooleanField(
        label="Rest in Light",
        required=False,
        help_text="Heals everyone, sheds temporary corruption and cures temporary stigmas.",
    )
    all_level = forms.BooleanField(
        label="Everyone gains a Level", required=False, help_text="Each rolls their hit die."
    )
    coins = Number(0, MAX_COINS, label="Coins for each", required=False)
    days = Number(0, MAX_DAYS, label="Days that pass", required=False)
    asks_journals = forms.BooleanField(
        label="Ask each player for a line of journal", required=False, initial=True
    )

    def __init__(self, data: Any, session: GameSession) -> None:
        super().__init__(data, session.campaign, title=session.title, players=session.players)
        self.party = list(Character.objects.party(session.campaign_id))
        self.fields["levelling"] = RowsField(self.party, label="Who", required=False)
        # Setting the initial value keeps "Who was there" folded until someone changes it.
        self.fields["players"].initial = session.players
        self.helper.layout = Layout(
            *("title", "rest_in_light", "all_level", "coins", "days", "asks_journals"),
            Folded("A Level for only some", "levelling"),
            Folded("Who was there", "players"),
        )

    def clean(self) -> None:
        if self.cleaned_data.get("all_level"):
            self.cleaned_data["levelling"] = self.party

    @property
    def rewards(self) -> dict[str, Any]:
        chosen = ["days", "coins", "levelling", "rest_in_light"] if self.party else ["days"]
        return {name: self.cleaned_data[name] for name in chosen if self.cleaned_data[name]}

    @property
    def changes(self) -> dict[str, Any]:
        edited = {n: v for n, v in super().changes.items() if n in SessionForm.base_fields}
        return edited | {"asks_journals": self.cleaned_data["asks_journals"]}


class TimedSessionForm(SessionForm):
    starts = Moment(help_text="In your own time zone.")
    ends = Moment(required=False, help_text="Blank while it is being played.")


class SearchForm(StatesLimits, forms.Form):
    q = forms.CharField(label="Words", max_length=100, required=False)
    character = forms.ModelChoiceField(
        Character.objects.none(), required=False, empty_label="Anyone"
    )
    kind = forms.ChoiceField(
        choices=[("", "Anything"), *((slug, kind.title) for slug, kind in KINDS.items())],
        required=False,
    )
    session = forms.ModelChoiceField(GameSession.objects.none(), required=False, empty_label="Any")

    def __init__(self, data: Any, viewer: Member) -> None:
        super().__init__(data)
        campaign = viewer.campaign
        moved = Line.objects.filter(campaign=campaign, tag=Tag.MOVE).values("character")
        ever_here = Character.objects.of_roster(campaign) | Character.objects.filter(pk__in=moved)
        everyone = ever_here.filter(deleted=False)
        offer(self, "character", everyone)
        offer(self, "session", GameSession.objects.filter(campaign=campaign).reverse())
        if campaign.is_home:
            # A list of hundreds helps nobody. The others are reached by a link, or by their names.
            asked = [self.cleaned_data.get("character")] if self.is_valid() else []
            own = everyone.filter(owner__user=viewer.user_id)
            listed = by_name(filter(None, {*own, *asked}))
            self.fields["character"].widget.choices = [("", "Anyone"), *((c.pk, c) for c in listed)]


class UploadForm(StatesLimits, forms.Form):
    file = forms.FileField()

    def __init__(self, data: Any, files: Any, *, accept: str, max_bytes: int) -> None:
        super().__init__(data, files or None)
        field = self.fields["file"]
        field.widget.attrs |= {"accept": accept, "data-max-bytes": max_bytes}
        field.help_text = f"A {accept} file from Polarhack Table, up to {max_bytes // 2**20} MB."


class EraseForm(StatesLimits, forms.Form):
    campaigns = forms.ModelMultipleChoiceField(
        Campaign.objects.none(),
        label="Deleted campaigns",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each goes with its characters and its log, and a home with its games.",
    )
    pictures = forms.BooleanField(
        label="Pictures that were removed or replaced",
        required=False,
        help_text="In the campaigns that you run. Undo can then no longer bring them back.",
    )

    def __init__(self, data: Any, deleted: QuerySet[Campaign]) -> None:
        super().__init__(data)
        offer(self, "campaigns", deleted)
        if not deleted:
            del self.fields["campaigns"]
