"""Ability tests: a player's own, and those that the GM calls for."""

import uuid

from campaigns.log.action import action
from campaigns.log.open_entry import OpenEntry
from campaigns.models import Tag
from rules.abilities import Ability, Influence, group_passes
from rules.edge import Edge
from sheets.models import Call, Character
from sheets.steps import calls, rolls


@action(may_be_secret=True)
def roll_test(entry: OpenEntry, character: Character, ability: Ability, label: str = "") -> None:
    rolls.roll(entry, character, character.test(ability, entry.influence()), reason=label)


@action()
def call_test(
    entry: OpenEntry,
    characters: list[Character],
    ability: Ability,
    modifier: int = 0,
    edge: Edge = Edge.NONE,
    reason: str = "",
    *,
    is_group: bool = False,
) -> None:
    batch = uuid.uuid4()
    for character in characters:
        call = Call(
            character=character,
            batch=batch,
            is_group=is_group,
            ability=ability,
            modifier=modifier,
            edge=edge,
            reason=reason,
        )
        calls.open_call(entry, call)
    influence = Influence(modifier=modifier, edge=edge)
    names = ", ".join(map(str, characters))
    details = [reason, str(influence) if influence else "", names]
    entry.say(entry.member, f"calls for {call}", *details, tag=Tag.CALL)


@action()
def answer_tests(entry: OpenEntry, batch: list[Call]) -> None:
    for call in calls.still_open(batch):
        outcome = rolls.roll(
            entry, call.character, call.test(entry.influence()), reason=call.reason
        )
        calls.close(entry, call, passed=outcome.passed)
    _judge_group(entry, batch[0])


@action()
def cancel_tests(entry: OpenEntry, batch: list[Call]) -> None:
    for call in calls.still_open(batch):
        calls.cancel(entry, call)
        entry.say(call.character, f"need not roll {call}", tag=Tag.ROUTINE)
    _judge_group(entry, batch[0])


def _judge_group(entry: OpenEntry, call: Call) -> None:
    """Once nobody is awaited. Whoever was excused is not part of the group."""
    if not call.is_group:
        return
    group = entry.read_all(Call.objects.filter(batch=call.batch).select_related("character"))
    rolled = [each for each in group if each.state in (Call.State.PASSED, Call.State.FAILED)]
    if not rolled or any(each.is_open for each in group):
        return
    for each in group:
        entry.rely_on(each, "state")
    results = [each.state == Call.State.PASSED for each in rolled]
    verb, tag = ("passes", Tag.PASS) if group_passes(results) else ("fails", Tag.FAIL)
    tally = f"{sum(results)} of {len(results)} passed"
    entry.say("The group", f"{verb} {call.ability}", call.reason, tally, tag=tag)
