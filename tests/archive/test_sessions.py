import importlib
import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from archive import actions, chapters, chronicle, recap
from campaigns.actions import corrections, stars, talk
from campaigns.models import Tag
from encounters.actions import preparing, running
from rules.abilities import Ability
from sheets.actions import ability_tests, characters, corruption, harm, using
from tests.archive.evenings import (
    at,
    begun_long_ago,
    end,
    happens,
    recap_of,
    recapped,
    start,
)
from tests.cast import Visitor, by, change, element, fresh
from tests.encounters.fight import Fight


def test_the_recap_tells_what_mattered_and_not_what_was_undone(cast):
    torches = cast.item(cast.veikko, "Torches *", usage_die=4)
    session = start(cast)
    fight = Fight.begun(cast, hp="5")
    fight.attack("Veikko", "Husk", 1, 1)
    harm.change_hp(by(cast.second), cast.ansa, -12)
    running.end(by(cast.gm), fight.encounter)
    corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6")
    using.use_item(by(cast.player, 1), torches)
    characters.level_up(by(cast.player), cast.veikko, "3", {})
    fumble = ability_tests.roll_test(by(cast.player, 20), cast.veikko, Ability.DEX)
    secret = ability_tests.roll_test(by(cast.gm, 1, secret=True), cast.ansa, Ability.INT)
    for roll in (fumble, secret):
        stars.star(by(cast.gm), roll)
    corrections.undo(by(cast.gm), fumble)
    corrections.reveal(by(cast.gm), secret)
    stigma = cast.veikko.stigmas.get()
    assert recapped(cast.gm, session) == [
        "Ambush: 1 round · Defeated: Husk · Fallen: Ansa",
        "Veikko hits Husk with Axe: critical",
        "Ansa is Out of Action",
        "Veikko reaches the threshold and gains 1 permanent corruption",
        f"Veikko gains a stigma: {stigma} ({stigma.signs} {stigma.effect} · Stand-in table)",
        "Veikko uses the last of Torches *",
        "Veikko reaches Level 2",
        "★ Ansa passes INT 10: critical",
    ]
    markdown = recap.as_markdown(recap_of(cast.gm, session))
    assert "- Veikko uses the last of Torches \\*\n" in markdown


def test_a_session_page_has_the_write_up_the_journals_and_routine_entries_folded(cast):
    session = start(cast)
    characters.change_coins(by(cast.player), cast.veikko, 5)
    talk.tell_table(by(cast.gm), "The gate falls")
    write_up = session.notes.get()
    talk.write_note(by(cast.gm), write_up, "A **bad** night", write_up.version)
    Visitor(cast.player).send("archive:journal", session, text="I ran.")
    page = Visitor(cast.second).text("archive:session", session)
    assert (
        page.index("Recap")
        < page.index("<strong>bad</strong>")
        < page.index("I ran.")
        < page.index("The gate falls")
    )
    folded = "".join(re.findall(r"<details>.*?</details>", page, re.DOTALL))
    assert ("gains 5 coins" in folded, "The gate falls" in folded) == (True, False)
    assert Visitor(cast.player).send("archive:edit_note", write_up, text="mine").status_code == 403


def test_a_finished_campaign_is_read_only_until_it_is_reopened(cast):
    gm, player = Visitor(cast.gm), Visitor(cast.player)
    gm.send("archive:finish", cast.campaign)
    before = cast.state()
    for visitor in (gm, player):
        assert "finished" in visitor.send("sheets:character:hp", cast.veikko, sign=-1).text
    assert cast.state() == before
    assert "hx-post" not in element(player.text("sheets:sheet", cast.veikko), 'id="sheet"')
    assert "Veikko" in player.text("archive:index", cast.campaign)
    for visitor, offered in ((player, True), (Visitor(cast.second), False)):
        sheet = visitor.text("sheets:sheet", cast.veikko)
        assert (">Print<" in sheet, ">Export without" in sheet) == (True, offered)
    gm.send("archive:reopen", cast.campaign)
    assert player.send("sheets:character:hp", cast.veikko, sign=-1).status_code == 200


