"""Imports and downloads take bounded memory, and hold the write lock only briefly."""

import io
import threading
import tracemalloc
import zipfile

import pytest
from django.core.management import call_command
from django.db import connection

from archive import batches, chronicle
from archive.transfer import campaign as campaign_file
from archive.transfer import character as character_file
from archive.transfer import parsing, zips
from archive.transfer.checks import InvalidExport
from campaigns.actions import corrections, talk
from campaigns.models import Campaign, Change
from sheets.actions import harm
from sheets.models import Character
from tests.archive.evenings import end, start
from tests.archive.test_transfer import exported, unzipped, zipped
from tests.cast import Cast, Visitor, by
from tests.encounters.fight import Fight

MB = 2**20
BOMBS = {
    "list of over 100,000": lambda: b"[" + b"[]," * (16 * MB),
    "nested over 20 deep": lambda: b"[" * (48 * MB),
    "value of over 16 MB": lambda: b'"' + b"x" * (20 * MB),
    "too large": lambda: b"[" + ('"🐺%s",' % ("x" * 20_000)).encode() * 2400,
}


@pytest.mark.parametrize("name", ["campaign.json", "log.jsonl"])
@pytest.mark.parametrize("message", BOMBS)
def test_a_small_zip_of_huge_json_is_refused_in_bounded_memory(cast, name, message):
    file = io.BytesIO(zipped(unzipped(exported(cast.campaign)) | {name: BOMBS[message]()}))
    tracemalloc.start()
    try:
        with pytest.raises(InvalidExport, match=message):
            campaign_file.read(file, cast.outsider)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 110 * MB


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        *((campaign_file, f"MAX_{name}") for name in ("ROWS", "SEATS", "PICTURES")),
        *((campaign_file, f"MAX_{name}_MEMORY") for name in ("DOCUMENT", "ENTRY")),
        *((zips, f"MAX_{name}") for name in ("TEXT_BYTES", "BYTES", "INDEX_BYTES", "GAMES")),
    ],
)
def test_the_hosts_command_imports_what_is_too_large_to_upload(
    cast, monkeypatch, tmp_path, module, limit
):
    whole = exported(cast.campaign)
    (tmp_path / "large.zip").write_bytes(whole)
    monkeypatch.setattr(parsing, "CHUNK", 4096)
    monkeypatch.setattr(module, limit, -1)
    refusal = Visitor(cast.outsider).send("archive:import_campaign", file=io.BytesIO(whole))
    assert "Nothing was imported. Whoever runs this server can import one of any" in refusal.text
    owner = cast.outsider.username
    call_command("import_campaign", tmp_path / "large.zip", "--owner", owner, stdout=io.StringIO())
    assert unzipped(exported(Campaign.objects.get(members__user=cast.outsider))) == unzipped(whole)


def test_a_character_of_huge_json_is_refused():
    with pytest.raises(InvalidExport, match="list of over"):
        character_file.read(b"[" + b"[]," * (5 * MB))


def test_a_zip_that_cannot_be_read_in_small_pieces_is_refused(cast):
    members, file = unzipped(exported(cast.campaign)), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_BZIP2) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    for content, message in (
        (file.getvalue(), "Zip it again with Deflate"),
        (zipped(members | {f"{n:060000}": b"" for n in range(80)}), "far more files"),
        (zipped(members | {"log.jsonl": b"\n" * MB}), "100 blank lines"),
    ):
        with pytest.raises(InvalidExport, match=message):
            campaign_file.read(io.BytesIO(content), cast.outsider)


def test_reading_and_writing_in_the_smallest_pieces_gives_the_same_campaign(cast, monkeypatch):
    Fight.begun(cast).attack("Veikko", "Husk", 1, 1)
    corrections.undo(by(cast.gm), talk.tell_table(by(cast.gm), 'Åsa’s "🐺"\n\\'))
    whole = exported(cast.campaign)
    monkeypatch.setattr(parsing, "CHUNK", 37)
    monkeypatch.setattr(batches, "SIZE", 2)
    copy = campaign_file.read(io.BytesIO(whole), cast.outsider)
    assert unzipped(exported(copy)) == unzipped(whole)


def test_a_long_entry_is_written_in_short_transactions(cast, monkeypatch):
    content, sizes = exported(cast.campaign), []
    create = Change.objects.bulk_create
    monkeypatch.setattr(batches, "SIZE", 10)
    monkeypatch.setattr(Change.objects, "bulk_create", lambda rows: sizes.append(len(create(rows))))
    campaign_file.read(io.BytesIO(content), cast.outsider)
    assert (cast.campaign.entries.earliest("pk").changes.count() > 10, max(sizes)) == (True, 10)


def test_play_goes_on_during_an_export_which_stays_of_one_moment(transactional_db):
    cast = Cast()
    before = unzipped(exported(cast.campaign))

    def play():
        harm.change_hp(by(cast.player), cast.veikko, -5)
        connection.close()

    class Interrupted(io.BytesIO):
        def write(self, content):
            if not self.getvalue():
                player = threading.Thread(target=play)
                player.start()
                player.join(20)
                assert not player.is_alive()
            return super().write(content)

    file = Interrupted()
    campaign_file.write(cast.gm, file)
    assert unzipped(file.getvalue()) == before
    assert Character.objects.get(pk=cast.veikko.pk).hp == 7


def test_a_chapter_of_the_chronicle_reads_no_other_chapters_corrections(cast):
    def parameters_sent():
        corrections.undo(by(cast.gm), talk.tell_table(by(cast.gm), "oops"))
        counts = []

        def count(execute, sql, parameters, many, context):
            counts.append(len(parameters))
            return execute(sql, parameters, many, context)

        with connection.execute_wrapper(count):
            list(chronicle.stream_markdown(cast.gm))
        return sum(counts)

    totals = []
    for night in range(4):
        session = start(cast, f"Night {night}")
        totals.append(parameters_sent())
        end(cast, session)
    assert totals[3] - totals[2] == totals[2] - totals[1]
