"""Ability tests: a player's own, and those that the GM calls for."""

from dataclasses import replace

from accounts.queries import select
from campaigns.models import Entry, Tag
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from rules.abilities import Ability, AbilityTest, Influence
from rules.consequences import parse
from rules.dice_box import AbilityRoll
from rules.edge import Edge
from sheets.models import Call, Character
from sheets.steps import calls, consequences, rolls


@action(keeper_of("character"), may_be_secret=True)
def roll_test(entry: OpenEntry, character: Character, ability: Ability, label: str = "") -> None:
    rolls.roll(entry, character, character.test(ability, entry.influence()), reason=label)


@action(keeper_of("character"), may_be_secret=True)
def log_test(
    entry: OpenEntry, character: Character, ability: Ability, target: int, edge: Edge
) -> None:
    """A test that was rolled on a device with no signal, against what the sheet showed there.

    The player has seen the result, so it stands even if the score has changed, and the log says so.
    """
    test, reason = character.test(ability), "Rolled with no signal"
    if (test.target, test.edge) != (target, edge):
        now = f"{test} with {test.edge}" if test.edge else test
        reason = f"{reason}, as the sheet then showed it; it is now {now}"
        test = AbilityTest(ability, target, [Influence("as shown", edge=edge)])
    rolls.roll(entry, character, test, reason=reason)


@action(GM)
def call_test(
    entry: OpenEntry,
    characters: list[Character],
    ability: Ability,
    modifier: int = 0,
    edge: Edge = Edge.NONE,
    reason: str = "",
    *,
    is_group: bool = False,
    consequence: str = "",
) -> None:
    calls.call_for_test(
        entry,
        characters,
        ability=ability,
        modifier=modifier,
        edge=edge,
        reason=reason,
        is_group=is_group,
        consequence=consequence,
    )


def _judge_group(entry: OpenEntry, batch: list[Call]) -> None:
    calls.judge_group(entry, batch[0])


@action(keeper_of("batch"), conclusion=_judge_group)
def answer_tests(entry: OpenEntry, batch: list[Call]) -> None:
    for call in entry.recording.each(calls.still_open(batch), name=lambda call: call.character):
        outcome = rolls.roll(
            entry, call.character, call.test(entry.influence()), reason=call.reason
        )
        calls.close(entry, call, passed=outcome.passed)
        if not outcome.passed:
            consequences.suffer(entry, call.character, parse(call.consequence), call.reason)


def take_test(intent: Intent, character: Character, ability: Ability) -> Entry:
    """Whoever is told to test WIS taps WIS, so that answers the call. A secret roll cannot."""
    called = {"kind": Call.Kind.TEST, "state": Call.State.OPEN, "ability": ability.value}
    waiting = select(Call, "ORDER BY position", character=character.pk, **called)
    if waiting and character.is_living and not intent.secret:
        return answer_tests(intent, waiting[:1])
    return roll_test(intent, character, ability)


def take_typed_test(intent: Intent, character: Character, asked: AbilityRoll) -> Entry:
    """One with a difficulty or a purpose of its own is not the test that was called."""
    if not (asked.modifier or asked.edge or asked.label):
        return take_test(intent, character, asked.ability)
    adjusted = replace(
        intent.adjustment,
        modifier=intent.adjustment.modifier + asked.modifier,
        edge=Edge.of([intent.adjustment.edge, asked.edge]),
    )
    return roll_test(replace(intent, adjustment=adjusted), character, asked.ability, asked.label)


@action(GM)
def cancel_tests(entry: OpenEntry, batch: list[Call]) -> None:
    waiting = calls.still_open(batch)
    for call in waiting:
        calls.cancel(entry, call)
    names = ", ".join(str(call.character) for call in waiting)
    entry.say(names, f"need not roll {batch[0]}", tag=Tag.ROUTINE)
    calls.judge_group(entry, batch[0])
