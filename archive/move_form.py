from typing import Any

from django import forms

from accounts.limits import StatesLimits
from campaigns.models import Campaign, Member
from engine.web.fields import offer_by_name


class MoveForm(StatesLimits, forms.Form):
    destination = forms.ModelChoiceField(
        Campaign.objects.none(), label="To", widget=forms.RadioSelect
    )

    def __init__(self, data: Any, mover: Member) -> None:
        super().__init__(data)
        seats = Member.objects.filter(user=mover.user, active=True).exclude(pk=mover.pk)
        plain = Campaign.objects.filter(is_home=False, home=None, deleted=False, finished=False)
        self.destinations = plain.filter(members__in=seats)
        offer_by_name(self, "destination", self.destinations)
