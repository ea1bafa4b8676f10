"""Going without food. All of this is our ruling."""

from collections.abc import Mapping
from enum import StrEnum

from rules.hindrances import Hindrance

HINDRANCE = Hindrance.WEAKENED
MEANING = f"{HINDRANCE}, and rest heals nothing, until they eat"

# Each hindrance's name and the rounds that it has left, or None for "until removed".
Hindered = Mapping[str, int | None]


class Hunger(StrEnum):
    FED = ""
    HUNGRY = "hungry"
    # Something else has Weakened them too, which a meal does not end.
    ALREADY_WEAK = "weak"

    @property
    def heals_by_resting(self) -> bool:
        return self is Hunger.FED

    @property
    def ended_by_a_meal(self) -> Hindrance | None:
        return HINDRANCE if self is Hunger.HUNGRY else None

    def after_no_food(self, hindered: Hindered) -> tuple["Hunger", Hindered]:
        was_weak = HINDRANCE in hindered and hindered[HINDRANCE] is None
        hunger = self or (Hunger.ALREADY_WEAK if was_weak else Hunger.HUNGRY)
        return hunger, {**hindered, HINDRANCE.value: None}

    def after_a_meal(self, hindered: Hindered) -> tuple["Hunger", Hindered]:
        return Hunger.FED, {h: left for h, left in hindered.items() if h != self.ended_by_a_meal}

    def after_gaining(self, hindrance: Hindrance, rounds: int | None) -> "Hunger":
        return Hunger.ALREADY_WEAK if self and hindrance is HINDRANCE and not rounds else self

    def after_losing(self, hindrance: Hindrance) -> "Hunger":
        """Taking Weakened off by hand ends the hunger too."""
        return Hunger.FED if hindrance is HINDRANCE else self
