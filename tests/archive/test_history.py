import re

import pytest

from archive import history
from archive.chart import Chart
from archive.lives import Life
from archive.transfer import character as character_file
from campaigns.actions import corrections, talk
from campaigns.models import Change
from rules.rests import Rest
from sheets.actions import characters, corruption, gear, harm, out_of_action, rests, using
from tests.archive.evenings import end, start
from tests.cast import Visitor, by, change, fresh


def test_a_sheet_as_it_stood_at_the_end_of_each_session(cast):
    first = start(cast)
    torches, rope = cast.item(cast.veikko, "Torches", usage_die=8), cast.item(cast.veikko, "Rope")
    harm.change_hp(by(cast.player), cast.veikko, -5)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    end(cast, first)
    second = start(cast, "Second night")
    using.use_item(by(cast.player, 1), torches)
    gear.give_item(by(cast.player), rope, cast.ansa)
    rests.rest(by(cast.gm), [cast.veikko], Rest.IN_LIGHT)
    end(cast, second)
    gear.drop_item(by(cast.player), torches)
    latecomer = cast.character(cast.player, "Oru")

    def after(character, n):
        then = history.sheet_after(
            character, cast.gm, history.ended_sessions(cast.campaign.pk)[n][1]
        )
        return then and (
            then.character.hp,
            [i.full_name for i in then.items],
            [s.name for s in then.stigmas],
        )

    assert after(cast.veikko, 0) == (7, ["Torches Ud8", "Rope"], ["Frostless Breath"])
    assert after(cast.veikko, 1) == (12, ["Torches Ud6"], [])
    assert (after(cast.ansa, 0), after(cast.ansa, 1)) == ((12, [], []), (12, ["Rope"], []))
    assert after(latecomer, 1) is None
    assert "Torches Ud8" in Visitor(cast.second).text("archive:past_sheet", cast.veikko, first)


def test_the_chart_follows_the_sheet_and_has_a_text_alternative(cast):
    session = start(cast)
    corrections.undo(by(cast.gm), harm.change_hp(by(cast.player), cast.veikko, -11))
    harm.change_hp(by(cast.player), cast.veikko, -3)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    end(cast, session)
    characters.level_up(by(cast.player), cast.veikko, "2", {})
    course = [
        (p.hp, p.max_hp, p.corruption, p.threshold)
        for p in history.course(Life(fresh(cast.veikko), cast.gm.user))
    ]
    assert course == [(12, 12, 0, 6), (9, 12, 0, 6), (9, 12, 7, 6), (9, 14, 7, 7)]
    page = Visitor(cast.player).text("archive:history", cast.veikko)
    assert "<td>9 of 12</td><td>7 of 6</td>" in page
    assert "<title>Veikko gains a stigma: Frostless Breath</title>" in page


def test_a_sessions_end_is_drawn_before_the_next_change():
    points = [history.Point(1, 10, 10, 0, 6), history.Point(5, 2, 10, 0, 6)]
    chart = Chart(points, [("Session 1", 3)], [])
    ((_, x, point),) = chart.session_ends
    drop = int(re.search(r"H(\d+)V", chart.hp.line)[1])
    assert (x < drop, point.hp) == (True, 10)


def test_a_long_chart_keeps_its_worst_moment():
    points = [history.Point(n, 0 if n == 1234 else 10, 10, 0, 6) for n in range(5000)]
    line = Chart(points, [], []).hp.line
    assert (line.count("V108"), line.count("H") <= 300) == (1, True)


def test_the_dead_and_the_retired_have_a_page(cast):
    cast.character(cast.player, "Oru")
    out_of_action.confirm_death(by(cast.gm), change(cast.veikko, hp=0, fate="dying"))
    characters.set_retired(by(cast.second), cast.ansa, retired=True)
    page = Visitor(cast.player).text("archive:departed", cast.campaign)
    assert [text in page for text in ("Veikko", "How they fell", "Ansa", "Oru")] == [
        True,
        True,
        True,
        False,
    ]


def test_a_past_private_note_is_not_for_a_later_player(cast):
    pregen = cast.character(cast.gm, "Pregen")
    note, session = pregen.notes.get(kind="private"), start(cast)
    talk.write_note(by(cast.gm), note, "A traitor", note.version)
    end(cast, session)
    characters.hand_over(by(cast.gm), pregen, cast.player.pk)
    assert "A traitor" in Visitor(cast.gm).text("archive:past_sheet", pregen, session)
    assert "A traitor" not in Visitor(cast.player).text("archive:past_sheet", pregen, session)


def test_a_log_that_begins_after_a_character_was_made_has_a_history(cast):
    characters.edit_character(by(cast.gm), cast.veikko, {"constitution": 11})
    Change.objects.filter(row=cast.veikko.pk, before__isnull=True).delete()
    assert "Veikko" in Visitor(cast.gm).text("archive:history", cast.veikko)


@pytest.mark.parametrize("amount", [None, 2])
def test_a_late_correction_counts_in_the_session_that_it_corrects(cast, amount):
    first = start(cast)
    blow = harm.deal_damage(by(cast.gm), [cast.veikko], "5")
    end(cast, first)
    second = start(cast, "Second night")
    if amount:
        corrections.amend(by(cast.gm), blow, {"amount": amount})
    else:
        corrections.undo(by(cast.gm), blow)
    end(cast, second)
    player, now = Visitor(cast.player), 12 - (amount or 0)
    table = re.findall(r"<td>(\d+) of 12</td>", player.text("archive:history", cast.veikko))
    sheets = [player.open("archive:past_sheet", cast.veikko, each) for each in (first, second)]
    assert list(map(int, table)) == [now, now, now]
    assert [sheet.context["then"].character.hp for sheet in sheets] == [now, now]


def test_an_imported_character_keeps_the_marks_that_they_came_with(cast):
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    traveller = character_file.read(character_file.write(cast.veikko.pk))
    character_file.import_character(by(cast.second), traveller)
    page = Visitor(cast.second).text("archive:history", traveller.character)
    assert ("no mark" in page, "Veikko arrives bearing Frostless Breath" in page) == (False, True)
    assert "arrives" not in Visitor(cast.second).text("archive:history", cast.veikko)
