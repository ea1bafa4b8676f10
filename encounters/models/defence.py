from uuid import UUID

from django.db import models

from campaigns.models import Tracked
from campaigns.text.names import without_article
from encounters.models.combatant import Combatant
from encounters.models.encounter import Encounter
from encounters.validators import validate_attack
from rules.abilities import AbilityTest, Influence
from rules.attacks import Attack, Guard
from sheets.models import Call


class Defence(Tracked):
    """An attack that waits for its target's player to parry or dodge."""

    call = models.OneToOneField(Call, models.CASCADE, related_name="+")
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="defences")
    attacker = models.ForeignKey(Combatant, models.CASCADE, related_name="+")
    target = models.ForeignKey(Combatant, models.CASCADE, related_name="+")
    # The attack as it was made, whatever happens to the weapon or the stat block meanwhile.
    made_with = models.JSONField(validators=[validate_attack])
    critical = models.BooleanField(default=False)

    class Meta:
        ordering = ["call__position"]

    def __str__(self) -> str:
        return f"{self.attacker}’s {without_article(self.attack.name)}"

    @property
    def keeper_id(self) -> UUID | None:
        return self.target.keeper_id

    @property
    def is_played(self) -> bool:
        return True

    @property
    def is_void(self) -> bool:
        """The target has left the fight, or the attacker fell before the blow landed."""
        return self.target.is_gone or self.attacker.body.hp == 0

    @property
    def is_too_late(self) -> bool:
        return self.call.is_open and (self.is_void or self.encounter.state == Encounter.State.ENDED)

    @property
    def attack(self) -> Attack:
        return Attack(**self.made_with)

    @property
    def standing_guard(self) -> str:
        """Blank, for the better one, if their standing defence is not legal against this attack."""
        standing = self.call.character.standing_defence
        return standing if standing in self.tests() else ""

    def tests(self, *influences: Influence) -> dict[Guard, AbilityTest]:
        target, attacker = self.target.fighter_with_sheet, self.attacker.fighter
        return target.defence_tests(self.attack, attacker, *influences, self.call.influence)
