import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.actions import corrections, talk
from campaigns.models import Entry
from campaigns.refusals import Refused
from engine.log import rendering
from rules.abilities import Ability
from sheets.actions import ability_tests, harm
from tests.cast import Visitor, by, fresh, told
from tests.forms import submitted


def test_a_repeated_key_acts_once_and_gives_the_first_result(cast):
    player = Visitor(cast.player)
    first, second = (
        player.send("sheets:character:hp", cast.veikko, sign=-1, key="k") for _ in "12"
    )
    assert fresh(cast.veikko).hp == 11
    assert first.text == second.text


def test_eight_writers_on_one_character_lose_no_update(shared_cast):
    def tap(_):
        harm.change_hp(by(shared_cast.player), shared_cast.veikko, -1)
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(tap, range(8)))
    assert fresh(shared_cast.veikko).hp == 4


def test_older_entries_come_on_demand(cast):
    for n in range(35):
        talk.tell_table(by(cast.gm), f"note-{n}.")
    player = Visitor(cast.player)
    page = player.text("sheets:sheet", cast.veikko)
    older = player.get(re.search(r'hx-get="(/entries/[^"]+/older/)"', page)[1]).text
    assert re.findall(r"note-(\d+)\.", page + older) == [str(n) for n in reversed(range(35))]
    assert "note-4." not in page


def test_a_secret_roll_is_for_its_roller_and_the_gms_until_revealed(cast):
    entry = talk.roll_dice(by(cast.player, 5, secret=True, narration="psst"), "d6 pickpocket")
    for viewer, sees in ((cast.gm, True), (cast.player, True), (cast.second, False)):
        page = Visitor(viewer).text("campaigns:table", cast.campaign)
        assert ("pickpocket" in page, "psst" in page, str(entry.public_id) in page) == (sees,) * 3
    assert rendering.announcement(entry, cast.second) == ""
    assert Visitor(cast.second).send("campaigns:reveal", entry).status_code == 404

    Visitor(cast.player).send("campaigns:reveal", entry)
    assert "pickpocket" in Visitor(cast.second).text("campaigns:table", cast.campaign)


def test_undoing_or_amending_a_secret_roll_is_secret_too(cast):
    entry = ability_tests.roll_test(by(cast.gm, 11, secret=True), cast.ansa, Ability.WIS)
    amended = corrections.amend(by(cast.gm), entry, {"modifier": 2})
    undone = corrections.undo(by(cast.gm), amended)
    assert "passes" in told(amended)
    assert told(amended, cast.second) == told(undone, cast.second) == ""


def test_a_roll_that_changes_a_sheet_cannot_be_secret(cast):
    torches = cast.item(cast.veikko, "Torches", usage_die=6)
    response = Visitor(cast.player).send("sheets:use", torches, roll__secret="on")
    assert (response.status_code, "Turn Secret off" in response.text) == (409, True)


def test_secret_is_never_ignored_for_want_of_dice(cast):
    with pytest.raises(Refused, match="Turn Secret off"):
        harm.deal_damage(by(cast.gm, secret=True), [cast.veikko], "1", "The guide's poison")
    note = talk.tell_table(by(cast.player, secret=True), "I pocket it")
    assert told(note, cast.second) == ""
    assert "I pocket it" in told(corrections.reveal(by(cast.gm), note), cast.second)


def test_own_dice_are_asked_for_one_throw_at_a_time(cast):
    axe = cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="2d6")
    player = Visitor(cast.player)
    asked = player.send("sheets:use", axe, roll__own_dice="on", roll__narration="For the gate!")
    assert "Roll d20 for the test" in asked.text
    asked = player.send("sheets:use", axe, **submitted(asked.text, **{"roll-faces": "7"}))
    assert "Roll 2d6 for damage" in asked.text
    for faces, problem in (("3 9", "never 9"), ("3", "takes 2 faces"), ("3 4 5", "takes 2 faces")):
        wrong = player.send("sheets:use", axe, **submitted(asked.text, **{"roll-faces": faces}))
        assert problem in wrong.text
    player.send("sheets:use", axe, **submitted(wrong.text, **{"roll-faces": "3, 4"}))
    entry = cast.last_entry()
    assert "deals 7 damage" in told(entry)
    assert (entry.own_dice, entry.narration) == (True, "For the gate!")


def test_the_dice_box_shows_how_it_read_the_roll(cast):
    player = Visitor(cast.player)
    assert "Reads as 4d6kh3" in player.text("sheets:dice_box", cast.campaign, dice="4D6 dl 1")
    player.send("sheets:dice_box", cast.campaign, dice="str+2 adv climbing")
    assert re.search(
        r"Veikko \w+ STR 14.* climbing · Difficulty \+2 and advantage", told(cast.last_entry())
    )


def test_a_bad_roll_gets_a_message_and_no_entry(cast):
    before = Entry.objects.count()
    response = Visitor(cast.player).send("sheets:dice_box", cast.campaign, dice="2d6*<b>")
    assert (response.status_code, Entry.objects.count()) == (422, before)
    assert "“*&lt;b&gt;”" in response.text


def test_a_conflict_over_long_text_shows_both_and_loses_neither(cast):
    notes, gm = cast.veikko.notes.first(), Visitor(cast.gm)
    opened = submitted(gm.text("sheets:edit_note", notes))
    gm.send("sheets:edit_note", notes, **opened | {"text": "theirs"})
    conflict = gm.send("sheets:edit_note", notes, **opened | {"text": "mine"})
    assert (conflict.status_code, fresh(notes).text) == (409, "theirs")
    assert "<pre>theirs</pre>" in conflict.text
    gm.send("sheets:edit_note", notes, **submitted(conflict.text))
    assert fresh(notes).text == "mine"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "[x](javascript:alert(1))",
        "![x](https://elsewhere.example/x.png)",
    ],
)
def test_markdown_runs_nothing_and_loads_nothing(cast, text):
    notes = cast.veikko.notes.first()
    talk.write_note(by(cast.gm), notes, f"**bold** {text}", notes.version)
    sheet = Visitor(cast.gm).text("sheets:sheet", cast.veikko)
    html = sheet.partition(f'id="note-{notes.pk}"')[2].partition("</div>")[0]
    assert "<strong>bold</strong>" in html
    assert not re.search(r'<script|<img|href="javascript', html)
