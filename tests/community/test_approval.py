import pytest

from archive.transfer import character as character_files
from campaigns.actions import corrections
from campaigns.refusals import NotAllowed, Refused
from community import evidence, running
from community.actions import downtime, reviews, sign_ups
from community.models import Game, Review
from engine.log.intent import Intent
from notices import inbox
from notices.models import Notice
from rules.rollers import RandomRoller
from sheets.actions import characters, companions, creation, effects, gear, harm, stash
from sheets.models import Character, Stash
from tests.cast import Visitor, by, fresh
from tests.community.town import Outing, make_home


@pytest.fixture
def home(cast):
    return make_home(cast, needs_approval=True)


def notices_of(home, member):
    inbox.refresh([fresh(home.campaign)])
    return list(Notice.objects.filter(member=member).values_list("text", flat=True))


def accept(home, character):
    as_seen = evidence.latest_edit(character)
    return reviews.accept_character(by(home.gm), fresh(character).review, as_seen)


def test_a_character_waits_is_sent_back_asks_again_and_is_accepted(home):
    kaisa, gm, player = home.character(home.player, "Kaisa"), Visitor(home.gm), Visitor(home.player)
    assert notices_of(home, home.gm) == ["Kaisa waits for approval"]

    gm.send("community:send_back", kaisa, note="Too strong")
    assert notices_of(home, home.gm) == []
    assert notices_of(home, home.player) == ["Kaisa was sent back: Too strong"]
    assert "Too strong" in player.text("sheets:sheet", kaisa)
    for page in (("sheets:sheet", kaisa), ("community:roster", home.campaign)):
        seen = Visitor(home.second).text(*page)
        assert ("Too strong" in seen, "Sent back" in seen) == (False, False)

    player.send("community:ask_again", kaisa)
    assert notices_of(home, home.gm) == ["Kaisa waits for approval"]
    accepted = accept(home, kaisa)
    assert (notices_of(home, home.gm), notices_of(home, home.player)) == ([], ["Kaisa is accepted"])

    assert "Accepted" in player.text("community:review", kaisa)

    corrections.undo(by(home.gm), accepted)
    assert notices_of(home, home.gm) == ["Kaisa waits for approval"]


def test_imported_characters_wait_too_but_not_an_organisers_or_the_old_ones(home):
    traveller = character_files.read(character_files.write(home.ansa.pk))
    character_files.import_character(by(home.player), traveller)
    home.character(home.gm, "Osk")
    assert list(Review.objects.values_list("character__name", "origin")) == [("Ansa", "imported")]


def test_a_sheet_that_changed_after_the_organiser_looked_is_not_accepted(home):
    kaisa = home.character(home.player, "Kaisa")
    as_seen = evidence.latest_edit(kaisa)
    characters.edit_character(by(home.gm), kaisa, {"strength": 9})
    assert evidence.latest_edit(kaisa) == as_seen
    characters.edit_character(by(home.player), kaisa, {"strength": 18})
    with pytest.raises(Refused, match="Look again"):
        reviews.accept_character(by(home.gm), kaisa.review, as_seen)


def test_the_review_sets_out_every_roll_and_whatever_was_typed(home):
    def how():
        return Intent(home.player, RandomRoller(3))

    creation.roll_scores(how())
    creation.create_character(how(), "Earlier")
    rolls = [creation.roll_scores(how()) for _ in range(3)]
    made = creation.create_character(how(), "Kaisa")
    kaisa = Character.objects.get(name="Kaisa")
    typed = characters.change_coins(by(home.player), kaisa, 5000)
    adjusted = characters.change_coins(by(home.gm), kaisa, -4000)

    found = evidence.of(kaisa, kaisa.review.origin, home.gm)
    assert (found.rolled, found.by_hand) == ([*rolls, made], [typed])
    assert (found.by_organisers, found.fresh_starts) == ([adjusted], 2)
    page = Visitor(home.gm).text("community:review", kaisa)
    assert (
        page.index("Typed in by hand") < page.index("gains 5") < page.index("Rolled by the server")
    )


def test_a_typed_in_character_is_no_roll_even_if_a_stigma_was_rolled_for_it(home):
    creation.type_in_character(Intent(home.player), {"name": "Kaisa", "max_hp": 99}, [""])
    kaisa = Character.objects.get(name="Kaisa")
    found = evidence.of(kaisa, kaisa.review.origin, home.gm)
    assert (found.rolled, found.by_hand) == ([], [home.last_entry()])


