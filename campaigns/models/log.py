import uuid
from typing import Any, Self

from django.apps import apps
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.queries import select
from campaigns.models.campaign import Campaign, Member
from campaigns.models.tags import Tag
from campaigns.models.tracked import Tracked
from campaigns.text.searchable import searchable
from campaigns.validators import Between, flag, list_of, one_of, record
from rules.dice import MAX_DICE

_TAG = one_of(Tag)
_DIE = record({"sides": Between(1, 10_000), "face": Between(1, 10_000), "kept": flag})


def validate_tag(value: str) -> None:
    """Not `choices`, with which every new tag would need a migration."""
    _TAG(value)


def validate_rolled_dice(value: Any) -> None:
    list_of(_DIE, 10 * MAX_DICE)(value)


class LineQuerySet(models.QuerySet["Line"]):
    def seen_by(self, member: Member) -> Self:
        return self if member.is_gm else self.filter(audience__in=member.audiences)


class EntryQuerySet(models.QuerySet["Entry"]):
    def seen_by(self, member: Member) -> Self:
        entries = self.filter(campaign_id=member.campaign_id)
        if member.is_gm:
            return entries
        lines = Line.objects.seen_by(member).filter(entry=models.OuterRef("pk"))
        return entries.filter(Q(is_open=True) | models.Exists(lines))


