from typing import Any

from django import forms

from encounters.board import Board
from rules import tactics
from rules.fight import Fight
from rules.fighters import Fighter


class _Select(forms.ChoiceField):
    default_error_messages = {"invalid_choice": "That one is no longer there. Pick again."}

    def __init__(self, label: str, choices: list[tuple[str, str]]) -> None:
        widget = forms.Select({"class": "form-select"})
        super().__init__(label=label, choices=choices, required=False, widget=widget)


class PackAttackForm(forms.Form):
    """A target for each of a pack, filled in with whom it would go for."""

    def __init__(self, data: Any, pack: list[Fighter], board: Board) -> None:
        super().__init__(data)
        self._pack, fight = pack, board.fight
        names = dict.fromkeys(str(choice) for each in pack for choice in each.attacks)
        if len(names) > 1:
            attacks = [("", "Whatever reaches"), *zip(names, names, strict=True)]
            self.fields["using"] = _Select("With", attacks)
        self._rows = {str(each.pk): each for each in board.seen}
        for creature, target in zip(pack, tactics.spread(fight, pack), strict=True):
            enemies = (each for each in fight.standing if each.with_party != creature.with_party)
            targets = [*(_offered(fight, creature, each) for each in enemies), ("", "Holds back")]
            self.fields[str(creature.id)] = _Select(str(creature), targets)
            self.initial[str(creature.id)] = str(target.id) if target else ""

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        attackers = [self._rows[str(each.id)] for each in self._pack if chosen.get(str(each.id))]
        if not (attackers or self.errors):
            raise forms.ValidationError("Give at least one of them a target.")
        targets = [self._rows[chosen[str(each.pk)]] for each in attackers]
        return {"attackers": attackers, "targets": targets, "using": chosen.get("using", "")}


def _offered(fight: Fight, creature: Fighter, target: Fighter) -> tuple[str, str]:
    parts = [str(target), creature.band_to(target) if fight.uses_distance else ""]
    parts.append("" if tactics.attack_on(creature, target, fight.round) else "out of reach")
    return str(target.id), " · ".join(filter(None, parts))
