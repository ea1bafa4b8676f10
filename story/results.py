"""What came of the tests and fights that a GM started from a post, to show beneath it.

The story keeps the rolls in the order that they were made, which may be days and pages later.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Subquery

from campaigns.models import Change, Line, Member, Post, Tag
from encounters.models import Encounter
from engine.log.ledger import as_python
from engine.log.moves import in_log_of
from engine.log.open_entry import OpenEntry
from sheets.models import Call
from story.models import Sequel

_OF_CALL = {
    Call.State.PASSED: ("check", "aurora", "passes"),
    Call.State.FAILED: ("x", "harm", "fails"),
}


class Result(NamedTuple):
    icon: str
    tone: str
    subject: str
    text: str
    detail: str = ""


def note_what_started(entry: OpenEntry) -> None:
    if entry.intent.post and entry.member.is_gm:
        for change in filter(_starts_something, entry.changes):
            entry.create(Sequel(post=entry.read(Post, entry.intent.post), subject=change.row))


def _starts_something(change: Change) -> bool:
    before, after = change.before or {}, change.after or {}
    if change.model_class is Call:
        return not before and after.get("kind") == Call.Kind.TEST
    is_running = after.get("state") == Encounter.State.RUNNING
    return change.model_class is Encounter and is_running and "state" in change.altered


def beneath(posts: Collection[UUID], viewer: Member) -> dict[UUID, list[Result]]:
    started = dict(Sequel.objects.filter(post__in=posts).values_list("subject", "post"))
    here = {"campaign": viewer.campaign, "pk__in": list(started)}
    results = defaultdict(list)
    calls = Call.objects.filter(**here, state__in=_OF_CALL).select_related("character")
    named = [(call, str(call.character)) for call in calls]
    for call, name in [*_of_those_who_left(started, viewer), *named]:
        icon, tone, verb = _OF_CALL[Call.State(call.state)]
        results[started[call.pk]].append(Result(icon, tone, name, f"{verb} {call}"))
    for fight in Encounter.objects.filter(**here):
        if fight.is_seen_by(viewer):
            results[started[fight.pk]].append(_of_fight(fight, viewer))
    return results


def _of_those_who_left(ids: Collection[UUID], viewer: Member) -> Iterator[tuple[Call, str]]:
    """A character's calls are deleted as they move away, so only the log still has them."""
    deleted = Change.objects.filter(
        row__in=list(ids), after__isnull=True, reversal=False, entry__undone_by=None
    )
    deleted = deleted.filter(in_log_of([viewer.campaign_id]), before__state__in=list(_OF_CALL))
    lines = Line.objects.seen_by(viewer).filter(
        entry=OuterRef("entry"), character=OuterRef("character")
    )
    for change in deleted.annotate(name=Subquery(lines.values("subject")[:1])):
        if change.name:
            yield Call(pk=change.row, **as_python(Call, change.before or {})), change.name


def _of_fight(fight: Encounter, viewer: Member) -> Result:
    if fight.state != Encounter.State.ENDED:
        text = "is under way" if fight.is_running else "is paused"
        return Result("swords", "light", str(fight), f"{text} in Round {fight.round or 1}", "")
    steps = Change.objects.filter(row=fight.pk, entry__undone_by=None).values("entry")
    end = Line.objects.seen_by(viewer).filter(entry__in=steps, tag=Tag.FIGHT_END).last()
    return Result("swords", "light", str(fight), "is over", end.detail if end else "")
