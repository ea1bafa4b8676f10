"""Who is awaited, for what, and since when. Pages, notices and deadlines all read it from here.

Nothing is stored. A wait follows from game rows, and the log says when they came to be as they are.
"""

import hashlib
import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import reduce
from typing import NamedTuple
from uuid import UUID

from django.core.cache import caches
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.models import GMS, TABLE, Campaign, Change, Member, Post, Tracked
from encounters import waiting
from encounters.models import Combatant, Defence, Encounter
from engine.log.ledger import values_of
from notices.inbox import Standing
from notices.models import Kind
from sheets.models import Call, Character
from story.models import Ask, Deadline, Reminder


class Fact(NamedTuple):
    """A field of a row has this value."""

    row: UUID
    field: str
    value: object


@dataclass(frozen=True)
class Wait:
    key: str
    kind: Kind
    who: str
    # As in "Ansa, to defend".
    task: str
    text: str
    url: str
    # The row that waits.
    model: type[Tracked]
    pk: UUID
    # It began when the last of these became true.
    facts: tuple[Fact, ...]
    # Whose move it is, allowing for absence. With nobody, it is the GMs'.
    member_id: UUID | None
    audience: str = TABLE

    @property
    def is_ask(self) -> bool:
        return self.model is Ask

    @property
    def is_ruling(self) -> bool:
        """Only a GM can settle it, and the story has no control for that."""
        return self.key.startswith("gm-")


@dataclass(frozen=True)
class Timed:
    wait: Wait
    since: datetime
    # When its deadline passes, if it has one, and how long before that the reminder is due.
    due: datetime | None = None
    notice: timedelta = timedelta()

    @property
    def key(self) -> str:
        """It changes when Undo brings a wait back or a friend takes it over, for a new reminder."""
        return f"{self.wait.key} {self.wait.member_id} {self.due and self.due.timestamp()}"


class Seats:
    def __init__(self, campaign: Campaign) -> None:
        self.all = {seat.pk: seat for seat in campaign.members.select_related("user")}
        self.here = [seat for seat in self.all.values() if seat.active and not seat.is_away]

    def playing_for(self, player_id: UUID | None) -> Member | None:
        """The player, or their friend while they are away. With nobody, it is up to the GMs."""
        found = (s for s in self.here if s.pk == player_id or str(player_id) in s.plays_for)
        return next(found, None)


def is_played_by_post(campaign: Campaign) -> bool:
    """Whether a GM has narrated, asked for answers or set a deadline. Until then, the other pages
    stay as a live table wants them."""
    narrated = Post.objects.filter(campaign=campaign, voice__in=Post.GM_VOICES)
    others = (Ask.objects.filter(campaign=campaign), Deadline.objects.filter(campaign=campaign))
    return narrated.values("pk").union(*(rows.values("pk") for rows in others), all=True).exists()


def waits(campaign: Campaign, seats: Seats) -> Iterator[Wait]:
    if campaign.finished:
        return
    for awaited in waiting.of_characters(Character.objects.living().filter(campaign=campaign)):
        yield _of_character(awaited, seats)
    for ask in Ask.objects.filter(campaign=campaign, player__active=True).select_related("post"):
        yield _of_ask(ask, seats)
    yield from map(_of_gms, waiting.of_gms(campaign))


def standing_notices(campaign: Campaign) -> Iterator[Standing]:
    seats = Seats(campaign)
    found = list(waits(campaign, seats))
    story = reverse("story:index", args=[campaign.pk])
    by_post = bool(found) and is_played_by_post(campaign)
    gms = [seat.pk for seat in seats.all.values() if seat.active and seat.is_gm]
    for wait in found:
        if wait.member_id:
            url = story if by_post else wait.url
            yield Standing(wait.member_id, wait.kind, wait.key, wait.text, url, wait.audience)
        else:
            yield from (Standing(gm, wait.kind, wait.key, wait.text, wait.url, GMS) for gm in gms)


def timed(campaign: Campaign) -> list[Timed]:
    """The longest wait first. It is worked out again only after the game has changed."""
    version = hashlib.sha256(repr((campaign.pk, campaign.revisions)).encode()).hexdigest()
    return caches["regions"].get_or_set(f"awaited-{version}", lambda: _timed(campaign)) or []


def seen_by(viewer: Member) -> list[Timed]:
    """With the deadlines that players were reminded of, which may be later than the first."""
    seen = [each for each in timed(viewer.campaign) if viewer.hears(each.wait.audience)]
    if not any(each.due for each in seen):
        return seen
    told = dict(Reminder.objects.filter(campaign=viewer.campaign).values_list("key", "due"))
    return [replace(each, due=told.get(each.key, each.due)) for each in seen]


