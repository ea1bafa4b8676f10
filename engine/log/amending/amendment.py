"""Amending one entry: two rehearsals, and their difference applied to the present."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.models import Change, Entry, Line, Tracked
from campaigns.refusals import Gone, Refused
from engine.log import reversal
from engine.log.amending import outcomes, tallies
from engine.log.amending.past import Past
from engine.log.amending.rehearsal import CannotReplay, Rehearsal, Script
from engine.log.intent import Adjustment, Intent
from engine.log.ledger import as_python, links_of, referrers, values_of
from engine.log.moves import check_nobody_has_moved
from engine.log.open_entry import OpenEntry
from engine.log.recording import Part, Recording
from rules.rollers import DiceWanted, GivenRoller


class Amendment:
    def __init__(self, entry: OpenEntry, earlier: Entry) -> None:
        """Refuses unless `earlier`, played again unchanged, does exactly what it did."""
        self.entry, self.earlier, self.script = entry, earlier, Script(earlier)
        self.chain = [earlier]
        while self.chain[-1].amends:
            self.chain.append(self.chain[-1].amends)
        self.origin = self.chain[-1]
        check_nobody_has_moved(self.origin)
        self._actor = self.script.actor(self.origin, entry.member)
        self._rehearse_unchanged()

    @property
    def parts(self) -> list[Part]:
        """The rolls and hits that can be corrected one at a time, if there are several."""
        found = [p for p in self._unchanged.recording.parts.values() if p.key and p.is_adjustable]
        return found if len(found) > 1 else []

    @property
    def lines(self) -> list[Line]:
        """What the entry would say if nothing were changed."""
        return self._unchanged.lines

    def adjustment(self, part: str = "") -> Adjustment:
        """What the dialog shows. The difficulty includes what a call or an attack had set."""
        stored, parts = self.script.adjustment.of_part(part), self._unchanged.recording.parts
        tests = (each.difficulty for key, each in parts.items() if part in ("", key))
        if (whole := next((each for each in tests if each is not None), None)) is None:
            return stored
        return replace(stored, modifier=whole.modifier, edge=whole.edge)

    def apply(self, changes: dict[str, Any], targets: list[Tracked] | None, part: str = "") -> None:
        """Later entries in the way are reversed first, and are left in `entry.undoes`."""
        entry, script = self.entry, self.script
        were, now = ([str(row.pk) for row in rows] for rows in (script.targets, targets or ()))
        given, anyway = script.arguments, True
        if now and set(now) != set(were):
            if not may_change_targets(self.earlier):
                raise Refused("Play has moved on, so its target can no longer be changed.")
            given = given | {script.action.target: targets}
            anyway = entry.intent.anyway or script.stored["anyway"]
        dropped, added = [pk for pk in were if pk not in now], [pk for pk in now if pk not in were]
        replacements = dict(zip(dropped, added, strict=False))
        dice = Recording(self._unchanged.recording.all_throws, replacements)
        intent = Intent(self._actor, entry.intent.roller, adjustment=self._adjusted(changes, part))
        while True:
            try:
                played = self._rehearse(replace(intent, anyway=anyway), dice, given)
            except Gone:
                raise Refused("That target was not there at the time.") from None
            outcome = outcomes.of(played.changes)
            difference = list(outcomes.difference(outcomes.of(self._unchanged.changes), outcome))
            blocker = max(self._blockers(difference), key=lambda e: e.pk, default=None)
            if blocker is None:
                break
            reversal.reverse(entry, reversal.latest_version(blocker))
            if self.earlier in entry.undoes:
                raise reversal.ChangedSince
            self._rehearse_unchanged()
            dice = Recording(played.recording.all_throws)
        self._write(difference)
        self._take_over(played, outcome)
        script.action.conclude_again(entry, given)

    def _adjusted(self, changes: dict[str, Any], part: str) -> Adjustment:
        if part and part not in (each.key for each in self.parts):
            raise Gone
        shown = self.adjustment(part)
        changed = {name: value for name, value in changes.items() if value != getattr(shown, name)}
        return self.script.adjustment.amended(changed, part)

    def _rehearse_unchanged(self) -> None:
        script, self._recorded = self.script, outcomes.recorded(self.earlier)
        self._past = Past(self.entry, self.origin)
        as_it_was = {(c.model, c.row): c.before for c in self._recorded.values() if c.before}
        since = tallies.without_share(self.entry, self.chain, self._recorded, self._past.rows)
        as_if_last = as_it_was | {key: as_it_was.get(key, {}) | since[key] for key in since}
        intent = Intent(self._actor, GivenRoller(()), adjustment=script.adjustment, anyway=True)
        for start in (as_if_last, as_it_was):
            self._start, self._reordered = start, since if start is as_if_last else {}
            try:
                dice = Recording(script.stored["throws"], in_order=not script.has_parts)
                played = self._rehearse(intent, dice, script.arguments)
            except (Refused, DiceWanted):
                continue
            if outcomes.agree(self._recorded, outcomes.of(played.changes)):
                self._unchanged = played
                return
        raise CannotReplay

    def _rehearse(self, intent: Intent, dice: Recording, given: dict[str, Any]) -> Rehearsal:
        with self._past.restored(self._start):
            return Rehearsal(intent, dice, self._recorded).play(self.script, given)

    def _blockers(self, difference: list[Change]) -> Iterator[Entry]:
        own_rows = {change.row for change in difference}
        for change in difference:
            if change.before is None:
                continue
            if later := self._last_to_use(change):
                yield later
            elif change.after is None and (row := self._find(change)):
                for _, referrer in referrers(row):
                    if referrer.pk not in own_rows:
                        since = reversal.in_force(self.entry, referrer.pk, self.origin.pk)
                        if not (last := since.first()):
                            raise reversal.ChangedSince
                        yield last.entry

    def _last_to_use(self, change: Change) -> Entry | None:
        """The latest entry that built on the part of the old outcome that `change` replaces."""
        fields = _with_linked(change)
        if (change.model, change.row) in self._reordered:
            fields -= change.model_class.tallies
        was_made = change.row in self._recorded and self._recorded[change.row].before is None
        # An action with a conclusion works out again whatever relied on it.
        relied = set() if self.script.action.conclusion else change.altered
        # Linked fields are recorded together, which only looks like relying on them.
        relied = relied.difference(*change.model_class.linked_fields)
        for later in reversal.in_force(self.entry, change.row, self.origin.pk):
            if later.entry in self.chain:
                fields -= later.altered
            elif was_made or later.altered & fields or later.relied_on & relied:
                return later.entry
        return None

    def _write(self, difference: list[Change]) -> None:
        entry = self.entry
        for change in difference:
            model, row = change.model_class, self._find(change)
            if change.before is None:
                row = model(**as_python(model, change.after | {"id": change.row}))
                for link in links_of(model):
                    if parent := getattr(row, link.column):
                        entry.read(link.to, parent)
                if entry.create(row).is_too_late:
                    raise Refused("Play has moved on too far for that. Set it right by hand.")
            elif change.after is not None:
                fields = _with_linked(change) & change.before.keys()
                if not row or values_of(row, fields) != {n: change.before[n] for n in fields}:
                    raise reversal.ChangedSince
                entry.update(row, **as_python(model, {n: change.after[n] for n in change.altered}))
        for change in reversed(difference):
            if change.after is None and (row := self._find(change)):
                entry.delete(row)

    def _take_over(self, played: Rehearsal, outcome: outcomes.Outcome) -> None:
        entry, record = self.entry, self.entry.record
        entry.lines += played.lines
        entry.recording, entry.speaker = played.recording, played.speaker
        record.amends, record.switch_for = self.earlier, played.record.switch_for
        record.own_dice = self.earlier.own_dice
        record.replay = played.record.replay | {
            "outcome": outcomes.pack(outcome),
            "anyway": entry.intent.anyway or self.script.stored["anyway"],
        }

    def _find(self, change: Change) -> Tracked | None:
        return reversal.find(self.entry, change.model_class, change.row)


def may_change_targets(earlier: Entry) -> bool:
    """False once anything that the action relied on has changed, such as its fight's phase."""
    origin = earlier
    while origin.amends:
        origin = origin.amends
    for change in origin.changes.filter(reversal=False):
        if not change.altered:
            row = change.model_class._default_manager.filter(pk=change.row).first()
            if row is None or not change.after.items() <= values_of(row).items():
                return False
    return "target" in earlier.replay["adjustable"]


def _with_linked(change: Change) -> set[str]:
    groups = (group for group in change.model_class.linked_fields if change.altered & set(group))
    return change.altered.union(*groups)
