"""What is found by its name is still found after a rename, and what has gone is named."""

from campaigns.actions import talk
from campaigns.models import RollTable
from encounters.models import Creature
from engine.log.intent import Intent
from journeys.models import Day
from library import actions, stand_ins
from rules.tables import Row, Table
from sheets.actions import creation
from sheets.models import CharacterClass, Companion, Item
from tests.cast import Visitor, by, told
from tests.journeys.trip import Trip, leg
from world.live_text import cues
from world.live_text.directory import Directory


def rename(cast, model, name, to):
    edit = actions.edit_table if model is RollTable else actions.edit_in_library
    edit(by(cast.gm), model.objects.get(name=name), {"name": to})
    return model.objects.get(name=to)


def test_a_journey_rolls_its_renamed_tables(cast):
    rename(cast, RollTable, "Weather", "Skies")
    rename(cast, RollTable, "Events in Shade", "Murk")
    Trip(cast, leg("shade")).go(1, 1, 2, 4)
    day = Day.objects.get()
    assert (day.weather, day.event) == ("Clear and still", "Black Snow")
    assert not stand_ins.offer(cast.campaign)
    assert "lacks" not in Visitor(cast.gm).text("encounters:screen", cast.campaign)


def test_a_journey_names_the_tables_that_it_lacks(cast):
    for name in ("Weather", "Events in Shade", "Events in a Gloam"):
        actions.remove_from_library(by(cast.gm), RollTable.objects.get(name=name))
    trip = Trip(cast, leg("shade"), leg("gloam", has_events=False))
    screen = lambda: Visitor(cast.gm).text("encounters:screen", cast.campaign)  # noqa: E731
    assert "The library lacks “Weather” and “Events in Shade”." in screen()
    trip.go(1, 1)
    assert "The library lacks “Events in Shade”." in screen()
    actions.add_stand_ins(by(cast.gm))
    assert "lacks" not in screen()


def test_a_row_follows_the_table_and_creature_that_it_names(cast):
    rename(cast, RollTable, "Finds", "Salvage")
    wolf = rename(cast, Creature, "Drift wolf", "Varg")
    actions.import_table(by(cast.gm), Table("Sled", "d4", (Row(1, 4, "Sled", "[[Finds]]"),)))
    assert "Smoked char" in told(
        talk.roll_table(by(cast.gm, 1, 2), RollTable.objects.get(name="Sled"))
    )
    assert cues.read("2d4 Drift wolf", Directory(cast.campaign, cast.gm)) == cues.Foes(wolf, "2d4")


def test_renamed_classes_keep_their_beast_and_patron(cast):
    herder = rename(cast, CharacterClass, "Shepherd", "Herder")
    witch = rename(cast, CharacterClass, "Evoker", "Witch")
    creation.create_character(Intent(cast.player), "Oru", herder, beast="Reindeer")
    creation.create_character(Intent(cast.player), "Ilse", witch, patron="Aunt")
    assert Companion.objects.get().character.name == "Oru"
    assert Item.objects.get(name="Patron: Aunt").character.name == "Ilse"


def test_a_name_that_was_held_only_between_two_spells_of_another_is_still_found(cast):
    def found(name):
        return Directory(cast.campaign, cast.gm).find_otherwise(name, by_player=False)

    table = rename(cast, RollTable, "Finds", "Salvage")
    assert (found("Finds"), found("Spoils")) == (table, None)
    rename(cast, RollTable, "Salvage", "Spoils")
    rename(cast, RollTable, "Spoils", "Salvage")
    assert (found("Finds"), found("Spoils")) == (table, table)
