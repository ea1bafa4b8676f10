"""Several creatures' turns in one step."""

from collections import Counter
from typing import cast

from campaigns.models import Tag
from campaigns.refusals import Gone, Refused
from encounters.models import Combatant, Encounter
from encounters.models.creature import AttackChoice
from encounters.plurals import plural
from encounters.steps import attacking, moving, turns
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import tactics
from rules.hindrances import Hindrance


@action(GM)
def attack_together(
    entry: OpenEntry, attackers: list[Combatant], targets: list[Combatant], using: str = ""
) -> None:
    """Each attacker makes all its attacks on the target in the same place of `targets`.

    `using` names an attack. Without it, each takes whichever of its own reaches.
    """
    if not attackers or len(attackers) != len(targets):
        raise Refused("Give at least one of them a target.")
    encounter = attackers[0].encounter
    turns.during(entry, encounter)
    if any(each.encounter != encounter or each.is_hidden for each in (*attackers, *targets)):
        raise Gone
    if len(attackers) > 1:
        who = f"{len(attackers)} {plural(attackers[0].body.name)}"
        entry.say(who, "attack", ", ".join(dict.fromkeys(map(str, targets))), tag=Tag.CALL)
    for attacker, target in zip(attackers, targets, strict=True):
        if not (own := attacker.fighter.attacks):
            raise Refused(f"{attacker} has no attack.")
        named = next((choice for choice in own if str(choice) == using), None)
        for _ in range(max(1, attacker.fighter.actions_allowed - attacker.actions)):
            choice = named or tactics.attack_on(attacker.fighter, target.fighter, encounter.round)
            attacking.attack(entry, attacker, cast(AttackChoice, choice or own[0]), [target])
            if target.body.hp == 0:
                break


@action(GM)
def foes_act(entry: OpenEntry, encounter: Encounter) -> None:
    """Play every creature whose turn it is, by `rules.tactics`. Defences are left to players."""
    turns.during(entry, encounter)
    everyone = turns.present(entry, encounter)
    to_act = encounter.fight(everyone).creatures_to_act
    if not (creatures := [entry.read(Combatant, each.id) for each in to_act]):
        raise Refused("No creature is left to act in this phase.")
    side = "allies" if all(creature.with_party for creature in creatures) else "foes"
    entry.say(f"The {side}", "act", ", ".join(map(str, creatures)), tag=Tag.CALL)
    attacked: tactics.Attacked = Counter()
    for creature in creatures:
        enemies = [each for each in everyone if each.with_party != creature.with_party]
        _take_turn(entry, creature, enemies, attacked)
        entry.update(creature, done=True)


def _take_turn(
    entry: OpenEntry, creature: Combatant, enemies: list[Combatant], attacked: tactics.Attacked
) -> None:
    if Hindrance.PRONE in creature.body.hindrances and not creature.turn.why_not_act():
        moving.stand_up(entry, creature)
    while plan := tactics.plan(creature.encounter.fight(enemies), creature.fighter, attacked):
        target = entry.read(Combatant, plan.target.id)
        if plan.choice:
            attacking.attack(entry, creature, cast(AttackChoice, plan.choice), [target])
            attacked[target.pk] += 1
        else:
            moving.move(entry, creature, 1 if target.lane > creature.lane else -1)
