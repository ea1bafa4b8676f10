"""The one box, which takes dice, notes and whispers."""

from django import forms
from django.http import QueryDict

from campaigns.models import MAX_POST, Member
from engine import access
from rules import dice_box
from rules.dice import DiceError
from sheets.forms.whispers import ADDRESSED, Whisper, read_whisper
from sheets.models import Character

QUOTES = '"“„«'


class DiceBoxForm(forms.Form):
    """Valid text sets one of `reading`, `note` and `whisper`. Without `talk` it takes only dice."""

    dice = forms.CharField(required=False)

    note = ""
    whisper: Whisper | None = None

    def __init__(self, data: QueryDict, member: Member) -> None:
        super().__init__(data)
        self.member = member
        self.picked = data.getlist("characters")
        self.takes_talk = bool(data.get("talk"))

    def clean_dice(self) -> str:
        text: str = self.cleaned_data["dice"]
        if self.takes_talk and self._read_talk(text):
            return text
        try:
            self.reading = dice_box.read(text)
        except DiceError as error:
            raise forms.ValidationError(str(error)) from None
        if isinstance(self.reading, dice_box.AbilityRoll):
            self.character = self._who_tests()
        return text

    def _read_talk(self, text: str) -> bool:
        if not text:
            raise forms.ValidationError("Type dice such as 2d6+1, a note, or @ to whisper.")
        if len(text) > MAX_POST:
            raise forms.ValidationError(f"A note can be at most {MAX_POST:,} characters long.")
        if addressed := ADDRESSED.match(text):
            self.whisper = read_whisper(text[addressed.end() :], self.member)
            if not self.whisper.text:
                raise forms.ValidationError(f"Now type what you whisper to {self.whisper.to}.")
        elif text[0] not in QUOTES and _is_roll(text):
            return False
        elif text[0] in "/\\":
            # A slip in "/w Ilse" must not tell the table a secret.
            raise forms.ValidationError("Whisper with @ and a name. Dice and notes need no slash.")
        else:
            self.note = text
        return True

    def _who_tests(self) -> Character:
        """The open sheet or the one ticked card; failing that, the roller's only character."""
        living = Character.objects.living().filter(campaign_id=self.member.campaign_id)
        playable = [each for each in living if access.may_edit(self.member, each)]
        candidates = [each for each in playable if str(each.pk) in self.picked] or [
            each for each in playable if each.owner_id == self.member.pk
        ]
        if len(candidates) != 1:
            how = "Pick one card" if self.member.is_gm else "Roll it from their sheet"
            raise forms.ValidationError(f"A test needs one character. {how}.")
        return candidates[0]


def _is_roll(text: str) -> bool:
    try:
        dice_box.read(text)
    except DiceError:
        return dice_box.is_meant_as_roll(text)
    return True
