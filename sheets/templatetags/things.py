from django import template

from campaigns.text import names
from sheets import describing
from sheets.models import Item
from sheets.models.thing import Kind

register = template.Library()
register.filter(names.mid_sentence)
register.filter(names.without_article)
register.filter(describing.summary)
register.filter(describing.facts)
register.filter(describing.all_facts)
register.filter(describing.as_read)
register.filter(describing.what_is_left)


@register.filter
def look(item: Item) -> str:
    """Which colour an item's die takes."""
    if item.is_used_up:
        return "used-up"
    if item.is_running_out:
        return "low"
    if item.cost or item.binding_cost:
        return "cursed"
    return "supply" if item.usage_die else "plain"


@register.filter
def can_be_used(item: Item) -> bool:
    """Whether to offer Use. Ammunition that has been fired offers its usage roll instead."""
    return not item.is_used_up and (item.takes_a_turn or (item.is_usable and not item.fired))


@register.filter
def is_counted(item: Item) -> bool:
    """Whether its card offers one more and one fewer. Anything's number can be edited."""
    is_ordinary = item.kind == Kind.GEAR and not (item.is_unidentified or item.cost or item.armor)
    return not item.is_used_up and (is_ordinary or item.quantity > 1)


@register.filter
def state(item: Item) -> tuple[object, ...]:
    """All that the HTML of an item depends on, for a cache key."""
    values = (value for name, value in vars(item).items() if not name.startswith("_"))
    return (
        *values,
        item.ammunition_name,
        item.character.fighting_in,
        item.campaign.house_rules.ud10,
    )
