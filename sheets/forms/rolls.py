from django import forms

from campaigns.validators import MAX_NUMBER
from engine.web.fields import Number
from rules.abilities import MAX_MODIFIER
from rules.edge import Edge


class ShownTestForm(forms.Form):
    """The test that a sheet showed when it was rolled on the device."""

    prefix = "shown"

    target = Number(-MAX_MODIFIER, MAX_NUMBER)
    edge = forms.TypedChoiceField(
        choices=[(edge.value, edge) for edge in Edge],
        coerce=Edge,
        empty_value=Edge.NONE,
        required=False,
    )
