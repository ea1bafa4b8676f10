"""Resolving an attack that waited for its defence."""

from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters.models import Combatant, Defence
from encounters.steps import blows
from engine.log.open_entry import OpenEntry
from rules.abilities import Influence
from rules.attacks import Guard, armor_helps, best
from sheets.models import Call
from sheets.steps import calls, rolls

_DEFENDS = {Guard.PARRY: "parries", Guard.DODGE: "dodges", Guard.RESIST: "resists"}


def roll(
    entry: OpenEntry, defence: Defence, guard: str, why: str = "", *, is_adjusted: bool = True
) -> None:
    """With no `guard` it takes the better one."""
    tests = defence.tests(entry.influence() if is_adjusted else Influence())
    chosen = Guard(guard) if guard else best(tests)
    if not tests or not chosen:
        take_hit(entry, defence, "They cannot defend")
        return
    if chosen not in tests:
        raise Refused(f"{defence.target} cannot {chosen} that.")
    worded, body = (_DEFENDS[chosen], f"fails to {chosen}", why), defence.target.body
    outcome = rolls.roll(
        entry, body, tests[chosen], *worded, what=str(defence), is_adjusted=is_adjusted
    )
    calls.close(entry, defence.call, passed=outcome.passed)
    if outcome.passed:
        blows.miss(entry, defence.attack, defence.target, entry.foes_roller)
    else:
        _land(entry, defence, armor=armor_helps(outcome))


def ask_or_answer(entry: OpenEntry, defence: Defence) -> None:
    # A foe has no test for the GM's adjustment to bear on, but a character who attacks has.
    is_adjusted = bool(defence.attacker.foe)
    if defence.call.character.standing_defence:
        roll(entry, defence, defence.standing_guard, "Standing defence", is_adjusted=is_adjusted)
    elif is_adjusted:
        adjustment = entry.influence()
        entry.update(defence.call, modifier=adjustment.modifier, edge=adjustment.edge.value)


def drop_attacks_of_the_fallen(entry: OpenEntry, combatants: list[Combatant]) -> None:
    if fallen := [each for each in combatants if each.body.hp == 0]:
        waiting = Defence.objects.filter(attacker__in=fallen, call__state=Call.State.OPEN)
        for defence in entry.read_all(waiting):
            calls.cancel(entry, defence.call)
            entry.say(defence.target, f"is spared {defence}")


def take_hit(entry: OpenEntry, defence: Defence, why: str) -> None:
    calls.close(entry, defence.call, passed=False)
    entry.say(defence.target, f"is hit by {defence}", why, tag=Tag.HARM)
    _land(entry, defence, armor=True)


def _land(entry: OpenEntry, defence: Defence, *, armor: bool) -> None:
    attack, target = defence.attack, defence.target
    blows.land(entry, attack, target, entry.foes_roller, critical=defence.critical, armor=armor)
