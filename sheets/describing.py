"""What an item or an attack does, in a few words."""

from rules import hindrances
from rules.abilities import AbilityTest
from rules.attacks import Attack, Trigger, Whom
from sheets.models import Item, StashedItem
from sheets.models.item import Stock
from sheets.models.thing import Kind, Provision, Thing
from sheets.reading import Reading
from sheets.validators import split_dice


def summary(attack: Attack) -> str:
    """An attack's dice and riders in a few words."""
    rounds = hindrances.lasting(attack.hindrance_rounds)
    lasting = "permanent " if attack.corruption_is_permanent else ""
    riders = [
        attack.ongoing,
        attack.hindrance and f"{attack.hindrance}{rounds}",
        attack.corruption and f"{attack.corruption} {lasting}corruption",
    ]
    when = {Trigger.SEVERE: " if severe", Trigger.ATTACKED: ", hit or miss"}
    aimed = attack.does and attack.does_to == Whom.ENEMY
    riders.append(attack.does if aimed else "")
    riding = ", ".join(filter(None, riders))
    # Beside damage, an effect would be taken for part of the hit.
    whose = "its user has " if attack.damage and attack.does and not attack.does_to else ""
    parts = [
        attack.damage,
        attack.healing and f"heals {attack.healing}",
        "" if aimed else whose + attack.does,
        riding and riding + when.get(Trigger(attack.riders_on), ""),
    ]
    cost = " + ".join(filter(None, parts))
    tested = " or ".join(filter(None, [attack.resisted_by, cost]))
    return f"{tested}, on all" if attack.on_all else tested


def facts(thing: Thing, test: AbilityTest | None = None) -> list[str]:
    """For an item on a sheet, also how it stands now."""
    item = thing if isinstance(thing, Item) else None
    if isinstance(thing, Stock) and thing.is_unidentified:
        return ["Unidentified"]
    reach = f"{thing.reach} to {thing.furthest}" if thing.furthest else thing.reach
    lasting = "permanent" if thing.cost_is_permanent else "temporary"
    said = [
        _supply(item) if item else not isinstance(thing, Stock) and _full_die(thing),
        "gives light" if thing.provision == Provision.LIGHT else thing.provision,
        thing.is_reaction and "reaction",
        reach,
        f"{test} ({test.percent})" if test else thing.tested_ability,
        summary(thing.attack),
        thing.takes_several and "several targets",
        item and item.ammunition_name and f"uses {item.ammunition_name}",
        item and item.does and not (item.is_in_effect or item.is_usable) and "not in effect",
        thing.armor and f"armor {thing.armor}",
        item and item.held and ("held" if item.goes_in_hand else "worn"),
        item and item.armor and not item.held and "not worn, so it stops nothing",
        thing.can_parry and ("can parry" if not item or item.held else "parries if held"),
        thing.uses_per_rest
        and f"{f'{item.uses_left} of ' if item else ''}{thing.uses_per_rest} a rest",
        thing.cost and f"costs {thing.cost} {lasting} corruption",
        thing.binding_cost
        and ("bound" if item and item.bound else f"binding costs {thing.binding_cost} permanent"),
        item and not item.is_usable and not item.armor and _worth(item),
    ]
    first, *rest = [str(fact) for fact in said if fact] or [""]
    return [first[:1].upper() + first[1:] if first[1:2].isalpha() else first, *rest]


def all_facts(item: Item, test: AbilityTest | None = None) -> list[str]:
    """With its price, which a list gives only for what has no other use."""
    said = [fact for fact in (*facts(item, test), _unread_dice(item)) if fact]
    worth = _worth(item)
    return said if not worth or worth in map(str.lower, said) else [*said, worth]


def as_read(reading: Reading) -> list[str]:
    """What typed words were taken for. Names are all that players see of the library."""
    said = reading.said
    thing = StashedItem(
        **said | {"name": reading.name},
        quantity=reading.quantity,
        usage_die=said.get("full_usage_die"),
    )
    details = [*facts(thing), thing.fires and f"uses {thing.fires}", thing.notes.partition("\n")[0]]
    if reading.known:
        sort = f"as the library has {reading.known['name']}"
    else:
        sort = "a weapon" if thing.kind == Kind.WEAPON else "gear"
    return [thing.full_name, sort, *filter(None, details)]


def what_is_left(thing: Stock) -> str:
    """What its name does not say, for a thing in the stash."""
    if thing.is_unidentified:
        return "unidentified"
    if thing.is_used_up:
        return "used up"
    return f"{thing.uses_left} of {thing.uses_per_rest} a rest" if thing.uses_per_rest else ""


def _full_die(thing: Thing) -> str:
    return f"Ud{thing.full_usage_die}" if thing.full_usage_die else ""


def _worth(item: Item) -> str:
    if not item.price:
        return ""
    return f"worth {item.price:,} coin{'s' * (item.price > 1)}{' each' * (item.quantity > 1)}"


def _unread_dice(item: Item) -> str:
    _, dice = split_dice(item.name)
    if not dice or item.is_usable or item.armor:
        return ""
    return f"its {dice} does nothing yet: edit it to set damage, healing or a usage die"


def _supply(item: Item) -> str:
    if item.usage_die is None:
        return ""
    if item.is_used_up:
        return "used up"
    if item.fired:
        return "fired: rolls when the fight ends" if item.character.fighting_in else "fired"
    return f"{'last die, ' * item.is_running_out}about {item.expected_uses} uses left"
