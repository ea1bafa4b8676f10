"""What Levels bring, and the cards of great moments."""

import pytest

from campaigns.actions import corrections
from campaigns.refusals import NotAllowed, Refused
from library import actions as library
from rules.levels import read_features
from rules.stand_ins.classes import CLASSES
from sheets.actions import characters, creation, harm
from sheets.models import CharacterClass, Equipment
from tests.cast import Visitor, by, change, fresh, told


def features(character):
    return [each.name for each in character.items.filter(kind="feature")]


def rise(cast, character, who=None):
    return characters.level_up(by(who or cast.player), character, "1", {})


@pytest.mark.parametrize(
    ("text", "read"),
    [
        *((f"{each}Ward", [(3, "Ward")]) for each in ("Level 3: ", "lvl3 - ", "3: ", "L3: ")),
        *((f"Ward{each}", [(3, "Ward")]) for each in (" (Level 3)", " at 3rd level", ", level 3")),
        ("Level 10 Bombs Ud6\r\n\r\nRiposte", [(1, "Riposte"), (10, "Bombs Ud6")]),
        ("Level 5:\nWard\nShout", [(5, "Ward"), (5, "Shout")]),
        ("Level 3: Ward, Shout; and Bind", [(3, "Ward"), (3, "Shout"), (3, "Bind")]),
        *((f"3: {each}", [(3, each)]) for each in ("Ward, Ud6", "Ward, daily", "Ward (Ice, Fire)")),
        *((f"{each}Ward", [(3, "Ward")]) for each in ("L3 ", "3rd: ", "- **Level 3:** ")),
        ("## Level 5\n• Ward\n* Shout", [(5, "Ward"), (5, "Shout")]),
        ("Level 0: Ward", [(1, "Ward")]),
        *((each, [(1, each)]) for each in ("Level head", "3 x Bomb", "Spirit level 2")),
    ],
)
def test_a_classs_lines_are_read_by_level(text, read):
    assert [(each.level, each.name) for each in read_features(text)] == read


def test_every_stand_in_feature_is_in_the_library_and_does_something():
    library = {each.name: each for each in Equipment.starting_rows()}
    for each in CLASSES:
        listed = read_features(each.features_by_level)
        assert {feature.level for feature in listed} == {1, 3, 5, 7}
        for thing in (library[feature.name] for feature in listed):
            thing.clean_fields(exclude=["campaign"])
            assert thing.kind == "feature"
            assert thing.attack.takes_target or thing.does


def test_reaching_a_level_grants_its_feature_and_undo_takes_it_back(cast):
    runa = cast.character(cast.player, "Runa", class_name="warrior", level=4)
    assert features(runa) == ["Riposte", "Second wind", "Wide swing"]
    assert "Level 5 brings Old iron" in Visitor(cast.player).text("sheets:sheet", runa)
    before = cast.state()
    entry = rise(cast, runa)
    assert "Maximum HP 12 → 13 · Learns Old iron" in told(entry)
    assert fresh(runa).armor_shown == "1"
    corrections.undo(by(cast.player), entry)
    assert cast.state() == before


def test_a_level_set_by_hand_grants_all_that_it_passes_in_a_renamed_class(cast):
    runa = cast.character(cast.player, "Runa", class_name="Evoker")
    evoker = CharacterClass.objects.get(name="Evoker")
    library.edit_in_library(by(cast.gm), evoker, {"name": "Hexer"})
    characters.edit_character(by(cast.player), runa, {"level": 6})
    assert features(runa)[2:] == ["Skin of night", "Room for the guest"]
    assert (fresh(runa).max_hp, fresh(runa).corruption.threshold) == (10, 5 + 6 + 3)


def test_an_old_class_gives_its_feature_at_its_level_in_place_of_the_dead_one(cast):
    theurg = change(CharacterClass.objects.get(name="Theurg"), features="Level 3: Ward")
    creation.create_character(by(cast.player, *[3] * 19), "Runa", theurg, to_suit=True)
    assert features(cast.player.characters.get(name="Runa")) == []

    veikko = change(cast.veikko, class_name="Theurg", level=2)
    cast.item(veikko, "Level 3: Ward", kind="feature")
    rise(cast, veikko)
    assert [(each.name, each.is_reaction) for each in veikko.items.all()] == [("Ward", True)]


def test_a_feature_that_the_sheet_missed_can_be_learned_but_none_ahead(cast):
    veikko, player = change(cast.veikko, class_name="Warrior", level=3), Visitor(cast.player)
    rise(cast, veikko)
    assert "Learn Wide swing" in player.text("sheets:sheet", veikko)
    player.send("sheets:level_up", veikko, missed="Wide swing")
    for name in ("Wide swing", "Old iron"):
        with pytest.raises(Refused):
            characters.learn_missed_feature(by(cast.player), veikko, name)
    assert (features(veikko), fresh(veikko).level) == (["Wide swing"], 4)


def test_a_house_rule_reserves_levelling_to_gms(cast):
    cast.house_rules(players_level_up=False)
    with pytest.raises(NotAllowed):
        rise(cast, cast.veikko)
    with pytest.raises(NotAllowed):
        characters.edit_character(by(cast.player), cast.veikko, {"level": 2})
    assert "Level up" not in Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert "Level up" in Visitor(cast.gm).text("sheets:sheet", cast.veikko)
    rise(cast, cast.veikko, cast.gm)
    assert fresh(cast.veikko).level == 2


def test_a_dismissed_card_is_news_on_no_other_device_but_the_next_moment_is(cast):
    phone, laptop = Visitor(cast.player), Visitor(cast.player)
    for name, happen in (
        ("sheets:risen", lambda: rise(cast, cast.veikko)),
        ("sheets:risen", lambda: rise(cast, cast.veikko)),
        ("sheets:fallen", lambda: harm.change_hp(by(cast.gm), cast.veikko, -99)),
    ):
        happen()
        card = phone.open(name, cast.veikko, new=1)["Polarhack-Card"]
        assert laptop.open(name, cast.veikko, new=1).status_code == 200
        phone.send(name, cast.veikko, card=card)
        assert laptop.open(name, cast.veikko, new=1).status_code == 204
    assert "is dead" in laptop.text("sheets:fallen", change(cast.veikko, fate="dead"), new=1)


def test_an_abandoned_solo_creation_leaves_no_card_at_home(cast):
    visitor = Visitor(cast.outsider)
    visitor.send("sheets:keep_alone")
    seat = cast.outsider.seats.get()
    creation.roll_scores(by(seat, *[3] * 18))
    assert "’s journey" not in visitor.text("campaigns:home")
    cast.character(seat, "Runa")
    assert "You run it" in visitor.text("campaigns:home")
