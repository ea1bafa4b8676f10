"""What saving a list will do to the library. The preview shows this, and the action does it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from uuid import UUID

from accounts.models import fold
from campaigns.models import Campaign, LibraryRow
from campaigns.refusals import Refused
from campaigns.text.names import name_key
from encounters.models import Creature
from engine.log import bulk
from library.names import distinct
from library.reading import bestiary, equipment
from library.reading.columns import Values
from library.reading.lists import MAX_NOTES
from library.shelves import SHELVES
from rules.usage import split_name
from sheets.models import CharacterClass, Equipment
from sheets.models.thing import Kind


@dataclass
class Plan:
    added: list[Values] = field(default_factory=list)
    changed: dict[UUID, Values] = field(default_factory=dict)
    removed: dict[UUID, Values] = field(default_factory=dict)
    unchanged: int = 0
    # Each is an entry's name, with what depends on it.
    kept: list[str] = field(default_factory=list)
    relied_on: list[str] = field(default_factory=list)

    @property
    def named(self) -> list[tuple[str, list[str]]]:
        lists = {
            "Changed": [row["name"] for row in self.changed.values()],
            "Changed, and used by a class or weapon": self.relied_on,
            "Removed": [row["name"] for row in self.removed.values()],
            "Not in the file, but kept for a class or weapon": self.kept,
        }
        return [(title, sorted(names, key=name_key)) for title, names in lists.items() if names]


def plan(
    campaign: Campaign,
    model: type[LibraryRow],
    rows: list[Values],
    columns: Collection[str],
    *,
    whole: bool,
) -> Plan:
    """A blank cell in one of the file's `columns` clears its field. Other fields are left alone."""
    names = bulk.columns(model)
    blank = {f.attname: f.get_default() for f in model._meta.fields if f.attname in names}
    merge = _merge_creature if model is Creature else _merge_thing
    stored = list(
        model._default_manager.filter(campaign=campaign).order_by("pk").values("id", *names)
    )
    labels = distinct([row["name"] for row in stored])
    old = {fold(label): row for label, row in zip(labels, stored, strict=True)}
    ours = {
        str(row): _content({n: getattr(row, n) for n in names}) for row in model.starting_rows()
    }
    result, after = Plan(), []
    for row in rows:
        before = old.pop(fold(row["name"]), None)
        values = merge(before, blank, row, columns)
        if before and fold(before["name"]) != fold(row["name"]):
            values["name"] = before["name"]
        # A stand-in that was downloaded and comes back unchanged is still one.
        values["stand_in"] = values["name"] in ours and ours[values["name"]] == _content(values)
        is_ours = before and row.get("stand_in", before["stand_in"] and before["name"] in ours)
        after.append(values)
        if not before:
            result.added.append(values)
        elif _content(before) == _content(values) and before["stand_in"] == is_ours:
            result.unchanged += 1
        else:
            result.changed[values.pop("id")] = values
    needed = dependents(campaign, [*after, *old.values()], after) if model is Equipment else {}
    replaced = list(old.values()) if whole else []
    if model is Equipment:
        # A whole list of gear leaves the spells and features alone, and the other way round.
        lists = (SHELVES["equipment"].kinds, SHELVES["features"].kinds)
        kinds = {k for each in lists if any(row["kind"] in each for row in after) for k in each}
        replaced = [row for row in replaced if row["kind"] in kinds]
    for row in replaced:
        if users := needed.get(fold(row["name"])):
            result.kept.append(f"{row['name']} ({', '.join(users[:6])})")
        else:
            result.removed[row["id"]] = row
    for row in result.changed.values():
        if users := needed.get(fold(row["name"])):
            result.relied_on.append(f"{row['name']} ({', '.join(users[:6])})")
    return result


def dependents(
    campaign: Campaign, things: Iterable[Values], staying: Iterable[Values]
) -> dict[str, list[str]]:
    """By an entry's folded name, the classes that start with it and the weapons that fire it."""
    users = defaultdict(list)
    for each in CharacterClass.objects.filter(campaign=campaign):
        for name in {fold(split_name(line)[0]) for line in each.kit_names + each.feature_names}:
            users[name].append(each.name)
    weapons = {fold(row["name"]) for row in staying} | users.keys()
    for row in things:
        if row["fires"] and fold(row["name"]) in weapons:
            users[fold(row["fires"])].append(row["name"])
    return dict(users)


def _merge_thing(
    old: Values | None, blank: Values, row: Values, columns: Collection[str]
) -> Values:
    guessed = equipment.completed(row, columns)
    if not old:
        return blank | guessed
    values = _overlaid(old, blank, row, set(columns) - {"kind"})
    if old["kind"] == Kind.GEAR and not old["damage"] and guessed["kind"] == Kind.WEAPON:
        values |= {name: guessed[name] for name in guessed.keys() - row.keys()}
    if values["kind"] == Kind.WEAPON:
        values["reach"] = values["reach"] or old["reach"] or "melee"
    return values


def _merge_creature(
    old: Values | None, blank: Values, row: Values, columns: Collection[str]
) -> Values:
    stats = {name: value for name, value in row.items() if name != "attacks"}
    values = _overlaid(old or blank, blank, stats, columns)
    if not (row["attacks"] or bestiary.ATTACK_FIELDS & set(columns)):
        return values
    has_names = "attack" in columns or not columns
    unmatched, attacks = list(values["attacks"]), []
    for said in row["attacks"]:
        # With no column of names, attacks are matched in their order.
        fitting = [
            each
            for each in unmatched
            if not has_names or fold(each["attack"]["name"]) == fold(said["name"])
        ]
        if not fitting:
            attacks.append(said)
            continue
        unmatched.remove(was := fitting[0])
        had = was["attack"] | {"is_reaction": was["is_reaction"]}
        unsaid = {name: value for name, value in had.items() if name not in columns}
        attacks.append(unsaid | said | ({} if has_names else {"name": had["name"]}))
    written = bestiary.as_creature({"attacks": attacks}).attacks
    # A file that names no attacks cannot mean to remove one.
    return values | {"attacks": written + ([] if has_names else unmatched)}


def _overlaid(old: Values, blank: Values, row: Values, columns: Collection[str]) -> Values:
    values = old | {name: blank[name] for name in columns if name in blank} | row
    if "notes" not in columns:
        # The other columns' "Weight: 2" joins the notes that are there, in place of "Weight: 1".
        new = row.get("notes", "").splitlines()
        titles = {line.partition(": ")[0] for line in new}
        kept = [x for x in old["notes"].splitlines() if x.partition(": ")[0] not in titles]
        values["notes"] = "\n".join(kept + new) if new else old["notes"]
        if len(values["notes"]) > MAX_NOTES and new:
            raise Refused(f"The notes of {row['name']} would be over 2,000 characters.")
    return values


def _content(row: Values) -> Values:
    """What a GM would call the entry itself. A browser ends the lines of notes with CR LF."""
    attacks = [each | {"key": ""} for each in row.get("attacks", ())]
    return row | {
        "id": None,
        "stand_in": None,
        "attacks": attacks,
        "notes": row["notes"].splitlines(),
    }
