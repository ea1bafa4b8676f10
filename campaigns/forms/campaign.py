from typing import Any

from django import forms

from accounts.limits import StatesLimits
from campaigns.beginnings import BEGINNINGS
from campaigns.models import Campaign, Member, Note
from engine.markdown import markdown
from engine.web.fields import DiceField, EditsFields, Number, form_field, make_live, offer_by_name
from rules.harm import ArmorRule
from rules.house_rules import MAX_CHARACTERS_EACH

ROSTER_RULES = ("needs_approval", "characters_each", "players_edit_sheets")


class CampaignForm(StatesLimits, forms.Form):
    name = form_field(
        Campaign, "name", label="Campaign name", widget=forms.TextInput({"autofocus": True})
    )


class NewCampaignForm(CampaignForm):
    beginning = forms.ChoiceField(
        label="Begin with",
        choices=lambda: [
            *((name, each.label()) for name, each in BEGINNINGS.items()),
            ("empty", "An empty table"),
        ],
        initial=lambda: next(iter(BEGINNINGS)),
        required=False,
        widget=forms.RadioSelect,
    )


class MemberForm(StatesLimits, forms.Form):
    member = forms.ModelChoiceField(Member.objects.none())

    def __init__(self, data: Any, campaign: Campaign, label: str, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        offer_by_name(self, "member", campaign.members.filter(active=True).select_related("user"))
        field = self.fields["member"]
        # Secrets go to whoever is picked, so nobody is picked by default.
        field.label, field.widget.choices = label, [("", "Pick someone"), *field.widget.choices]


class NoteForm(StatesLimits, forms.Form):
    text = form_field(
        Note,
        "text",
        help_text="Markdown works. Type [[ for a link.",
        widget=forms.Textarea({"rows": 8, "autofocus": True}),
    )
    version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, *, title: str, **kwargs: Any) -> None:
        if data is not None:
            # Browsers send two characters for a line end, and the limit should count one.
            data = {**data.dict(), "text": data.get("text", "").replace("\r\n", "\n")}
        super().__init__(data, **kwargs)
        self.fields["text"].label = title
        make_live(self.fields["text"])

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        markdown.validate(text)
        return text


class HouseRulesForm(EditsFields, StatesLimits, forms.Form):
    armor = forms.ChoiceField(
        choices=[
            (ArmorRule.REDUCE.value, "Reduce: it comes off each hit"),
            (ArmorRule.POOL.value, "Pool: its points soak damage until a rest"),
            (ArmorRule.OFF.value, "Off: the table tracks it by hand"),
        ],
        help_text="The game's text that we have does not say how armor works.",
    )
    threshold_corruption = DiceField(
        label="Permanent corruption at the threshold",
        help_text="Gained with the stigma: a number, dice, or 0.",
    )
    survivor_hp = DiceField(
        label="A survivor's HP",
        help_text="What someone gets up with after the Out of Action table.",
    )
    shop_pays = Number(
        0,
        100,
        label="A shop pays, in percent",
        help_text="Of a thing’s price, rounded down, when a player sells it.",
    )
    round_threshold_up = forms.BooleanField(
        label="Round half of CON up",
        required=False,
        help_text="An odd CON then gives a threshold that is one higher.",
    )
    ud10 = forms.BooleanField(
        label="Ud10 is in the chain",
        required=False,
        help_text="A Ud12 steps down to Ud10 instead of Ud8, so supplies last longer.",
    )
    players_level_up = forms.BooleanField(
        label="Players may level up by themselves",
        required=False,
        help_text="Otherwise only a GM can change a character's Level.",
    )
    players_undo_rolls = forms.BooleanField(
        label="Players may undo their own rolls",
        required=False,
        help_text="Otherwise they can undo only their own entries that have no dice.",
    )
    needs_approval = forms.BooleanField(
        label="New characters wait for approval",
        required=False,
        help_text="Until an organiser accepts them, they cannot join a game or trade.",
    )
    characters_each = Number(
        0,
        MAX_CHARACTERS_EACH,
        label="Characters for each player",
        help_text="0 means any number. The dead and the retired do not count.",
    )
    players_edit_sheets = forms.BooleanField(
        label="Players may edit their sheets by hand",
        required=False,
        help_text="Otherwise only a GM can change scores, or add gear, coins and effects.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: self.fields[name] for name in self.offered()}

    def offered(self) -> list[str]:
        return [name for name in self.fields if name not in ROSTER_RULES]


class RosterRulesForm(HouseRulesForm):
    """The house rules that a community's organisers have on the roster."""

    def offered(self) -> list[str]:
        return [*ROSTER_RULES, "players_level_up"]
