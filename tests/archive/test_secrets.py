import csv
import io
import zipfile

from archive import actions
from archive.search import Search
from campaigns.actions import corrections, membership, stars, talk
from campaigns.models import RollTable
from encounters.actions import bestiary, running
from engine.log.intent import Intent
from library import actions as library
from library.shelves import SHELVES
from rules.abilities import Ability
from rules.attacks import Attack
from rules.tables import Row, Table
from sheets.actions import ability_tests, harm
from tests.archive.evenings import at, begun_long_ago, downloaded, end, start
from tests.cast import Visitor, by, fresh
from tests.encounters.fight import Fight
from tests.world.pages import write_gm_notes

SECRET = "zanzibar"


def plant_secrets(cast):
    gm = cast.gm
    begun_long_ago(cast)
    talk.roll_dice(by(gm, 3, secret=True, at=at(2)), f"d6 {SECRET}")
    session = start(cast, when=at(5))
    note = cast.ansa.notes.get(kind="private")
    talk.write_note(by(gm), note, SECRET, note.version)
    write_gm_notes(gm, SECRET)
    roll = ability_tests.roll_test(
        by(cast.second, 1, secret=True, narration=SECRET), cast.ansa, Ability.DEX, SECRET
    )
    corrections.undo(by(gm), corrections.amend(by(gm), roll, {"modifier": 1}))
    fumble = ability_tests.roll_test(by(gm, 20, secret=True), cast.veikko, Ability.WIS, SECRET)
    stars.star(by(gm), fumble)
    library.import_table(by(gm), Table(SECRET, "d1", (Row(1, 1, SECRET, secret=SECRET),)))
    talk.roll_table(by(gm, 1, secret=True), RollTable.objects.get(name=SECRET))
    library.add_to_library(by(gm), SHELVES["equipment"], {"name": SECRET, "notes": SECRET})
    Fight(cast, SECRET).add("Wolf")
    fight = Fight.begun(cast, Attack(SECRET, damage="d6"), notes=SECRET, hp="987")
    fight.add(SECRET, hidden=True)
    harm.deal_damage(Intent(gm, narration=SECRET), [fight[SECRET].foe], "d6+99", SECRET)
    bestiary.edit_foe(by(gm), fight["Husk"].foe, {"notes": f"{SECRET}!"})
    fight.attack("Veikko", "Husk", 5, 4)
    running.end(by(gm), fight.encounter)
    return end(cast, session)


def everything_in_the_archive(cast, member, session):
    visitor = Visitor(member)
    pages = [visitor.text(f"archive:{n}", cast.campaign) for n in ("index", "departed")]
    pages += [downloaded(visitor, f"archive:{n}", cast.campaign) for n in ("chronicle", "log_csv")]
    pages += [
        visitor.text("archive:session", session),
        visitor.text("archive:day", cast.campaign, at(2).date()),
    ]
    pages += [
        visitor.text("archive:search", cast.campaign, q="a"),
        visitor.text("archive:export_character", cast.veikko),
    ]
    for character in (cast.veikko, cast.ansa):
        pages += [
            visitor.text("archive:history", character),
            visitor.text("archive:past_sheet", character, session),
        ]
    return pages


def test_no_secret_is_in_a_players_pages_search_counts_or_downloads(cast):
    session = plant_secrets(cast)
    for page in everything_in_the_archive(cast, cast.player, session):
        assert SECRET not in page.lower()
        assert "HP 987" not in page
    assert "Sunday 2 March" not in Visitor(cast.player).text("archive:index", cast.campaign)
    for page in (("archive:session", session), ("archive:index", cast.campaign)):
        seen = ["WIS 10: critical" in Visitor(each).text(*page) for each in (cast.player, cast.gm)]
        assert seen == [False, True]
    for search in ({"q": SECRET}, {"q": "987"}, {"kind": "criticals"}):
        assert Search(cast.player, **search).run().count == 0
        assert Search(cast.gm, **search).run().count > 0
    assert sum(SECRET in page for page in everything_in_the_archive(cast, cast.gm, session)) == 6


def test_no_export_holds_a_password_hash_or_the_invite(cast):
    membership.replace_invite(by(cast.gm))
    with zipfile.ZipFile(
        io.BytesIO(Visitor(cast.gm).open("archive:export_campaign", cast.campaign).getvalue())
    ) as file:
        content = "".join(file.read(name).decode() for name in file.namelist())
    assert "Veikko" in content
    for private in (cast.gm.user.password, cast.campaign.invite, fresh(cast.campaign).invite):
        assert private not in content


def test_users_text_stays_text_in_the_csv_and_the_chronicle(cast):
    actions.start_session(by(cast.gm), "# <b>Night</b>", [])
    talk.tell_table(by(cast.gm), "=cmd() [x](y)")
    player = Visitor(cast.player)
    *_, last = csv.DictReader(
        io.StringIO(player.open("archive:log_csv", cast.campaign).getvalue().decode("utf-8-sig"))
    )
    assert last["What"] == "'=cmd() [x](y)"
    chronicle = player.open("archive:chronicle", cast.campaign).getvalue().decode()
    assert "## \\# \\<b\\>Night\\</b\\>" in chronicle
    assert "[x]\\(y)" in chronicle
