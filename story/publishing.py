"""A post together with what goes with it: a GM's question, or a player's turn in a fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID, uuid4

from campaigns.actions import talk
from campaigns.models import Entry, Post
from campaigns.steps.posts import Speaker
from encounters.actions import attacks, turn
from encounters.models import Combatant
from engine.log.intent import Intent
from engine.log.locks import holding
from sheets.actions import whispers
from story import actions

# In place of an attack's key.
AS_TOLD, STAND_UP, NOTHING_MORE = "as-told", "stand-up", "end"


class Move(NamedTuple):
    """What a combatant does with the rest of their turn."""

    combatant: Combatant
    key: str
    targets: list[Combatant]


def publish(
    intent: Intent,
    text: str,
    speaker: Speaker,
    *,
    to: UUID | None = None,
    ask: Sequence[UUID] = (),
    moves: Sequence[Move] = (),
) -> Entry:
    """Each part is an entry of its own, and either all happen or none. It returns the post's."""
    with holding(intent.member.campaign_id):
        is_repeat = intent.member.entries.filter(key=intent.key).exists()
        if to:
            entry = whispers.whisper(intent, to, text, speaker)
        else:
            entry = talk.tell_table(intent, text, speaker)
        if ask and not is_repeat:
            post = Post.objects.get(pk__in=entry.lines.values("post"))
            actions.ask_for_answers(_next(intent), post, list(ask))
        if moves and not is_repeat:
            _take_turns(intent, moves)
        return entry


def _take_turns(intent: Intent, moves: Sequence[Move]) -> None:
    began = Combatant.objects.get(pk=moves[0].combatant.pk).encounter.round
    for combatant, key, targets in moves:
        if key == AS_TOLD:
            turn.improvise(_next(intent), combatant, "as the post tells")
        elif key == STAND_UP:
            turn.stand_up(_next(intent), combatant)
        elif key != NOTHING_MORE:
            attacks.attack(_next(intent), combatant, key, targets)
    for move in moves:
        # A fight that moves on by itself may have ended the turn already, and begun the next.
        now = Combatant.objects.get(pk=move.combatant.pk)
        if now.encounter.round == began and now.turn.is_now and not now.done:
            turn.finish_turn(_next(intent), now)


def _next(intent: Intent) -> Intent:
    return replace(intent, key=uuid4())
