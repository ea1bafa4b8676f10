"""Losing and regaining HP, for any body."""

from campaigns.models import GMS, Tag
from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry
from rules import harm
from rules.expressions import Roll
from sheets.models import Body, Character, Companion


def check_alive(body: Body) -> None:
    if isinstance(body, Character) and body.is_dead:
        raise Refused(f"{body} is dead, and takes no tests or actions.")


def hit(entry: OpenEntry, body: Body, damage: Roll, *, armor: bool, why: str = "") -> int:
    """One hit, whose amount before armor the GM may amend. Returns what got through."""
    amount = entry.amount(damage.total)
    soak = _soak(entry, body, amount, armor=armor and not entry.adjustment.is_past_armor)
    taken = amount - soak.stopped
    if amount != damage.total:
        why = f"Set to {amount} by the GM"
        # The table would otherwise read the foe's hit as it was rolled.
        damage = Roll(amount, damage.dice) if body.hp_is_secret else damage
    _wound(entry, body, damage, soak, taken, "damage", why)
    return taken


def tick(entry: OpenEntry, body: Body, source: dict[str, object]) -> None:
    damage, ends = harm.tick(entry.roller if body.character_key else entry.foes_roller)
    if ends:
        entry.update(body, ongoing=[other for other in body.ongoing if other != source])
    soak = _soak(entry, body, damage.total, armor=bool(source["meets_armor"]))
    taken = damage.total - soak.stopped
    status = f"{source['source']} {'ends' if ends or taken >= body.hp else 'goes on'}"
    _wound(entry, body, Roll(damage.total, damage.dice), soak, taken, "ongoing damage", status)


def heal(entry: OpenEntry, body: Body, healing: Roll, why: str = "") -> None:
    amount = max(0, healing.total)
    if isinstance(body, Character) and body.hp == 0:
        if body.fate in (Character.Fate.NONE, Character.Fate.AIDED):
            healed_for = harm.held_for_the_fallen(body.healed_for, amount, body.max_hp)
            entry.update(body, fate=Character.Fate.AIDED, healed_for=healed_for)
            text, why = f"is healed for {amount}", "That is aid: they may roll Out of Action"
        else:
            text, why = "is beyond healing", ""
        entry.say(body, text, why, dice=healing.dice, tag=Tag.HEALING)
    elif isinstance(body, Companion) and body.hp == 0:
        entry.say(body, "stays down until the GM decides", dice=healing.dice)
    else:
        before = body.hp
        entry.update(body, hp=harm.hold_hp(before + amount, body.max_hp))
        healed = amount if body.hp_is_secret else body.hp - before
        _report(entry, body, before, f"heals {healed}", why, healing, Tag.HEALING, harm.Soak(0, 0))


def set_hp(entry: OpenEntry, body: Body, hp: int, max_hp: int) -> None:
    """By hand: no armor, and above 0 it clears Out of Action without a roll."""
    before, looked = body.hp, harm.state_word(body.hp, body.max_hp)
    entry.update(body, hp=harm.hold_hp(hp, max_hp), max_hp=max_hp)
    looks = harm.state_word(body.hp, body.max_hp)
    if before == 0 and body.hp > 0:
        if isinstance(body, Character):
            is_lost = body.fate in (Character.Fate.DYING, Character.Fate.DEAD)
            if is_lost and not entry.member.is_gm:
                raise Refused(f"{body} is {body.fate}. Only a GM can bring them back.")
            entry.update(body, fate=Character.Fate.NONE, healed_for=0)
        entry.say(body, "is up again", "By hand, with no roll", tag=Tag.HEALING)
    elif body.hp_is_secret and body.hp > 0 and looks != looked:
        entry.say(body, f"looks {looks}")
    _fall(entry, body, before)


def _soak(entry: OpenEntry, body: Body, amount: int, *, armor: bool) -> harm.Soak:
    rule = entry.house_rules.armor if armor else harm.ArmorRule.OFF
    roller = entry.roller if body.character_key else entry.foes_roller
    soak = harm.soak(amount, body.worn_armor, body.armor_spent, rule, roller)
    entry.update(body, armor_spent=soak.spent)
    return soak


def _wound(
    entry: OpenEntry, body: Body, damage: Roll, soak: harm.Soak, taken: int, what: str, why: str
) -> None:
    before = body.hp
    entry.update(body, hp=harm.hold_hp(before - taken, body.max_hp))
    text = f"is hit for {damage.total} {what}" if body.hp_is_secret else f"takes {taken} {what}"
    _report(entry, body, before, text, why, damage, Tag.HARM, soak)
    _fall(entry, body, before)


def _report(
    entry: OpenEntry,
    body: Body,
    hp: int,
    text: str,
    why: str,
    roll: Roll,
    tag: Tag,
    soak: harm.Soak,
) -> None:
    """Of a foe, the table learns the roll and a word; its armor and HP go to the GMs alone."""
    stopped = f"Armor stops {soak.stopped} · " if soak.stopped else ""
    numbers = f"{stopped}HP {hp} → {body.hp}" if hp != body.hp else f"{stopped}HP stays {hp}"
    if body.hp_is_secret:
        looks = f"Looks {harm.state_word(body.hp, body.max_hp)}" if body.hp else ""
        entry.say(body, text, why, roll.working, looks, dice=roll.dice, tag=tag)
        entry.say("", numbers, dice=soak.dice, tag=Tag.ASIDE, audience=GMS)
    else:
        entry.say(body, text, why, roll.working, numbers, dice=roll.dice + soak.dice, tag=tag)


def _fall(entry: OpenEntry, body: Body, before: int) -> None:
    if before > 0 and body.hp == 0:
        text, tag = body.falls
        entry.say(body, text, "Ongoing damage ends" if body.ongoing else "", tag=tag)
        entry.update(body, ongoing=[])
