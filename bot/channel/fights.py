"""A fight's one message, and one for each roll that waits."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bot.messages import Button, Reply, bold, plain
from campaigns.models import Member
from encounters import bearings
from encounters.board import Board
from encounters.models import Encounter
from rules.attacks import best
from rules.turns import Phase
from sheets.models import Call, Character

State = Encounter.State
Kept = Iterator[tuple[str, Reply]]


def ending(fight: Encounter) -> dict[str, Any]:
    """The options of a button that ends the present phase, and no later one."""
    return {"fight": fight.pk.hex, "round": str(fight.round), "phase": fight.phase}


def messages(table: Member, shown: list[str]) -> Kept:
    """For the running fights, and for those `shown`, which may have stopped since."""
    fights = Encounter.objects.filter(campaign=table.campaign).exclude(state=State.PREPARED)
    for fight in fights.filter(state=State.RUNNING) | fights.filter(pk__in=shown):
        board = Board(fight, table)
        controls = [] if table.campaign.finished else list(_controls(fight))
        yield f"fight {fight.pk}", Reply(list(_standing(board)), controls)
        if names := ", ".join(map(str, board.awaiting_initiative)):
            roll = Button("Roll", "initiative", main=True, fight=fight.pk)
            yield f"initiative {fight.pk}", Reply([bold("Initiative", names)], [roll])
        for defence in board.defences:
            tests = defence.tests()
            guards = [
                Button(g.capitalize(), "defend", main=g == best(tests), defence=defence.pk, guard=g)
                for g in tests
            ] or [Button("Take the hit", "defend", defence=defence.pk)]
            row = bold(defence.target, f"must defend against {defence}")
            yield f"defence {defence.pk}", Reply([row], guards)


def _standing(board: Board) -> Iterator[str]:
    fight = board.encounter
    when = fight.phase.capitalize() if fight.is_running else fight.get_state_display()
    yield bold(fight, fight.round and f"Round {fight.round}", when)
    acting = [each for each in board.tokens if each.phase == fight.phase and not each.finished]
    if fight.is_running and acting:
        yield plain(f"To act: {', '.join(map(str, acting))}")
    for token, combatant in zip(board.tokens, board.seen, strict=True):
        body, is_up = combatant.body, fight.is_running and not token.is_down
        yield bold(
            token,
            token.word if body.hp_is_secret or token.is_down else f"{body.hp}/{body.max_hp} HP",
            is_up and bearings.place(board.fight, combatant.fighter),
            *(hindrance for hindrance, _ in token.hindrances_with_rounds),
            *(each.name for each in token.own_effects if not each.effect.is_scar),
            *(each["source"] for each in token.ongoing),
            is_up and token.status,
        )


def _controls(fight: Encounter) -> Iterator[Button]:
    if fight.is_running:
        if fight.phase != Phase.INITIATIVE:
            yield Button("Take your turn", "attack", main=True)
        if fight.phase == Phase.OPPOSITION:
            yield Button("GM: foes act", "foes_act", fight=fight.pk)
        yield Button("GM: next phase", "advance", **ending(fight))
    if fight.state != State.ENDED:
        yield Button("GM: end the fight", "end", fight=fight.pk)


def other_rolls(table: Member) -> Kept:
    waiting = Call.objects.waiting(Call.Kind.TEST).filter(campaign=table.campaign)
    for batch, group in groupby(waiting.select_related("character"), lambda call: call.batch):
        calls = list(group)
        names, call = ", ".join(str(each.character) for each in calls), calls[0]
        row = bold(f"Roll {call}", names, call.reason, call.influence, call.stakes)
        yield f"test {batch}", Reply([row], [Button("Roll", "answer", main=True, batch=batch)])
    for each in Character.objects.living().filter(
        campaign=table.campaign, fate=Character.Fate.AIDED
    ):
        roll = Button("Roll", "fate", main=True, character=each.pk)
        yield f"fate {each.pk}", Reply([bold(each, "may roll Out of Action")], [roll])
