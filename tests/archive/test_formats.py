"""What was stored outlives the code that stored it."""

import gzip
import io
import json
import os
import shutil
import subprocess
import sys

import pytest
from django.conf import settings

from archive.search import Search
from archive.transfer import campaign as campaign_file
from archive.transfer import character as character_file
from archive.transfer.checks import InvalidExport
from encounters.models import Creature
from rules.effects import Effect
from sheets.models import Character
from tests.archive.test_transfer import FIXTURES, exported, unzipped, with_document, zipped
from tests.cast import by
from world.models import Page

RELEASED = unzipped((FIXTURES / "campaign-format-1.zip").read_bytes())


def imported(content, cast):
    return campaign_file.read(io.BytesIO(content), cast.outsider)


def holds(whole, part):
    """Whether all of `part` is in `whole`, whose objects may have gained keys."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def say_what_it_does(row):
    """A stigma, and each row of a table, had three fields for what it does to tests."""
    for each in row.get("rows", [row]):
        if "modifier" in each:
            each["does"] = str(Effect(False, *map(each.pop, ("ability", "modifier", "edge"))))


@pytest.mark.parametrize("version", [1, 2])
def test_every_value_of_a_released_export_is_kept(cast, version):
    kept = unzipped((FIXTURES / f"campaign-format-{version}.zip").read_bytes())
    again = unzipped(exported(imported(zipped(kept), cast)))
    before, after = (json.loads(each["campaign.json"]) for each in (kept, again))
    [notes] = before["rows"].pop("campaigns.gmnotes").values()
    [(pk, page)] = [
        each for each in after["rows"]["world.page"].items() if each[1]["holds_gm_notes"]
    ]
    assert page["text"] == notes["text"]
    before["rows"].get("world.page", {}).get(pk, {}).pop("text", None)
    for label in ("sheets.stigma", "campaigns.rolltable"):
        for row in before["rows"].get(label, {}).values():
            say_what_it_does(row)
    assert holds(after | {"version": version}, before)
    before, after = (list(map(json.loads, e["log.jsonl"].splitlines())) for e in (kept, again))
    for entry in before:
        for change in entry["changes"]:
            if change["model"] in ("sheets.stigma", "campaigns.rolltable"):
                say_what_it_does(change["before"] or {})
                say_what_it_does(change["after"] or {})
        # The GM notes were a row of their own. Their edits are now their page's.
        for change in [each for each in entry["changes"] if each["model"] == "campaigns.gmnotes"]:
            change |= {"model": "world.page", "row": pk}
            if not change["before"]:
                entry["changes"].remove(change)
    assert holds(after, before)
    assert {again[name] == kept[name] for name in kept if name.endswith(".webp")} == {True}


@pytest.mark.parametrize("kind", ["campaign", "home"])
def test_every_value_of_the_third_format_is_kept(cast, kind):
    kept = unzipped((FIXTURES / f"{kind}-format-3.zip").read_bytes())
    gm, file = imported(zipped(kept), cast).members.get(user=cast.outsider), io.BytesIO()
    campaign_file.write(gm, file, every_secret=True)
    again = unzipped(file.getvalue())
    for name, content in kept.items():
        if name.endswith(".json"):
            assert holds(json.loads(again[name]) | {"version": 3}, json.loads(content)), name
        elif name.endswith(".jsonl"):
            entries = (list(map(json.loads, each.splitlines())) for each in (again[name], content))
            assert holds(*entries), name
        elif name.endswith(".webp"):
            assert again[name] == content


def test_every_value_of_a_character_in_the_third_format_is_kept(cast):
    kept = (FIXTURES / "character-format-3.json").read_bytes()
    character_file.import_character(by(cast.gm), character_file.read(kept))
    oru = Character.objects.get(campaign=cast.campaign, name="Oru")
    again = json.loads(character_file.write(oru.pk, with_secrets=True))
    assert holds(again | {"version": 3}, json.loads(kept))


def test_the_released_exports_gm_notes_are_a_pinned_page(cast):
    campaign = imported(zipped(RELEASED), cast)
    [notes] = json.loads(RELEASED["campaign.json"])["rows"]["campaigns.gmnotes"].values()
    page = Page.objects.get(campaign=campaign)
    assert (page.pinned, page.text) == (1, notes["text"])
    assert Search(campaign.members.get(is_gm=True), "Afterglow", kind="pages").run().count == 1


def test_a_library_that_was_emptied_stays_empty(cast):
    spoil = with_document(lambda document: document["rows"].pop("encounters.creature"))
    assert not Creature.objects.filter(campaign=imported(spoil(RELEASED), cast)).exists()


def test_a_field_with_no_default_must_be_there(cast):
    def drop(document):
        del next(iter(document["rows"]["sheets.character"].values()))["name"]

    with pytest.raises(InvalidExport, match="lacks name"):
        imported(with_document(drop)(RELEASED), cast)


@pytest.mark.slow
def test_a_later_release_with_more_fields_and_another_app_opens_everything(tmp_path):
    scratch, backup = tmp_path / "scratch_migrations", tmp_path / "backup"
    for app in ("campaigns", "sheets"):
        shutil.copytree(settings.BASE_DIR / app / "migrations", scratch / app)
    (scratch / "later").mkdir()
    (scratch / "later/__init__.py").touch()
    backup.write_bytes(gzip.decompress((FIXTURES / "database-0.1.0.sqlite3.gz").read_bytes()))
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tests.archive.later.settings",
        "PYTHONPATH": str(tmp_path),
        "POLARHACK_DATA": str(tmp_path / "data"),
        "DATABASE_URL": "",
    }
    program = [sys.executable, "-m", "tests.archive.later.upgrade", backup]
    run = subprocess.run(
        program, cwd=settings.BASE_DIR, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
