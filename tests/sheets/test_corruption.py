import pytest

from campaigns.refusals import Refused
from rules.abilities import Ability
from rules.rests import Rest
from sheets.actions import ability_tests, characters, companions, corruption, rests
from tests.cast import Visitor, by, change, corruption_of, fresh, told, url
from tests.forms import submitted


def gain(cast, amount, *faces, who=None):
    return corruption.gain_corruption(by(cast.gm, *faces), [who or cast.veikko], str(amount))


def permanent_stigma(cast, *faces):
    corruption.write_stigma(by(cast.player), cast.veikko, {"name": "Mark"})
    corruption.make_permanent(by(cast.gm, *faces), cast.veikko.stigmas.get(kind="temporary"))
    return fresh(cast.veikko)


def test_the_threshold_triggers_once_and_again_after_a_rest(cast):
    change(cast.veikko, temporary=4)
    entry = gain(cast, 2, 1)
    assert corruption_of(cast.veikko) == (6, 1, 1)
    assert "gains a stigma: Frostless Breath" in told(entry)
    gain(cast, 1)
    assert corruption_of(cast.veikko) == (7, 1, 1)
    rests.rest(by(cast.player), [cast.veikko], Rest.PLAIN)
    gain(cast, 5, 2)
    assert corruption_of(cast.veikko) == (5, 2, 2)


def test_editing_by_hand_triggers_nothing_but_can_arm_again(cast):
    characters.edit_character(by(cast.player), cast.veikko, {"temporary": 9, "constitution": 4})
    assert corruption_of(cast.veikko) == (9, 0, 0)
    gain(cast, 1, 1)
    characters.edit_character(by(cast.player), cast.veikko, {"level": 20})
    characters.edit_character(by(cast.player), cast.veikko, {"level": 1})
    gain(cast, 1, 1)
    assert corruption_of(cast.veikko) == (11, 2, 2)


def test_tarring_rises_once_a_level(cast):
    change(cast.veikko, level=2)
    assert permanent_stigma(cast).tarring == 0
    veikko = permanent_stigma(cast, 1)
    assert (veikko.tarring, corruption_of(veikko)) == (1, (0, 1, 2))
    assert veikko.stigmas.get(kind="tarring").name == "Pitch Tears"
    assert permanent_stigma(cast).tarring == 1
    characters.level_up(by(cast.player), veikko, "1", {})
    assert fresh(veikko).tarring == 1
    assert permanent_stigma(cast, 1).stigmas.filter(kind="tarring").last().name == "Resin Joints"


def test_starting_tarring(cast):
    ilse = cast.character(cast.player, "Ilse", 4, stigmas=["Black tongue", ""])
    assert corruption_of(ilse) == (0, 2, 2)
    assert {s.kind for s in ilse.stigmas.all()} == {"permanent"}
    assert ilse.tarred_at_level == 1


def test_starting_at_the_threshold_warns_and_the_first_gain_triggers(cast):
    ilse = cast.character(cast.player, "Ilse", stigmas=["a", "b", "c"], constitution=4)
    assert "starts at the threshold" in told(cast.last_entry())
    gain(cast, 1, 1, who=ilse)
    assert corruption_of(ilse) == (1, 4, 4)


def test_being_raised_to_the_floor_triggers_nothing_and_cleansing_stops_there(cast):
    change(cast.veikko, temporary=5)
    corruption.shift_tarring(by(cast.gm, 1), cast.veikko, up=True)
    assert corruption_of(cast.veikko) == (5, 1, 0)
    corruption.cleanse(by(cast.gm), change(cast.veikko, permanent=4), "9")
    assert corruption_of(cast.veikko) == (5, 1, 0)
    with pytest.raises(Refused, match="Tarring holds"):
        characters.edit_character(by(cast.player), cast.veikko, {"permanent": 0})
    corruption.shift_tarring(by(cast.gm), cast.veikko, up=False)
    assert (fresh(cast.veikko).tarring, cast.veikko.stigmas.count()) == (0, 0)


@pytest.mark.parametrize(
    ("kind", "faces", "corrupted", "hp", "uses_spent"),
    [
        (Rest.ENTER_LIGHT, [], (0, 0, 1), 2, 1),
        (Rest.PLAIN, [4], (0, 0, 1), 6, 0),
        (Rest.IN_LIGHT, [], (0, 0, 0), 12, 0),
        (Rest.IN_GLOAM, [4], (3, 1, 1), 6, 0),
    ],
)
def test_light_and_the_three_rests(cast, kind, faces, corrupted, hp, uses_spent):
    corruption.write_stigma(by(cast.player), cast.veikko, {"name": "Mark"})
    spell = cast.item(cast.veikko, "Ward", uses_per_rest=2, uses_spent=1)
    rests.rest(by(cast.player, *faces), [change(cast.veikko, hp=2, temporary=3)], kind)
    assert (corruption_of(cast.veikko), fresh(cast.veikko).hp) == (corrupted, hp)
    assert fresh(spell).uses_spent == uses_spent


