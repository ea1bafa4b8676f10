"""However a game or a seat ends, its characters are left in one place, whole."""

import pytest

from archive import actions as sessions
from archive import recap
from archive.models import GameSession
from campaigns.actions import campaign, membership
from campaigns.refusals import Refused
from community import running
from community.models import Recap
from encounters.actions import preparing
from encounters.actions import running as fights
from encounters.models import Encounter
from library import actions as library
from sheets.actions import characters, gear, out_of_action, stash
from sheets.models import Character, CharacterClass, Equipment, Stash, StashedItem
from tests.archive.test_moves import POTION, everything_in
from tests.cast import Visitor, by, change, fresh, told
from tests.community.home import campaign_of, make_home, offer, seat_in, set_out


@pytest.fixture
def game(cast):
    make_home(cast)
    return set_out(offer(cast.runner), cast.veikko, cast.ansa)


def at_home(cast):
    return {each.name for each in Character.objects.filter(campaign=cast.campaign)} - {"Runa"}


@pytest.mark.parametrize("how", ["ended", "deleted", "called home"])
def test_everyone_comes_home_from_the_middle_of_a_fight_with_the_stash(cast, game, how):
    gm = seat_in(game, cast.runner)
    characters.change_coins(by(gm), cast.veikko, 30)
    stash.move_coins(by(gm), cast.veikko, Stash.objects.get(campaign=game.pk), 12)
    stash.add_to_stash(by(gm), "Walrus tusk", None)
    preparing.prepare_encounter(by(gm), "Ambush")
    fights.start(by(gm), Encounter.objects.get(), [cast.veikko, cast.ansa])
    out_of_action.confirm_death(by(gm), change(fresh(cast.ansa), hp=0, fate="dying"))

    if how == "ended":
        running.end(by(cast.runner), game)
    elif how == "deleted":
        campaign.delete_campaign(by(gm))
    else:
        running.call_home(by(cast.gm), game)

    assert at_home(cast) == {"Veikko", "Ansa"}
    veikko = fresh(cast.veikko)
    assert (veikko.owner, veikko.coins, veikko.fighting_in) == (cast.player, 18, None)
    assert Stash.objects.get(campaign=cast.campaign).coins == 12
    assert StashedItem.objects.get().campaign == cast.campaign
    homecoming = told(cast.campaign.entries.filter(lines__tag="move").last())
    assert "Ansa is carried home from The Long Dark, dead" in homecoming
    assert "Ansa" in Visitor(cast.gm).text("archive:departed", cast.campaign)
    if how != "deleted":
        assert "Ansa dies" in Visitor(cast.player).text("archive:index", campaign_of(game))


@pytest.mark.parametrize("where", ["game", "home"])
def test_the_character_of_a_player_who_leaves_or_is_removed_comes_home(cast, game, where):
    leaver, removed, gm = cast.player, cast.second, cast.gm
    if where == "game":
        leaver, removed, gm = (seat_in(game, each) for each in (leaver, removed, cast.runner))
    membership.leave(by(leaver))
    assert at_home(cast) == {"Veikko"}
    membership.remove_member(by(gm), removed.pk)
    assert at_home(cast) == {"Veikko", "Ansa"}
    assert fresh(cast.ansa).owner == cast.second
    assert Visitor(cast.second).open("campaigns:table", campaign_of(game)).status_code == 404


def test_a_gm_who_is_removed_from_the_home_loses_their_game(cast, game):
    membership.remove_member(by(cast.gm), cast.runner.pk)
    assert Visitor(cast.runner).open("sheets:sheet", cast.veikko).status_code == 404
    running.call_home(by(cast.gm), fresh(game))
    assert at_home(cast) == {"Veikko", "Ansa"}


def test_a_home_is_neither_finished_nor_deleted_while_anyone_is_away(cast, game):
    with pytest.raises(Refused, match="is away in The Long Dark"):
        campaign.delete_campaign(by(cast.gm))
    with pytest.raises(Refused, match="is away in The Long Dark"):
        campaign.set_finished(by(cast.gm), finished=True)
    running.end(by(cast.runner), game)
    campaign.delete_campaign(by(cast.gm))
    assert fresh(cast.campaign).deleted


def test_a_hand_over_in_a_game_ends_with_it(cast, game):
    gm = seat_in(game, cast.runner)
    characters.hand_over(by(gm), cast.veikko, gm.pk)
    running.end(by(cast.runner), game)
    assert fresh(cast.veikko).owner == cast.player


def test_a_character_who_is_away_keeps_their_address_at_home(cast, game):
    characters.set_portrait(by(seat_in(game, cast.player)), cast.veikko, b"a face")
    address, organiser = cast.veikko.get_absolute_url(), Visitor(cast.gm)
    assert Visitor(cast.player).open("sheets:mine", cast.campaign).url == address
    assert "sets out for The Long Dark" in organiser.get(address, follow=True).text
    portrait = fresh(cast.veikko).portrait
    assert organiser.open("sheets:portrait", portrait).status_code == 200
    assert Visitor(cast.outsider).open("sheets:portrait", portrait).status_code == 404


