"""Everything that one viewer can link to, by name. What is secret from them is not in it."""

from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.functional import cached_property

from accounts.models import fold
from campaigns.log.renames import former_names
from campaigns.models import Campaign, Member, RollTable
from campaigns.text.names import name_key
from encounters.forms.quick_add import Bestiary
from encounters.models import Creature, Encounter
from sheets.models import Character
from world.models import Page
from world.models.page import MAX_PAGES

# Every list of pages needs the key of each title.
_title_key = lru_cache(2 * MAX_PAGES)(name_key)

ICONS: dict[str, str] = {
    Page.Kind.PERSON: "user",
    Page.Kind.PLACE: "map-pin",
    Page.Kind.QUEST: "flag",
    Page.Kind.HANDOUT: "scroll-text",
    Page.Kind.NOTE: "book-open",
}


class Title(NamedTuple):
    """As much of a page as a link or a list needs. There may be thousands."""

    pk: UUID
    title: str
    former_titles: list[str]
    kind: str
    status: str
    author_name: str
    is_open: bool
    key: str

    def __str__(self) -> str:
        return self.title

    @property
    def icon(self) -> str:
        return ICONS[self.kind]


class Directory:
    """Each list is read when it is first needed, so text without links costs no query."""

    def __init__(self, campaign: Campaign, viewer: Member) -> None:
        self.viewer, self._campaign = viewer, campaign

    @cached_property
    def index_url(self) -> str:
        return reverse("world:index", args=[self._campaign.pk])

    @cached_property
    def pages(self) -> dict[UUID, Title]:
        """In the order of their titles."""
        rows = Page.objects.seen_by(self.viewer).values_list("pk", *Title._fields[1:-1])
        titles = (Title._make((*row, _title_key(row[1]))) for row in rows)
        return {t.pk: t for t in sorted(titles, key=lambda t: (t.key, t.author_name, t.title))}

    @cached_property
    def characters(self) -> list[Character]:
        return list(Character.objects.filter(campaign=self._campaign, deleted=False).only("name"))

    @cached_property
    def tables(self) -> list[RollTable]:
        tables = RollTable.objects.filter(campaign=self._campaign).only("name")
        return list(tables if self.viewer.is_gm else tables.filter(is_open=True))

    @cached_property
    def encounters(self) -> list[Encounter]:
        """Of two with one name, the one that is ready to start comes first."""
        found = Encounter.objects.filter(campaign=self._campaign) if self.viewer.is_gm else []
        return sorted(found, key=lambda each: each.state != Encounter.State.PREPARED)

    @cached_property
    def creatures(self) -> list[Creature]:
        bestiary = Creature.objects.filter(campaign=self._campaign).only("name")
        return list(bestiary) if self.viewer.is_gm else []

    @cached_property
    def bestiary(self) -> Bestiary:
        return Bestiary(self.creatures)

    def page(self, name: str) -> Title | None:
        """A GM's page comes before a player's of the same title."""
        found = self._pages_by_key.get(name_key(name), [])
        return min(found, key=lambda each: fold(each.title) != fold(name), default=None)

    def find(self, name: str) -> Title | Character | RollTable | Encounter | None:
        return self.page(name) or self._others_by_key.get(name_key(name))

    def find_renamed(self, name: str) -> Title | Character | RollTable | Encounter | None:
        return self._by_former_key.get(name_key(name))

    def names_of(self, row: Page | Character) -> list[str]:
        """The row's present and former names, less any that now belong to something else."""
        if isinstance(row, Page):
            names = [row.title, *row.former_titles]
        else:
            names = [row.name, *(was for each, was in former_names(self._others) if each == row)]
        leads = ((name, self.find(name) or self.find_renamed(name)) for name in names)
        return [name for name, found in leads if found and found.pk == row.pk]

    @cached_property
    def _pages_by_key(self) -> dict[str, list[Title]]:
        by_key: dict[str, list[Title]] = {}
        for title in self.pages.values():
            by_key.setdefault(title.key, []).append(title)
        return by_key

    @cached_property
    def _others(self) -> list[Character | RollTable | Encounter]:
        return [*self.characters, *self.tables, *self.encounters]

    @cached_property
    def _others_by_key(self) -> dict[str, Character | RollTable | Encounter]:
        return {name_key(each.name): each for each in reversed(self._others)}

    @cached_property
    def _by_former_key(self) -> dict[str, Title | Character | RollTable | Encounter]:
        found: dict[str, Title | Character | RollTable | Encounter] = {
            name_key(name): row for row, name in former_names(self._others)
        }
        for title in reversed(self.pages.values()):
            found.update(dict.fromkeys(map(name_key, title.former_titles), title))
        return found
