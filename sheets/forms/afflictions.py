from django import forms

from accounts.limits import StatesLimits
from engine.web.fields import (
    EditsFields,
    Number,
    form_field,
    named,
)
from rules import effects
from rules.hindrances import Hindrance
from sheets.forms.effects import DoesField
from sheets.models import Stigma
from sheets.validators import MAX_SOURCE_LENGTH, ROUNDS


class HindranceForm(StatesLimits, forms.Form):
    hindrance = forms.TypedChoiceField(choices=named(Hindrance), coerce=Hindrance)
    rounds = Number(ROUNDS.low, ROUNDS.high, required=False, help_text="Blank lasts until removed.")


class OngoingForm(StatesLimits, forms.Form):
    source = forms.CharField(label="From", max_length=MAX_SOURCE_LENGTH, initial="Bleeding")
    meets_armor = forms.BooleanField(label="Armor helps against it", required=False)


class StigmaForm(EditsFields, StatesLimits, forms.Form):
    name = form_field(Stigma, "name")
    signs = form_field(Stigma, "signs", widget=forms.Textarea({"rows": 2}))
    effect = form_field(Stigma, "effect", widget=forms.Textarea({"rows": 2}))
    does = DoesField()
    # Set once the form has asked whether what it does should outlast the effect that it came with.
    asked = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        """A stigma has one effect, so new words for it also say what it does on the sheet."""
        values, touched = self.cleaned_data, set(self.changed_data)
        was_asked = values.pop("asked", False)
        self.changed_data = [name for name in self.changed_data if name != "asked"]
        if self.errors or "effect" not in touched or "does" in touched:
            return
        if said := effects.find(values["effect"]):
            values["does"] = str(said)
            self.changed_data.append("does")
        elif values["does"] and not was_asked:
            self.data = {name: self.data[name] for name in self.data} | {"asked": "on"}
            self.add_error(
                "does", "This came with the old effect. Clear it, or save again to keep it."
            )
