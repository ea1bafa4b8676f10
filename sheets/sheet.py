"""What a sheet shows."""

from dataclasses import dataclass
from functools import cached_property

from campaigns.models import Member
from engine import access
from engine.log.intent import Adjustment
from rules.abilities import Ability, AbilityTest
from sheets.models import Call, Character, CharacterNote, Item
from sheets.models.item import supply_key
from sheets.models.thing import Kind

_SECTIONS = {
    Kind.WEAPON: "Weapons",
    Kind.GEAR: "Gear",
    Kind.EFFECT: "Effects",
    Kind.FEATURE: "Spells and features",
}


@dataclass(frozen=True)
class Section:
    kind: Kind
    title: str
    rows: list[tuple[Item, AbilityTest | None]]


class Sheet:
    """A character, loaded by `prefetch.for_sheet`, as one viewer sees them."""

    def __init__(self, character: Character, viewer: Member, adjustment: Adjustment) -> None:
        self.character, self.viewer = character, viewer
        self.is_kept_by_viewer = access.owns(viewer, character)
        self.editable = access.may_edit(viewer, character) and not viewer.campaign.finished
        self.is_fighting = character.is_living and bool(character.fighting_in)
        self.influence = adjustment.influence

    @cached_property
    def editable_by_hand(self) -> bool:
        return self.editable and self.character.may_be_edited_by(self.viewer)

    @property
    def buttons(self) -> tuple[bool, ...]:
        """What decides which buttons an item's row has, for the key that it is cached under."""
        return self.editable, self.editable_by_hand, self.is_fighting

    @cached_property
    def tests(self) -> list[AbilityTest]:
        return [self.character.test(ability, self.influence) for ability in Ability]

    @property
    def altered_tests(self) -> list[AbilityTest]:
        return [test for test in self.tests if any(each.source for each in test.influences)]

    @property
    def calls(self) -> list[tuple[Call, AbilityTest]]:
        calls = self.character.calls.filter(kind=Call.Kind.TEST, state=Call.State.OPEN)
        return [(call, call.test(self.influence)) for call in calls if call.is_open]

    @cached_property
    def sections(self) -> list[Section]:
        rows = [(item, self.test_for(item)) for item in self.character.items.all()]
        return [
            Section(kind, title, [row for row in rows if row[0].kind == kind])
            for kind, title in _SECTIONS.items()
        ]

    @property
    def carried(self) -> list[Section]:
        return [each for each in self.sections if each.kind in (Kind.WEAPON, Kind.GEAR)]

    @property
    def powers(self) -> list[Section]:
        return [each for each in self.sections if each.kind in (Kind.EFFECT, Kind.FEATURE)]

    @cached_property
    def supplies(self) -> list[Item]:
        """Gear with a usage die. Ammunition is left out, as shooting is what uses it."""
        items = self.character.items.all()
        ammunition = {supply_key(item.ammunition_name) for item in items}
        gear = (item for item in items if item.kind == Kind.GEAR and item.usage_die is not None)
        return [item for item in gear if not item.fired and supply_key(item.name) not in ammunition]

    def test_for(self, item: Item) -> AbilityTest | None:
        if not (ability := item.tested_ability):
            return None
        return self.character.test(ability, self.influence, purpose=item.purpose)

    @property
    def notes(self) -> list[CharacterNote]:
        return [note for note in self.character.notes.all() if self.viewer.hears(note.audience)]