def test_one_who_waits_can_neither_trade_nor_sign_up(home):
    kaisa = home.character(home.player, "Kaisa", coins=5000)
    sword, purse = home.item(kaisa, "Sword"), Stash.objects.get(campaign=home.campaign)
    game = Game.objects.get(pk=running.post(by(home.second), {"name": "Out"}).campaign_id)
    before = home.state()
    for attempt in (
        lambda: gear.give_item(by(home.player), sword, home.ansa),
        lambda: stash.put_in_stash(by(home.player), sword),
        lambda: stash.move_coins(by(home.player), kaisa, purse, 5000),
        lambda: downtime.pay_character(by(home.player), kaisa, home.ansa, 5000),
        lambda: sign_ups.sign_up(by(home.player), game, kaisa.pk),
    ):
        with pytest.raises(Refused, match=r"organiser|approv"):
            attempt()
    assert home.state() == before
    accept(home, kaisa)
    gear.give_item(by(home.player), sword, home.ansa)


def test_the_limit_counts_those_who_are_away_and_has_no_way_round(cast):
    home = make_home(cast, characters_each=2, needs_approval=True)
    kaisa, outing = home.character(home.player, "Kaisa"), Outing(home)
    for seat in (home.player, outing.player):
        with pytest.raises(Refused, match="allows each player 2 characters"):
            home.character(seat, "Third")

    retired = characters.set_retired(by(home.player), kaisa, retired=True)
    third = home.character(outing.player, "Third")
    with pytest.raises(Refused, match="allows each"):
        characters.set_retired(by(home.player), kaisa, retired=False)
    with pytest.raises(Refused, match="allows each"):
        corrections.undo(by(home.player), retired)

    outing.end()
    assert "Made in a game" in Visitor(home.gm).text("community:review", third)
    assert "Third waits for approval" in notices_of(home, home.gm)


def test_reserved_edits_stop_the_hand_but_not_play(cast):
    rope = cast.item(cast.veikko, "Rope", usage_die=6)
    home, veikko, me = make_home(cast, players_edit_sheets=False), cast.veikko, cast.player
    for attempt in (
        lambda: characters.edit_character(by(me), veikko, {"strength": 18}),
        lambda: characters.change_coins(by(me), veikko, 5),
        lambda: characters.change_coins(by(me), Stash.objects.get(campaign=home.campaign), 5),
        lambda: gear.add_item(by(me), veikko, {"name": "Crown"}),
        lambda: gear.add_by_name(by(me), veikko, "Crown", None),
        lambda: gear.edit_item(by(me), rope, {"damage": "d20"}),
        lambda: gear.change_quantity(by(me), rope, 1),
        lambda: gear.refill(by(me), rope),
        lambda: stash.add_to_stash(by(me), "Crown", None),
        lambda: effects.add_effect(by(me), veikko, "Mighty", "+5 to STR"),
        lambda: companions.add_companion(by(me), veikko, {"name": "Bear", "max_hp": 99}),
    ):
        with pytest.raises(NotAllowed, match="only a GM"):
            attempt()
    characters.change_coins(by(home.gm), veikko, 5)
    characters.change_coins(by(me), veikko, -2)
    characters.edit_character(by(me), veikko, {"name": "Veikko the Bold"})
    harm.change_hp(by(me), veikko, -1)
    sheet = Visitor(me).text("sheets:sheet", veikko)
    assert [each for each in ("Gain coins", "Add gear", "Spend coins") if each in sheet] == [
        "Spend coins"
    ]


def test_where_edits_are_reserved_a_sheet_is_a_draft_until_it_is_accepted(cast):
    home = make_home(cast, players_edit_sheets=False, needs_approval=True)
    kaisa, player = home.character(home.player, "Kaisa"), Visitor(home.player)
    home.item(kaisa, "Rope")
    assert "Add gear" in player.text("sheets:sheet", kaisa)
    accept(home, kaisa)
    assert "Add gear" not in player.text("sheets:sheet", kaisa)


def test_the_rosters_rules_are_set_on_the_roster_and_no_plain_campaign_shows_them(cast):
    assert "needs_approval" not in Visitor(cast.gm).text("campaigns:house_rules", cast.campaign)
    home = make_home(cast)
    sent = {"needs_approval": "on", "characters_each": 3, "initial-players_level_up": "True"}
    Visitor(home.gm).send("community:roster_rules", home.campaign, **sent)
    rules = fresh(home.campaign).house_rules
    assert (rules.needs_approval, rules.characters_each, rules.players_level_up) == (True, 3, False)
