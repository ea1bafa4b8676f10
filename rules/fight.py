"""A fight as one plain value: who is in it, where they stand, and whose turn it is.

Those who are hidden count for nothing here, or what the table is told would give them away.
"""

from dataclasses import dataclass

from rules.fighters import Choice, Fighter
from rules.turns import Phase, up_to_next


@dataclass
class Fight:
    round: int
    phase: Phase
    fighters: list[Fighter]
    uses_distance: bool = True

    @property
    def standing(self) -> list[Fighter]:
        return [each for each in self.fighters if each.hp > 0 and not each.hidden]

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        """Those who stand, nearest first."""
        enemies = (each for each in self.standing if each.with_party != fighter.with_party)
        return sorted(enemies, key=lambda enemy: abs(enemy.lane - fighter.lane))

    def within_reach(self, fighter: Fighter, choice: Choice) -> list[Fighter]:
        """The enemies on whom a power on all would fall."""
        enemies = (each for each in self.standing if each.with_party != fighter.with_party)
        return [each for each in enemies if choice.attack.falls_across(fighter.band_to(each))]

    @property
    def creatures_to_act(self) -> list[Fighter]:
        return [f for f in self.standing if f.is_creature and f.is_now and not f.has_finished]

    @property
    def next_phases(self) -> list[tuple[int, Phase]]:
        """Those that are skipped for being empty, and then the one that opens."""
        return up_to_next(self.round, self.phase, {each.phase for each in self.standing})

    @property
    def phase_is_over(self) -> bool:
        """Whether it may move on by itself, once no roll waits."""
        seen = [each for each in self.fighters if not each.hidden]
        if self.phase is Phase.INITIATIVE:
            return not all(each.is_creature for each in seen)
        if all(each.turn.is_lost for each in seen if each.phase):
            # It would go round for ever, so the GM moves it on.
            return False
        if acting := [each for each in self.standing if each.phase == self.phase]:
            return all(each.has_finished for each in acting)
        return self.phase is not Phase.OPPOSITION

    @property
    def is_decided(self) -> bool:
        """One side has fallen, to the last. A hidden foe does count, so ask only for a GM."""
        sides = [[f for f in self.fighters if f.with_party is side] for side in (True, False)]
        return any(side and not any(each.hp for each in side) for side in sides)
