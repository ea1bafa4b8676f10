"""Putting effects on, ending them, and keeping a body in step with those that it bears."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from campaigns.models import Change, Tag, next_position
from campaigns.refusals import Refused
from campaigns.text.names import name_key
from campaigns.validators import MAX_NUMBER
from engine.log.open_entry import OpenEntry
from rules import effects
from rules.effects import Effect, Lasts
from sheets.models import Body, Character, Companion, Item, Stigma
from sheets.models.thing import Kind
from sheets.validators import MAX_EFFECTS


def put_on(entry: OpenEntry, body: Body, name: str, effect: Effect, signs: str = "") -> None:
    """It takes the place of one with the same name, though scars add up.

    Its corruption is left to `afflictions.afflict`.
    """
    effect = replace(effect, corruption="")
    if effect.lasts is Lasts.USAGE and isinstance(body, Character):
        die = {"usage_die": effect.count, "full_usage_die": effect.count}
        does, position = str(effect.for_good), next_position(body.items)
        fields = {"kind": Kind.EFFECT, "name": name, "notes": signs, "position": position}
        entry.create(Item(character=body, does=does, **fields, **die))
        follow_what_is_carried(entry, body)
    else:
        kept = [e for e in body.effects if effect.is_scar or name_key(e["name"]) != name_key(name)]
        if len(kept) >= MAX_EFFECTS:
            raise Refused(f"{body} has {MAX_EFFECTS} effects. End one of them first.")
        added = {"id": entry.new_id(), "name": name, "does": str(effect), "signs": signs}
        entry.update(body, effects=[*kept, added])
    text, tag = ("bears a scar", Tag.SCAR) if effect.is_scar else ("comes under", Tag.EFFECT)
    does = replace(effect, is_scar=False).sentence
    entry.say(body, f"{text}: {name}", does, signs, _fit_hp(entry, body), tag=tag, stress=name)


def end(entry: OpenEntry, body: Body, ended: dict[str, str]) -> None:
    entry.update(body, effects=[each for each in body.effects if each != ended])
    entry.say(body, f"is no longer under {ended['name']}", _fit_hp(entry, body), tag=Tag.EFFECT)


def let_pass(entry: OpenEntry, bodies: Iterable[Body], passed: Lasts, count: int = 1) -> None:
    """A rest, a rest in Light, or some days or rounds. Days pass for companions too."""
    bodies = list(bodies)
    if passed is Lasts.DAYS:
        beasts = Companion.objects.filter(character__in=[each.pk for each in bodies])
        bodies += entry.read_all(beasts.exclude(effects=[]))
    for body in bodies:
        for each in list(body.effects):
            left = effects.parse(each["does"]).after(passed, count)
            if left is None:
                end(entry, body, each)
            elif str(left) != each["does"]:
                now = [e | {"does": str(left)} if e == each else e for e in body.effects]
                entry.update(body, effects=now)


def settle(entry: OpenEntry) -> None:
    """Before an entry closes, follow whatever it did to gear and stigmas that have effects."""
    bearing = {row.pk for row in entry.known(Item) if row.does}
    bearing |= {row.pk for row in entry.known(Stigma) if row.does}
    holders: set[UUID] = set()
    for change in entry.changes:
        if change.model_class in (Item, Stigma) and change.altered:
            sides = change.before or {}, change.after or {}
            if any(side.get("does") for side in sides) or change.row in bearing:
                holders |= _holders(change)
    gone = {change.row for change in entry.changes if change.after is None}
    for pk in sorted(holders - gone):
        character = entry.read(Character, pk)
        if shift := follow_what_is_carried(entry, character):
            entry.say("", shift, about=character)


def follow_what_is_carried(entry: OpenEntry, character: Character) -> str:
    """Returns words for a change of maximum HP, if there is one."""
    items = Item.objects.filter(character=character).exclude(does="")
    # Of two things with the same name, one counts.
    worn = {name_key(item): item for item in items if item.is_in_effect}
    stigmas = Stigma.objects.filter(character=character).exclude(does="")
    marks = [each for each in stigmas if not effects.parse(each.does).changes_only_tests]
    sources: list[Item | Stigma] = [*worn.values(), *marks]
    carried = [{"name": each.name, "does": each.does} for each in sources]
    entry.update(character, carried=carried)
    return _fit_hp(entry, character)


def _holders(change: Change) -> set[UUID]:
    """A thing that is given away also leaves the sheet that it was on."""
    sides = (side.get("character_id") for side in (change.before, change.after) if side)
    return {UUID(str(each)) for each in (change.character, *sides) if each}


def _fit_hp(entry: OpenEntry, body: Body) -> str:
    """Move the maximum as its effects now have it, and say so if it moved."""
    before, own = body.max_hp, body.max_hp - body.hp_shift
    max_hp = max(1, min(MAX_NUMBER, own + sum(each.effect.max_hp for each in body.borne)))
    # A lower maximum takes HP down with it, and a higher one heals nothing.
    entry.update(body, max_hp=max_hp, hp=min(body.hp, max_hp), hp_shift=max_hp - own)
    return "" if max_hp == before or body.hp_is_secret else f"Maximum HP {before} → {max_hp}"
