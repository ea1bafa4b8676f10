"""Everything that one viewer can link to, by name. What is secret from them is not in it.

A name means less in a GM's text than in a player's. In a GM's, nothing that a player named comes
first, or a page titled "Husk" would take over the GM's foes. In a player's, a name that the viewer
never saw leads nowhere, or they could try names until one fitted.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.functional import cached_property

from accounts.models import fold
from campaigns.models import Campaign, Change, Member, RollTable
from campaigns.text.names import name_key
from encounters.forms.quick_add import Bestiary
from encounters.models import Creature, Encounter
from engine.log.renames import former_names
from sheets.models import Character
from world.models import Page, Showing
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
    author_id: UUID | None
    author_name: str
    is_open: bool
    key: str

    def __str__(self) -> str:
        return self.title

    @property
    def icon(self) -> str:
        return ICONS[self.kind]

    def in_full(self, title: str = "") -> str:
        """How a GM's text names it. A player's page has its author first: `Aino/Diary`."""
        return "/".join(filter(None, [self.author_name, title or self.title]))

    def is_called(self, name: str) -> bool:
        """Whether this is one of its titles, past or present, and no alias."""
        titles = [self.title, *self.former_titles]
        return name_key(name) in map(name_key, [*titles, *map(self.in_full, titles)])


Named = Title | Character | RollTable | Encounter


class Directory:
    """Each list is read when it is first needed, so text without links costs no query."""

    def __init__(self, campaign: Campaign, viewer: Member) -> None:
        self.viewer, self._campaign = viewer, campaign
        self._names_seen: dict[UUID, set[str]] = {}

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
    def home(self) -> "Directory | None":
        """For a game that is not yet over, what its home shows to everyone."""
        if not self._campaign.home_id or self._campaign.finished:
            return None
        home = Campaign(pk=self._campaign.home_id)
        return Directory(home, Member.spectator(home))

    @property
    def shared(self) -> dict[UUID, Title]:
        """The home's pages. They are kept apart from `pages`, as a game may only read them."""
        return self.home.pages if self.home else {}

    @property
    def readable(self) -> list[Title]:
        return [*self.pages.values(), *self.shared.values()]

    @cached_property
    def aliases(self) -> list[tuple[Title, str]]:
        """Only GMs may be shown these."""
        rows = Page.objects.seen_by(self.viewer).exclude(aliases="").order_by("title")
        found = (row for row in rows.values_list("pk", "aliases") if row[0] in self.pages)
        return [(self.pages[pk], name) for pk, names in found for name in names.splitlines()]

    @cached_property
    def characters(self) -> list[Character]:
        return list(Character.objects.filter(campaign=self._campaign, deleted=False).only("name"))

    @cached_property
    def tables(self) -> list[RollTable]:
        tables = RollTable.objects.filter(campaign=self._campaign).only("name", "is_open")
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

    def page(self, name: str, *, by_player: bool = True) -> Title | None:
        """A GM's page comes before a player's of the same title."""
        alike = self._pages_by_key.get(name_key(name), [])
        found = (each for each in alike if by_player or not each.author_name)
        return min(found, key=lambda each: fold(each.title) != fold(name), default=None)

    def find(self, name: str, *, by_player: bool) -> Named | None:
        """What has this name now. It comes before reading the name as dice or foes."""
        key = name_key(name)
        return (
            self.page(name, by_player=by_player)
            or (self._characters_by_key.get(key) if by_player else None)
            or self._prepared_by_key.get(key)
            or (self.home.page(name, by_player=by_player) if self.home else None)
        )

    def find_otherwise(self, name: str, *, by_player: bool) -> Named | None:
        """By an alias or a former name, or what a player named. It comes after dice and foes."""
        key, may_guess = name_key(name), by_player and not self.viewer.is_gm
        if not may_guess and (aliased := self._by_alias.get(key)):
            return aliased
        for row, was in self._by_former_key.get(key, ()):
            # A player's page is reached from a GM's text only by its name in full.
            is_reached = (
                by_player or not isinstance(row, Title) or name_key(row.in_full(was)) == key
            )
            if is_reached and (not may_guess or name_key(was) in self._seen(row)):
                return row
        return self._named_by_players.get(key) or self.find_shared(name, by_player=True)

    def find_shared(self, name: str, *, by_player: bool) -> Title | None:
        """In the home, a game's GM is a player like any other, and may not guess at names."""
        found = self.home and self.home.find_anyhow(name, by_player=by_player)
        return found if isinstance(found, Title) else None

    def find_anyhow(self, name: str, *, by_player: bool) -> Named | None:
        found = self.find(name, by_player=by_player)
        return found or self.find_otherwise(name, by_player=by_player)

    def names_of(self, row: Page | Character, *, by_player: bool) -> list[str]:
        """Every name that leads to the row."""
        if isinstance(row, Character):
            names = [row.name, *(was for each, was in former_names(self.characters) if each == row)]
        elif title := self.pages.get(row.pk):
            titles = [row.title, *row.former_titles]
            names = [*{*titles, *map(title.in_full, titles), *row.aliases.splitlines()}]
        else:
            return []
        leads = ((name, self.find_anyhow(name, by_player=by_player)) for name in names)
        return [name for name, found in leads if found and found.pk == row.pk]

    def _seen(self, row: Title | RollTable | Encounter) -> set[str]:
        """The keys of the names that the row had while the viewer could see it, from the log."""
        if isinstance(row, Title) and row.author_id == self.viewer.pk:
            return set(map(name_key, row.former_titles))
        if row.pk not in self._names_seen:
            shown = Showing.objects.filter(page=row.pk, member=self.viewer.pk).values("pk")
            since = Change.objects.filter(row__in=shown).values_list("pk", flat=True).first()
            changes = Change.objects.filter(
                row=row.pk, before__has_any_keys=["title", "name", "is_open"]
            )
            state = {"title": str(row), "is_open": getattr(row, "is_open", False)}
            seen = self._names_seen[row.pk] = set()
            for pk, before in changes.values_list("pk", "before").reverse():
                state |= before or {}
                if state["is_open"] or (since and since < pk):
                    seen.add(name_key(state.get("name", state["title"])))
        return self._names_seen[row.pk]

    @cached_property
    def _pages_by_key(self) -> dict[str, list[Title]]:
        by_key: dict[str, list[Title]] = {}
        for title in self.pages.values():
            by_key.setdefault(title.key, []).append(title)
        return by_key

    @cached_property
    def _prepared(self) -> list[RollTable | Encounter]:
        return [*self.tables, *self.encounters]

    @cached_property
    def _prepared_by_key(self) -> dict[str, Named]:
        return _by_key((each, each.name) for each in reversed(self._prepared))

    @cached_property
    def _characters_by_key(self) -> dict[str, Named]:
        return _by_key((each, each.name) for each in reversed(self.characters))

    @cached_property
    def _by_alias(self) -> dict[str, Named]:
        return _by_key(reversed(self.aliases))

    @cached_property
    def _by_former_key(self) -> dict[str, list[tuple[Title | RollTable | Encounter, str]]]:
        pages = [(page, was) for page in self.pages.values() for was in page.former_titles]
        by_key: dict[str, list[tuple[Title | RollTable | Encounter, str]]] = {}
        for row, was in (*pages, *reversed(former_names(self._prepared))):
            for name in {was, row.in_full(was) if isinstance(row, Title) else was}:
                by_key.setdefault(name_key(name), []).append((row, was))
        return by_key

    @cached_property
    def _named_by_players(self) -> dict[str, Named]:
        pages = [page for page in self.pages.values() if page.author_name]
        in_full = ((page, page.in_full()) for page in pages)
        return _by_key([*former_names(self.characters), *in_full]) | self._characters_by_key


def _by_key(named: Iterable[tuple[Named, str]]) -> dict[str, Named]:
    """Of two with one name, the later has it."""
    return {name_key(name): row for row, name in named}
