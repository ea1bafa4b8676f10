"""What each release stored opens, whole. Its fixture is never changed, and never removed."""

import contextlib
import gzip
import json
import re
import sqlite3
from itertools import takewhile

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from accounts.models import User
from archive.models import GameSession
from campaigns.actions import corrections
from campaigns.models import Entry, Member
from community import running
from community.models import Game
from encounters.actions import attacks
from encounters.models import Defence
from engine import access
from rules.effects import Effect
from sheets.models import Character, Item
from tests.archive.test_formats import say_what_it_does
from tests.cast import PASSWORD, Visitor, by, fresh
from tests.hosting.signing_in import sign_in
from tests.hosting.test_backups import succeeds
from tests.server import Server
from world.models import Page

RELEASES = ["0.1.0", "0.2.0", "0.3.0"]
# Columns that a release stored, and that nothing ever read.
DROPPED = {"campaigns_entry": ["regions"]}
# These now say what they do as one text, which a test of its own checks.
DROPPED |= {"sheets_stigma": ["ability", "modifier", "edge"], "campaigns_rolltable": ["rows"]}

# The text of the GM notes has moved to their page, and the index is worked out again.
REWRITTEN = ("campaigns_gmnotes", "world_pageindex")
RENAMED = {"herald_post": "herald_outgoing"}
UNMOVED = {
    "django_content_type": "WHERE (app_label, model) != ('herald', 'post')",
    "world_page": "WHERE NOT holds_gm_notes",
    "campaigns_change": (
        "WHERE model NOT IN ('campaigns.gmnotes', 'sheets.stigma', 'campaigns.rolltable')"
    ),
}


@pytest.fixture(params=RELEASES)
def backup(request, tmp_path):
    packed = settings.BASE_DIR / f"tests/fixtures/database-{request.param}.sqlite3.gz"
    (tmp_path / "backup").write_bytes(gzip.decompress(packed.read_bytes()))
    return tmp_path / "backup"


def select(path, query):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def assert_notes_and_effects_moved(backup, database):
    notes = select(backup, "SELECT text FROM campaigns_gmnotes")
    assert select(database, "SELECT text FROM world_page WHERE holds_gm_notes") == notes
    stigmas = select(backup, "SELECT ability, modifier, edge FROM sheets_stigma ORDER BY id")
    does = select(database, "SELECT does FROM sheets_stigma ORDER BY id")
    assert does == [(str(Effect(False, *each)),) for each in stigmas]
    for query in (
        "SELECT json_object('rows', json(rows)) FROM campaigns_rolltable ORDER BY id",
        "SELECT coalesce(after, before) FROM campaigns_change "
        "WHERE model IN ('sheets.stigma', 'campaigns.rolltable') ORDER BY id",
    ):
        old, new = ([json.loads(v) for (v,) in select(each, query)] for each in (backup, database))
        for values in old:
            say_what_it_does(values)
        assert new == old


