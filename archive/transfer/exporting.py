"""Writing a whole campaign as one zip, a piece at a time."""

import contextlib
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import IO

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q

from archive import chronicle
from archive.batches import batched
from archive.transfer import formats, log, rows, table_view
from archive.transfer.zips import DOCUMENT, GAMES, LOG
from campaigns.models import Campaign, Entry, Member, Tracked
from sheets.models import Character, Portrait

# A campaign's settings that are written only when they are on.
FLAGS = ("is_home", "anyone_runs_games", "deleted")


def write(gm: Member, file: IO[bytes], *, every_secret: bool = False) -> None:
    """A home goes with its games. Of those that `gm` does not run it holds what the table saw,
    unless `every_secret`, which is for whoever keeps the server."""
    ids = rows.Ids(gm.campaign_id)
    with _snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        gm.campaign = Campaign.objects.get(pk=gm.campaign_id)
        _write_part(archive, "", gm, ids)
        for game in sorted(gm.campaign.games.all(), key=lambda each: ids(each.pk)):
            reader = Member.spectator(game)
            runs_it = game.members.filter(user=gm.user_id, is_gm=True, active=True)
            reader.is_gm = every_secret or runs_it.exists()
            _write_part(archive, f"{GAMES}/{ids(game.pk)}/", reader, ids)


def _write_part(archive: zipfile.ZipFile, folder: str, reader: Member, ids: rows.Ids) -> None:
    campaign = reader.campaign
    _add(archive, folder + DOCUMENT, _document(reader, ids))
    _add(archive, folder + LOG, (formats.dump(each) + b"\n" for each in log.write(reader, ids)))
    for kind, model in rows.picture_models().items():
        pictures = model._default_manager.filter(campaign=campaign)
        for picture in pictures.iterator(10) if reader.is_gm or model is Portrait else ():
            archive.writestr(f"{folder}{kind}/{ids(picture.pk)}.webp", bytes(picture.image))
    story = chronicle.stream_markdown(reader)
    _add(archive, f"{folder}chronicle.md", (part.encode(errors="replace") for part in story))


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, while play goes on."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` is set to take the write lock as it begins.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _add(archive: zipfile.ZipFile, name: str, pieces: Iterable[bytes]) -> None:
    with archive.open(name, "w") as member:
        member.writelines(pieces)


def _document(reader: Member, ids: rows.Ids) -> Iterator[bytes]:
    """One JSON object, with a row to a line."""
    campaign = reader.campaign
    settings = {
        "name": campaign.name,
        "finished": campaign.finished,
        "house_rules": asdict(campaign.house_rules),
        "entries": log.entries_for(reader).count(),
        **{name: True for name in FLAGS if getattr(campaign, name)},
    }
    # A GM who imported the campaign and has done nothing in it has nothing to come back to.
    has_played = Exists(Entry.objects.filter(actor=OuterRef("pk")))
    has_character = Exists(Character.objects.filter(owner=OuterRef("pk")))
    matters = Q(is_gm=False) | ~Q(campaign__home=None) | has_played | has_character
    members = campaign.members.filter(matters).select_related("user")
    seats = {str(ids(each.pk)): {"name": str(each)} for each in members}
    start = formats.dump({**formats.header(formats.CAMPAIGN), "campaign": settings, "seats": seats})
    yield start.removesuffix(b"}") + b', "rows": {'
    kinds = rows.exported_models().values() if reader.is_gm else table_view.kinds()
    for place, model in enumerate(sorted(kinds, key=lambda model: model._meta.label_lower)):
        yield b"%s\n%s: {" % (b"," if place else b"", formats.dump(model._meta.label_lower))
        for number, row in enumerate(_rows_of(reader, model, ids)):
            key, values = str(ids(row.pk)).encode(), formats.dump(rows.travelling(row, ids))
            yield b'%s\n "%s": %s' % (b"," if number else b"", key, values)
        yield b"}"
    yield b"}}\n"


def _rows_of(reader: Member, model: type[Tracked], ids: rows.Ids) -> Iterator[Tracked]:
    """In the order of the file's own ids, so that a copy of the campaign gives the same file."""
    if not reader.is_gm:
        yield from sorted(table_view.rows(reader.campaign, model), key=lambda row: ids(row.pk))
        return
    found = model._default_manager.filter(campaign=reader.campaign)
    for keys in batched(sorted(found.values_list("pk", flat=True), key=ids), lambda key: 5):
        by_key = model._default_manager.order_by().in_bulk(keys)
        yield from (by_key[key] for key in keys)
