from django.db import models

from campaigns.models import Tracked
from campaigns.validators import MAX_NUMBER, Between, require
from sheets.models import Item
from sheets.models.thing import Thing
from sheets.validators import MAX_COINS

MAX_WARES = 200


class Shop(Tracked):
    """A campaign has one while it is open, and otherwise none."""

    name = models.CharField(max_length=60)
    buys = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name


class Service(models.TextChoices):
    """What is done for the buyer, who carries nothing away."""

    WORDS = "words"
    BED = "bed"
    MYSTICAL_HEALING = "mystical healing"


class Ware(Thing):
    """A copy of some equipment, or a service, at the shop's price."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="wares")
    # How many are left. Null when it never sells out.
    stock = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[Between(0, MAX_NUMBER)]
    )
    service = models.CharField(max_length=20, blank=True, choices=Service)

    # Buying one lowers its stock.
    is_shared = True

    class Meta:
        ordering = ["name"]

    def clean(self) -> None:
        require(self.price is not None, "what is for sale needs a price")


class Offer(Tracked):
    """What the shop would pay for one of a thing that has no set price."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="offers")
    item = models.ForeignKey(Item, models.CASCADE, related_name="offers")
    # Null from when the player asks until the GM answers.
    price = models.PositiveIntegerField(null=True, blank=True, validators=[Between(0, MAX_COINS)])

    is_shared = True

    def __str__(self) -> str:
        return f"An offer for {self.item.noun}"
