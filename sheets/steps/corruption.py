"""The chain from a gain of corruption to a stigma, and from a permanent stigma to tarring."""

from dataclasses import replace
from typing import Any

from campaigns.models import Tag, next_position
from campaigns.steps import tables
from engine.log.open_entry import OpenEntry
from rules import dice
from rules.corruption import Corruption, tarring_rises
from rules.effects import parse
from rules.expressions import Roll
from rules.tables import Role
from sheets.models import Character, Stigma
from sheets.steps import effects, rolls

MAX_REROLLS = 12


def store(entry: OpenEntry, character: Character, corruption: Corruption) -> None:
    entry.update(
        character,
        temporary=corruption.temporary,
        permanent=corruption.permanent,
        tarring=corruption.tarring,
        armed=corruption.armed,
    )


def gain(
    entry: OpenEntry, character: Character, roll: Roll, source: str, *, permanent: bool
) -> None:
    amount = max(0, roll.total)
    after, triggered = character.corruption.gain(amount, permanent=permanent)
    store(entry, character, after)
    text = f"gains {amount} {'permanent' if permanent else 'temporary'} corruption"
    # The stress is also how the recap knows what is there to stay.
    stress = "permanent corruption" if permanent and amount else ""
    details = [source, track(character)]
    entry.say(character, text, *details, dice=roll.dice, tag=Tag.CORRUPTION, stress=stress)
    if triggered:
        _reach_threshold(entry, character)


def track(character: Character) -> str:
    corruption = character.corruption
    return f"Corruption {corruption.total} of {corruption.threshold}"


def roll_stigma(
    entry: OpenEntry, character: Character, kind: Stigma.Kind, role: Role, *, picked: bool = False
) -> None:
    part = character.severity if role is Role.TARRING else ""
    drawn, table = rolls.draw(entry, character, role, part=part, picked=picked)
    # Starting stigmas come several at once from a few rows, so a double is rolled again.
    borne = {s.name for s in character.stigmas.all()} if kind == Stigma.Kind.PERMANENT else set()
    for _ in range(MAX_REROLLS):
        if drawn.row.name in borne:
            drawn, table = rolls.draw(entry, character, role, part=part)
    row = drawn.row
    stigma = Stigma(
        character=character,
        position=next_position(character.stigmas),
        kind=kind,
        name=row.name,
        signs=row.signs,
        effect=row.effect,
        does=str(replace(parse(row.does).for_good, corruption="")),
        stand_in=table.stand_in,
    )
    entry.create(stigma)
    if not stigma.borne.effect.changes_only_tests:
        effects.follow_what_is_carried(entry, character)
    text, tag = _gaining(stigma)
    entry.say(character, text, *table.describe(drawn), dice=drawn.dice, tag=tag, stress=stigma.name)
    tables.tell_gms(entry, drawn)


def write_stigma(entry: OpenEntry, character: Character, **values: Any) -> None:
    position = next_position(character.stigmas)
    stigma = entry.create(Stigma(character=character, position=position, **values))
    text, tag = _gaining(stigma)
    detail = f"{stigma.signs} {stigma.effect}".strip()
    entry.say(character, text, detail, tag=tag, stress=stigma.name)


def _gaining(stigma: Stigma) -> tuple[str, Tag]:
    if stigma.kind == Stigma.Kind.TARRING:
        return f"bears the tarring: {stigma}", Tag.TARRING
    permanent = "permanent " if stigma.kind == Stigma.Kind.PERMANENT else ""
    return f"gains a {permanent}stigma: {stigma}", Tag.STIGMA


def check_tarring(entry: OpenEntry, character: Character) -> None:
    """Runs when a permanent stigma is gained."""
    count = character.stigmas.filter(kind=Stigma.Kind.PERMANENT).count()
    if tarring_rises(count, character.level, character.tarred_at_level):
        raise_tarring(entry, character)


def raise_tarring(entry: OpenEntry, character: Character) -> None:
    set_tarring(entry, character, character.tarring + 1)
    roll_stigma(entry, character, Stigma.Kind.TARRING, Role.TARRING)


def set_tarring(entry: OpenEntry, character: Character, tarring: int) -> None:
    before = character.corruption
    store(entry, character, before.tarred(tarring))
    if tarring > before.tarring:
        entry.update(character, tarred_at_level=character.level)
    text = f"is tarred {tarring} ({character.severity})" if tarring else "is no longer tarred"
    floor = f"Permanent corruption rises to {character.permanent}"
    raised = floor if character.permanent > before.permanent else ""
    entry.say(character, text, raised, tag=Tag.TARRING)


def _reach_threshold(entry: OpenEntry, character: Character) -> None:
    price = dice.parse(entry.house_rules.threshold_corruption)
    roll = price.roll(entry.roller, "permanent corruption")
    # The threshold is spent by now, so this gain cannot trigger it again.
    store(entry, character, character.corruption.gain(roll.total, permanent=True)[0])
    paid = f"+{roll.total} permanent" if roll.total > 0 else ""
    details = [paid, track(character)]
    entry.say(character, "reaches the threshold", *details, dice=roll.dice, tag=Tag.CORRUPTION)
    roll_stigma(entry, character, Stigma.Kind.TEMPORARY, Role.STIGMA)
