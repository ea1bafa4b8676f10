from typing import Any

from django import forms

from encounters.models import Creature
from engine.web.fields import named, offer
from rules.oracle import Odds
from sheets.models import Character

COUNTS = ("1", "2", "3", "4", "d4", "d6")


class OracleForm(forms.Form):
    odds = forms.TypedChoiceField(choices=named(Odds), coerce=Odds)
    question = forms.CharField(max_length=200, required=False)


class PickAFightForm(forms.Form):
    count = forms.ChoiceField(
        label="How many",
        choices=[(count, count) for count in COUNTS],
        initial=COUNTS[0],
        widget=forms.RadioSelect,
    )
    creature = forms.ModelChoiceField(
        Creature.objects.none(),
        error_messages={
            "required": "Pick a creature.",
            "invalid_choice": "That one is no longer in the bestiary. Pick again.",
        },
    )

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        self.bestiary = Creature.objects.filter(campaign_id=character.campaign_id)
        offer(self, "creature", self.bestiary)
