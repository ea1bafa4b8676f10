"""Several creatures' turns in one step."""

from collections import Counter
from uuid import UUID

from campaigns.log.action import action
from campaigns.log.open_entry import OpenEntry
from campaigns.log.permissions import GM
from campaigns.models import Tag
from campaigns.refusals import Gone, Refused
from encounters import packs
from encounters.models import Combatant, Encounter
from encounters.plurals import plural
from encounters.steps import attacking, moving, turns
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
        if not (own := packs.attacks_of(attacker)):
            raise Refused(f"{attacker} has no attack.")
        named = next((choice for choice in own if str(choice) == using), None)
        for _ in range(max(1, attacker.actions_allowed - attacker.actions)):
            choice = named or packs.attack_on(attacker, target) or own[0]
            attacking.attack(entry, attacker, choice, [target])
            if target.body.hp == 0:
                break


@action(GM)
def foes_act(entry: OpenEntry, encounter: Encounter) -> None:
    """Play every creature whose turn it is, by `rules.tactics`. Defences are left to players."""
    turns.during(entry, encounter)
    everyone = turns.present(entry, encounter)
    if not (creatures := packs.yet_to_act(everyone)):
        raise Refused("No creature is left to act in this phase.")
    side = "allies" if all(creature.with_party for creature in creatures) else "foes"
    entry.say(f"The {side}", "act", ", ".join(map(str, creatures)), tag=Tag.CALL)
    attacked: Counter[UUID] = Counter()
    for creature in creatures:
        _take_turn(entry, creature, everyone, attacked)
        entry.update(creature, done=True)


def _take_turn(
    entry: OpenEntry, creature: Combatant, everyone: list[Combatant], attacked: Counter[UUID]
) -> None:
    if Hindrance.PRONE in creature.body.hindrances and not creature.turn.why_not_act():
        moving.stand_up(entry, creature)
    while target := packs.target_of(creature, everyone, attacked):
        choice = packs.attack_on(creature, target)
        gap = target.lane - creature.lane if creature.encounter.uses_distance else 0
        if choice and packs.may_act(creature):
            attacking.attack(entry, creature, choice, [target])
            attacked[target.pk] += 1
        elif gap and not creature.turn.why_not_move() and packs.gains_by_moving(creature, target):
            moving.move(entry, creature, 1 if gap > 0 else -1)
        else:
            return
