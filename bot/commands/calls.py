"""Rolls that wait on someone: calling for them, and the buttons that answer them."""

from collections.abc import Iterable

from bot.asking import Ask
from bot.commands import whom
from bot.messages import Reply
from bot.picking import pick_several
from bot.registry import Option, button, command
from campaigns.models import Entry
from campaigns.refusals import Refused
from encounters.actions import attacks, running
from encounters.board import Board
from encounters.models import Defence, Encounter
from engine import access
from engine.access import Row
from engine.web.fields import ABILITY_CHOICES
from engine.web.shortcuts import checked
from sheets.actions import ability_tests, out_of_action
from sheets.forms.party import CallTestForm
from sheets.models import Call, Character


@command(
    "For GMs: call a test",
    Option("ability", "What they test", required=True, choices=ABILITY_CHOICES),
    Option(
        "character", "Who, if not the party. Put commas between several", suggest=whom.characters
    ),
    whom.MODIFIER,
    whom.EDGE,
    Option("reason", "What it is for"),
    Option("consequence", "What failing costs, such as d6 damage or Stuck"),
    Option("group", "They pass together if half of them do", bool),
)
def call(ask: Ask) -> Entry:
    party = list(Character.objects.party(ask.gm.campaign_id))
    if ask["character"]:
        party = pick_several(ask["character"], whom.characters(ask))
    if not party:
        raise Refused("Nobody is in tonight’s party.")
    form = CallTestForm(ask.options | {"is_group": ask["group"]}, party)
    return ability_tests.call_test(ask.intent, **checked(form))


@button
def answer(ask: Ask) -> Entry:
    waiting = Call.objects.waiting(Call.Kind.TEST)
    batch = waiting.filter(campaign=ask.member.campaign, batch=ask["batch"])
    calls = _awaited(ask, {each: each.character for each in batch})
    return ability_tests.answer_tests(ask.intent, calls)


@button
def initiative(ask: Ask) -> Entry:
    waiting = Board(ask.row(Encounter, "fight"), ask.member).awaiting_initiative
    return running.roll_initiative(ask.intent, _awaited(ask, {each: each for each in waiting}))


@button
def defend(ask: Ask) -> Entry:
    defence = ask.row(Defence, "defence")
    _awaited(ask, {defence: defence.target} if defence.call.is_open else {})
    return attacks.defend(ask.intent, defence, ask["guard"])


@button
def fate(ask: Ask) -> Entry:
    character = ask.row(Character, "character")
    _awaited(ask, {character: character} if character.fate == Character.Fate.AIDED else {})
    return out_of_action.roll_out_of_action(ask.intent, character)


def _awaited(ask: Ask, waiting: dict[Row, object]) -> list[Row]:
    """Those of the rows that the presser answers. Each is given with whom it waits on."""
    if not waiting:
        raise Refused("That has already been answered or cancelled.")
    if own := [row for row in waiting if row.keeper_id == ask.member.pk]:
        return own
    if not (others := [row for row in waiting if access.may_edit(ask.member, row)]):
        raise Refused(f"That waits on {_names(waiting.values())}, and not on you.")
    ask.confirm(f"That waits on {_names(map(waiting.get, others))}. Roll for them?")
    return others


def _names(people: Iterable[object]) -> str:
    return ", ".join(map(str, people))


@button
def cancel(ask: Ask) -> Reply:
    return Reply(["Nothing was done."])
