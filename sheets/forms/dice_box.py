from django import forms
from django.http import QueryDict

from campaigns import access
from campaigns.models import Member
from rules import dice_box
from rules.dice import DiceError
from sheets.models import Character


class DiceBoxForm(forms.Form):
    dice = forms.CharField(required=False)

    def __init__(self, data: QueryDict, member: Member) -> None:
        super().__init__(data)
        self.member = member
        self.picked = data.getlist("characters")

    def clean_dice(self) -> str:
        text: str = self.cleaned_data["dice"]
        try:
            self.reading = dice_box.read(text)
        except DiceError as error:
            raise forms.ValidationError(str(error)) from None
        if isinstance(self.reading, dice_box.AbilityRoll):
            self.character = self._who_tests()
        return text

    def _who_tests(self) -> Character:
        """The open sheet or the one ticked card; failing that, the roller's only character."""
        living = Character.objects.living().filter(campaign_id=self.member.campaign_id)
        playable = [each for each in living if access.may_edit(self.member, each)]
        candidates = [each for each in playable if str(each.pk) in self.picked] or [
            each for each in playable if each.owner_id == self.member.pk
        ]
        if len(candidates) != 1:
            how = "Tick one card" if self.member.is_gm else "Roll it from their sheet"
            raise forms.ValidationError(f"A test needs one character. {how}.")
        return candidates[0]
