"""What a typed thing is taken for: “2 x Torches”, “Spear d8 (two-handed)”, “Leather armor 2”."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from campaigns.models import Campaign
from campaigns.text.names import by_name, find_named, name_key
from rules import dice
from rules.stand_ins import weapon_words
from sheets.models import Equipment
from sheets.models.thing import Kind
from sheets.validators import DICE_IN_A_NAME, QUANTITY, split_dice, split_quantity

Values = dict[str, Any]

MAX_NEAREST = 6
USUAL_DAMAGE = "d6"

_REMARK = re.compile(r"(?P<name>.+?) ?\((?P<remark>[^()]+)\)")
# The figure may stand among the remarks: “Spear (d8, two-handed)”, “Spear d8 two-handed”.
_FIGURE_WITHIN = re.compile(
    r"(?i)(?P<name>[^()]+?)[ ,:]*(?:\((?P<before>[^()]*[,)] ?)?| )"
    rf"(?P<figure>{DICE_IN_A_NAME}\b|[0-9]{{1,2}}(?=,))(?P<harms> damage| dmg)?(?P<after>.*)"
)
_POINTS = r"\+?(?P<armor>[0-9]{1,2}|[1-9]?d(?:4|6|8|10|12|20))"
_ARMOR = (
    re.compile(rf"(?i)(?P<name>.+?)(?: ?\(|, )armou?r:? {_POINTS}\)?"),
    re.compile(rf"(?i)(?P<name>.+?),? \(?{_POINTS} armou?r\)?"),
)
_ENDS_IN_NUMBER = re.compile(rf"(?i)(?P<name>.+?)[,:]? \(?(?:AP )?{_POINTS}\)?")
_PLURAL = re.compile(r"(?i)s(?=$| \(|,? [0-9]*d[0-9])")


@dataclass(frozen=True)
class Reading:
    # What the words themselves say, which wins over the library's entry.
    said: Values
    known: Values = field(default_factory=dict)
    quantity: int = 1
    # The 20 of “20 arrows”, which may be twenty bundles or what one of them holds.
    unclear_count: int | None = None

    @property
    def name(self) -> str:
        return str((self.known | self.said)["name"])

    @property
    def values(self) -> Values:
        """The fields of a new `Stock`."""
        values = self.known | self.said
        size = values.get("full_usage_die")
        if self.unclear_count:
            values["notes"] = f"{self.unclear_count} of them. {values.get('notes', '')}"[:2000]
        return values | {"usage_die": size, "full_usage_die": size, "quantity": self.quantity}

    @property
    def meanings(self) -> list[str]:
        """The two clear ways to type an unclear count."""
        size = self.said.get("full_usage_die")
        one = f"{self.name} Ud{size}" if size else self.name
        return [one, f"{self.unclear_count} x {one}"] if self.unclear_count else []

    @property
    def question(self) -> str:
        if not self.unclear_count:
            return ""
        one, many = self.meanings
        return (
            f"A usage die stands for a whole bundle. Is that one bundle, “{one}”, "
            f"or {self.unclear_count} of them, “{many}”?"
        )


class Reader:
    """Reads with one campaign's library at hand."""

    def __init__(self, campaign: Campaign) -> None:
        self._library = Equipment.objects.filter(campaign=campaign)

    def read(self, name: str, usage_die: int | None = None, kind: Kind = Kind.GEAR) -> Reading:
        die = {"full_usage_die": usage_die} if usage_die else {}
        quantity = 1
        if not self._entry(name):
            bare, count = split_quantity(name)
            if count and count <= QUANTITY.high:
                name, quantity = bare, count
            elif counted := self._counted(name, die):
                return counted
            elif die:
                name = next(filter(self._entry, (f"{name}s", f"{name}es")), name)
        said, known = self._thing(name, kind)
        return Reading(said | die, known, quantity)

    def nearest(self, typed: str) -> list[str]:
        """Names from the library: those that hold the text, then a word of it, then look-alikes."""
        key, names = name_key(typed), {name_key(name): name for name in by_name(self._names)}
        found = sorted((each for each in names if key in each), key=lambda each: each.index(key))
        words = {word.removesuffix("s") for word in re.findall(r"[^\W\d]{3,}", key)}
        words -= {"and", "for", "the"}
        found += [each for each in names if words & {w.removesuffix("s") for w in each.split()}]
        if not found:
            found = get_close_matches(key, names, cutoff=0.7)
        return [names[each] for each in dict.fromkeys(found)][:MAX_NEAREST]

    @cached_property
    def _names(self) -> list[str]:
        return list(self._library.values_list("name", flat=True))

    def _entry(self, name: str) -> Values:
        known = find_named(self._names, name)
        return self._library.filter(name=known)[0].description if known else {}

    def _counted(self, typed: str, die: Values) -> Reading | None:
        """With no times sign only a known thing is counted, as “50 feet of rope” is one thing."""
        number, _, name = typed.partition(" ")
        if not (number.isdecimal() and name and QUANTITY.low <= int(number) <= QUANTITY.high):
            return None
        forms = (
            name,
            name.removesuffix("s"),
            f"{name}s",
            f"{name}es",
            weapon_words.contents_of(name),
        )
        known = next(filter(None, map(self._entry, forms)), {})
        if not (known or (die and weapon_words.is_ammunition(name))):
            one, is_plural = _PLURAL.subn("", name[:1].upper() + name[1:], count=1)
            said, known = self._thing(one, Kind.GEAR)
            is_weapon = is_plural and "damage" in said and not die
            return Reading(said, known, int(number)) if is_weapon else None
        said, count = die if known else die | {"name": name[:1].upper() + name[1:]}, int(number)
        if count > 1 and (known | die).get("full_usage_die"):
            return Reading(said, known, unclear_count=count)
        return Reading(said, known, count)

    def _thing(self, name: str, kind: Kind) -> tuple[Values, Values]:
        """What the words say, and the library's entry that they name."""
        if known := self._entry(name):
            return {}, known
        if kind == Kind.GEAR:
            for thing, remark in _ways_to_read(name):
                if found := self._gear(thing):
                    said, known = found
                    notes = f"{remark}\n{known.get('notes', '')}".strip()[:2000]
                    return said | ({"notes": notes} if remark else {}), known
        return {"name": name, "kind": kind}, {}

    def _gear(self, typed: str) -> tuple[Values, Values] | None:
        supply = self._entry(weapon_words.contents_of(typed))
        if supply.get("full_usage_die"):
            return {"name": typed}, supply
        return self._weapon(typed) or self._armor(typed)

    def _weapon(self, typed: str) -> tuple[Values, Values] | None:
        """Dice after any other name, or in a remark, could mean anything, and stay there."""
        name, damage = split_dice(typed)
        if name.count("(") > name.count(")"):
            return None
        if damage and (known := self._entry(name)):
            return ({"damage": damage}, known) if known["kind"] == Kind.WEAPON else None
        weapon = weapon_words.weapon_called(name)
        if weapon and (damage or weapon_words.is_plainly_a_weapon(name)):
            return {"name": name, **weapon, "damage": damage or USUAL_DAMAGE}, {}
        return None

    def _armor(self, typed: str) -> tuple[Values, Values] | None:
        """A bare number is armor only after the name of some: “Tinder box 2” is a name."""
        stated = next(filter(None, (pattern.fullmatch(typed) for pattern in _ARMOR)), None)
        found = stated or _ENDS_IN_NUMBER.fullmatch(typed)
        if not found and re.search("[0-9]", typed):
            return None
        name, armor = (found["name"], str(dice.parse(found["armor"]))) if found else (typed, "1")
        known = self._entry(name)
        if found and known and (stated or known["armor"]):
            return {"armor": armor}, known
        is_shield = weapon_words.is_shield(name)
        if stated or is_shield or weapon_words.is_armor(name, is_numbered=bool(found)):
            return {"name": name, "armor": armor, "can_parry": is_shield}, {}
        return None


def _ways_to_read(typed: str) -> Iterator[tuple[str, str]]:
    """As a thing and a remark on it, the likeliest first."""
    found = _FIGURE_WITHIN.fullmatch(typed)
    # The dice of “Spiked shield (d4 damage)” are not its armor.
    if found and (not found["harms"] or weapon_words.weapon_called(found["name"])):
        remarks = re.split("[(),;]", f"{found['before'] or ''},{found['after']}")
        yield f"{found['name']} {found['figure']}", ", ".join(filter(None, map(str.strip, remarks)))
    yield typed, ""
    if found := _REMARK.fullmatch(typed):
        yield found["name"], found["remark"]
