"""What a sheet shows and does."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from django.conf import settings
from django.http import QueryDict
from django.utils.http import urlencode

from bot.asking import Ask
from bot.commands import attacks, whom
from bot.messages import Button, Reply, bold, plain
from bot.picking import Suggestion, of_rows, pick, pick_several
from bot.registry import Option, button, command
from campaigns.models import Entry
from campaigns.refusals import Refused
from engine.web.shortcuts import checked
from rules import dice_box
from rules.abilities import Ability
from rules.dice import DiceError
from sheets import prefetch
from sheets.actions import ability_tests, harm, rests, using
from sheets.actions.corruption import gain_corruption
from sheets.forms.characters import HpCounterForm
from sheets.forms.dice_box import DiceBoxForm
from sheets.forms.party import CorruptionForm, PartyForm, RestForm
from sheets.models import Item
from sheets.sheet import Sheet
from sheets.templatetags.things import can_be_used
from sheets.views import talk

_RESTS = cast(Any, RestForm.base_fields["kind"]).choices
_SOURCES = [
    choice
    for _, group in cast(Any, CorruptionForm.base_fields["source"]).choices
    for choice in group
]


@command(
    "Roll dice or a test",
    Option("dice", "Such as 2d6+1, Ud6, or dex -2 adv", required=True),
    Option("secret", "Only you and the GMs see it", bool),
    whom.NARRATION,
    whom.CHARACTER,
)
def roll(ask: Ask) -> Entry:
    given = {"dice": ask["dice"]}
    # The form says what is wrong with dice that cannot be read.
    with contextlib.suppress(DiceError):
        if ask["character"] or isinstance(dice_box.read(ask["dice"]), dice_box.AbilityRoll):
            given["characters"] = str(whom.character(ask).pk)
    form = DiceBoxForm(QueryDict(urlencode(given)), ask.member)
    checked(form)
    return talk.send_box(ask.intent, form)


@command("See your sheet, with a button for each ability", whom.CHARACTER)
def sheet(ask: Ask) -> Reply:
    return _sheet(ask, Reply())


@button
def test(ask: Ask) -> Reply:
    entry = ability_tests.roll_test(ask.intent, whom.character(ask), Ability(ask["ability"]))
    return _sheet(ask, ask.told(entry))


def _sheet(ask: Ask, above: Reply) -> Reply:
    character = whom.character(ask)
    character.campaign = ask.member.campaign
    prefetch.for_sheet(character.campaign, character)
    shown = Sheet(character, ask.member, ask.intent.adjustment)
    buttons = [
        Button(f"{each} · {each.percent}", "test", character=character.pk, ability=each.ability)
        for each in shown.tests
    ]
    if shown.is_fighting:
        buttons.append(Button("Take your turn", "attack", main=True, character=character.pk))
    return Reply([*above.rows, *_rows(shown)], buttons)


def _rows(shown: Sheet) -> Iterator[str]:
    character = shown.character
    taint = character.corruption
    yield bold(character, f"Level {character.level} {character.class_name}")
    yield plain(
        f"HP {character.hp}/{character.max_hp}",
        f"Armor {character.armor_shown}",
        f"Corruption {taint.total}/{taint.threshold}, {taint.permanent} permanent",
        f"{character.coins} coins",
    )
    if settings.PUBLIC_URL:
        yield f"[The whole sheet]({settings.PUBLIC_URL}{character.get_absolute_url()})"
    lists: dict[str, list[object]] = {
        "Now": [
            *[character.state_when_down] * (character.hp == 0),
            *character.hindrances,
            *(each["source"] for each in character.ongoing),
            *(each.name for each in character.own_effects),
            *[character.get_hunger_display()] * bool(character.hunger),
        ],
        "Stigmas": list(character.stigmas.all()),
        "Companions": [f"{each} {each.hp}/{each.max_hp}" for each in character.companions.all()],
        **{part.title: [_listed(item) for item, _ in part.rows] for part in shown.sections},
    }
    yield from (bold(title, *things) for title, things in lists.items() if things)


def _listed(item: Item) -> str:
    return f"{item} ({notes})" if (notes := _notes(item)) else str(item)


def _notes(item: Item) -> str:
    notes = [
        item.quantity > 1 and f"×{item.quantity}",
        item.damage,
        "used up" if item.is_used_up else item.usage_die and f"Ud{item.usage_die}",
        item.uses_per_rest and f"{item.uses_left} left",
    ]
    return ", ".join(str(note) for note in notes if note)


@command(
    "Lose or regain HP, with no armor",
    Option("change", "Such as -3 for damage, or 5 for healing", int, required=True),
    whom.BODY,
)
def hp(ask: Ask) -> Entry:
    change = int(ask["change"])
    form = HpCounterForm({"amount": abs(change), "sign": -1 if change < 0 else 1})
    return harm.change_hp(ask.intent, whom.body(ask), checked(form)["delta"])


def _items(ask: Ask) -> list[Suggestion[Item]]:
    items = filter(can_be_used, whom.character(ask).items.all())
    return [Suggestion(item, str(item.pk), str(item), _notes(item)) for item in items]


def _in_a_fight(ask: Ask, item: Item) -> Ask | None:
    """There, using some things is the turn's action, as an attack is."""
    if not (item.character.fighting_in and item.takes_a_turn):
        return None
    named = {"character": str(item.character_id), "using": str(item.pk)}
    return replace(ask, options=ask.options | named)


def _patients(ask: Ask) -> list[Suggestion[Any]]:
    item = pick(ask["item"], _items(ask))
    if as_attack := _in_a_fight(ask, item):
        return attacks.targets(as_attack)
    return of_rows(dict.fromkeys([item.character, *item.character.peers()]))


@command(
    "Use gear, a spell or a feature",
    Option("item", "What you use", required=True, suggest=_items),
    Option("target", "On whom, if not yourself. Put commas between several", suggest=_patients),
    whom.MODIFIER,
    whom.EDGE,
    whom.NARRATION,
    whom.CHARACTER,
)
def use(ask: Ask) -> Entry | Reply:
    item = pick(ask["item"], _items(ask))
    if as_attack := _in_a_fight(ask, item):
        return attacks.attack(as_attack)
    patients = [item.character] if item.truth.attack.helps else None
    if ask["target"]:
        if not (item.attack.helps or item.is_unidentified):
            raise Refused(f"{item} takes no target here.")
        patients = pick_several(ask["target"], _patients(ask))
    return using.use_item(ask.intent, item, patients)


def _filled_in(form: type[PartyForm], ask: Ask, **more: str) -> dict[str, Any]:
    """The sheet's own dialog, sent as it first shows, but for the options that were given."""
    party = [whom.character(ask)]
    blank = form(None, party)
    shown = {field.name: field.initial for field in blank}
    return checked(form(shown | ask.options | {k: v for k, v in more.items() if v}, party))


@command(
    "Rest, or enter Light",
    Option("kind", "Where. Without it, where the party is", choices=_RESTS),
    Option("healing", "“hit die”, “full”, a number or dice"),
    whom.CHARACTER,
)
def rest(ask: Ask) -> Entry:
    return rests.rest(ask.intent, **_filled_in(RestForm, ask, light_healing=ask["healing"]))


@command(
    "Gain corruption",
    Option("amount", "A number or dice", required=True),
    Option("source", "From what. Without it, it is temporary", choices=_SOURCES),
    Option("other", "The source, in your own words"),
    whom.CHARACTER,
)
def corruption(ask: Ask) -> Entry:
    return gain_corruption(ask.intent, **_filled_in(CorruptionForm, ask))
