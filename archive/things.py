"""What search reads of clocks, hidden loot and the shop."""

from collections.abc import Iterator

from django.urls import reverse

from engine.seats import Seats
from sheets.models import Character
from sheets.models.item import Stock
from world.models import Clock, Loot, Shop


def seen_by(seats: Seats, character: Character | None) -> Iterator[tuple[str, str, str]]:
    """A URL, a title and a text for each. Revealed loot is in the log."""
    clocks = Clock.objects.filter(campaign__in=seats.campaigns)
    clocks = clocks.filter(character=character) if character else clocks
    clocks = clocks.select_related("page", "character").defer("page__text", "page__gm_text")
    for clock in clocks.order_by("name", "position"):
        holder = clock.page or clock.character
        if holder and clock.is_seen_by(seats[clock.campaign_id]) and not clock.is_gone:
            yield holder.get_absolute_url(), clock.name, f"A clock on {holder}: {clock.progress}"
    if character:
        return
    shops = Shop.objects.filter(campaign__in=seats.campaigns).order_by("name")
    for shop in shops.prefetch_related("wares"):
        view = "encounters:screen" if seats[shop.campaign_id].is_gm else "sheets:mine"
        wares = " · ".join(ware.label for ware in shop.wares.all())
        yield reverse(view, args=[shop.campaign_id]), shop.name, wares
    hidden = Loot.objects.filter(campaign__in=seats.run).exclude(page=None, encounter=None)
    for loot in hidden.prefetch_related("page", "encounter", "things"):
        if place := loot.place:
            contents = [loot.coins_shown, *map(_words_of, loot.things.all())]
            yield place.get_absolute_url(), f"Loot: {place}", " · ".join(filter(None, contents))


def _words_of(thing: Stock) -> str:
    nature = (thing.nature.get("name"), thing.nature.get("notes"))
    return " ".join(filter(None, [thing.name, thing.notes, *nature, thing.gm_note]))
