"""The wrapper that every action goes through, and the followers that run after it."""

import inspect
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from enum import IntEnum
from typing import Any, Concatenate, Generic, ParamSpec

from accounts.queries import lookup
from campaigns.models import TABLE, Campaign, Entry, Member, Tracked, private_to
from campaigns.refusals import Refused
from engine.access import Permission
from engine.live import wake_ups
from engine.log.intent import Intent
from engine.log.locks import holding
from engine.log.open_entry import OpenEntry
from engine.log.registry import ACTIONS

P = ParamSpec("P")


Follower = Callable[[OpenEntry], None]


class Stage(IntEnum):
    """Followers run stage by stage, and within a stage in the order of their dotted names."""

    # Runs before the entry closes, and adds what follows from its changes.
    SETTLE = 0
    # Passes the entry on, as to Discord. It goes first, so that entries are passed on in order.
    REPORT = 1
    # Keeps what is worked out from game rows in step with them.
    INDEX = 2
    # May take further actions, each of which is an entry with followers of its own.
    ACT = 3


_followers: dict[tuple[Stage, str], Follower] = {}


def add_follower(stage: Stage, follower: Follower) -> None:
    """Call this from the app's `ready()`."""
    _followers[stage, f"{follower.__module__}.{follower.__qualname__}"] = follower


def followers_of(entry: OpenEntry) -> list[Follower]:
    """An entry that changes nothing, such as a plain roll, is only reported."""
    last = Stage.ACT if entry.changes or entry.record.moved_revisions else Stage.REPORT
    return [
        _followers[stage, name]
        for stage, name in sorted(_followers)
        if Stage.SETTLE < stage <= last
    ]


class Action(Generic[P]):
    def __init__(
        self,
        function: Callable[Concatenate[OpenEntry, P], None],
        permission: Permission,
        *,
        undoable: bool,
        may_be_secret: bool,
        while_finished: bool,
        target: str,
        conclusion: Callable[..., None] | None,
    ) -> None:
        if not isinstance(permission, Permission):
            raise TypeError(f"{function.__name__} must say who may do it.")
        self.permission = permission
        self.function, self.name = function, function.__name__
        self.undoable, self.may_be_secret, self.target = undoable, may_be_secret, target
        self.while_finished, self.conclusion = while_finished, conclusion
        self._signature = inspect.signature(function)
        if ACTIONS.setdefault(self.name, self) is not self:
            raise TypeError(f"Two actions are called {self.name}, and Amend finds them by name.")

    def __call__(self, intent: Intent, /, *args: P.args, **kwargs: P.kwargs) -> Entry:
        with self._holding_home(intent.member), holding(intent.member.campaign_id) as campaign:
            member = _still_seated(intent.member, campaign)
            if repeat := lookup(Entry, actor=member.pk, key=intent.key):
                repeat.actor = member
                return repeat
            entry = OpenEntry(intent, member)
            _, *given = self._signature.bind(entry, *args, **kwargs).arguments.items()
            fresh = {name: entry.reread(value) for name, value in given}
            self.permission.check(member, fresh)
            if not self.while_finished:
                _check_in_play(campaign)
            self.play(entry, fresh)
            if self.conclusion:
                self.conclusion(entry, **fresh)
            if intent.secret and entry.tells_the_table:
                self._keep_secret(entry)
            record = entry.close()
            for follow in followers_of(entry):
                follow(entry)
            wake_ups.send(campaign.pk)
            return record

    def _holding_home(self, member: Member) -> AbstractContextManager[object]:
        """What has no undo in a game, such as ending it, may be followed by entries in its home.
        A home is always locked before its games."""
        home_id = None if self.undoable else member.campaign.home_id
        return holding(home_id) if home_id else nullcontext()

    def play(self, entry: OpenEntry, fresh: dict[str, Any]) -> None:
        entry.record.undoable = self.undoable
        self.function(entry, **fresh)  # type: ignore[call-arg]
        for (stage, _), settle in _followers.items():
            if stage is Stage.SETTLE:
                settle(entry)
        if fresh.get(self.target) and entry.recording.has_targets:
            entry.adjustable.add("target")
        if entry.adjustable and not entry.record.replay:
            entry.record.replay = {
                "action": self.name,
                "arguments": {name: _stored(value) for name, value in fresh.items()},
                "adjustment": asdict(entry.intent.adjustment),
                "adjustable": sorted(entry.adjustable),
                "throws": entry.recording.all_throws,
                "rules": entry.campaign.changed_rules,
                "speaker": entry.speaker,
                "anyway": entry.intent.anyway,
            }

    def conclude_again(self, entry: OpenEntry, given: dict[str, Any]) -> None:
        if self.conclusion:
            fresh = {name: entry.reread(value) for name, value in given.items()}
            self.conclusion(entry, **fresh)

    def _keep_secret(self, entry: OpenEntry) -> None:
        if not self.may_be_secret:
            raise Refused("The table would see this, or what it changes. Turn Secret off for it.")
        keep_secret(entry, private_to(entry.intent.confidant or entry.member.pk))


def action(
    permission: Permission,
    *,
    undoable: bool = True,
    may_be_secret: bool = False,
    while_finished: bool = False,
    target: str = "",
    conclusion: Callable[..., None] | None = None,
) -> Callable[[Callable[Concatenate[OpenEntry, P], None]], Action[P]]:
    """Make `function(entry, ...)` callable as `function(intent, ...)`, which returns its entry.

    Rows among the arguments are read again under the lock, and then `permission` is checked.
    `target` names the argument that Amend may change. `conclusion` takes the same arguments, and
    says what this entry and others come to together. An amendment runs it again, in the present.
    """
    return lambda function: Action(
        function,
        permission,
        undoable=undoable,
        may_be_secret=may_be_secret,
        while_finished=while_finished,
        target=target,
        conclusion=conclusion,
    )


def _stored(argument: Any) -> Any:
    """As an entry keeps it for Amend."""
    if isinstance(argument, list):
        return [_stored(each) for each in argument]
    if isinstance(argument, Tracked):
        return {"model": argument._meta.label_lower, "id": str(argument.pk)}
    return argument


def keep_secret(entry: OpenEntry, audience: str) -> None:
    entry.record.secret_for = audience
    for line in entry.lines:
        if line.audience == TABLE:
            line.audience = audience


def _check_in_play(campaign: Campaign) -> None:
    if campaign.deleted:
        raise Refused("This campaign is deleted. A GM can restore it on their home page.")
    if campaign.finished and campaign.home_id:
        raise Refused("This game is finished, and its characters have gone home.")
    if campaign.finished:
        raise Refused("This campaign is finished. A GM can reopen it in the archive.")


def _still_seated(member: Member, campaign: Campaign) -> Member:
    fresh = lookup(Member, id=member.pk)
    if not fresh or (fresh.is_gm, fresh.active) != (member.is_gm, member.active):
        raise Refused("Your place at this table has just changed. Reload the page.")
    fresh.campaign, fresh.user = campaign, member.user
    return fresh
