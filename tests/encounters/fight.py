"""A fight between the cast and some foes, with shorthand for its steps."""

from encounters.actions import attacks, bestiary, preparing, running
from encounters.models import Creature, Encounter
from library.actions import remove_from_library
from rules.attacks import Attack
from rules.turns import Phase
from tests.cast import by, fresh


class Fight:
    def __init__(self, cast, name="Ambush"):
        self.cast, self.gm = cast, cast.gm
        preparing.prepare_encounter(by(cast.gm), name)
        self._id = Encounter.objects.get(campaign=cast.campaign, name=name).pk

    @classmethod
    def begun(cls, cast, attack=None, **stats):
        """Round 1 against a Husk: Veikko, who has an axe, is before and Ansa after."""
        cast.item(
            cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8", held=True, can_parry=True
        )
        fight = cls(cast)
        fight.add("Husk", attack=attack, **stats)
        fight.start()
        return fight

    @property
    def encounter(self):
        return Encounter.objects.get(pk=self._id)

    def __getitem__(self, name):
        return next(c for c in self.encounter.everyone() if str(c) == name)

    def add(self, name, count=1, attack=None, hidden=False, ally=False, **stats):
        values = {"name": name, "hp": "20", **stats}
        for namesake in Creature.objects.filter(campaign=self.cast.campaign, name=name):
            remove_from_library(by(self.gm), namesake)
        bestiary.add_creature(by(self.gm), values, attack or Attack("Claws", damage="d6"))
        self.creature = Creature.objects.get(pk=self.cast.last_entry().changes.get().row)
        return preparing.add_foes(
            by(self.gm), self.encounter, self.creature, count, hidden=hidden, ally=ally
        )

    def start(self, faces=(5, 15)):
        running.start(by(self.gm), self.encounter, [self.cast.veikko, self.cast.ansa])
        running.roll_initiative(by(self.gm, *faces), [self["Veikko"], self["Ansa"]])
        self.next()

    def next(self, *faces, **options):
        encounter = self.encounter
        return running.next_phase(
            by(self.gm, *faces, **options), encounter, encounter.round, Phase(encounter.phase)
        )

    def attack(self, who, targets, *faces, using=None, outright=False, **options):
        attacker = self[who]
        if attacker.foe:
            key = attacker.foe.attack_choices[0].key
        elif using in (None, "unarmed", "own"):
            key = using or str(attacker.character.items.get(name="Axe").pk)
        else:
            key = str(using.pk)
        member = attacker.player.owner if attacker.player else self.gm
        aimed = [self[name] for name in targets.split(", ") if name]
        return attacks.attack(
            by(member, *faces, **options), attacker, key, aimed, outright=outright
        )

    def waiting(self):
        return [d for d in self.encounter.defences.filter(call__state="open") if not d.is_void]

    def defend(self, *faces, guard="dodge", **options):
        defence = self.waiting()[0]
        return attacks.defend(by(defence.call.character.owner, *faces, **options), defence, guard)

    def hp(self, name):
        return fresh(self[name].body).hp

    @property
    def clock(self):
        return (self.encounter.round, self.encounter.phase)


def attacked(cast, attack=None, target="Veikko", **stats):
    fight = Fight.begun(cast, attack, **stats)
    fight.next()
    fight.attack("Husk", target)
    return fight
