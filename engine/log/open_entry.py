"""The entry that an action is writing. Steps take it as their first argument."""

import uuid
from collections.abc import Iterable
from dataclasses import asdict, replace

from django.utils.crypto import salted_hmac

from campaigns.models import GMS, TABLE, Change, Entry, Line, Member, Tag, Tracked, private_to
from campaigns.refusals import AgainstTheRules, NothingChanged
from engine.live import revisions
from engine.log import bulk, conclusions
from engine.log.intent import Adjustment, Intent
from engine.log.ledger import Ledger
from engine.log.recording import Recording
from rules.abilities import AbilityTest, Influence
from rules.edge import Edge
from rules.expressions import Die, Roll
from rules.rollers import GivenRoller, RandomRoller


class OpenEntry(Ledger):
    def __init__(self, intent: Intent, member: Member, recording: Recording | None = None) -> None:
        super().__init__(member.campaign)
        self.member = member
        self.house_rules = member.campaign.house_rules
        self.lines: list[Line] = []
        self.undoes: list[Entry] = []
        # The entry that the actor pressed Undo or Amend on. It is in `undoes` too.
        self.corrects: Entry | None = None
        self.reveals: list[Entry] = []
        self.adjustable: set[str] = set()
        self._overruled: list[tuple[Tracked, str]] = []
        self.record = Entry(
            campaign=member.campaign,
            actor=member,
            actor_name=str(member),
            by_gm=member.is_gm,
            key=intent.key,
            at=intent.at or member.campaign.time_of_next_entry(),
        )
        # Who "rolls" in a line that names no character. Amend keeps the first roller's name.
        self.speaker = str(member)
        self.intent = intent
        self.recording = recording = recording or Recording()
        self.roller = self.foes_roller = recording.through(intent.roller)
        if intent.own_dice and not self.member.is_gm:
            # Asking a player for a foe's dice would tell them its stat block. The action runs
            # again for each throw that they type, and the foe's dice must fall the same each time.
            latest = self.member.entries.order_by("-pk").values_list("public_id", flat=True).first()
            seed = salted_hmac(
                "foes' dice", f"{self.member.pk} {latest}", algorithm="sha1"
            ).digest()
            self.foes_roller = recording.through(RandomRoller(seed))

    @property
    def tells_the_table(self) -> bool:
        return any(line.audience == TABLE for line in self.lines)

    def say(
        self,
        subject: object,
        text: str,
        *details: str,
        dice: Iterable[Die] = (),
        tag: Tag = Tag.PLAIN,
        stress: str = "",
        about: Tracked | None = None,
        audience: str | None = None,
    ) -> Line:
        """Add a line. It is seen by whoever may see the row that it is about."""
        about = about or (subject if isinstance(subject, Tracked) else None)
        line = Line(
            subject=str(subject),
            text=text,
            stress=stress,
            detail=" · ".join(filter(None, details)),
            dice=[asdict(die) for die in dice],
            character=about.character_key if about else None,
            tag=tag,
            audience=audience or (about.audience if about else TABLE),
        )
        self.lines.append(line)
        self.recording.part.lines.append(line)
        return line

    def insist(self, subject: Tracked, reason: str) -> None:
        """Stop with the reason, if there is one, unless the actor said "Do it anyway"."""
        if not reason:
            return
        if not self.intent.anyway:
            raise AgainstTheRules(f"{subject} {reason}.")
        self._overruled.append((subject, f"{subject} {reason}"))

    def say_what_was_overruled(self) -> None:
        for subject, reason in self._overruled:
            self.say("", f"Done anyway: {reason}", tag=Tag.ANYWAY, about=subject)

    def new_id(self) -> str:
        """An id for something inside a row's JSON, which stays the same when Amend replays it."""
        return str(uuid.uuid4())

    @property
    def adjustment(self) -> Adjustment:
        return self.intent.adjustment.of_part(self.recording.part.key)

    def _offer(self, *fields: str) -> Adjustment:
        """Amend's dialog has a field for each value that the action read through here."""
        self.adjustable.update(fields)
        self.recording.part.is_adjustable = True
        return self.adjustment

    def influence(self) -> Influence:
        return self._offer("modifier", "edge").influence

    def adjusted(self, test: AbilityTest) -> AbilityTest:
        """Apply any amendment: an amended modifier or edge replaces all that `test` had of it."""
        own, part = self.influence(), self.recording.part
        if overrules := self.adjustment.overrules:
            test = test.overruled(**{name: getattr(own, name) for name in overrules})
        if part.difficulty is None:
            part.difficulty = test.difficulty
        return test

    def edge(self) -> Edge:
        return self._offer("edge").edge

    def amount(self, worked_out: int) -> int:
        amended = self._offer("amount").amount
        return worked_out if amended is None else amended

    def amended(self, roll: Roll) -> Roll:
        return replace(roll, total=self.amount(roll.total))

    def offer_other_row(self, row: Tracked) -> None:
        """The pick is the player's with advantage, and the GM's with disadvantage."""
        self.record.switch_for = private_to(row.keeper_id) if self.edge() is Edge.ADVANTAGE else GMS

    def close(self) -> Entry:
        if not self.lines:
            raise NothingChanged
        self.say_what_was_overruled()
        entry = self.record
        entry.rolled = bool(self.recording.throws)
        entry.is_open = self.tells_the_table
        self._narrate()
        entry.audiences = sorted({line.audience for line in self.lines})
        entry.names_earlier |= bool(self.undoes or self.reveals or entry.star_on)
        if entry.rolled:
            roller = self.intent.roller
            all_rolled_here = isinstance(roller, GivenRoller) and not roller.used
            entry.own_dice |= self.intent.own_dice and not all_rolled_here
        entry.save()
        changes = self.changes
        for line in self.lines:
            line.attach_to(entry)
        for change in changes:
            change.entry = entry
        entry.all_lines = Line.objects.bulk_create(self.lines)
        Change.objects.bulk_create(changes)
        if self.bulk_changes:
            bulk.save_changes(entry, self.bulk_changes)
        revisions.move_on(self.campaign, entry, changes, {c.model for c in self.bulk_changes})
        if entry.names_earlier:
            entry.undoes.add(*self.undoes)
            entry.reveals.add(*self.reveals)
            conclusions.strike_outdated(entry)
        return entry

    def _narrate(self) -> None:
        """Attach the narration to a roll, or to a secret entry, which then keeps it secret too."""
        entry = self.record
        if not (self.intent.narration and (entry.spends_options or not entry.is_open)):
            return
        entry.narration = self.intent.narration
        # Narration is shown beside the dice, so an entry with none needs a line for it.
        if not entry.rolled:
            audience = TABLE if entry.is_open else entry.secret_for or private_to(self.member.pk)
            self.say(self.speaker, entry.narration, tag=Tag.NOTE, audience=audience)
