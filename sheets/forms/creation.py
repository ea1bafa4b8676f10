from functools import cached_property
from typing import Any, cast

from crispy_forms.layout import Div, Layout
from django import forms

from accounts.limits import StatesLimits
from campaigns.models import Member
from engine.web.fields import ABILITY_CHOICES, form_field, offer
from rules import creation
from rules.abilities import Ability
from rules.stand_ins.callings import BEASTS
from sheets.forms.characters import ABOVE_MAXIMUM, SCORES, SheetFields
from sheets.models import Character, CharacterClass, Companion, RolledScores, Stigma
from sheets.placing import Placing

_LEVELS = range(creation.MAX_STARTING_TARRING + 1)


def _stigma_field(number: int) -> Any:
    return form_field(
        Stigma,
        "name",
        label=f"Permanent stigma {number}",
        required=False,
        help_text="Leave it blank to roll one.",
    )


class OriginFields(StatesLimits, forms.Form):
    """Starting tarring and the background, which both ways of making a character have."""

    tarring = forms.TypedChoiceField(
        label="Starting tarring",
        choices=[(n, str(n or "None")) for n in _LEVELS],
        coerce=int,
        initial=0,
        required=False,
        widget=forms.RadioSelect,
        help_text="Each level is one permanent corruption and one permanent stigma.",
    )
    stigma_1, stigma_2, stigma_3 = _stigma_field(1), _stigma_field(2), _stigma_field(3)
    background = forms.CharField(
        max_length=2000,
        required=False,
        help_text="A couple of sentences.",
        widget=forms.Textarea({"rows": 3}),
    )

    def origin_layout(self) -> list[Any]:
        stigmas = [
            Div(f"stigma_{n}", data_when=" ".join(map(str, _LEVELS[n:]))) for n in _LEVELS[1:]
        ]
        return ["background", "tarring", *stigmas]

    def take_origin(self) -> dict[str, Any]:
        names = [self.cleaned_data.pop(f"stigma_{n}") for n in _LEVELS[1:]]
        stigmas = names[: self.cleaned_data.pop("tarring") or 0]
        return {"stigmas": stigmas, "background": self.cleaned_data.pop("background")}


class TypeInForm(OriginFields, SheetFields):
    hp = form_field(Character, "hp", label="HP now", required=False, help_text="Blank if unhurt.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        numbers = ("level", "hit_die", "max_hp", "hp", "coins", "armor")
        self.keep_only("name", "class_name", *SCORES, *numbers, *OriginFields.base_fields)
        scores = Div(*SCORES, css_class="fields fields--scores")
        self.helper.layout = Layout("name", "class_name", scores, *numbers, *self.origin_layout())

    def clean(self) -> None:
        hp, max_hp = self.cleaned_data.get("hp"), self.cleaned_data.get("max_hp")
        if hp is None:
            self.cleaned_data.pop("hp", None)
        elif max_hp and hp > max_hp:
            self.add_error("hp", ABOVE_MAXIMUM)


class CreationForm(OriginFields):
    """With `roll_the_rest`, anything may be left out."""

    name = form_field(Character, "name", required=False)
    character_class = forms.ModelChoiceField(CharacterClass.objects.none(), required=False)
    roll_the_rest = forms.BooleanField(required=False)
    # The rolls and class that the page's totals were placed for. If either has changed since,
    # they are placed again.
    placed_for = forms.CharField(required=False)
    swap = forms.MultipleChoiceField(choices=ABILITY_CHOICES, required=False)
    beast = forms.ChoiceField(choices=[(kind, kind) for kind in (*BEASTS, "none")], required=False)
    beast_name = form_field(Companion, "name", label="Its name", required=False)
    patron = forms.CharField(
        label="Your patron",
        max_length=50,
        required=False,
        help_text="Something Fleshless lends you power. Leave it blank to roll a stand-in.",
    )

    beasts = tuple(BEASTS.values())

    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        self.rolled = RolledScores.objects.filter(member=member).first()
        self.classes = CharacterClass.objects.filter(campaign=member.campaign)
        self._house_rules = member.campaign.house_rules
        offer(self, "character_class", self.classes)
        totals = list(enumerate(self.rolled.totals)) if self.rolled else []
        for ability in Ability:
            self.fields[ability] = forms.TypedChoiceField(
                choices=totals, coerce=int, empty_value=None, required=False
            )
        self.helper.layout = Layout(*self.origin_layout())

    @property
    def chosen_class(self) -> CharacterClass | None:
        return cast("CharacterClass | None", self._given("character_class"))

    @property
    def placed_for_now(self) -> str:
        return f"{self.rolled and self.rolled.pk} {self.chosen_class and self.chosen_class.pk}"

    @property
    def picked(self) -> list[str]:
        """The ability that has been picked for a swap, while the second has not."""
        swap = self._given("swap") or []
        return swap if len(swap) == 1 else []

    @property
    def assigned(self) -> dict[Ability, int]:
        places = {a: index for a in Ability if (index := self._given(a)) is not None}
        if self._given("placed_for") not in (None, "", self.placed_for_now):
            if self.rolled and self.chosen_class:
                return creation.suit(self.rolled.totals, self.chosen_class.priorities)
            return {}
        pair = [Ability(each) for each in self._given("swap") or [] if each in places]
        if len(pair) == 2:
            places[pair[0]], places[pair[1]] = places[pair[1]], places[pair[0]]
        return places

    @cached_property
    def placing(self) -> Placing | None:
        if not self.rolled or len(set(self.assigned.values())) < len(Ability):
            return None
        round_up = self._house_rules.round_threshold_up
        return Placing(self.rolled, self.assigned, self.chosen_class, round_up)

    @property
    def starts_at_threshold(self) -> bool:
        return bool(self.placing and (self._given("tarring") or 0) >= self.placing.threshold)

    @property
    def step(self) -> int:
        """The first of the page's three steps that has something to mend."""
        if not self.errors or "character_class" in self.errors:
            return 1
        return 2 if self.errors.keys() & set(Ability) else 3

    def take_calling(self) -> dict[str, Any]:
        to_suit = bool(self.cleaned_data["placed_for"] or self.cleaned_data["roll_the_rest"])
        own = {name: self.cleaned_data[name] for name in ("beast", "beast_name", "patron")}
        return {"to_suit": to_suit, **own}

    def clean(self) -> None:
        if len(set(self.assigned.values())) < len(self.assigned):
            self.add_error(Ability.STR, "Each total goes to one ability.")
        elif not self.cleaned_data.get("roll_the_rest"):
            if len(self.assigned) < len(Ability):
                step = "Give a total to each ability" if self.rolled else "Roll the dice"
                self.add_error(Ability.STR, f"{step}, or Surprise me.")
            for name, what in (("name", "Type a name"), ("character_class", "Choose a class")):
                if name not in self.errors and not self.cleaned_data[name]:
                    self.add_error(name, f"{what}, or Surprise me.")

    def _given(self, name: str) -> Any:
        return self.cleaned_data.get(name) if self.is_bound else None