def _timed(campaign: Campaign) -> list[Timed]:
    seats = Seats(campaign)
    found = [Timed(wait, _began(wait)) for wait in waits(campaign, seats)]
    found.sort(key=lambda each: each.since)
    if not (found and (deadline := Deadline.objects.filter(campaign=campaign).first())):
        return found
    set_at, allowed = _since(_facts(deadline, "hours")), timedelta(hours=deadline.hours)
    players = {seat.pk for seat in seats.here if not seat.is_gm}
    return [
        replace(each, due=max(each.since, set_at) + allowed, notice=allowed / 4)
        if each.wait.member_id in players
        else each
        for each in found
    ]


def _of_character(awaited: waiting.Awaited, seats: Seats) -> Wait:
    character, text, anchor, row = awaited
    key, kind, task = anchor, Kind.CALL, "to roll"
    match row:
        case Defence():
            kind, task = Kind.DEFENCE, "to defend"
            facts = _facts(row.call, "state") + _facts(row.encounter, "state")
        case Call():
            task, facts = f"for {row}", _facts(row, "state")
        case Combatant(initiative=Call() as call) if row.awaits_initiative:
            key, task = f"initiative-{call.pk}", "to roll initiative"
            facts = _facts(call, "state") + _facts(row.encounter, "state")
        case Combatant():
            key, kind, task = f"{anchor}-{row.encounter.round}", Kind.TURN, "to act"
            facts = _facts(row, "done", "phase") + _facts(row.encounter, "round", "phase", "state")
        case _:
            key, task, facts = f"{anchor}-{row.pk}", "to roll Out of Action", _facts(row, "fate")
    member = seats.playing_for(character.owner_id)
    who = _named(row if isinstance(row, Combatant) else character, character.owner_id, member)
    url = f"{character.get_absolute_url()}#{anchor}"
    return Wait(key, kind, who, task, text, url, type(row), row.pk, facts, _id(member))


def _of_gms(awaited: waiting.AwaitedGM) -> Wait:
    row, text, url, audience = awaited
    if isinstance(row, Encounter):
        task, facts = f"to run {row.noun}", _facts(row, "round", "phase", "state")
    else:
        task, facts = f"to rule on {row}", _facts(row, "fate")
    key = "-".join(["gm", str(row.pk), *(str(fact.value) for fact in facts)])
    return Wait(key, Kind.TURN, "The GM", task, text, url, type(row), row.pk, facts, None, audience)


def _of_ask(ask: Ask, seats: Seats) -> Wait:
    player = seats.all[ask.player_id]
    member = seats.playing_for(player.pk)
    if member and not member.hears(ask.audience):
        member = None
    name = ", ".join(map(str, Character.objects.party(ask.campaign_id).filter(owner=player)))
    return Wait(
        f"ask-{ask.pk}",
        Kind.TURN,
        _named(name or player, player.pk, member),
        "to answer",
        f"{ask.post.speaker} waits for {name or player} to answer",
        ask.post.get_absolute_url(),
        Ask,
        ask.pk,
        _facts(ask, "post_id"),
        _id(member),
        ask.audience,
    )


def _id(member: Member | None) -> UUID | None:
    return member.pk if member else None


def _named(who: object, player_id: UUID | None, member: Member | None) -> str:
    is_theirs = member and member.pk == player_id
    return str(who) if is_theirs else f"{who} (played by {member or 'the GM'})"


def _facts(row: Tracked, *fields: str) -> tuple[Fact, ...]:
    return tuple(Fact(row.pk, field, value) for field, value in values_of(row, fields).items())


def _began(wait: Wait) -> datetime:
    if wait.model is not Encounter:
        return _since(wait.facts)
    # Every step of a fight relies on its row, and the GM is awaited since the last open one.
    steps = Change.objects.filter(row=wait.pk, entry__is_open=True)
    return steps.aggregate(at=Max("entry__at"))["at"] or timezone.now()


def _since(facts: tuple[Fact, ...]) -> datetime:
    def became(fact: Fact) -> Q:
        was_not = Q(before__isnull=True) | ~Q(**{f"before__{fact.field}": fact.value})
        return Q(row=fact.row, **{f"after__{fact.field}": fact.value}) & was_not

    changes = Change.objects.filter(row__in={fact.row for fact in facts})
    latest = changes.filter(reduce(operator.or_, map(became, facts))).aggregate(at=Max("entry__at"))
    return latest["at"] or timezone.now()
