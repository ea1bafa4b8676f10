"""What each entry puts in the outbox. This runs in the action's own transaction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.queries import lookup
from archive import fates, recap
from archive.chapters import Chapter
from archive.models import GameSession
from campaigns.models import TABLE, Entry, Line, Member, Tag
from engine.log.intent import Intent
from engine.log.open_entry import OpenEntry
from herald import wording
from herald.models import Outgoing, Webhook
from herald.sender import scheduler

MOMENTS = (
    *(Tag.STIGMA, Tag.TARRING, Tag.SCAR, Tag.OUT_OF_ACTION, Tag.DEATH),
    *(Tag.FIGHT_START, Tag.FIGHT_END, Tag.DAY),
)
TURNS = (Tag.PHASE, Tag.CALL)


@dataclass(frozen=True)
class ChannelIntent(Intent):
    """Asked for in the channel, which is therefore told all that the table sees of it."""


def queue_entry(entry: OpenEntry) -> None:
    lines = [line for line in entry.lines if line.audience == TABLE and not line.post]
    if not (lines and (hook := lookup(Webhook, campaign=entry.campaign.pk, stopped=False))):
        return
    queue(hook, _told(hook, entry, lines), entry.record)
    if hook.recaps and any(line.tag == Tag.SESSION for line in lines):
        for session in (each for each in entry.known(GameSession) if each.ends):
            told = recap.of(Chapter.of_session(Member.spectator(entry.campaign), session))
            queue(hook, wording.of_recap(session.title, told))


def queue(
    hook: Webhook, rows: Iterable[str], entry: Entry | None = None, pings: Iterable[str] = ()
) -> None:
    for content in wording.packed(rows):
        Outgoing.objects.create(webhook=hook, entry=entry, content=content, pings=list(pings))
        transaction.on_commit(scheduler.wake)


def keep(
    hook: Webhook, key: str, content: str, components: Iterable[Any] = (), speaker: str = ""
) -> None:
    """Keep one message up to date: post it, edit it, or with no content delete it."""
    wanted = {"content": content, "components": list(components)}
    known = hook.outbox.filter(key=key)
    stored = known.values(*wanted).first()
    if stored == wanted or not (stored or content):
        return
    if stored:
        known.update(**wanted, speaker=speaker, waiting=True, queued_at=timezone.now())
    else:
        hook.outbox.create(key=key, speaker=speaker, **wanted)
    transaction.on_commit(scheduler.wake)


def _told(hook: Webhook, entry: OpenEntry, lines: list[Line]) -> Iterator[str]:
    corrects = bool(entry.undoes) and hook.outbox.filter(entry__in=entry.undoes).exists()
    rolled = any(line.dice for line in lines)
    # A channel that was told of a fatal row must hear that it was taken back.
    reprieves = (hook.rolls or hook.moments) and any(map(fates.is_reprieve, entry.changes))
    if corrects:
        yield "**Correction**"
    elif not (reprieves or (hook.rolls and rolled) or isinstance(entry.intent, ChannelIntent)):
        wanted = MOMENTS * hook.moments + TURNS * hook.turns
        if hook.moments and lines[0].tag == Tag.DAY:
            # What the day cost is told in lines that are about nobody in particular.
            lines = [line for line in lines if line.tag in wanted or _sums_up(line)]
        else:
            lines = [line for line in lines if line.tag in wanted]
        rolled = False
    for place, line in enumerate(lines):
        yield from wording.of_line(line, follows=place > 0)
    if rolled:
        yield from wording.of_narration(entry.record.narration)


def _sums_up(line: Line) -> bool:
    return line.tag == Tag.PLAIN and not (line.character or line.dice)
