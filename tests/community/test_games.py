"""A home, and a game from its offer to its end."""

import pytest
from django.utils.html import strip_tags

from archive.actions import reward_party
from archive.models import GameSession
from campaigns.actions import campaign, corrections, membership
from campaigns.models import Campaign, Entry, RollTable
from campaigns.refusals import NotAllowed, Refused
from community import running
from community.actions import homes
from community.models import Game, Recap
from community.roster import Roster
from engine import quotas
from library import actions as library
from library.shelves import SHELVES
from notices.models import Notice
from sheets.actions import characters, harm
from sheets.models import Equipment
from tests.cast import Visitor, by, change, fresh, told, url
from tests.community.home import campaign_of, make_home, offer, seat_in, set_out, sign_up
from world.models import Page


@pytest.fixture
def home(cast):
    return make_home(cast)


def log_of(campaign_id):
    return "\n".join(map(told, Entry.objects.filter(campaign=campaign_id).order_by("pk")))


def news_for(member):
    return sorted(Notice.objects.filter(member=member).values_list("text", flat=True))


def test_a_plain_campaign_shows_one_line_of_all_this(cast):
    gm = Visitor(cast.gm)
    pages = ("campaigns:table", "encounters:screen", "archive:index", "campaigns:settings")
    text = "".join(gm.text(name, cast.campaign) for name in pages) + gm.text("campaigns:home")
    assert ("/games/" not in text, text.count("Make it a home")) == (True, 1)
    assert gm.open("community:games", cast.campaign).status_code == 404


def test_a_home_keeps_what_it_had_and_can_go_back_until_its_first_game(cast):
    gm, before = Visitor(cast.gm), cast.state().keys()
    gm.send("community:make_home", cast.campaign)
    assert before <= cast.state().keys()
    assert url("community:games", cast.campaign) in gm.text("campaigns:table", cast.campaign)
    gm.send("community:unmake_home", cast.campaign)
    assert not fresh(cast.campaign).is_home
    gm.send("community:make_home", cast.campaign)
    game = offer(cast.gm)
    assert "stays their home" in gm.send("community:unmake_home", cast.campaign).text
    assert "games of its own" in gm.send("community:make_home", game).text


def test_organisers_say_who_may_run_games(home):
    with pytest.raises(NotAllowed, match="organisers say"):
        offer(home.player)
    homes.let_anyone_run_games(by(home.gm), may=True)
    game = offer(home.player)
    homes.let_anyone_run_games(by(home.gm), may=False)
    running.edit(by(home.player), game, {"seats": 2})
    assert (fresh(game).seats, home.campaign.games.count()) == (2, 1)


def test_a_game_starts_with_a_copy_of_the_library_and_the_house_rules(home):
    home.house_rules(ud10=True)
    library.add_to_library(by(home.gm), SHELVES["equipment"], {"name": "Whale oil"})
    there = campaign_of(offer(home.runner))
    assert there.house_rules == home.campaign.house_rules
    for model in (Equipment, RollTable):
        names = (model.objects.filter(campaign=c).values_list("name") for c in (there, there.home))
        assert sorted(next(names)) == sorted(next(names))
    assert Equipment.objects.filter(name="Whale oil").count() == 2


def test_a_game_is_offered_once_with_an_adventure_that_the_home_never_hears_of(home):
    sent = {"name": "Frost", "seats": 3, "min_level": 1, "max_level": 2, "beginning": "adventure"}
    for _ in range(2):
        Visitor(home.runner).send("community:new_game", home.campaign, key="once", **sent)
    game = Game.objects.get()
    assert game.starts_at is None
    assert Page.objects.filter(campaign=game.pk).count() > 5
    assert told(home.last_entry()) == "runner offers a game, Frost 3 seats · Levels 1 to 2"


@pytest.mark.parametrize(
    ("sent", "problem"),
    [
        ({"min_level": 3, "max_level": 2}, "cannot be below"),
        ({"starts_at": "2020-01-01T19:00"}, "next two years"),
        ({"starts_at": "9999-12-31T23:59"}, "next two years"),
        ({"seats": 0}, "greater than or equal to 1"),
    ],
)
def test_a_bad_offer_is_explained(home, sent, problem):
    sent = {"name": "Frost", "seats": 3, "min_level": 1, "max_level": 2} | sent
    assert problem in Visitor(home.runner).send("community:new_game", home.campaign, **sent).text
    assert not home.campaign.games.exists()


