"""What a character's class gives them at each Level."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from campaigns.models import Campaign
from campaigns.text.names import name_key
from engine.log.moves import departures
from engine.log.renames import find_called
from rules import usage
from rules.levels import Feature
from sheets.models import Character, CharacterClass, Item


def classes_in(campaign: Campaign) -> list[CharacterClass]:
    classes = list(CharacterClass.objects.filter(campaign=campaign))
    for each in classes:
        each.campaign = campaign
    return classes


def _class_left_behind(character: Character) -> CharacterClass | None:
    """The class with which they left another campaign, from its library. It is not copied along,
    since everyone here could then choose it."""
    left = departures().filter(row=character.pk).exclude(entry__campaign=character.campaign_id)
    left = left.alias(was=Cast(KT("before__class_name"), TextField())).filter(
        was=character.class_name
    )
    ids = list(left.reverse().values_list("entry__campaign", flat=True))
    classes = list(CharacterClass.objects.filter(campaign__in=ids))
    for pk in dict.fromkeys(ids):
        its = [each for each in classes if each.campaign_id == pk]
        if found := find_called(its, character.class_name):
            return found
    return None


@dataclass(frozen=True)
class Growth:
    character: Character
    features: list[Feature]
    # The campaign whose library has the class, and says what its features do.
    library: Campaign | None = None

    @classmethod
    def of(cls, character: Character, classes: Sequence[CharacterClass] | None = None) -> "Growth":
        """A sheet holds only the name of its class, which may be none of the library's."""
        if not character.class_name:
            return cls(character, [])
        classes = classes_in(character.campaign) if classes is None else classes
        found = find_called(classes, character.class_name) or _class_left_behind(character)
        return (
            cls(character, found.features_by_level, found.campaign) if found else cls(character, [])
        )

    def at(self, level: int) -> list[Feature]:
        return [each for each in self.features if each.level == level]

    @property
    def latest(self) -> list[Feature]:
        return self.at(self.character.level)

    @property
    def coming(self) -> list[Feature]:
        """Those of the next Level that brings any."""
        ahead = (each.level for each in self.features if each.level > self.character.level)
        return self.at(next(ahead, 0))

    @property
    def gained(self) -> list[Item]:
        return [item for each in self.latest if (item := self.on_sheet(each))]

    @property
    def lacking(self) -> list[Feature]:
        """Those of Levels already reached, as when the class has been given more since."""
        due = (each for each in self.features if each.level <= self.character.level)
        return [each for each in due if not self.on_sheet(each)]

    def on_sheet(self, feature: Feature) -> Item | None:
        key = name_key(usage.split_name(feature.name)[0])
        return next((each for each in self.character.items.all() if name_key(each) == key), None)
