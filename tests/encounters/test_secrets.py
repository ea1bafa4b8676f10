import re

from campaigns.actions import corrections, talk
from campaigns.models import Entry
from encounters.actions import bestiary, marshalling, running
from engine.log import rendering
from rules.hindrances import Hindrance
from rules.turns import Phase
from sheets.actions import harm
from tests.cast import Cast, Visitor, by, told
from tests.encounters.fight import Fight
from tests.world.pages import write_gm_notes

IDS_AND_TIMES = re.compile(
    # A digest is of HTML that is itself compared, and so differs by the ids in it.
    r'[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}|data-(at|csrf|after|digest|account)="[^"]*"'
    # An attack that can be picked is named by the starts of its combatant's and its item's ids.
    r'|(?<=["-])[0-9a-f]{8}-([0-9a-f]{8}|(?=unarmed|own))'
)


def received_by_player(cast, fight):
    player, pages = Visitor(cast.player), []
    pages.append(player.text("sheets:sheet", cast.veikko))
    pages.append(player.text("campaigns:table", cast.campaign))
    if fight.encounter.is_running:
        pages.append(player.text("encounters:attack", fight["Veikko"], "unarmed"))
    entries = Entry.objects.filter(campaign=cast.campaign).order_by("pk")
    pages += filter(None, (rendering.announcement(entry, cast.player) for entry in entries))
    return [IDS_AND_TIMES.sub("", page).replace(cast.suffix, "") for page in pages]


def play(cast, *, secrets):
    """One story. With `secrets`, much more goes on that no player can know of."""
    gm, seen = cast.gm, []
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8")
    fight = Fight(cast)
    if secrets:
        fight.add("Husk", 2, hidden=True)
        Fight(cast, "A later trap").add("Wolf")
    stats = {"hp": "31", "armor": "1", "notes": "weak to fire", "attacks_per_turn": 3}
    fight.add("Husk", 2, **stats if secrets else {})
    if secrets:
        fight.add("Afterglow", hidden=True)
    fight.start(faces=(5, 5))
    if secrets:
        lurker = fight["Afterglow"]
        marshalling.put_in_lane(by(gm), lurker, 1)
        marshalling.put_in_phase(by(gm), lurker, Phase.AFTER)
        harm.add_hindrance(by(gm), lurker.body, Hindrance.STUCK, 1)
        harm.start_ongoing(by(gm), lurker.body, "Burning")
        corrections.undo(by(gm), harm.change_hp(by(gm), lurker.body, -19))
        fight.add("Shadow", hidden=True, ally=True)
        bestiary.edit_foe(by(gm), fight["Husk 2"].body, {"notes": "flees", "armor": "4"})
        talk.roll_dice(by(gm, 4, secret=True), "d6")
        write_gm_notes(gm, "it waits")
    fight.attack("Veikko", "Husk 1", 5, 4)
    if secrets:
        harm.change_hp(by(gm), fight["Husk 1"].body, -1)
    seen += received_by_player(cast, fight)
    fight.next()
    fight.attack("Husk 1", "Veikko")
    seen += received_by_player(cast, fight)
    fight.next(3, own_dice=True, narration="It hisses")
    fight.add("Husk")
    seen += received_by_player(cast, fight)
    running.end(by(gm), fight.encounter)
    return seen + received_by_player(cast, fight)


def test_two_games_that_differ_only_in_their_secrets_give_a_player_the_same_bytes(db):
    plain, secretive = play(Cast("-one"), secrets=False), play(Cast("-two"), secrets=True)
    assert "Husk 3" in "".join(plain)
    assert len(plain) == len(secretive)
    for expected, got in zip(plain, secretive, strict=True):
        assert got == expected


def test_attacking_reveals_a_foe_and_numbers_it(cast):
    fight = Fight.begun(cast)
    fight.add("Husk", hidden=True)
    fight.next()
    lurker = next(c for c in fight.encounter.present() if c.is_hidden)
    Visitor(cast.gm).send(
        "encounters:attack", lurker, lurker.foe.attack_choices[0].key, targets=fight["Veikko"].pk
    )
    assert "Husk 2 attacks Veikko" in told(cast.last_entry(), cast.player)
    assert [str(c) for c in fight.encounter.present() if c.foe] == ["Husk 1", "Husk 2"]


def test_hiding_a_foe_before_the_start_leaves_no_gap(cast):
    fight = Fight(cast)
    fight.add("Husk", 3)
    marshalling.hide_foe(by(cast.gm), fight["Husk 2"].foe)
    assert [str(c) for c in fight.encounter.present()] == ["Husk 1", "Husk 2", "Husk"]


def test_a_hidden_foe_cannot_be_aimed_at(cast):
    fight = Fight.begun(cast)
    fight.add("Afterglow", hidden=True)
    response = Visitor(cast.player).send(
        "encounters:attack", fight["Veikko"], "unarmed", targets=fight["Afterglow"].pk
    )
    assert (response.status_code, "Afterglow" in response.text) == (422, False)


def test_players_get_a_word_until_the_gm_shows_the_stats(cast):
    fight = Fight.begun(cast, hp="23", notes="weak to fire")
    harm.change_hp(by(cast.gm), fight["Husk"].body, -16)
    player = Visitor(cast.player)
    page = player.text("sheets:sheet", cast.veikko)
    assert ("near defeat" in page, "7/23" in page, "Claws" in page) == (True, False, False)
    marshalling.show_stats(by(cast.gm), fight["Husk"].foe, shown=True)
    page = player.text("sheets:sheet", cast.veikko)
    assert ("7/23" in page, "Claws" in page, "weak to fire" in page) == (True, True, False)


def test_a_player_with_real_dice_is_never_asked_for_a_foes(cast):
    fight = Fight.begun(cast, armor="d12")
    aim = {"targets": fight["Husk"].pk, "roll__own_dice": "on", "roll__faces": "5"}
    assert (
        Visitor(cast.player)
        .send("encounters:attack", fight["Veikko"], "unarmed", **aim)
        .status_code
        == 200
    )