def test_a_game_has_one_name_wherever_it_is_changed(home):
    game = offer(home.runner)
    running.edit(by(home.runner), game, {"name": "Thin Ice"})
    assert campaign_of(game).name == "Thin Ice"
    campaign.rename_campaign(by(seat_in(game, home.runner)), "Black Ice")
    assert fresh(game).name == "Black Ice"


def test_setting_out_brings_the_seated_in_and_ending_brings_them_home(home):
    game = offer(home.runner, seats=1)
    sign_up(game, home.veikko)
    sign_up(game, home.ansa)
    assert Visitor(home.player).open("campaigns:table", game).status_code == 404
    for _ in range(2):
        reply = Visitor(home.runner).send("community:set_out", game, key="once")
    assert reply["HX-Redirect"] == url("encounters:screen", game)
    veikko, session = fresh(home.veikko), GameSession.objects.get(campaign=game.pk)
    assert (veikko.campaign_id, veikko.owner) == (game.pk, seat_in(game, home.player))
    assert session.players == ["player", "runner"]
    assert fresh(home.ansa).campaign == home.campaign
    assert "The Long Dark has begun" in news_for(home.player)

    harm.change_hp(by(veikko.owner), veikko, -5)
    running.end(by(home.runner, 4), game, coins=7, all_level=True)
    veikko = fresh(veikko)
    assert (veikko.campaign, veikko.owner) == (home.campaign, home.player)
    assert (veikko.hp, veikko.max_hp, veikko.coins, veikko.level) == (7, 16, 7, 2)
    assert (fresh(game).state, campaign_of(game).finished) == ("ended", True)
    assert fresh(session).ends
    with pytest.raises(Refused, match="stays ended"):
        campaign.set_finished(by(seat_in(game, home.runner)), finished=False)


def test_my_sheet_in_a_game_that_has_ended_leads_home(home):
    game = set_out(offer(home.runner), home.veikko)
    running.end(by(home.runner), game)
    player = Visitor(home.player)
    assert player.open("sheets:mine", game).url == url("sheets:mine", home.campaign)
    assert "Everyone has gone home" in player.text("campaigns:table", game)


def test_a_level_from_a_game_has_a_card_of_its_own_at_home(home):
    player = Visitor(home.player)

    def put_the_card_aside():
        card = player.open("sheets:risen", home.veikko, new=1)
        player.send("sheets:risen", home.veikko, card=card["Polarhack-Card"])
        assert player.open("sheets:risen", home.veikko, new=1).status_code == 204
        return card.text

    reward_party(by(home.gm, 3), levelling=[home.veikko])
    assert "Rolled" in put_the_card_aside()
    running.end(by(home.runner, 4), set_out(offer(home.runner), home.veikko), all_level=True)
    card = put_the_card_aside()
    assert ("Level 3" in card, "Rolled" in card) == (True, False)


def test_a_character_who_is_away_stays_behind_and_is_brought_in_later(home):
    first, second = offer(home.gm, "First"), offer(home.runner, "Second")
    sign_up(second, home.veikko)
    set_out(first, home.veikko)
    with pytest.raises(Refused, match="Nobody can set out: Veikko is away in First"):
        set_out(second)
    sign_up(second, home.ansa)
    gm = Visitor(home.runner)
    gm.send("community:set_out", second)
    assert "Veikko is away in First, and stays behind" in gm.text("community:game", second)
    assert [fresh(each).campaign_id for each in (home.veikko, home.ansa)] == [first.pk, second.pk]
    running.end(by(home.gm), first)
    assert "Bring in Veikko" in gm.text("community:game", second)
    set_out(second)
    assert fresh(home.veikko).campaign_id == second.pk
    assert GameSession.objects.get(campaign=second.pk).players == ["player", "runner", "second"]
    assert news_for(home.second) == ["Second has begun"]
    assert news_for(home.player) == ["First has ended", "Second has begun"]


