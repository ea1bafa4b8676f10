"""What a sheet and a party card show, fetched in a fixed number of queries."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Model, QuerySet

from campaigns import access
from campaigns.log.intent import Adjustment
from campaigns.models import Member
from campaigns.prepared import attach, prepared
from rules import usage
from rules.abilities import Ability, AbilityTest
from sheets.models import Call, Character, CharacterNote, Companion, Item, Stigma
from sheets.models.item import Kind

_SECTIONS = {
    Kind.WEAPON: "Weapons",
    Kind.GEAR: "Gear",
    Kind.EFFECT: "Effects",
    Kind.FEATURE: "Features",
}


def load_cards(characters: list[Character], viewer: Member) -> list[Character]:
    """Of someone's items, a card shows only the supplies that are running out."""
    low = _running_out(_load_all_but_items(characters, viewer))
    for character in characters:
        character.running_out = [item for item in low if item.character_id == character.pk]
    return characters


def card_fingerprint(character: Character) -> str:
    rows = [
        character,
        *character.stigmas.all(),
        *character.companions.all(),
        *character.running_out,
    ]
    return repr(([row.fingerprint for row in rows], character.campaign.changed_rules))


def _load_sheet(character: Character, viewer: Member) -> None:
    items = {item.pk: item for item in _belongings(Item, _load_all_but_items([character], viewer))}
    attach([character], "items", list(items.values()))
    for item in items.values():
        item.campaign = viewer.campaign
        if item.ammunition_id in items:
            item.ammunition = items[item.ammunition_id]


def _load_all_but_items(characters: list[Character], viewer: Member) -> tuple[UUID, ...]:
    ids = tuple(character.pk for character in characters)
    companions = [each for each in _belongings(Companion, ids) if not each.dismissed]
    attach(characters, "companions", companions)
    attach(characters, "stigmas", _belongings(Stigma, ids))
    for body in (*characters, *companions):
        body.campaign = viewer.campaign
    return ids


@prepared
def _belongings(model: type[Model], character_ids: tuple[UUID, ...]) -> QuerySet[Any]:
    return model._default_manager.filter(character__id__in=character_ids)


@prepared
def _running_out(character_ids: tuple[UUID, ...]) -> QuerySet[Item]:
    low = [die for die in (usage.USED_UP, *usage.SIZES) if usage.is_running_out(die)]
    supplies = Item.objects.filter(character__id__in=character_ids, usage_die__in=low)
    return supplies.only("character", "name", "usage_die")


@prepared
def _open_tests(character_id: UUID) -> QuerySet[Call]:
    return Call.objects.filter(
        character_id=character_id, kind=Call.Kind.TEST, state=Call.State.OPEN
    )


@dataclass(frozen=True)
class Section:
    kind: Kind
    title: str
    rows: list[tuple[Item, AbilityTest | None]]


class Sheet:
    def __init__(self, character: Character, viewer: Member, adjustment: Adjustment) -> None:
        _load_sheet(character, viewer)
        self.character, self.viewer = character, viewer
        self.editable = access.may_edit(viewer, character) and not viewer.campaign.finished
        self.influence = adjustment.influence

    @cached_property
    def tests(self) -> list[AbilityTest]:
        return [self.character.test(ability, self.influence) for ability in Ability]

    @property
    def bearing_on_tests(self) -> list[str]:
        own = (each for test in self.tests for each in test.influences if each.source)
        return list(dict.fromkeys(map(str, own)))

    @property
    def calls(self) -> list[tuple[Call, AbilityTest]]:
        calls = _open_tests(self.character.pk)
        for call in calls:
            call.character = self.character
        return [(call, call.test(self.influence)) for call in calls if call.is_open]

    @property
    def gear_fingerprint(self) -> str:
        character = self.character
        items = [item.fingerprint for item in character.items.all()]
        rules = character.campaign.changed_rules
        return repr((items, self.tests, self.editable, character.fighting_in, rules))

    @cached_property
    def sections(self) -> list[Section]:
        tests = {test.ability: test for test in self.tests}
        rows = [
            (item, tests[item.tested_ability] if item.tested_ability else None)
            for item in self.character.items.all()
        ]
        return [
            Section(kind, title, [row for row in rows if row[0].kind == kind])
            for kind, title in _SECTIONS.items()
        ]

    @property
    def notes(self) -> list[CharacterNote]:
        notes = _belongings(CharacterNote, (self.character.pk,))
        attach([self.character], "notes", notes)
        return [note for note in notes if self.viewer.hears(note.audience)]
