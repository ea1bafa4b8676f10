"""Declaring a live region: a part of a page that is cached, and sent again when it changes.

Each app declares its own in its `regions.py`. A template places one with `{% region %}`, or names
a `{% slot %}` for later apps to fill.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast
from uuid import UUID

from accounts.queries import lookup
from campaigns.models import Campaign, Member, Tracked
from engine.live.revisions import Rows

Context = dict[str, Any]
T = TypeVar("T")
Row = TypeVar("Row", bound=Tracked)

REGIONS: dict[str, "Region"] = {}


@dataclass(frozen=True)
class RegionRequest:
    """What a region is rendered from, in place of an HTTP request."""

    member: Member
    # Those of the viewer's choices that the region declared.
    choices: Mapping[str, str]
    loaded: dict[Hashable, Any]

    def load(self, function: Callable[..., T], *args: Hashable) -> T:
        """`function(campaign, *args)`, called once for all regions that are rendered together.
        Viewers share the result, so it must not depend on who asks."""
        return self.once(function, self.member.campaign, *args)

    def once(self, make: Callable[..., T], *args: Hashable) -> T:
        """As `load`, for `make(*args)`. A viewer who is among the arguments gets their own."""
        if (make, args) not in self.loaded:
            self.loaded[make, args] = make(*args)
        return cast(T, self.loaded[make, args])

    def has_any(self, model: type[Tracked]) -> bool:
        return self.load(_first, model) is not None

    def row(self, model: type[Row], pk: UUID) -> Row | None:
        """None if the campaign has no such row, or it is a secret from the viewer."""
        row = cast("Row | None", self.load(_row, model, pk))
        return row if row and row.is_seen_by(self.member) else None

    def keep(self, rows: Iterable[Tracked]) -> None:
        """Hand rows that are already loaded to the regions inside this one."""
        for row in rows:
            row.campaign = self.member.campaign
            self.loaded.setdefault((_row, (row.campaign, type(row), row.pk)), row)


@dataclass(frozen=True)
class Region:
    name: str
    template: str
    context: Callable[..., Context | None]
    fed_by: Sequence[Rows]
    of: type[Tracked] | None
    can_see: Callable[[Member], bool]
    shared: bool
    choices: Sequence[str]
    slot: str
    needs: type[Tracked] | None
    is_subject: bool

    def audience(self, viewer: Member) -> str:
        """Viewers with the same audience get the same HTML."""
        if viewer.is_spectator:
            return "room"
        role = "gm" if viewer.is_gm else "player"
        return role if self.shared else f"{role} {viewer.pk}"


def members(viewer: Member) -> bool:
    return not viewer.is_spectator


def gms(viewer: Member) -> bool:
    return viewer.is_gm


def members_and_room(viewer: Member) -> bool:
    return True


def region(
    template: str,
    *fed_by: Rows,
    of: type[Tracked] | None = None,
    can_see: Callable[[Member], bool] = members,
    shared: bool = False,
    choices: Iterable[str] = (),
    slot: str = "",
    needs: type[Tracked] | None = None,
    is_subject: bool = False,
) -> Callable[[Callable[..., Context | None]], Region]:
    """Declare a region that is named after its function, which gives the template's context.

    The function takes a `RegionRequest`, and then the row that the region is `of`, if any. It may
    return None to show nothing. Settings and seats feed every region. A `shared` region is the
    same for all players, and for all GMs. `choices` names the parts of the page's query or roll
    options that it follows. One that `needs` a model shows nothing, at the cost of one quick query,
    in a campaign with no such rows. If one that `is_subject` of its page comes to show nothing,
    the page is loaded again.
    """

    def declare(context: Callable[..., Context | None]) -> Region:
        name = context.__name__
        declared = Region(
            name,
            template,
            context,
            fed_by,
            of,
            can_see,
            shared,
            tuple(choices),
            slot,
            needs,
            is_subject,
        )
        if REGIONS.setdefault(name, declared) is not declared:
            raise TypeError(f"Two regions are called {name}, and pages ask for them by name.")
        return declared

    return declare


def in_slot(slot: str) -> list[Region]:
    """In the order of their declaration, with earlier apps first."""
    return [each for each in REGIONS.values() if each.slot == slot]


def _row(campaign: Campaign, model: type[Tracked], pk: UUID) -> Tracked | None:
    if row := lookup(model, id=pk, campaign=campaign.pk):
        row.campaign = campaign
    return row


def _first(campaign: Campaign, model: type[Tracked]) -> Tracked | None:
    return lookup(model, "LIMIT 1", campaign=campaign.pk)
