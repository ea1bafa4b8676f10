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
from archive.transfer import formats, log, rows
from archive.transfer.zips import DOCUMENT, LOG
from campaigns.models import Campaign, Entry, Member


def write(gm: Member, file: IO[bytes]) -> None:
    ids = rows.Ids(gm.campaign_id)
    with _snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        gm.campaign = campaign = Campaign.objects.get(pk=gm.campaign_id)
        last = campaign.entries.order_by("-pk").values_list("pk", flat=True).first() or 0
        _add(archive, DOCUMENT, _document(campaign, ids))
        _add(
            archive, LOG, (formats.dump(each) + b"\n" for each in log.write(campaign.pk, last, ids))
        )
        for folder, model in rows.picture_models().items():
            for picture in model._default_manager.filter(campaign=campaign).iterator(10):
                archive.writestr(f"{folder}/{ids(picture.pk)}.webp", bytes(picture.image))
        story = chronicle.stream_markdown(gm)
        _add(archive, "chronicle.md", (part.encode(errors="replace") for part in story))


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


def _document(campaign: Campaign, ids: rows.Ids) -> Iterator[bytes]:
    """One JSON object, with a row to a line."""
    settings = {
        "name": campaign.name,
        "finished": campaign.finished,
        "house_rules": asdict(campaign.house_rules),
        "entries": campaign.entries.count(),
    }
    # A GM who imported the campaign and has done nothing in it has nothing to come back to.
    has_played = Exists(Entry.objects.filter(actor=OuterRef("pk")))
    members = campaign.members.filter(Q(user=None) | has_played).select_related("user")
    seats = {str(ids(each.pk)): {"name": str(each)} for each in members}
    start = formats.dump({**formats.header(formats.CAMPAIGN), "campaign": settings, "seats": seats})
    yield start.removesuffix(b"}") + b', "rows": {'
    for place, (label, model) in enumerate(sorted(rows.exported_models().items())):
        yield b"%s\n%s: {" % (b"," if place else b"", formats.dump(label))
        found, comma = model._default_manager.filter(campaign=campaign), b""
        # In the order of the file's own ids, so that a copy of the campaign gives the same file.
        for keys in batched(sorted(found.values_list("pk", flat=True), key=ids), lambda key: 5):
            by_key = model._default_manager.order_by().in_bulk(keys)
            for key in keys:
                values = formats.dump(rows.travelling(by_key[key], ids))
                yield b'%s\n "%s": %s' % (comma, str(ids(key)).encode(), values)
                comma = b","
        yield b"}"
    yield b"}}\n"