def test_word_that_a_game_has_begun_goes_once_its_player_is_in_it(home):
    game = set_out(offer(home.runner), home.veikko)
    player = Visitor(home.player)
    player.open("notices:count", campaign=home.campaign.pk, hidden="false")
    assert news_for(home.player) == ["The Long Dark has begun"]
    player.open("notices:count", campaign=game.pk, hidden="false")
    assert news_for(home.player) == []
    running.hand_over(by(home.runner), game, home.gm)
    player.open("notices:count", campaign=game.pk, hidden="false")
    assert news_for(home.player) == ["The Long Dark is now run by gm: runner handed it over"]


def test_a_character_who_changed_hands_since_signing_up_does_not_go(home):
    game = offer(home.runner)
    sign_up(game, home.veikko)
    characters.hand_over(by(home.gm), home.veikko, home.second.pk)
    with pytest.raises(Refused, match="Veikko is not played by player now"):
        set_out(game)


def test_a_seat_that_is_left_during_play_goes_to_the_next(home):
    game = offer(home.runner, seats=1)
    set_out(game, home.veikko, home.ansa)
    membership.leave(by(seat_in(game, home.player)))
    assert news_for(home.second) == ["Ansa has a seat in The Long Dark"]
    set_out(game)
    assert [fresh(each).campaign_id for each in (home.veikko, home.ansa)] == [
        home.campaign.pk,
        game.pk,
    ]


def test_the_seat_of_the_dead_passes_to_their_players_next_character(home):
    game = set_out(offer(home.runner, seats=1), home.veikko, home.ansa)
    heir = home.character(home.player, "Pyry")
    with pytest.raises(Refused, match="Veikko has already set out"):
        sign_up(game, heir)
    change(fresh(home.veikko), hp=0, fate="dead")
    set_out(game, heir)
    assert [fresh(each).campaign_id for each in (heir, home.ansa)] == [game.pk, home.campaign.pk]


@pytest.mark.parametrize(("has_begun", "state"), [(False, "called-off"), (True, "ended")])
def test_deleting_a_game_ends_it_and_it_is_restored_only_to_be_read(home, has_begun, state):
    game = offer(home.runner)
    sign_up(game, home.veikko)
    if has_begun:
        set_out(game)
    gm = seat_in(game, home.runner)
    campaign.delete_campaign(by(gm))
    campaign.restore_campaign(by(gm))
    assert (fresh(game).state, campaign_of(game).finished) == (state, True)
    assert fresh(home.veikko).campaign == home.campaign


def test_a_games_gm_has_no_power_in_the_home_or_in_other_games(home):
    mine, other = offer(home.runner), set_out(offer(home.gm, "Other"), home.runa, home.veikko)
    runner = Visitor(home.runner)
    for where in (home.campaign, other):
        assert runner.open("encounters:screen", where).status_code == 403
    for name in ("edit_game", "end_game", "set_out", "hand_over", "call_home"):
        assert runner.send(f"community:{name}", other).status_code == 403
    assert runner.send("sheets:character:hp", home.ansa, sign=-1, amount=1).status_code == 403
    assert runner.open("campaigns:invite", mine).status_code == 403


def test_the_homes_invite_is_the_only_way_in_and_a_game_has_one_gm(home):
    game = set_out(offer(home.runner), home.veikko)
    assert (
        Visitor(home.outsider).send("campaigns:join", campaign_of(game).invite).status_code == 404
    )
    gm, player = seat_in(game, home.runner), seat_in(game, home.player)
    with pytest.raises(Refused, match="one GM"):
        membership.set_role(by(gm), player.pk, is_gm=True)
    with pytest.raises(Refused, match="one GM"):
        membership.leave(by(gm))


def test_an_organiser_who_plays_is_only_a_player_and_cannot_take_the_game(home):
    game = offer(home.runner)
    organiser = Visitor(home.gm)
    assert organiser.open("encounters:screen", game).status_code == 404
    set_out(game, home.character(home.gm, "Otso"))
    assert organiser.open("encounters:screen", game).status_code == 403
    assert organiser.send("community:end_game", game).status_code == 403
    with pytest.raises(Refused, match="signed up to play"):
        running.hand_over(by(home.gm), game, home.gm)


