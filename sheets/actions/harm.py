"""HP, hindrances and ongoing damage."""

from campaigns.models import GMS, Tag
from campaigns.refusals import Gone, Refused
from engine.access import GM, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from rules import dice, harm
from rules.hindrances import Hindrance
from sheets.models import Body, Companion
from sheets.steps import afflictions, wounds


@action(keeper_of("body"))
def change_hp(entry: OpenEntry, body: Body, delta: int) -> None:
    """A sheet's -/+, which ignores armor."""
    amount = entry.amount(abs(delta))
    hp = harm.hold_hp(body.hp + (amount if delta > 0 else -amount), body.max_hp)
    if hp == body.hp and amount:
        raise Refused(f"{body} is already at {'full' if hp else '0'} HP.")
    if isinstance(body, Companion) and body.hp == 0 and not entry.member.is_gm:
        raise Refused(f"{body} is down until the GM decides.")
    text = f"regains {hp - body.hp} HP" if delta > 0 else f"takes {amount} damage"
    entry.say(
        body,
        text,
        f"HP {body.hp} → {hp}",
        tag=Tag.HEALING if delta > 0 else Tag.HARM,
        audience=GMS if body.hp_is_secret else None,
    )
    wounds.set_hp(entry, body, hp, body.max_hp)


@action(GM, target="bodies")
def deal_damage(
    entry: OpenEntry, bodies: list[Body], amount: str, source: str = "", *, armor: bool = False
) -> None:
    for body in entry.recording.each(bodies):
        damage = harm.roll_damage(dice.parse(amount), entry.roller, entry.edge())
        wounds.hit(entry, body, damage, armor=armor, why=source)


@action(GM, target="bodies")
def give_healing(entry: OpenEntry, bodies: list[Body], amount: str, source: str = "") -> None:
    for body in entry.recording.each(bodies):
        roll = dice.parse(amount).roll(entry.roller, "healing", entry.edge())
        wounds.heal(entry, body, entry.amended(roll), source)


@action(keeper_of("body"))
def add_hindrance(
    entry: OpenEntry, body: Body, hindrance: Hindrance, rounds: int | None = None
) -> None:
    afflictions.hinder(entry, body, hindrance, rounds)


@action(keeper_of("body"))
def remove_hindrance(entry: OpenEntry, body: Body, hindrance: Hindrance) -> None:
    afflictions.unhinder(entry, body, hindrance)


@action(keeper_of("body"))
def start_ongoing(entry: OpenEntry, body: Body, source: str, *, meets_armor: bool = False) -> None:
    if body.hp == 0:
        raise Refused("Ongoing damage ends at 0 HP.")
    afflictions.start_ongoing(entry, body, source, meets_armor=meets_armor)


@action(keeper_of("body"))
def tick_ongoing(entry: OpenEntry, body: Body, source_id: str) -> None:
    source = _source(body, source_id)
    if body.takes_turns:
        entry.insist(body, f"is in a fight, where {source['source']} ticks as their turn starts")
    wounds.tick(entry, body, source)


@action(keeper_of("body"))
def end_ongoing(entry: OpenEntry, body: Body, source_id: str) -> None:
    source = _source(body, source_id)
    entry.update(body, ongoing=[other for other in body.ongoing if other != source])
    entry.say(body, f"is rid of {source['source']}", tag=Tag.HEALING)


def _source(body: Body, source_id: str) -> dict[str, object]:
    sources: list[dict[str, object]] = body.ongoing
    for source in sources:
        if source["id"] == source_id:
            return source
    raise Gone