def test_an_organiser_who_played_learns_nothing_of_what_they_carry_home(cast):
    make_home(cast)
    own = cast.character(cast.gm, "Oru")
    game = set_out(offer(cast.runner), own)
    gear.add_item(by(seat_in(game, cast.runner)), own, {"name": "Troll tears", **POTION})
    running.end(by(cast.runner), game)
    flask, organiser = own.items.get(), Visitor(cast.gm)
    card = organiser.text("sheets:item", flask)
    seen = [
        card,
        organiser.text("sheets:edit_item", flask),
        organiser.text("archive:export_character", own, secrets=""),
        organiser.text("archive:search", cast.campaign, q="flask"),
        everything_in(cast.campaign),
    ]
    assert "stays with the GM who hid it" in card
    assert [each for each in seen if "Troll tears" in each or "Louhi" in each] == []

    set_out(offer(cast.runner, "The Sequel"), fresh(own))

    assert (fresh(flask).truth.name, fresh(flask).gm_note) == ("Troll tears", POTION["gm_note"])


def test_someone_who_rejoins_the_home_reads_their_past_games_again(cast, game):
    membership.remove_member(by(seat_in(game, cast.runner)), seat_in(game, cast.second).pk)
    running.end(by(cast.runner), game)
    everyone = (cast.runner, cast.player, cast.second)
    for each in everyone:
        membership.leave(by(each))
        assert not seat_in(game, each).active
        membership.join(each.user, cast.campaign)
    seats = [seat_in(game, each) for each in everyone]
    assert [(s.active, s.is_gm) for s in seats] == [(True, True), (True, False), (False, False)]


def test_a_deleted_home_takes_its_games_with_it_until_it_is_restored(cast, game):
    campaign.set_room_link(by(seat_in(game, cast.runner)), is_open=True)
    running.end(by(cast.runner), game)
    coming, there = offer(cast.runner, "The Sequel"), campaign_of(game)
    with pytest.raises(Refused, match="The Sequel is not over"):
        campaign.delete_campaign(by(cast.gm))
    running.call_home(by(cast.gm), coming)

    def answers():
        pages = {"archive:index": there, "archive:history": cast.veikko}
        pages["encounters:room"] = there.room_link
        return {Visitor(cast.player).open(*each).status_code for each in pages.items()}

    campaign.delete_campaign(by(cast.gm))
    assert answers() == {404}
    campaign.restore_campaign(by(cast.gm))
    assert answers() == {200}


def test_a_class_that_was_renamed_at_home_still_gives_its_features_in_a_game(cast):
    make_home(cast)
    classes = CharacterClass.objects.filter(campaign=cast.campaign)
    warrior = change(classes.get(name="Warrior"), features="Level 2: Second wind")
    characters.edit_character(by(cast.gm), cast.veikko, {"class_name": "Warrior"})
    library.edit_in_library(by(cast.gm), warrior, {"name": "Housecarl"})
    running.end(by(cast.runner, 3), set_out(offer(cast.runner), cast.veikko), all_level=True)
    assert [each.name for each in cast.veikko.items.all()] == ["Second wind"]


@pytest.mark.both_databases
def test_a_class_that_only_a_game_had_goes_on_giving_its_features(cast, game):
    there, gm = campaign_of(game), seat_in(game, cast.runner)
    features = "Level 2: Ice sense\nLevel 3: Floe step"
    CharacterClass.objects.create(campaign=there, name="Pilot", starting_hp="6", features=features)
    Equipment.objects.create(
        campaign=there, name="Ice sense", kind="feature", uses_per_rest=2, gm_note="It lies"
    )
    characters.edit_character(by(gm), cast.veikko, {"class_name": "Pilot"})
    running.end(by(cast.runner), game)
    assert "Level 2 brings Ice sense" in Visitor(cast.player).text("sheets:sheet", cast.veikko)

    characters.level_up(by(cast.gm), fresh(cast.veikko), "3", {})
    sense = cast.veikko.items.get()
    assert (sense.name, sense.uses_per_rest, sense.gm_note) == ("Ice sense", 2, "")
    sequel = set_out(offer(cast.runner, "The Sequel"), fresh(cast.veikko))
    running.end(by(cast.runner, 3), sequel, all_level=True)
    assert [each.name for each in cast.veikko.items.all()] == ["Ice sense", "Floe step"]
    assert not CharacterClass.objects.filter(campaign=cast.campaign, name="Pilot").exists()
    # The name alone opens nothing of that library.
    characters.edit_character(by(cast.gm), fresh(cast.ansa), {"class_name": "Pilot"})
    assert "Level 2 brings" not in Visitor(cast.second).text("sheets:sheet", cast.ansa)


def test_the_recap_has_room_for_each_session_and_the_gms_last_word(cast, game, monkeypatch):
    monkeypatch.setattr(recap, "MAX_BEATS", 1)
    gm = seat_in(game, cast.runner)
    characters.level_up(by(gm), cast.veikko, "3", {})
    sessions.end_session(by(gm), GameSession.objects.get(), {})
    sessions.start_session(by(gm), "Session 2", [])
    out_of_action.confirm_death(by(gm), change(fresh(cast.ansa), hp=0, fate="dying"))
    Visitor(cast.runner).send("community:end_game", game, write_up="The ice closed.")
    filed = Recap.objects.get()
    assert [beat["text"] for beat in filed.beats] == ["Veikko reaches Level 2", "Ansa dies"]
    assert (filed.write_up, filed.is_cut_short) == ("The ice closed.", False)


def test_a_character_keeps_their_colour_in_a_game(cast):
    make_home(cast)
    hues = [cast.ansa.hue, cast.runa.hue]
    game = set_out(offer(cast.gm), cast.ansa, cast.runa)
    assert [fresh(each).hue for each in (cast.ansa, cast.runa)] == hues
    running.end(by(cast.gm), game)
    assert [fresh(each).hue for each in (cast.ansa, cast.runa)] == hues
