"""What using something costs: uses, its usage die, ammunition and corruption."""

from campaigns.models import Tag
from campaigns.text.names import without_article
from engine.log.open_entry import OpenEntry
from rules import dice, usage
from rules.edge import Edge
from sheets.models import Item, StashedItem
from sheets.models.thing import Provision
from sheets.steps import corruption, hunger


def pay_for(entry: OpenEntry, item: Item, edge: Edge = Edge.NONE) -> None:
    character = item.character
    if item.uses_per_rest:
        entry.update(item, uses_spent=min(item.uses_per_rest, item.uses_spent + 1))
        left = f"{item}: {item.uses_left} of {item.uses_per_rest} uses left"
        entry.say("", left, tag=Tag.ASIDE, about=item)
    supply = None
    if item.ammunition_name:
        supply = item.supply_among(entry.read_all(character.items.all()))
    # Thrown weapons are their own ammunition, and so roll after the fight.
    if item.usage_die and supply != item:
        roll_usage(entry, item, edge)
    if item.provision == Provision.FOOD:
        hunger.feed(entry, character)
    if supply and supply.usage_die:
        entry.update(supply, fired=True)
    if item.cost:
        roll = dice.parse(item.cost).roll(entry.roller, "corruption")
        corruption.gain(entry, character, roll, item.name, permanent=item.cost_is_permanent)


def roll_usage(
    entry: OpenEntry, item: Item | StashedItem, edge: Edge = Edge.NONE, *, user: object = None
) -> None:
    """`user` is who takes it from the stash."""
    use = usage.use(item.usage_die or 0, entry.roller, edge, ud10=entry.house_rules.ud10)
    entry.update(item, usage_die=use.after, fired=False)
    if use.after == usage.USED_UP and item.quantity > 1:
        entry.update(item, usage_die=item.full_usage_die or use.before, quantity=item.quantity - 1)
        text, tag = f"opens more {without_article(item)}", Tag.RUNS_LOWER
        step = f"Ud{use.before} → used up · Now {item.full_noun}"
    elif use.after == usage.USED_UP:
        text, step, tag = f"uses the last of {item.noun}", f"Ud{use.before} → used up", Tag.USED_UP
    elif use.after < use.before:
        text, step = f"runs lower on {item.noun}", f"Ud{use.before} → Ud{use.after}"
        tag = Tag.RUNS_LOWER
    else:
        text, step, tag = f"uses {item.noun}", f"Ud{use.before} holds", Tag.PLAIN
    who, where = (item.character, "") if isinstance(item, Item) else (user, "From the stash")
    entry.say(who, text, where, step, edge.capitalize(), dice=use.dice, tag=tag)