@pytest.mark.sqlite
def test_its_database_is_migrated_with_every_value_kept(backup, tmp_path):
    database = tmp_path / "polarhack.sqlite3"
    database.write_bytes(backup.read_bytes())
    select(database, "DROP TABLE polarhack_backup")
    where = {"POLARHACK_DATA": str(tmp_path), "DATABASE_URL": ""}
    # Any command migrates it. A server would also begin to send its notices, and so change them.
    succeeds("reset_link", "gm", **where)
    for (table,) in select(backup, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table not in ("polarhack_backup", "sqlite_sequence", "herald_lease", *REWRITTEN):
            names = [column[1] for column in select(backup, f"PRAGMA table_info({table})")]
            kept = [f"[{name}]" for name in names if name not in DROPPED.get(table, ())]
            old, new = (
                f"SELECT {', '.join(kept)} FROM {name} {UNMOVED.get(table, '')}"
                for name in (table, RENAMED.get(table, table))
            )
            assert set(select(backup, old)) <= set(select(database, new)), table
    if select(backup, "SELECT name FROM sqlite_master WHERE name = 'campaigns_gmnotes'"):
        assert_notes_and_effects_moved(backup, database)
    with Server(**where) as server, httpx.Client(base_url=server.url, trust_env=False) as player:
        assert sign_in(player, "player1", PASSWORD) == 302
        sheet = re.search(r'href="(/characters/[^"]+)"', player.get("/").text)[1]
        assert "Test STR" in player.get(sheet).text


def test_whoever_was_signed_in_to_the_first_release_still_is(transactional_db, tmp_path, settings):
    packed = settings.BASE_DIR / "tests/fixtures/database-0.1.0.sqlite3.gz"
    (backup := tmp_path / "backup").write_bytes(gzip.decompress(packed.read_bytes()))
    key = settings.SECRET_KEY = "the old host's key"
    ((pk, password),) = select(backup, "SELECT id, password FROM accounts_user LIMIT 1")
    session = {
        "_auth_user_id": str(pk),
        "_auth_user_backend": "polarhack_site.serving.visitors.ModelBackend",
        "_auth_user_hash": User(password=password).get_session_auth_hash(),
    }
    with contextlib.closing(sqlite3.connect(backup, isolation_level=None)) as old:
        old.execute("INSERT INTO polarhack_backup VALUES ('secret-key', ?)", [key])
        row = ["k" * 32, SessionStore().encode(session), "2999-01-01 00:00:00"]
        old.execute("INSERT INTO django_session VALUES (?, ?, ?)", row)
    succeeds("restore", backup, POLARHACK_DATA=str(tmp_path))
    visitor = Visitor()
    visitor.cookies["sessionid"] = "k" * 32
    assert visitor.open("campaigns:home").status_code == 200


@pytest.mark.parametrize("backup", RELEASES[2:], indirect=True)
def test_its_community_restores_and_play_goes_on(transactional_db, backup):
    succeeds("restore", backup)
    assert [(Entry.objects.count(),)] == select(backup, "SELECT count(*) FROM campaigns_entry")
    for character in Character.objects.all():
        for page in ("sheets:sheet", "archive:history"):
            assert character.name in Visitor(character.owner).text(page, character)

    game = Game.objects.filter(state=Game.State.PLAYING).first()
    away = list(Character.objects.filter(campaign=game.pk))
    running.end(by(game.gm), game)
    assert {fresh(each).campaign for each in away} == {game.campaign}

    waiting = Defence.objects.get(call__state="open")
    attacks.defend(by(waiting.campaign.members.get(is_gm=True), 2, 3), waiting)
    assert fresh(waiting.call).state == "passed"


@pytest.mark.parametrize("backup", RELEASES[:2], indirect=True)
def test_its_backup_restores_and_play_goes_on(transactional_db, backup):
    succeeds("restore", backup)
    assert [(Entry.objects.count(),)] == select(backup, "SELECT count(*) FROM campaigns_entry")
    gm = Member.objects.get(is_gm=True)
    visitor = Visitor(gm)
    assert "Veikko</strong> must defend" in visitor.text("encounters:screen", gm.campaign)
    notes = Page.objects.get(holds_gm_notes=True, pinned__gt=0)
    screen = visitor.text("encounters:screen", gm.campaign, page=notes.pk)
    assert "<strong>an Afterglow</strong>" in screen
    found = visitor.text("archive:search", gm.campaign, q="afterglow", kind="pages")
    assert "GM notes" in found
    for session in GameSession.objects.all():
        assert "Recap" in visitor.text("archive:session", session)
    for character in Character.objects.all():
        for page in ("sheets:sheet", "archive:history"):
            assert character.name in visitor.text(page, character)
    portrait = Character.objects.get(portrait__isnull=False).portrait
    assert visitor.open("sheets:portrait", portrait).content.startswith(b"RIFF")

    for weapon in Item.objects.filter(ammunition__isnull=False):
        assert weapon.fires == weapon.ammunition.name
    assert Item.objects.exclude(fires="").exists()

    waiting = Defence.objects.get(call__state="open")
    attacks.defend(by(gm, 2, 3), waiting)
    assert fresh(waiting.call).state == "passed"
    corrections.undo(by(gm), gm.campaign.entries.latest("pk"))
    assert fresh(waiting.call).state == "open"


@pytest.mark.slow
def test_its_entries_are_amended_as_they_happened_and_still_undo(transactional_db, backup):
    succeeds("restore", backup)
    gm = Member.objects.get(is_gm=True, campaign__is_home=False, campaign__home=None)
    standing = gm.campaign.entries.filter(undone_by=None).order_by("-pk")
    offered = [entry for entry in standing if "amend" in access.controls(gm, entry)]
    assert len(offered) > 20
    for entry in offered:
        amended = corrections.amend(by(gm), entry, {})
        assert [change for change in amended.changes.all() if change.altered] == []
        corrections.undo(by(gm), amended)
    for entry in takewhile(lambda entry: entry.undoable, standing.filter(pk__lte=offered[0].pk)):
        corrections.undo(by(gm), entry)
    assert fresh(offered[0]).undone_by
