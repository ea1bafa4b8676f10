"""Equipment and features, a row to each."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial

from django import forms

from accounts.models import fold
from engine.web.fields import named
from library.forms import EquipmentForm
from library.reading import lists
from library.reading.columns import Column, Problems, Values, columns_of, records
from library.reading.grid import simplify
from library.reading.layout import Choices, Layout, arrange
from library.reading.sources import Source
from library.reading.text import some_of
from rules.attacks import Reach
from rules.distance import Band
from rules.stand_ins.weapon_words import is_ammunition, reach_in, weapon_called
from sheets.models.thing import Kind
from sheets.validators import read_name

_GEAR = (
    *("armor", "armour", "shield", "item", "tool", "equipment", "gear", "supply", "consumable"),
    *("ammo", "ammunition"),
)
_PRICE = re.compile(r"([$£€]?) ?(\d{1,3}(?:[, ]\d{3})+|\d+)(?:[.,]00)? ?([^\W\d]{0,9}|[$£€])\.?")
_IN_A_NAME = {
    "damage": re.compile(r"(?i)(\d*d\d+(?:[-+]\d+)?) (?:damage|dmg)|(?:damage|dmg):? (\d*d\d+)"),
    "armor": re.compile(r"(?i)\+?(\d+) (?:armou?r(?: points?)?|AP)|(?:armou?r|AP):? \+?(\d+)"),
}
_DAMAGE_IN_NOTES = re.compile(r"(?m)^As ammunition: ")
_SORTS = ("type", "category", "kind")
_PRICES = ("price", "cost", "value", "coins", "gp")
_column = columns_of(EquipmentForm)


def _as_kind(cell: str) -> str:
    word = simplify(cell).removesuffix("s")
    if word.endswith("weapon") or reach_in(cell):
        return Kind.WEAPON
    return Kind.GEAR if word.endswith(_GEAR) else word if word in Kind.values else cell


def _as_coins(cell: str) -> str:
    found = _PRICE.fullmatch(cell)
    return re.sub("[, ]", "", found[2]) if found else cell


RANGE = Column(
    "Range",
    "reach",
    forms.ChoiceField(choices=named([*Reach, *Band])),
    ("reach",),
    _SORTS,
    convert=lambda cell: reach_in(cell) or cell,
)
RIDERS = (
    _column("Furthest", "furthest", "furthest band", "max range"),
    _column("Ongoing", "ongoing", "ongoing damage"),
    _column("Armor helps", "ongoing_meets_armor"),
    _column("Hindrance", "hindrance"),
    _column("Rounds", "hindrance_rounds"),
    _column("Corruption", "corruption"),
    _column("Permanent", "corruption_is_permanent"),
    _column("Riders on", "riders_on"),
    _column("Several targets", "takes_several"),
    _column("On the sheet", "does"),
    _column("Effect is for", "does_to"),
)
COLUMNS = (
    Column(
        "Name",
        "name",
        forms.CharField(),
        ("item", "item name", "equipment", "gear", "weapon", "feature"),
    ),
    _column("Usage die", "full_usage_die", "usage", "ud", "usage dice", looks=r"(?i)ud ?\d+"),
    _column("Damage", "damage", "dmg", looks=r"(?i)\d*d\d+([-+]\d+)?"),
    RANGE,
    _column("Armor", "armor", "armour", maybe=("ap", "armor points", "armor value", "av")),
    _column("Notes", "notes", "note", "description"),
    _column("Kind", "kind", maybe=_SORTS, convert=_as_kind),
    _column("Ammunition", "fires", "ammo"),
    _column("Can parry", "can_parry", "parry"),
    _column("Test", "ability", "ability"),
    _column("Healing", "healing"),
    _column("Uses per rest", "uses_per_rest"),
    _column("Reaction", "is_reaction"),
    _column("Corruption on use", "cost"),
    _column("Permanent on use", "cost_is_permanent"),
    _column("Corruption on binding", "binding_cost"),
    *RIDERS,
    _column("Price", "price", "cost", maybe=_PRICES, convert=_as_coins, looks=_PRICE.pattern),
    _column("Food or light", "provision", "provision"),
    _column("GM note", "gm_note", is_secret=True),
)


def lay_out(source: Source, choices: Choices) -> Layout:
    guess_roles = partial(lists.guess_roles, columns=COLUMNS)
    return arrange(*lists.find_header(source, COLUMNS), choices, guess_roles)


def read(layout: Layout) -> list[Values]:
    """What the file says of each thing. `completed` fills in what it leaves unsaid."""
    lists.require(layout, "name", "the names")
    problems, coin = Problems(), _usual_coin(layout)
    things, seen = [], dict[str, int]()
    found = records(layout, COLUMNS, problems)
    for line, record, (sort, heading) in zip(layout.rows, found, _sorts(layout), strict=True):
        price = layout.cell(line, "price")
        if "price" in record.values and _coin(price) not in ("", coin):
            del record.values["price"]
            record.remark(layout.title("price") or "Price", price)
        values = _with_name_read(lists.with_notes(record, problems))
        try:
            values["name"], size = read_name(values.get("name") or "")
        except forms.ValidationError as error:
            problems.add(record.number, "Name", error.messages[0])
            continue
        if size and values.setdefault("full_usage_die", size) != size:
            problems.add(record.number, "Usage die", f"it disagrees with the Ud{size} in the name.")
        if (first := seen.setdefault(fold(values["name"]), record.number)) != record.number:
            problems.add(record.number, "Name", f"{values['name']} is already in row {first}.")
        thing = with_reach({c.name: values[c.name] for c in COLUMNS if c.name in values})
        things.append(thing if layout.is_download else _as_sorted(thing, sort, heading))
    problems.raise_any()
    return things


def completed(values: Values, columns: Collection[str]) -> Values:
    """Unless the file says otherwise, what has damage is a weapon, and any but a bow parries."""
    kind = values.get("kind") or (Kind.WEAPON if values.get("damage") else Kind.GEAR).value
    unsaid: Values = {"kind": kind}
    if kind == Kind.WEAPON:
        is_stated = "can_parry" in columns and "kind" in values
        by_name = reach_in(values["name"]) or weapon_called(values["name"]).get("reach", "melee")
        reach = values.get("reach") or by_name
        if Reach(reach).parries and not is_stated:
            unsaid["can_parry"] = True
        unsaid["reach"] = reach
    return values | {name: value for name, value in unsaid.items() if name not in values}


def doubts(layout: Layout, rows: list[Values]) -> list[str]:
    found = lists.doubts(layout, COLUMNS, rows)
    pairs = list(zip(layout.rows, rows, strict=True))
    bare = [row["name"] for row in rows if len(row) == 1]
    if bare and 2 * len(bare) < len(rows):
        found.append(f"These have only a name. Leave out any that is a heading: {some_of(bare)}.")
    odd = [row["name"] for line, row in pairs if "price" not in row and layout.cell(line, "price")]
    fired = [r["name"] for r in rows if _DAMAGE_IN_NOTES.search(r.get("notes", ""))]
    if fired:
        found.append(
            f"These are ammunition, so their damage went to the notes: {some_of(fired)}. "
            "Give it to the weapon that fires them, or add a column Kind that says Weapon."
        )
    if odd:
        coins = _usual_coin(layout) or "coins"
        found.append(f"A price that is not in whole {coins} went to the notes: {some_of(odd)}.")
    return found


def with_reach(values: Values) -> Values:
    """A range that is given as a band is melee if Close, and otherwise ranged that far."""
    band = values.get("reach")
    if band == Band.CLOSE:
        return values | {"reach": Reach.MELEE.value}
    if band in list(Band):
        return {"furthest": band, **values, "reach": Reach.RANGED.value}
    return values


def _sorts(layout: Layout) -> Iterator[tuple[str, str]]:
    """For each row, the words in its columns of categories, and the headings just above it."""
    places = [n for n, title in enumerate(layout.titles) if simplify(title).endswith(_SORTS)]
    headings, follows_row = "", False
    for place, line in enumerate(layout.lines):
        is_row = place in layout.used and len(line.cells) > 1
        if not is_row and len(line.cells[0]) <= 40:
            headings = f"{'' if follows_row else headings} {line.cells[0]}"
        follows_row = is_row
        if place in layout.used:
            yield " ".join(map(line.text, places)), headings


def _as_sorted(thing: Values, sort: str, heading: str) -> Values:
    """What has damage takes its reach from its category, unless it is ammunition."""
    if not thing.get("damage"):
        return thing
    is_fired = is_ammunition(thing["name"]) or is_ammunition(sort) or is_ammunition(heading)
    if is_fired and thing.get("kind", Kind.GEAR) == Kind.GEAR:
        notes = f"{thing.get('notes', '')}\nAs ammunition: {thing.pop('damage')} damage".strip()
        thing.pop("reach", None)
        return thing | {"notes": notes} if len(notes) <= lists.MAX_NOTES else thing
    by_heading = "" if "fires" in weapon_called(thing["name"]) else reach_in(heading)
    reach = reach_in(sort) or (Reach.RANGED.value if is_fired else by_heading)
    return {"reach": reach} | thing if reach else thing


def _coin(cell: str) -> str:
    found = _PRICE.fullmatch(cell)
    return (found[1] or found[3]).casefold().removesuffix("s") if found else ""


def _usual_coin(layout: Layout) -> str:
    """The game has one coin. In a list of gp and sp, the commoner of the two is taken for it."""
    prices = (layout.cell(line, "price") for line in layout.rows)
    counts = Counter(_coin(cell) for cell in prices if _PRICE.fullmatch(cell))
    return max(counts, key=counts.__getitem__, default="")


def _with_name_read(values: Values) -> Values:
    """Take the numbers out of "Gaff (d6 damage, bulky)". Any other words stay in it."""
    found = re.fullmatch(r"(.{1,100}?) ?\(([^()]{1,200})\)", values.get("name") or "")
    if not found:
        return values
    said, rest = {}, []
    for part in re.split(r"[,;] *", found[2]):
        for column in COLUMNS:
            number = column.name in _IN_A_NAME and _IN_A_NAME[column.name].fullmatch(part)
            if number and column.name not in values and column.fits(number[1] or number[2]):
                said[column.name] = column.read(number[1] or number[2])
                break
        else:
            rest.append(part)
    if not said:
        return values
    if "ranged" in map(str.casefold, rest):
        said["reach"] = values.get("reach", Reach.RANGED.value)
    return values | said | {"name": f"{found[1]} ({', '.join(rest)})" if rest else found[1]}