def test_a_rests_healing_and_gloam_are_editable(cast):
    gm = Visitor(cast.gm)
    change(cast.veikko, hp=1)
    form = gm.text("sheets:party_rest", cast.campaign, characters=cast.veikko.pk)
    gm.send(
        "sheets:party_rest",
        cast.campaign,
        **submitted(form, kind="gloam", healing="3", gloam_corruption="2"),
    )
    assert (fresh(cast.veikko).hp, fresh(cast.veikko).permanent, fresh(cast.ansa).permanent) == (
        4,
        2,
        0,
    )


def test_a_companion_rests_with_its_owner_unless_it_is_down(cast):
    for name in ("Sisu", "Lumi"):
        values = {"name": name, "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
        companions.add_companion(by(cast.player), cast.veikko, values)
    lumi, sisu = cast.veikko.companions.all()
    change(lumi, hp=0), change(sisu, hp=1)
    rests.rest(by(cast.player), [cast.veikko], Rest.IN_LIGHT)
    assert (fresh(lumi).hp, fresh(sisu).hp) == (0, 6)


def test_mystical_healing_cures_only_a_temporary_stigma(cast):
    gain(cast, 6, 1)
    corruption.cure_stigma(by(cast.player), cast.veikko.stigmas.get())
    assert corruption_of(cast.veikko) == (6, 1, 0)
    with pytest.raises(Refused):
        corruption.cure_stigma(by(cast.player), permanent_stigma(cast, 1).stigmas.first())


def test_a_stigma_applies_itself_to_its_ability_and_says_why(cast):
    gain(cast, 6, 14)
    strength = told(ability_tests.roll_test(by(cast.player, 11), cast.veikko, Ability.STR))
    assert "fails STR 10 -2: Brittle Bones" in strength
    assert "Brittle" not in told(
        ability_tests.roll_test(by(cast.player, 9), cast.veikko, Ability.DEX)
    )


@pytest.mark.parametrize(
    ("source", "gained"),
    [("An Afterglow's attack", (0, 2)), ("A Fleshless wound", (2, 0)), ("permanent", (0, 2))],
)
def test_the_source_says_whether_a_gain_is_permanent(cast, source, gained):
    Visitor(cast.player).send("sheets:gain", cast.veikko, amount="2", source=source)
    assert corruption_of(cast.veikko)[:2] == gained


@pytest.mark.parametrize(
    ("typed", "bearing"),
    [
        ({"effect": "-2 to DEX tests"}, "-2 to DEX tests"),
        (
            {
                "effect": "-3 to DEX tests.",
            },
            "-3 to DEX tests",
        ),
        ({"effect": "You creak: −2 to strength."}, "-2 to STR tests"),
        ({"effect": "Disadvantage on all tests"}, "disadvantage on all tests"),
        ({"effect": "Dogs fear you.", "does": ""}, ""),
        ({"signs": "You creak."}, "-1 to DEX tests"),
    ],
)
def test_a_rewritten_stigma_does_what_its_words_say(cast, typed, bearing):
    player, stigma = Visitor(cast.player), stiff(cast)
    player.post(
        url("sheets:edit_stigma", stigma),
        submitted(player.text("sheets:edit_stigma", stigma), **typed),
    )
    assert cast.veikko.stigmas.get().does == bearing


def stiff(cast):
    values = {"name": "Stiff", "effect": "-1 to DEX", "does": "-1 to DEX tests"}
    corruption.write_stigma(by(cast.player), cast.veikko, values)
    return cast.veikko.stigmas.get()


def test_a_modifier_that_the_new_words_do_not_name_is_asked_about(cast):
    player, stigma = Visitor(cast.player), stiff(cast)
    form, path = player.text("sheets:edit_stigma", stigma), url("sheets:edit_stigma", stigma)
    asked = player.post(path, submitted(form, effect="Dogs fear you.")).text
    assert "came with the old effect" in asked
    assert fresh(stigma).effect == "-1 to DEX"
    player.post(path, submitted(asked))
    assert fresh(stigma).in_full == "Dogs fear you. -1 to DEX tests."


def test_a_stigma_states_its_effect_once(cast):
    assert Visitor(cast.player).text("sheets:stigma", stiff(cast)).count("-1 to DEX") == 1


@pytest.mark.parametrize("page", ["sheets:stigma", "sheets:print"])
def test_a_stigmas_modifier_shows_beside_its_effect(cast, page):
    values = {"name": "Brittle", "effect": "You creak.", "does": "-2 to STR tests"}
    corruption.write_stigma(by(cast.player), cast.veikko, values)
    row = cast.veikko.stigmas.get() if page == "sheets:stigma" else cast.veikko
    assert "You creak. -2 to STR tests." in Visitor(cast.player).text(page, row)