def test_an_organiser_who_takes_a_game_does_so_in_both_logs_for_good(home):
    game = set_out(offer(home.runner), home.veikko)
    entry = running.hand_over(by(home.gm), game, home.gm)
    assert told(entry) == "gm gives The Long Dark to gm It was run by runner"
    assert "gm gives the game to gm, who now sees all its secrets" in log_of(game.pk)
    for member in (home.runner, home.player):
        assert "The Long Dark is now run by gm: gm handed it over" in news_for(member)
    with pytest.raises(NotAllowed):
        corrections.undo(by(home.gm), entry)
    assert Visitor(home.runner).open("campaigns:table", game).status_code == 404
    assert Visitor(home.gm).open("encounters:screen", game).status_code == 200


def test_a_game_whose_gm_has_left_is_given_to_another_without_the_organiser_seeing_it(home):
    game = set_out(offer(home.runner), home.veikko)
    membership.leave(by(home.runner))
    assert fresh(game).gm is None
    assert Visitor(home.runner).open("campaigns:table", game).status_code == 404
    with pytest.raises(Refused, match="may not run games"):
        running.hand_over(by(home.gm), game, home.second)
    homes.let_run_games(by(home.gm), home.second.pk, may=True)
    running.hand_over(by(home.gm), game, home.second)
    assert Visitor(home.gm).open("campaigns:table", game).status_code == 404
    running.end(by(home.second), game)
    assert fresh(home.veikko).campaign == home.campaign


@pytest.mark.parametrize("gm_has_left", [False, True])
def test_an_organiser_calls_an_abandoned_games_characters_home(home, gm_has_left):
    game = set_out(offer(home.runner), home.veikko)
    if gm_has_left:
        membership.remove_member(by(home.gm), home.runner.pk)
    running.call_home(by(home.gm), game)
    assert (fresh(home.veikko).campaign, fresh(game).state) == (home.campaign, "ended")
    assert "gm calls the characters of The Long Dark home" in log_of(home.campaign)
    assert "gm ends the game, as an organiser" in log_of(game.pk)
    assert GameSession.objects.get(campaign=game.pk).ends
    assert Visitor(home.gm).open("archive:index", game).status_code == 404


def test_games_that_are_over_fill_neither_the_home_page_nor_an_account(home, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_CAMPAIGNS", 2)
    for name in ("Over", "Done"):
        running.end(by(home.runner), offer(home.runner, name))
    set_out(offer(home.runner, "Under way"), home.veikko)
    sign_up(offer(home.runner, "Next week"), fresh(home.ansa))
    with pytest.raises(Refused, match="up to 2 campaigns"):
        offer(home.runner)
    assert Campaign.objects.count() == 5
    shown = {
        member: [name for name in ("Over", "Done", "Under way", "Next week") if name in page]
        for member in (home.runner, home.player, home.second)
        for page in [Visitor(member).text("campaigns:home")]
    }
    assert list(shown.values()) == [["Under way", "Next week"], ["Under way"], ["Next week"]]


def test_the_log_counts_everyone_who_joins_a_game(home):
    game = set_out(offer(home.runner), home.veikko, home.ansa)
    screen = Visitor(home.runner).text("encounters:screen", game)
    assert "2 players join the table" in " ".join(strip_tags(screen).split())


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_character_who_was_made_in_a_game_counts_as_having_gone(home, is_removed):
    game = set_out(offer(home.runner), home.veikko)
    kaisa = home.character(seat_in(game, home.player), "Kaisa")
    if is_removed:
        membership.remove_member(by(seat_in(game, home.runner)), kaisa.owner_id)
    running.end(by(home.runner), game)
    assert Recap.objects.get().cast == "Veikko, Kaisa"
    assert "Kaisa" in Visitor(home.second).text("community:game", game).partition("Who went")[2]
    roster = Roster(fresh(home.gm), q="Kaisa")
    assert [row.last_played for row in roster.rows(roster.found)] == [fresh(game).set_out_at]
