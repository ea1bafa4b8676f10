"""What has changed in a campaign, as cache keys need to know it.

A topic names some rows, such as one character's items. Its revision is a token of the last entry
that changed any of them. Revisions are stored on the campaign, in the entry's transaction, so they
are right in every process. They never reach a browser, since they also move for secrets.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from django.apps import apps
from django.db.models import Model

from campaigns.models import Campaign, Change, Entry, Member, Tracked

# Settings, seats and whatever else an action writes without recording a change.
_EVERYTHING = "*"
# The log has no revision, as each viewer sees only part of it. `entries_seen` is used instead.
_THE_LOG = "Entry:"
_RENAMES = "renames"
_NOBODY = "-"
# Every request reads them all, and a home's hundreds of characters would bring thousands.
MAX_TOPICS = 400


@dataclass(frozen=True)
class Rows:
    """The rows of one model that feed a region.

    `own` narrows them to those of the region's character, or to its one foe. `unowned` narrows
    a model with counters to the rows of no character. `counters` names those that the region
    shows, if it does not show them all.
    """

    model: type[Model]
    own: bool = False
    counters: Collection[str] | None = None
    unowned: bool = False

    def topics(self, character: UUID | None) -> Iterator[str]:
        owner = character if self.own and self.model is not Entry else None
        topic = _topic(self.model, _NOBODY if self.unowned else owner)
        yield topic
        if issubclass(self.model, Tracked):
            shown = self.model.counters if self.counters is None else self.counters
            yield from (f"{topic} {counter}" for counter in shown)


def topics(fed_by: Iterable[Rows], character: UUID | None = None) -> tuple[str, ...]:
    return (_EVERYTHING, *(topic for rows in fed_by for topic in rows.topics(character)))


def of(viewer: Member, topics: Collection[str] = (_EVERYTHING,)) -> tuple[object, ...]:
    found = tuple(map(viewer.campaign.revisions.get, topics))
    return (*found, entries_seen(viewer)) if _THE_LOG in topics else found


class Moment(NamedTuple):
    """How far a viewer's campaign had come. Viewers who were read together share `revisions`."""

    revisions: Mapping[str, str]
    entries_seen: int

    @classmethod
    def now(cls, viewer: Member) -> "Moment":
        return cls(viewer.campaign.revisions, entries_seen(viewer))

    def moved_since(self, then: "Moment") -> set[str]:
        moved = {topic for topic, _ in self.revisions.items() ^ then.revisions.items()}
        return moved if self.entries_seen == then.entries_seen else moved | {_THE_LOG}


def of_renames(row: Tracked) -> object:
    """It moves when anything in the row's campaign takes another name."""
    stored = type(row)._default_manager.filter(pk=row.pk)
    return stored.values_list(f"campaign__revisions__{_RENAMES}", flat=True).first()


def token(entry: Entry) -> str:
    return entry.public_id.hex[:12]


def entries_seen(viewer: Member) -> int:
    """A number that grows with each entry that the viewer may see, and with no other.

    So a browser may have it, to tell a late copy of a region from a newer one.
    """
    counts: dict[str, int] = viewer.campaign.entry_counts
    return sum(count for audience, count in counts.items() if viewer.hears(audience))


def move_on(
    campaign: Campaign, entry: Entry, changes: Iterable[Change], in_bulk: Iterable[str]
) -> None:
    """Call it with the campaign locked, as the entry closes. `in_bulk` has models' labels."""
    topics = {topic for change in changes for topic in _topics_of(change)}
    topics |= {_topic(apps.get_model(label), None) for label in in_bulk}
    if entry.may_change_anything:
        topics.add(_EVERYTHING)
    entry.moved_revisions = bool(topics)
    _move(campaign, topics, entry)
    for audience in entry.audiences:
        campaign.entry_counts[audience] = campaign.entry_counts.get(audience, 0) + 1
    campaign.latest_at = entry.at
    campaign.save(update_fields=["entry_counts", "latest_at", *(["revisions"] if topics else [])])


def touch(campaigns: Sequence[Campaign], rows: Rows, entry: Entry, pk: UUID | None = None) -> None:
    """Render again the regions that these rows feed, which show something else that the entry
    changed. Call it with the campaigns locked."""
    for campaign in campaigns:
        _move(campaign, set(rows.topics(pk)), entry)
    Campaign.objects.bulk_update(campaigns, ["revisions"])


def _move(campaign: Campaign, topics: set[str], entry: Entry) -> None:
    # A new dictionary, since a `Moment` may hold the old one.
    campaign.revisions = campaign.revisions | dict.fromkeys(topics, token(entry))
    if len(campaign.revisions) > MAX_TOPICS:
        # These two stand for all that is forgotten, so every region is rendered once more.
        campaign.revisions = dict.fromkeys([_EVERYTHING, _RENAMES], token(entry))


def _topics_of(change: Change) -> Iterator[str]:
    model: type[Tracked] = apps.get_model(change.model)
    if not change.altered:
        return
    if change.before and change.after and "name" in change.altered:
        yield _RENAMES
    is_count = change.before and change.after and model.only_counts(change.before, change.after)
    # A thing that is given away also leaves the sheet that it was on.
    owners = {None, change.character, (change.before or {}).get("character_id")}
    if model.is_own_topic:
        owners.add(change.row)
    elif not change.character and model.counters:
        owners.add(_NOBODY)
    for owner in owners:
        topic = _topic(model, owner)
        yield from (f"{topic} {name}" for name in change.altered) if is_count else [topic]


def _topic(model: type[Model], owner: UUID | str | None) -> str:
    # Every request reads these, so they are short and few: a campaign's foes share sixteen.
    # Rows that share a topic are only rendered more often.
    digits = 1 if getattr(model, "is_own_topic", False) else 8
    return f"{model.__name__}:{str(owner or '')[:digits]}"
