"""Adding foes by typing how many of what."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from django import forms

from campaigns.text.names import find_named, name_key
from encounters.forms.encounters import MAX_AT_ONCE
from encounters.models import Creature, Encounter
from encounters.plurals import is_form_of
from engine.log.renames import former_names
from rules import dice

_COUNT = r"(?P<count>\d*d\d+(?: ?[+-] ?\d+)?|\d+)"
# "2 xorn" is two of a creature called Xorn, so the reading without a times sign comes first.
_COUNTED = (
    f"{_COUNT} (?P<name>.+)",
    f"{_COUNT} ?[x×*] ?(?P<name>.+)",
    f"(?P<name>.+?) ?[x×*] ?{_COUNT}",
)


class QuickFoesForm(forms.Form):
    """Reads “4 x Husk”, “Husk x4”, “2 drift wolves”, “1d6 Drift wolf”, and lists of those."""

    wanted = forms.CharField(
        max_length=80, error_messages={"required": "Type a creature, such as “4 x Husk”."}
    )

    def __init__(self, data: Any, encounter: Encounter) -> None:
        super().__init__(data)
        self._creatures = Creature.objects.filter(campaign_id=encounter.campaign_id)

    def clean_wanted(self) -> list[tuple[Creature, str]]:
        bestiary, wanted = Bestiary(self._creatures), self.cleaned_data["wanted"]
        # A creature's own name may have a comma or an "and" in it.
        with contextlib.suppress(forms.ValidationError):
            return [bestiary.read(wanted)]
        parts = [part for part in re.split(r"[,;]|\band\b", wanted) if part.strip()]
        return [bestiary.read(part) for part in parts or [wanted]]


class Bestiary:
    """Creatures, ready to be asked for many times: a page may name hundreds."""

    def __init__(self, creatures: Iterable[Creature]) -> None:
        self._creatures = list(creatures)
        self._by_initials: dict[str, list[Creature]] = {}
        for creature in self._creatures:
            self._by_initials.setdefault(_initials(creature.name), []).append(creature)

    def read(self, wanted: str) -> tuple[Creature, str]:
        """The creature and how many. Raises ValidationError."""
        readings = list(_readings(" ".join(wanted.split())))
        for name, count in readings:
            alike = self._by_initials.get(_initials(name), [])
            if creature := find_named(alike, name) or _by_plural(alike, name):
                return creature, _checked(count)
        for name, count in readings:
            if creature := self._renamed.get(name_key(name)):
                return creature, _checked(count)
        raise forms.ValidationError(f"The bestiary has no “{readings[-1][0]}”. Use Make one up.")

    @cached_property
    def _renamed(self) -> dict[str, Creature]:
        return {name_key(was): creature for creature, was in former_names(self._creatures)}


def _initials(name: str) -> str:
    return "".join(word[0] for word in name_key(name).split())


def _by_plural(creatures: list[Creature], name: str) -> Creature | None:
    """Any word may be the plural one, as in “hounds of the Shade”."""
    typed = name_key(name).split()
    return next((c for c in creatures if all(map(is_form_of, typed, name_key(c).split()))), None)


def _readings(typed: str) -> Iterator[tuple[str, str]]:
    yield typed, "1"
    if found := re.fullmatch("an? (.+)", typed, re.IGNORECASE):
        yield found[1], "1"
    for pattern in _COUNTED:
        if found := re.fullmatch(pattern, typed, re.IGNORECASE):
            yield found["name"], found["count"]


def _checked(count: str) -> str:
    try:
        expression = dice.parse(count)
    except dice.DiceError as error:
        raise forms.ValidationError(str(error)) from None
    if not 1 <= expression.maximum <= MAX_AT_ONCE:
        raise forms.ValidationError(f"Add from 1 to {MAX_AT_ONCE} at once.")
    return str(expression)
