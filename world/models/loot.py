from typing import TYPE_CHECKING

from django.db import models

from campaigns.models import GMS, TABLE, Tracked
from campaigns.validators import MAX_DICE_LENGTH, parse_dice, require
from encounters.models import Encounter
from sheets.models.item import Stock
from sheets.validators import MAX_COINS
from world.models.page import MAX_TITLE, Page

if TYPE_CHECKING:
    from engine.log.open_entry import OpenEntry

MAX_THINGS = 50


def validate_coins(value: str) -> None:
    is_within = 0 <= parse_dice(value).maximum <= MAX_COINS
    require(is_within, f"That must come to between 0 and {MAX_COINS:,}.")


class Loot(Tracked):
    """Hidden on a page or in an encounter. Once revealed it is the party's, and has neither."""

    page = models.ForeignKey(Page, models.CASCADE, null=True, blank=True, related_name="loot")
    encounter = models.ForeignKey(
        Encounter, models.CASCADE, null=True, blank=True, related_name="loot"
    )
    position = models.PositiveIntegerField(default=0)
    # A number or dice, rolled and shared out as it is revealed.
    coins = models.CharField(max_length=MAX_DICE_LENGTH, blank=True, validators=[validate_coins])
    # Where it was found, if the table knew the place by then.
    found_in = models.CharField(max_length=MAX_TITLE, blank=True)

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "loot"

    def __str__(self) -> str:
        return f"the loot of {self.place}" if self.place else "the loot"

    @property
    def place(self) -> Page | Encounter | None:
        return self.page or self.encounter

    @property
    def is_revealed(self) -> bool:
        return not (self.page_id or self.encounter_id)

    @property
    def audience(self) -> str:
        return TABLE if self.is_revealed else GMS

    @property
    def coins_shown(self) -> str:
        return self.coins and f"{self.coins.replace('*', '×')} coin{'s' * (self.coins != '1')}"

    @property
    def contents(self) -> str:
        """The coins and things, with unidentified things under their true names."""
        things = (thing.truth.full_name for thing in self.things.all())
        return ", ".join(filter(None, [self.coins_shown, *things]))

    def clean(self) -> None:
        require(not (self.page and self.encounter), "loot lies in one place")

    def copy_to(self, entry: "OpenEntry", encounter: Encounter) -> None:
        twin = entry.create(Loot(encounter=encounter, coins=self.coins))
        for thing in self.things.all():
            entry.create(LootItem(loot=twin, position=thing.position, **thing.description))


class LootItem(Stock):
    loot = models.ForeignKey(Loot, models.CASCADE, related_name="things")
    position = models.PositiveIntegerField(default=0)
    # Who took the last of it. The row stays, so that no other moves under a thumb.
    taken_by = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["position"]
        indexes = [models.Index(fields=["campaign", "taken_by"], name="loot_by_taker")]

    @property
    def audience(self) -> str:
        return self.loot.audience
