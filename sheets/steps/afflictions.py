"""Hindrances, ongoing damage and the other riders of an attack."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.models import Tag
from engine.log.open_entry import OpenEntry
from rules import consequences, dice, hindrances
from rules.attacks import Attack, Whom
from rules.effects import Effect
from rules.hindrances import Hindrance, lasting
from rules.rollers import Roller
from sheets.models import Body, Character, Companion
from sheets.steps import corruption, effects


def hinder(entry: OpenEntry, body: Body, hindrance: Hindrance, rounds: int | None) -> None:
    if entry.update(body, hindered={**body.hindered, hindrance.value: rounds}):
        entry.say(body, f"is {hindrance}{lasting(rounds)}", hindrance.meaning, tag=Tag.HARM)


def hinder_further(entry: OpenEntry, body: Body, hindrance: Hindrance, rounds: int | None) -> None:
    """It never shortens a hindrance that is already there."""
    if hindrance in body.hindered:
        rounds = hindrances.longer(rounds, body.hindered[hindrance])
    hinder(entry, body, hindrance, rounds)


def unhinder(entry: OpenEntry, body: Body, hindrance: Hindrance, text: str = "") -> None:
    left = {name: rounds for name, rounds in body.hindered.items() if name != hindrance}
    if entry.update(body, hindered=left):
        entry.say(body, text or f"is no longer {hindrance}", tag=Tag.HEALING)


def end_timed(entry: OpenEntry, body: Body) -> None:
    for hindrance, rounds in body.hindrances_with_rounds:
        if rounds:
            unhinder(entry, body, hindrance)


def shake_off(entry: OpenEntry, characters: Iterable[Character]) -> None:
    """Time passes, which ends their timed hindrances and their companions'. A fight counts its
    own rounds."""
    free = [each for each in characters if not each.fighting_in]
    beasts = entry.read_all(Companion.objects.filter(character__in=free).exclude(hindered={}))
    for body in (*free, *beasts):
        end_timed(entry, body)


def start_ongoing(entry: OpenEntry, body: Body, source: str, *, meets_armor: bool) -> None:
    added = {"id": entry.new_id(), "source": source, "meets_armor": meets_armor}
    entry.update(body, ongoing=[*body.ongoing, added])
    entry.say(body, f"suffers ongoing damage: {source}", tag=Tag.HARM)


def afflict(
    entry: OpenEntry, body: Body, name: str, effect: Effect, roller: Roller, signs: str = ""
) -> None:
    """Put an effect on, and pay any corruption that comes with it."""
    if not effect.corruption or replace(effect, corruption=""):
        effects.put_on(entry, body, name, effect, signs)
    if effect.corruption and isinstance(body, Character):
        cost = consequences.parse(effect.corruption)
        roll = dice.parse(cost.corruption).roll(roller, "corruption")
        corruption.gain(entry, body, roll, name, permanent=cost.is_permanent)


def bestow(entry: OpenEntry, body: Body, attack: Attack, whom: Whom, roller: Roller) -> None:
    """Give the effect of a thing that was used, if it has one for them."""
    if effect := attack.effect_on(whom):
        afflict(entry, body, attack.name, effect, roller)


def apply_riders(
    entry: OpenEntry, body: Body, attack: Attack, roller: Roller, *, hit: bool, damage: int
) -> None:
    if not attack.riders_apply(hit=hit, damage=damage, max_hp=body.max_hp):
        return
    if attack.ongoing and body.hp > 0:
        start_ongoing(entry, body, attack.ongoing, meets_armor=attack.ongoing_meets_armor)
    if attack.hindrance:
        hinder_further(entry, body, Hindrance(attack.hindrance), attack.hindrance_rounds)
    bestow(entry, body, attack, Whom.ENEMY, roller)
    if attack.corruption and isinstance(body, Character):
        roll = dice.parse(attack.corruption).roll(roller, "corruption")
        corruption.gain(entry, body, roll, attack.name, permanent=attack.corruption_is_permanent)