def test_paging_the_index_loses_no_session(cast):
    begun_long_ago(cast)
    for day in range(1, 21):
        end(cast, start(cast, f"Night {day}", at(day, 19)), at(day, 21))
        talk.tell_table(by(cast.gm, at=at(day, 22)), "Afterwards")
    talk.tell_table(by(cast.gm, at=at(25)), "Later")
    first = Visitor(cast.gm).open("archive:index", cast.campaign).context
    second = Visitor(cast.gm).open("archive:index", cast.campaign, before=first["older"]).context
    titles = [str(o.chapter) for o, number in first["outlines"] + second["outlines"] if number]
    assert titles == [f"Night {day}" for day in range(20, 0, -1)]


def test_the_chronicle_keeps_its_order_on_a_day_with_a_session(cast):
    begun_long_ago(cast)
    talk.tell_table(by(cast.gm, at=at(2, 18)), "BEFORE")
    session = start(cast, when=at(2, 19))
    talk.tell_table(by(cast.gm, at=at(2, 20)), "DURING")
    end(cast, session, at(2, 21))
    talk.tell_table(by(cast.gm, at=at(2, 22)), "AFTER")
    told = re.findall("BEFORE|DURING|AFTER", "".join(chronicle.stream_markdown(cast.gm)))
    assert told == ["BEFORE", "DURING", "AFTER"]


def test_an_amendment_counts_in_the_session_that_it_corrects(cast):
    first = start(cast)
    blow = harm.deal_damage(by(cast.gm), [cast.veikko], "15")
    first = end(cast, first)
    second = start(cast, "Second night")
    amended = corrections.amend(by(cast.gm), blow, {"amount": 14})
    corrections.amend(by(cast.gm), amended, {"amount": 13})
    recaps = [recapped(cast.gm, each) for each in (first, second)]
    assert recaps == [["Veikko is Out of Action"], []]


def test_a_renamed_fight_is_recapped_once(cast):
    session, fight = start(cast), Fight.begun(cast)
    preparing.edit_encounter(by(cast.gm), fight.encounter, {"name": "The bridge"})
    running.end(by(cast.gm), fight.encounter)
    assert recapped(cast.gm, session) == ["The bridge: 1 round · Still standing: Husk"]


def test_a_recap_that_is_cut_short_says_so(cast, monkeypatch):
    monkeypatch.setattr(recap, "MAX_MOMENTS", 2)
    session = start(cast)
    for name in ("Osk", "Runa"):
        happens(cast, Tag.SHOWN, name, "is met")
    assert "too long" not in Visitor(cast.player).text("archive:session", session)
    happens(cast, Tag.SHOWN, "Eero", "is met")
    assert recapped(cast.player, session) == ["Osk is met", "Runa is met"]
    assert "too long" in Visitor(cast.player).text("archive:session", session)


def test_writing_a_session_up_afterwards_makes_no_day(cast):
    begun_long_ago(cast)
    session = end(cast, start(cast, when=at(5, 19)), at(5, 22))
    before = [str(chapter) for chapter in chapters.newest_first(cast.player)]
    write_up = session.notes.get()
    talk.write_note(by(cast.gm, at=at(5, 23)), write_up, "A bad night", write_up.version)
    actions.write_journal(by(cast.player, at=at(6)), session, "I ran.")
    actions.edit_session(by(cast.gm, at=at(7)), session, {"title": "First night", "players": []})
    assert [str(chapter) for chapter in chapters.newest_first(cast.player)] == before


def test_finishing_a_campaign_ends_its_session(cast):
    session, gm = start(cast), Visitor(cast.gm)
    gm.send("archive:finish", cast.campaign)
    assert fresh(session).ends == cast.last_entry().at
    assert "being played" not in gm.text("archive:index", cast.campaign)


@pytest.mark.parametrize("finished", [True, False])
def test_upgrading_ends_the_session_of_a_finished_campaign(cast, finished):
    session = start(cast)
    last = talk.tell_table(by(cast.gm), "The end")
    change(cast.campaign, finished=finished)
    migration = importlib.import_module("archive.migrations.0003_end_finished_sessions")
    migration.end_sessions(apps, SimpleNamespace(connection=connection))
    assert fresh(session).ends == (last.at if finished else None)
