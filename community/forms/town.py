from typing import Any

from django import forms

from accounts.limits import StatesLimits
from community.actions.downtime import projects_of
from community.models import Review
from community.models.town import MAX_DOWNTIME
from community.roster import Order, Show
from engine.web.fields import Number, form_field, offer
from sheets.forms.gear import RecipientField
from sheets.models import Character
from sheets.models.character import MAX_LEVELS
from sheets.validators import MAX_COINS
from world.models import Page


class RosterForm(forms.Form):
    """Its template draws the fields, as they are the page's own controls."""

    q = forms.CharField(max_length=100, required=False)
    show = forms.ChoiceField(choices=Show.choices, required=False)
    class_name = forms.CharField(max_length=40, required=False)
    level = Number(1, MAX_LEVELS, required=False)
    order = forms.ChoiceField(choices=Order.choices, required=False)


class SendBackForm(StatesLimits, forms.Form):
    note = form_field(
        Review,
        "note",
        label="What should change",
        required=True,
        help_text="Only the player and the organisers see this.",
        widget=forms.Textarea({"rows": 3, "autofocus": True}),
    )


class GrantForm(StatesLimits, forms.Form):
    days = Number(1, MAX_DOWNTIME, widget=forms.NumberInput({"autofocus": True}))


class SpendForm(StatesLimits, forms.Form):
    days = Number(1, MAX_DOWNTIME, initial=1)
    words = forms.CharField(
        label="In your own words",
        max_length=300,
        required=False,
        help_text="Everyone reads this, on the timeline.",
    )

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        self._projects = {str(each.pk): each for each in projects_of(character)}
        if self._projects:
            named = [(pk, f"{each} · {each.progress}") for pk, each in self._projects.items()]
            project = forms.ChoiceField(
                label="On",
                choices=[*named, ("other", "Something else")],
                initial="other",
                help_text="A day fills one segment of a project’s clock.",
                widget=forms.RadioSelect,
            )
            self.fields = {"project": project, **self.fields}

    def clean(self) -> None:
        chosen = self.cleaned_data
        chosen["project"] = self._projects.get(chosen.get("project", ""))
        if not (chosen["project"] or chosen.get("words") or self.errors):
            self.add_error("words", "Say what they do with the time.")


class PayForm(StatesLimits, forms.Form):
    coins = Number(1, MAX_COINS)
    to = RecipientField(with_players=True)

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        in_town = Character.objects.living().filter(campaign=character.campaign_id, review=None)
        offer(self, "to", in_town.exclude(pk=character.pk).select_related("owner__user"))


class OfferForm(StatesLimits, forms.Form):
    title = form_field(Page, "title", label="Its title in the shared world")
