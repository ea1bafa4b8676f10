"""Playing a stored action again. A rehearsal is never closed, and its writes are rolled back."""

import copy
import inspect
import json
import re
import uuid
from dataclasses import replace
from enum import Enum
from typing import Any, get_type_hints

from django.apps import apps

from campaigns.models import Campaign, Change, Entry, Member
from campaigns.refusals import Refused
from engine.log.action import Action
from engine.log.amending.outcomes import Outcome
from engine.log.intent import Adjustment, Intent
from engine.log.ledger import Row, links_of, values_of
from engine.log.open_entry import OpenEntry
from engine.log.recording import Recording
from engine.log.registry import ACTIONS
from rules.edge import Edge

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class CannotReplay(Refused):
    def __init__(self) -> None:
        super().__init__("This version cannot amend that entry. Undo it, or set it right by hand.")


class Script:
    """What an entry stored for Amend: the action, its arguments and its dice."""

    def __init__(self, entry: Entry) -> None:
        self.stored: dict[str, Any] = entry.replay
        if self.stored["action"] not in ACTIONS:
            raise CannotReplay
        self.action: Action[...] = ACTIONS[self.stored["action"]]
        hints = get_type_hints(self.action.function)
        try:
            self.arguments = {
                name: _unpack(value, hints.get(name))
                for name, value in self.stored["arguments"].items()
            }
            inspect.signature(self.action.function).bind(None, **self.arguments)
        except (LookupError, TypeError, ValueError):
            raise CannotReplay from None
        adjustment = Adjustment(**self.stored["adjustment"])
        self.adjustment = replace(
            adjustment, edge=Edge(adjustment.edge), overrules=tuple(adjustment.overrules)
        )
        # Releases up to 0.2.0 stored no parts.
        self.has_parts = "parts" in self.stored["adjustment"]
        if not self.has_parts and adjustment.amount is not None:
            self.adjustment = replace(self.adjustment, is_past_armor=True)
        self.targets = self.arguments.get(self.action.target) or []

    def actor(self, origin: Entry, present: Member) -> Member:
        """Whoever acted, in the role and under the house rules of the time."""
        member = copy.copy(origin.actor or present)
        member.is_gm, member.campaign = origin.by_gm, copy.copy(present.campaign)
        member.campaign.changed_rules = self.stored.get("rules", member.campaign.changed_rules)
        return member


class Rehearsal(OpenEntry):
    """What it makes takes the ids of what `earlier` made, so that the two can be compared."""

    def __init__(self, intent: Intent, recording: Recording, earlier: Outcome) -> None:
        super().__init__(intent, intent.member, recording)
        self._made = [change for change in earlier.values() if change.before is None]
        self._ids = [each for change in earlier.values() for each in _ids_added(change)]

    def play(self, script: Script, given: dict[str, Any]) -> "Rehearsal":
        rules = self.campaign.changed_rules
        Campaign.objects.filter(pk=self.campaign.pk).update(changed_rules=rules)
        self.speaker = script.stored["speaker"]
        # A hit that has become a miss asks for no amount, but may become a hit again.
        self.adjustable.update(script.stored["adjustable"])
        fresh = {name: self.reread(value) for name, value in given.items()}
        script.action.play(self, fresh)
        self.say_what_was_overruled()
        return self

    def create(self, row: Row) -> Row:
        links = values_of(row, [link.column for link in links_of(type(row))])
        for change in self._made:
            if change.model_class is type(row) and links.items() <= change.after.items():
                self._made.remove(change)
                made = change.after | {"id": str(change.row)}
                for field in row._meta.fields:
                    if field.default is uuid.uuid4 and field.name in made:
                        setattr(row, field.name, uuid.UUID(made[field.name]))
                break
        return super().create(row)

    def new_id(self) -> str:
        return self._ids.pop(0) if self._ids else super().new_id()


def _unpack(value: Any, annotation: Any = None) -> Any:
    """Rows come back as bare references, for `reread`."""
    if isinstance(value, list):
        return [_unpack(each) for each in value]
    if isinstance(value, dict):
        model = apps.get_model(value["model"])
        return model(pk=model._meta.pk.to_python(value["id"]))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return annotation(value)
    return value


def _ids_added(change: Change) -> list[str]:
    """The ids that a change put inside a row's JSON."""
    if change.before is None or change.after is None:
        return []
    nested = [value for value in change.after.values() if isinstance(value, list | dict)]
    before = json.dumps(change.before)
    return [each for each in _UUID.findall(json.dumps(nested)) if each not in before]
