from typing import Any

from django import forms

from accounts.limits import StatesLimits
from campaigns.models import Campaign
from campaigns.validators import parse_dice
from engine.web.fields import EditsFields, form_field
from sheets.reading import Reader
from sheets.validators import MAX_NAME_LENGTH, read_name
from world.actions.loot import Find
from world.models import Loot
from world.models.loot import MAX_THINGS


class LootForm(EditsFields, StatesLimits, forms.Form):
    coins = form_field(
        Loot,
        "coins",
        help_text="A number, or dice such as 2d6x10.",
        widget=forms.TextInput({"autocapitalize": "off"}),
    )
    things = forms.CharField(
        label="Add things",
        max_length=MAX_THINGS * 2 * MAX_NAME_LENGTH,
        required=False,
        widget=forms.Textarea(
            {"rows": 4, "placeholder": "3 x Rime shard\nLamp oil Ud8\nBlack tooth | A dark pebble"}
        ),
        help_text="One to a line. After a bar comes how it looks, if it is unidentified.",
    )

    def __init__(self, data: Any, campaign: Campaign, coins: str) -> None:
        super().__init__(data, initial={"coins": coins})
        self._reader = Reader(campaign)

    def clean_coins(self) -> str:
        typed: str = self.cleaned_data["coins"]
        return typed and str(self.fields["coins"].clean(str(parse_dice(typed))))

    def clean_things(self) -> list[Find]:
        finds, problems = [], []
        for number, line in enumerate(self.cleaned_data["things"].splitlines(), 1):
            try:
                finds += [self._read_clearly(line)] if line.strip() else []
            except forms.ValidationError as error:
                problems.append(f"Line {number}: {error.messages[0]}")
        if problems:
            raise forms.ValidationError(problems)
        return finds

    def _read_clearly(self, line: str) -> Find:
        find = _read(line)
        if question := self._reader.read(find.name, find.usage_die).question:
            raise forms.ValidationError(question)
        return find

    @property
    def arguments(self) -> dict[str, Any]:
        return {"finds": self.cleaned_data["things"], "coins": self.changes.get("coins")}


def _read(line: str) -> Find:
    real, bar, looks = (part.strip() for part in line.strip().removeprefix("- ").partition("|"))
    if bar and not 0 < len(looks) <= MAX_NAME_LENGTH:
        raise forms.ValidationError(
            f"After the bar, say how it looks in up to {MAX_NAME_LENGTH} characters."
        )
    return Find(*read_name(real), looks[:1].upper() + looks[1:])
