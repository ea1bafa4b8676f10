"""Loading characters' companions, stigmas and items, in a fixed number of queries."""

from django.db.models import F, Prefetch, prefetch_related_objects

from campaigns.models import Campaign
from rules import usage
from sheets.models import Character, Companion, Item


def living(campaign: Campaign) -> list[Character]:
    return list(Character.objects.living().filter(campaign=campaign))


def for_sheet(campaign: Campaign, character: Character) -> None:
    _load(campaign, [character], "items")
    items = {item.pk: item for item in character.items.all()}
    for item in items.values():
        item.campaign = campaign
        if item.ammunition_id in items:
            item.ammunition = items[item.ammunition_id]


def for_cards(campaign: Campaign, *characters: Character) -> list[Character]:
    """Load what party cards show. Of the items, that is only the supplies that are running out."""
    low = [die for die in (usage.USED_UP, *usage.SIZES) if usage.is_running_out(die)]
    supplies = Item.objects.filter(usage_die__in=low, quantity=1)
    supplies = supplies.exclude(full_usage_die=F("usage_die"))
    supplies = supplies.only("character", "name", "usage_die", "quantity")
    _load(campaign, list(characters), Prefetch("items", supplies, to_attr="running_out"))
    return list(characters)


def for_card(campaign: Campaign, character: Character) -> None:
    """One card changes when its sheet does, so the two share their queries."""
    if not hasattr(character, "running_out"):
        for_sheet(campaign, character)
        vars(character)["running_out"] = [i for i in character.items.all() if i.is_running_out]


def _load(campaign: Campaign, characters: list[Character], items: "str | Prefetch[str]") -> None:
    companions = Prefetch("companions", Companion.objects.filter(dismissed=False))
    prefetch_related_objects(characters, companions, "stigmas", items)
    for character in characters:
        for body in (character, *character.companions.all()):
            body.campaign = campaign
