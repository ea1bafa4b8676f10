"""The running encounter as one character's sheet shows it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from uuid import UUID

from encounters.board import Board
from encounters.models import Combatant, Defence
from encounters.options import Aim, Option, Options
from rules.abilities import AbilityTest
from rules.attacks import Guard, best
from rules.distance import Band
from sheets.sheet import Sheet


@dataclass(frozen=True)
class DefencePrompt:
    defence: Defence
    tests: dict[Guard, AbilityTest]
    best: Guard | None
    reactions: list[Option]

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(why for test in self.tests.values() for why in test.reasons))


@dataclass(frozen=True)
class Pick:
    """An attack that is picked first, and made by tapping a foe."""

    id: str
    label: str
    option: Option
    # By the target's id.
    aims: dict[str, Aim]
    is_companions: bool

    @property
    def costs_corruption(self) -> bool:
        choice = self.option.choice
        return bool(choice and choice.item and choice.item.cost)

    @property
    def is_limited(self) -> bool:
        item = self.option.choice and self.option.choice.item
        return bool(item and (item.uses_per_rest or item.usage_die))

    @property
    def chance(self) -> Fraction:
        """Against the easiest foe in reach. What takes no test counts as none."""
        aims = (aim for aim in self.aims.values() if aim.is_likely and not aim.why_not)
        return max((aim.test.chance for aim in aims if aim.test), default=Fraction(0))


@dataclass(frozen=True)
class Target:
    id: UUID
    foe_id: UUID
    name: str
    number: int | None
    shown_emblem: str
    aims: list[tuple[Pick, Aim]]


class OwnFight:
    def __init__(self, sheet: Sheet, board: Board) -> None:
        character, self._influence = sheet.character, sheet.influence
        self.board = board
        self._own = self.board.played_by(character.pk)
        # The sheet has already fetched this character's items and stigmas.
        for combatant in self._own:
            if combatant.companion:
                combatant.companion.character = character
            else:
                combatant.character = character
        self._character = character
        self.turns: list[Options] = [self.board.options_of(each) for each in self._own]
        self.combatant: Combatant | None = next((c for c in self._own if c.character), None)

    @property
    def acting(self) -> list[Options]:
        return [options for options in self.turns if options.may_finish]

    @property
    def in_hand(self) -> Options | None:
        """Whose moves the tray offers: the character's, and then each companion's in turn."""
        return next(iter(self.acting or self.turns), None)

    @cached_property
    def picks(self) -> list[Pick]:
        picks = []
        for options in self.turns:
            who = options.combatant
            for option in options.attacks:
                if choice := option.choice:
                    aims = {aim.id: aim for aim in options.aims(choice, self._influence)}
                    label = f"{who}: {option.label}" if who.companion else option.label
                    key = f"{who.pk.hex[:8]}-{choice.key[:8]}"
                    picks.append(Pick(key, label, option, aims, bool(who.companion)))
        return picks

    @cached_property
    def first_pick(self) -> Pick | None:
        """The likeliest attack. One that corrupts or runs out is left to be picked on purpose."""
        return min(
            self.picks,
            key=lambda p: (p.costs_corruption, p.is_limited, p.is_companions, -p.chance),
            default=None,
        )

    @property
    def foes_by_distance(self) -> list[tuple[Band, str, list[Target]]]:
        """Each band that has a foe standing, with what it means here."""
        if not self.combatant:
            return []
        found: dict[Band, list[Target]] = {band: [] for band in Band}
        me = self.combatant.fighter
        for row, foe in zip(self.board.seen, self.board.fight.fighters, strict=True):
            if row.foe and foe.hp and not foe.with_party:
                aims = [(p, p.aims[str(foe.id)]) for p in self.picks if str(foe.id) in p.aims]
                found[me.band_to(foe)].append(
                    Target(foe.id, row.foe.pk, foe.name, row.foe.number, row.foe.shown_emblem, aims)
                )
        meaning = self.board.encounter.meaning
        return [(band, meaning(band), targets) for band, targets in found.items() if targets]

    @property
    def defeated(self) -> list[str]:
        return [f.name for f in self.board.fight.fighters if not (f.hp or f.with_party)]

    @property
    def someone_needs_aid(self) -> bool:
        return any(options.aid for options in self.turns)

    @property
    def initiative(self) -> AbilityTest | None:
        if not (self.combatant and self.combatant.initiative and self.combatant.awaits_initiative):
            return None
        self.combatant.initiative.character = self._character
        return self.combatant.initiative.test(self._influence)

    @property
    def defences(self) -> list[DefencePrompt]:
        prompts = []
        for defence in self.board.defences:
            if defence.target in self._own:
                defence.call.character = self._character
                tests = defence.tests(self._influence)
                prompts.append(DefencePrompt(defence, tests, best(tests), self.turns[0].reactions))
        return prompts
