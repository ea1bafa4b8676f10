"""A ruin: its rooms, and the ways between them. Each model's `PLANNED` fields are prep."""

from uuid import UUID

from django.db import models

from campaigns.models import GMS, Tracked
from campaigns.validators import (
    MAX_DICE_LENGTH,
    Between,
    choices_of,
    require,
    validate_dice,
    validate_row_ids,
)
from journeys.validators import MAX_PLACE_LENGTH, validate_toll
from rules import ruins
from rules.journeys import Ground, Toll
from rules.rests import GLOAM_CORRUPTION
from world.models import Page, Pin
from world.models.pin import STEPS

MAX_ROOMS = 100
MAX_WAYS = 300

_TURNS = [Between(0, 12)]


class Site(Tracked):
    """Its page gives it a name, and that page's picture is its map."""

    page = models.OneToOneField(Page, models.CASCADE, related_name="site")
    ground = models.CharField(max_length=5, choices=choices_of(Ground), default="shade")

    going_turns = models.PositiveSmallIntegerField(default=1, validators=_TURNS)
    searching_turns = models.PositiveSmallIntegerField(default=1, validators=_TURNS)
    waiting_turns = models.PositiveSmallIntegerField(default=1, validators=_TURNS)
    fight_turns = models.PositiveSmallIntegerField(default=1, validators=_TURNS)
    toll_every = models.PositiveSmallIntegerField(
        default=ruins.TURNS_TO_A_TOLL, validators=[Between(1, 99)]
    )
    dark_factor = models.PositiveSmallIntegerField(
        default=ruins.DARK_FACTOR, validators=[Between(1, 10)]
    )
    event_up_to = models.PositiveSmallIntegerField(
        default=ruins.EVENT_UP_TO, validators=[Between(0, ruins.EVENT_DIE)]
    )
    # Whatever is blank among these is as the ground has it.
    corruption = models.CharField(
        max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_toll]
    )
    healing = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_dice])
    rest_corruption = models.CharField(
        max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_toll]
    )
    # Not a foreign key, since the library deletes its rows in bulk.
    event_table = models.UUIDField(null=True, blank=True)

    # These two are empty while nobody is inside.
    explorers = models.JSONField(default=list, blank=True, validators=[validate_row_ids])
    # The room where they stand. Not a foreign key, since rooms link to their site.
    here = models.UUIDField(null=True, blank=True)
    # It runs on from one visit to the next, so that stepping outside dodges no toll.
    turn = models.PositiveIntegerField(default=0)

    PLANNED = (
        "ground",
        "going_turns",
        "searching_turns",
        "waiting_turns",
        "fight_turns",
        "toll_every",
        "corruption",
        "dark_factor",
        "event_up_to",
        "event_table",
        "healing",
        "rest_corruption",
    )
    linked_fields = (("explorers", "here", "turn"),)

    def __str__(self) -> str:
        return self.page.title

    @property
    def audience(self) -> str:
        """Only a GM may name one in a request. What players see of it is up to its regions."""
        return GMS

    @property
    def terrain(self) -> Ground:
        return Ground(self.ground)

    @property
    def toll(self) -> Toll:
        return Toll(self.corruption or ruins.toll_on(self.terrain))

    @property
    def rest_toll(self) -> str:
        return self.rest_corruption or GLOAM_CORRUPTION

    @property
    def terms(self) -> str:
        often = "every turn" if self.toll_every == 1 else f"every {self.toll_every} turns"
        return f"{self.terrain.label} · A toll {often}: {self.toll or 'no corruption'}"

    @property
    def turns_to_toll(self) -> int:
        return ruins.turns_to_toll(self.turn, self.toll_every)


class Room(Tracked):
    """A page and its pin on the site's page. The first room is the entrance."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="rooms")
    pin = models.OneToOneField(Pin, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(default=0)
    # The part of the map, centred on the pin, that players see once they have been here.
    width = models.PositiveSmallIntegerField(default=160, validators=[Between(0, STEPS)])
    height = models.PositiveSmallIntegerField(default=160, validators=[Between(0, STEPS)])

    found = models.BooleanField(default=False)
    searched = models.BooleanField(default=False)

    PLANNED = ("width", "height")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.page.title

    @property
    def page(self) -> Page:
        return self.pin.target

    @property
    def audience(self) -> str:
        return GMS

    def clean(self) -> None:
        require(self.pin.page_id == self.site.page_id, "its pin is not on its site's page")


class Way(Tracked):
    site = models.ForeignKey(Site, models.CASCADE, related_name="ways")
    start = models.ForeignKey(Room, models.CASCADE, related_name="+")
    end = models.ForeignKey(Room, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField(default=0)
    # What the party sees of it, such as "Iron door".
    name = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    hidden = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    one_way = models.BooleanField(default=False)

    # What play did is kept apart from the plan, so that an adventure leaves as it was written.
    found = models.BooleanField(default=False)
    unlocked = models.BooleanField(default=False)
    taken = models.BooleanField(default=False)

    PLANNED = ("name", "hidden", "locked", "one_way")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name or "A way"

    @property
    def audience(self) -> str:
        return GMS

    @property
    def is_secret(self) -> bool:
        return self.hidden and not self.found

    @property
    def is_shut(self) -> bool:
        return self.locked and not self.unlocked

    @property
    def description(self) -> str:
        states = ("Hidden" * self.is_secret, "Locked" * self.is_shut, "One-way" * self.one_way)
        return " · ".join(filter(None, [self.name, *states]))

    def leaves(self, room_id: UUID | None) -> bool:
        return room_id == self.start_id or (room_id == self.end_id and not self.one_way)

    def beyond(self, room_id: UUID | None) -> UUID:
        return self.end_id if room_id == self.start_id else self.start_id

    def clean(self) -> None:
        require(self.start_id != self.end_id, "it must join two rooms")
        is_within = self.start.site_id == self.end.site_id == self.site_id
        require(is_within, "its rooms must be in its site")
