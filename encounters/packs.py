"""Creatures that act together: who belongs to a pack, and whom each would go for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from uuid import UUID

from campaigns.text.names import name_key
from encounters import bearings
from encounters.models import Combatant
from encounters.models.creature import AttackChoice
from rules import tactics


def attacks_of(creature: Combatant) -> list[AttackChoice]:
    choices = creature.foe.attack_choices if creature.foe else []
    return [c for c in choices if c.attack.harms(friend=False) and not c.is_reaction]


def may_act(creature: Combatant) -> bool:
    return not creature.turn.why_not_act(creature.actions_allowed)


def yet_to_act(among: Iterable[Combatant]) -> list[Combatant]:
    """The creatures whose turn it is. A hidden one lies in wait until it is revealed."""
    in_sight = (c for c in among if c.foe and not c.is_hidden)
    return [c for c in in_sight if c.turn.is_now and not c.has_finished]


def pack_of(creature: Combatant, among: Iterable[Combatant]) -> list[Combatant]:
    """Those of its name and side who could attack now."""
    kind = (name_key(creature.body.name), creature.with_party)
    kin = (c for c in yet_to_act(among) if (name_key(c.body.name), c.with_party) == kind)
    return [c for c in kin if may_act(c) and attacks_of(c)]


def target_of(
    creature: Combatant, among: Iterable[Combatant], attacked: Counter[UUID]
) -> Combatant | None:
    enemies = bearings.enemies_of(creature, among)
    ranked = [(creature.band_to(enemy), attacked[enemy.pk]) for enemy in enemies]
    return enemies[tactics.pick_target(ranked, creature.encounter.round)] if enemies else None


def attack_on(creature: Combatant, target: Combatant) -> AttackChoice | None:
    choices = attacks_of(creature)
    attacks, band = [choice.attack for choice in choices], creature.band_to(target)
    picked = tactics.pick_attack(attacks, band, creature.turn, creature.encounter.round)
    return next((choice for choice in choices if choice.attack == picked), None)


def gains_by_moving(creature: Combatant, target: Combatant) -> bool:
    attacks = [choice.attack for choice in attacks_of(creature)]
    return tactics.gains_by_moving(attacks, creature.band_to(target))


def spread(
    pack: list[Combatant], among: list[Combatant]
) -> Iterator[tuple[Combatant, Combatant | None]]:
    """Each with the target that it would pick, or none if it cannot reach one."""
    attacked: Counter[UUID] = Counter()
    for creature in pack:
        target = target_of(creature, among, attacked)
        if target and attack_on(creature, target):
            attacked[target.pk] += 1
            yield creature, target
        else:
            yield creature, None
