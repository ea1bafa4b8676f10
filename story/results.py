"""What came of the tests and fights that a GM started from a post, to show beneath it.

The story keeps the rolls in the order that they were made, which may be days and pages later.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Change, Line, Member, Post, Tag
from encounters.models import Encounter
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
    for call in calls:
        icon, tone, verb = _OF_CALL[Call.State(call.state)]
        results[started[call.pk]].append(Result(icon, tone, str(call.character), f"{verb} {call}"))
    for fight in Encounter.objects.filter(**here):
        if fight.is_seen_by(viewer):
            results[started[fight.pk]].append(_of_fight(fight, viewer))
    return results


def _of_fight(fight: Encounter, viewer: Member) -> Result:
    if fight.state != Encounter.State.ENDED:
        text = "is under way" if fight.is_running else "is paused"
        return Result("swords", "light", str(fight), f"{text} in Round {fight.round or 1}", "")
    steps = Change.objects.filter(row=fight.pk, entry__undone_by=None).values("entry")
    end = Line.objects.seen_by(viewer).filter(entry__in=steps, tag=Tag.FIGHT_END).last()
    return Result("swords", "light", str(fight), "is over", end.detail if end else "")
