"""What a sheet and a party card show, fetched in a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch, prefetch_related_objects

from campaigns import access
from campaigns.audience import private_to
from campaigns.log.intent import Adjustment
from campaigns.models import Member
from rules import usage
from rules.abilities import Ability, AbilityTest
from sheets.models import Call, Character, CharacterNote, Companion, Item
from sheets.models.item import Kind

_SECTIONS = {
    Kind.WEAPON: "Weapons",
    Kind.GEAR: "Gear",
    Kind.EFFECT: "Effects",
    Kind.FEATURE: "Features",
}


def load_cards(characters: list[Character], viewer: Member) -> list[Character]:
    """Of someone's items, a card shows only the supplies that are running out."""
    low = [die for die in (usage.USED_UP, *usage.SIZES) if usage.is_running_out(die)]
    supplies = Item.objects.filter(usage_die__in=low).only("character", "name", "usage_die")
    running_out = Prefetch("items", supplies, to_attr="running_out")
    prefetch_related_objects(characters, "stigmas", running_out, _companions())
    for character in characters:
        character.campaign = viewer.campaign
    return characters


def card_fingerprint(character: Character) -> str:
    supplies = getattr(character, "running_out", [])
    rows = [character, *character.stigmas.all(), *character.companions.all(), *supplies]
    return repr(([row.fingerprint for row in rows], character.campaign.changed_rules))


def _companions() -> "Prefetch[str]":
    return Prefetch("companions", Companion.objects.filter(dismissed=False))


def load(characters: Sequence[Character], viewer: Member) -> Sequence[Character]:
    prefetch_related_objects(list(characters), "stigmas", "items", _companions())
    for character in characters:
        character.campaign = viewer.campaign
        items = {item.pk: item for item in character.items.all()}
        for item in items.values():
            item.campaign = viewer.campaign
            if item.ammunition_id in items:
                item.ammunition = items[item.ammunition_id]
        for companion in character.companions.all():
            companion.campaign = viewer.campaign
    return characters


@dataclass(frozen=True)
class Section:
    kind: Kind
    title: str
    rows: list[tuple[Item, AbilityTest | None]]


class Sheet:
    def __init__(self, character: Character, viewer: Member, adjustment: Adjustment) -> None:
        load([character], viewer)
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
        waiting = self.character.calls.filter(kind=Call.Kind.TEST, state=Call.State.OPEN)
        return [(call, call.test(self.influence)) for call in waiting if call.is_open]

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
        notes = self.character.notes.all()
        if not self.viewer.hears(private_to(self.character.owner_id)):
            notes = notes.exclude(kind=CharacterNote.Kind.PRIVATE)
        return list(notes)
