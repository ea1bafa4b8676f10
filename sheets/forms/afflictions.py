from django import forms

from accounts.limits import StatesLimits
from campaigns.forms.fields import ABILITY_CHOICES, EdgeField, EditsFields, Modifier, Number, named
from rules.hindrances import Hindrance


class HindranceForm(StatesLimits, forms.Form):
    hindrance = forms.TypedChoiceField(choices=named(Hindrance), coerce=Hindrance)
    rounds = Number(1, 99, required=False, help_text="Blank lasts until removed, or")


class OngoingForm(StatesLimits, forms.Form):
    source = forms.CharField(label="From", max_length=40, initial="Bleeding")
    meets_armor = forms.BooleanField(label="Armor helps against it", required=False)


class StigmaForm(EditsFields, StatesLimits, forms.Form):
    name = forms.CharField(max_length=60)
    signs = forms.CharField(max_length=500, required=False, widget=forms.Textarea({"rows": 2}))
    effect = forms.CharField(max_length=500, required=False, widget=forms.Textarea({"rows": 2}))
    ability = forms.ChoiceField(
        label="Bears on", choices=[("", "All tests"), *ABILITY_CHOICES], required=False
    )
    modifier = Modifier()
    edge = EdgeField()