class Entry(models.Model):
    """One action and its consequences. Only its marks change (undone, revealed, outdated, star),
    and the words of a post."""

    # Browsers never see the primary key: gaps in the numbers would betray secrets.
    public_id = models.UUIDField(unique=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    actor = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="entries", db_index=False
    )
    actor_name = models.CharField(max_length=60)
    by_gm = models.BooleanField()
    key = models.UUIDField()
    at = models.DateTimeField(default=timezone.now)
    narration = models.CharField(max_length=200, blank=True)
    # The lines' audiences, so that an entry's cached HTML is found without reading its lines.
    audiences = models.JSONField(default=list)
    # Whether the table is among them, which spares most entries a look at their lines.
    is_open = models.BooleanField(default=False)
    rolled = models.BooleanField(default=False)
    own_dice = models.BooleanField(default=False)
    undoable = models.BooleanField(default=True)
    # The audience of a secret roll, and of whoever may switch to a table's other row.
    secret_for = models.CharField(max_length=32, blank=True)
    switch_for = models.CharField(max_length=32, blank=True)
    # What Amend needs to play the action again; empty when there is nothing to amend.
    replay = models.JSONField(default=dict)
    names_earlier = models.BooleanField(default=False)
    undone_by = models.ForeignKey(
        "self", models.RESTRICT, null=True, related_name="undoes", db_index=False
    )
    revealed_by = models.ForeignKey(
        "self", models.RESTRICT, null=True, related_name="reveals", db_index=False
    )

    # For an amendment, the entry that it replaces. Its changes are only the difference from that.
    amends = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+", db_index=False)
    # Undoing an amendment marks other entries as they were before it. For each, this has its id
    # and the id that `undone_by` held until then.
    reinstates = models.JSONField(default=list)

    # What its verdict is about, such as a group test, and whether a later one has replaced that.
    concludes = models.UUIDField(null=True)
    is_outdated = models.BooleanField(default=False)

    # The audiences that see a star on this entry, and the id of the entry that this one starred.
    starred_for = models.JSONField(null=True)
    star_on = models.BigIntegerField(null=True)

    # When its post was last edited or withdrawn.
    edited_at = models.DateTimeField(null=True)

    objects = EntryQuerySet.as_manager()

    # An entry that has just been written knows whether any region can have changed.
    moved_revisions = True

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["actor", "key"], name="one_entry_per_key")]
        indexes = [
            models.Index(fields=["campaign", "id"], name="entries_in_order"),
            models.Index(fields=["campaign", "at", "id", "is_open"], name="entries_by_time"),
            # With the nulls in them, SQLite takes these for a quick way to "not undone",
            # and walks through every entry on the server.
            models.Index(
                fields=["undone_by"], name="entries_undone", condition=Q(undone_by__isnull=False)
            ),
            models.Index(
                fields=["revealed_by"],
                name="entries_revealed",
                condition=Q(revealed_by__isnull=False),
            ),
            models.Index(
                fields=["amends"], name="entries_amending", condition=Q(amends__isnull=False)
            ),
            models.Index(
                fields=["concludes"],
                name="entries_concluding",
                condition=Q(concludes__isnull=False),
            ),
            models.Index(
                fields=["campaign", "at"],
                name="entries_undone_by_time",
                condition=Q(undone_by__isnull=False),
            ),
            models.Index(
                fields=["campaign", "at"],
                name="entries_starred",
                condition=Q(starred_for__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Entry {self.public_id}"

    # Django's decorator: with the standard library's, a prefetch would query for each entry.
    @cached_property
    def all_lines(self) -> list["Line"]:
        """For every audience. An entry that has just been written has them without a query."""
        return select(Line, "ORDER BY id", entry=self.pk)

    @property
    def spends_options(self) -> bool:
        """Whether the roll options were meant for this entry, and must not reach the next roll.
        A foe's attack rolls nothing yet, and nor does a secret note."""
        return bool(self.rolled or self.secret_for or "edge" in self.replay.get("adjustable", ()))

    @property
    def may_change_anything(self) -> bool:
        """What has no undo, such as finishing a campaign, does not record all that it changes.
        An entry that only marks an earlier one has no undo either, and does record it."""
        return not (self.undoable or self.names_earlier)

    @property
    def is_amended(self) -> bool:
        return bool(self.undone_by and self.undone_by.amends_id == self.pk)

    def is_seen_by(self, member: Member) -> bool:
        return any(map(member.hears, self.audiences))

    def is_starred_for(self, member: Member) -> bool:
        return any(map(member.hears, self.starred_for or ()))


class Line(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lines")
    # The entry's, repeated so that a search reads one table.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    subject = models.TextField(max_length=200, blank=True)
    text = models.TextField(max_length=20_000)
    # The words that begin or end `text` and say how it went. They take the tag's colour.
    stress = models.TextField(max_length=200, blank=True)
    detail = models.TextField(max_length=20_000, blank=True)
    dice = models.JSONField(default=list, validators=[validate_rolled_dice])
    character = models.UUIDField(null=True, db_index=True)
    # The post whose words it repeats. Notes and whispers from releases up to 0.2.0 have none.
    post = models.UUIDField(null=True)
    tag = models.CharField(max_length=20, blank=True, validators=[validate_tag])
    audience = models.CharField(max_length=32)
    searched = models.TextField()

    objects = LineQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["tag", "campaign"], name="lines_by_tag"),
            models.Index(fields=["post"], name="lines_of_posts", condition=Q(post__isnull=False)),
        ]

    def __str__(self) -> str:
        return sentence(self.subject, self.text, self.tag)

    @property
    def words(self) -> str:
        """What was said, in a note or a whisper."""
        return self.detail if self.tag == Tag.WHISPER else self.text

    @property
    def is_verdict(self) -> bool:
        """Whether it says how a group's test went."""
        return self.tag in (Tag.PASS, Tag.FAIL) and not (self.character or self.dice)

    def attach_to(self, entry: Entry) -> None:
        self.entry, self.campaign_id = entry, entry.campaign_id
        self.searched = searchable(f"{self} {self.detail} {entry.narration if self.dice else ''}")


class Change(models.Model):
    """What an entry did to one row. No `before` is a create, and no `after` a delete.
    A field that is equal on both sides is one that the entry relied on."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=60)
    row = models.UUIDField(db_index=True)
    character = models.UUIDField(null=True, db_index=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    # Made by undoing another entry. Such a pair cancels out, and stands in nobody's way.
    reversal = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.model} {self.row}"

    @property
    def model_class(self) -> type[Tracked]:
        model: type[Tracked] = apps.get_model(self.model)
        return model

    @property
    def altered(self) -> set[str]:
        if self.before is None or self.after is None:
            return set(self.before or self.after)
        return {field for field, value in self.after.items() if value != self.before[field]}

    @property
    def relied_on(self) -> set[str]:
        return set(self.after or ()) - self.altered


def sentence(subject: str, text: str, tag: str) -> str:
    """A line as plain text. A day's says when and where, with no verb between them."""
    return (" · " if tag == Tag.DAY else " ").join(filter(None, (subject, text))).strip()
