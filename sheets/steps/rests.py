"""Entering Light and the three rests, in a fixed number of queries for any party."""

from collections.abc import Iterable

from campaigns.models import Tag
from engine.log.open_entry import OpenEntry
from rules import dice, rests
from rules.effects import Lasts
from rules.rests import Rest
from sheets.models import Body, Character, Companion, Item, Stigma
from sheets.steps import afflictions, corruption, effects, hunger, wounds

_DOING = {
    Rest.PLAIN: "rests",
    Rest.IN_LIGHT: "rests in Light",
    Rest.IN_GLOAM: "rests in a Gloam",
    Rest.ENTER_LIGHT: "enters Light",
}


def rest(
    entry: OpenEntry,
    characters: Iterable[Character],
    kind: Rest,
    healing: str = "",
    gloam_corruption: str = rests.GLOAM_CORRUPTION,
    *,
    in_shade: bool = False,
) -> None:
    """`in_shade` only words it, as a rest in thick Shade is the same as one in a Gloam."""
    resting = [character for character in characters if not character.is_dead]
    cured: list[Stigma] = []
    companions: list[Companion] = []
    if kind.cures_stigmas:
        temporary = Stigma.objects.filter(character__in=resting, kind=Stigma.Kind.TEMPORARY)
        cured = entry.read_all(temporary)
    if kind.is_rest:
        for item in entry.read_all(Item.objects.filter(character__in=resting, uses_spent__gt=0)):
            entry.update(item, uses_spent=0)
        beside = Companion.objects.filter(character__in=resting, dismissed=False)
        companions = entry.read_all(beside)
    doing = "rests in the Shade" if in_shade else _DOING[kind]
    for character in entry.recording.in_turn(resting):
        details = _shed(entry, character, kind, [s for s in cured if s.character == character])
        entry.say(character, doing, *details, tag=Tag.REST)
        if kind.feeds:
            hunger.feed(entry, character)
        if kind.is_rest:
            bodies: list[Body] = [character, *(c for c in companions if c.character == character)]
            effects.let_pass(entry, bodies, Lasts.LIGHT if kind.cures_stigmas else Lasts.REST)
            for body in entry.recording.in_turn(bodies):
                _recover(entry, body, healing or kind.healing, character.hit_die)
        if kind.corrupts:
            roll = dice.parse(gloam_corruption).roll(entry.roller, "corruption")
            source = "The Shade" if in_shade else "The Gloam"
            corruption.gain(entry, character, roll, source, permanent=True)
    if kind.is_rest:
        afflictions.shake_off(entry, resting)


def _shed(entry: OpenEntry, character: Character, kind: Rest, cured: list[Stigma]) -> list[str]:
    details = []
    if kind.sheds_corruption:
        if character.temporary:
            details.append(f"Sheds {character.temporary} temporary corruption")
        corruption.store(entry, character, character.corruption.relieved())
    for stigma in cured:
        details.append(f"Cured of {stigma}")
        entry.delete(stigma)
    if any(not stigma.borne.effect.changes_only_tests for stigma in cured):
        details.append(effects.follow_what_is_carried(entry, character))
    return details


def _recover(entry: OpenEntry, body: Body, healing: str, hit_die: int) -> None:
    entry.update(body, armor_spent=0)
    if body.hp == body.max_hp:
        return
    if isinstance(body, Character) and body.hunger:
        entry.say(body, "is too hungry to heal")
    else:
        wounds.heal(entry, body, rests.roll_healing(healing, hit_die, body.max_hp, entry.roller))
