"""One attack on one target, from the test to what lands."""

from dataclasses import asdict

from campaigns.models import Tag
from encounters.models import Combatant, Defence
from encounters.models.creature import AttackChoice
from engine.log.open_entry import OpenEntry
from rules import dice, harm
from rules.abilities import AbilityTest
from rules.attacks import UNARMED, Attack, Whom
from rules.fighters import Fighter
from rules.rollers import Roller
from sheets.models import Call
from sheets.steps import afflictions, calls, rolls, wounds


def strike(
    entry: OpenEntry,
    attacker: Combatant,
    choice: AttackChoice,
    target: Combatant,
    *,
    outright: bool,
) -> Defence | None:
    """Returns the defence that now waits, if one does."""
    attack = choice.attack
    aim = f"{target} unarmed" if attack == UNARMED else f"{target} with {choice.noun}"
    helpless = target.body.is_helpless
    must_defend = target.player and target != attacker and not (helpless or outright)
    critical = False
    test = _test(entry, attacker, choice, target.fighter)
    if test and not outright:
        hits = "attacks" if must_defend else "hits"
        outcome = rolls.roll(entry, attacker.body, test, hits, "misses", what=aim)
        if not outcome.passed:
            miss(entry, attack, target, entry.roller)
            return None
        critical = outcome.critical_success
    elif must_defend and not attack.resisted_by:
        entry.say(attacker, f"attacks {aim}", tag=Tag.CALL)
    elif not must_defend:
        why = f"{target} cannot defend" if helpless else ""
        entry.say(attacker, f"hits {aim}", why, tag=Tag.HARM)
    if must_defend and target.player:
        call = calls.open_call(entry, Call(character=target.player, kind=Call.Kind.DEFENCE))
        defence = Defence(
            call=call,
            encounter=attacker.encounter,
            attacker=attacker,
            target=target,
            made_with=asdict(attack),
            critical=critical,
        )
        return entry.create(defence)
    land(entry, attack, target, entry.roller, critical=critical)
    return None


def _test(
    entry: OpenEntry, attacker: Combatant, choice: AttackChoice, target: Fighter | None
) -> AbilityTest | None:
    if not attacker.player:
        return None
    return attacker.fighter_with_sheet.attack_test(choice, target, entry.influence())


def land(
    entry: OpenEntry,
    attack: Attack,
    target: Combatant,
    roller: Roller,
    *,
    critical: bool = False,
    armor: bool = True,
) -> None:
    taken = 0
    if attack.damage:
        damage = harm.roll_damage(dice.parse(attack.damage), roller, critical=critical)
        why = "" if armor else "Armor is ignored"
        taken = wounds.hit(entry, target.body, damage, armor=armor, why=why)
    afflictions.apply_riders(entry, target.body, attack, roller, hit=True, damage=taken)


def miss(entry: OpenEntry, attack: Attack, target: Combatant, roller: Roller) -> None:
    afflictions.apply_riders(entry, target.body, attack, roller, hit=False, damage=0)


def help_or_use(
    entry: OpenEntry, user: Combatant, choice: AttackChoice, patients: list[Combatant]
) -> None:
    """Something that harms nobody takes one test, however many it helps."""
    if test := _test(entry, user, choice, None):
        outcome = rolls.roll(
            entry, user.body, test, "succeeds", "fails", what=f"with {choice.noun}"
        )
        if not outcome.passed:
            return
    else:
        entry.say(user, f"uses {choice.noun}", choice.item.notes if choice.item else "")
    for patient in entry.recording.each(patients if choice.attack.helps else ()):
        if choice.attack.healing:
            roll = dice.parse(choice.attack.healing).roll(entry.roller, "healing")
            wounds.heal(entry, patient.body, entry.amended(roll))
        afflictions.bestow(entry, patient.body, choice.attack, Whom.FRIEND, entry.roller)
    if not choice.attack.is_hostile:
        afflictions.bestow(entry, user.body, choice.attack, Whom.USER, entry.roller)
