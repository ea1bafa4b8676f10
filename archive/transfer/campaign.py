"""A whole campaign as one zip: checking one, and making a campaign of it."""

import contextlib
import re
import zipfile
from collections.abc import Iterator, Set
from dataclasses import fields
from pathlib import Path
from typing import IO, Any
from uuid import UUID, uuid4, uuid5

from django.db import IntegrityError, connection
from django.db.models import CharField, Max

from accounts.models import User
from archive.batches import batched, brief_write
from archive.models import GameSession
from archive.transfer import consistency, formats, log, parsing, rows, staging
from archive.transfer.checks import InvalidExport, checking, need, need_room
from archive.transfer.exporting import FLAGS, write
from archive.transfer.staging import discard_unseated
from archive.transfer.zips import DAMAGED, DOCUMENT, GAMES, LOG, MAX_BYTES, ExportZip
from campaigns.models import Campaign, Member, Picture, Tracked
from campaigns.models.campaign import new_invite
from campaigns.validators import (
    MAX_DICE_LENGTH,
    Between,
    Validator,
    flag,
    for_field,
    identifier,
    one_of,
    record,
    require,
    text,
    validate_dice,
)
from engine.log.ledger import Values
from engine.log.locks import writing
from engine.quotas import check_room_for_a_campaign
from rules.harm import ArmorRule
from rules.house_rules import MAX_CHARACTERS_EACH, HouseRules
from sheets.models import Portrait
from world import indexing
from world.models import Page

__all__ = ["MAX_BYTES", "discard_unseated", "is_export", "read", "write"]

MAX_ROWS = 80_000
MAX_SEATS = 5000
MAX_PICTURES = 5000
MAX_PICTURE_BYTES = 10 * 2**20
# The rows and two entries are in memory at once.
MAX_DOCUMENT_MEMORY = 100 * 2**20
MAX_ENTRY_MEMORY = 64 * 2**20

_PICTURE = re.compile(r"(?P<folder>\w+)/(?P<id>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\.webp")
_DICE = for_field(CharField(max_length=MAX_DICE_LENGTH, validators=[validate_dice]))
_HOUSE_RULES: dict[str, Validator] = {
    **{rule.name: flag if rule.type is bool else _DICE for rule in fields(HouseRules)},
    "armor": one_of(ArmorRule),
    "shop_pays": Between(0, 100),
    "characters_each": Between(0, MAX_CHARACTERS_EACH),
}
_SEAT = record({"name": text(60, blank=False)})
_SETTINGS = record(
    {
        "name": for_field(Campaign._meta.get_field("name")),
        "finished": flag,
        "house_rules": record(_HOUSE_RULES, optional=_HOUSE_RULES),
        "entries": Between(0, 10**9),
        **dict.fromkeys(FLAGS, flag),
    },
    optional=FLAGS,
)


def read(
    file: IO[bytes], owner: User, key: UUID | None = None, *, is_trusted: bool = False
) -> Campaign:
    """Make a new campaign with `owner` as its GM. A repeated key gives the first one's campaign.

    A campaign can outgrow an upload, so the host's own file `is_trusted` to be of any size.
    """
    seat_id = uuid5(key or uuid4(), f"import by {owner.pk}")
    if first := Campaign.objects.filter(members=seat_id).first():
        return first
    check_room_for_a_campaign(owner)
    archive, campaign = ExportZip(file, is_trusted=is_trusted), Campaign()
    ids, games = rows.Ids(campaign.pk), archive.games()
    try:
        # On PostgreSQL one long transaction holds up nobody, and leaves nothing after a crash.
        with contextlib.nullcontext() if connection.vendor == "sqlite" else writing():
            _stage(archive, campaign, ids, games.keys())
            for pk, part in games.items():
                try:
                    _stage(part, Campaign(id=ids(pk), home=campaign), ids, set())
                except InvalidExport as error:
                    raise type(error)(f"In {GAMES}/{pk}: {error}") from None
            return _open(campaign, owner, seat_id)
    except IntegrityError:
        raise InvalidExport("Two of its games hold what only one may.") from None
    finally:
        discard_unseated(campaign.pk)


def _stage(archive: ExportZip, campaign: Campaign, ids: rows.Ids, games: Set[str]) -> None:
    """Check one campaign's files, and then write it."""
    document = parsing.load(archive.chunks(DOCUMENT), DOCUMENT, archive.limit(MAX_DOCUMENT_MEMORY))
    formats.check_and_upgrade(document, formats.CAMPAIGN)
    settings: Any = document.get("campaign")
    _read_settings(settings, campaign)
    # A home's row for a game has the id of that game's campaign.
    listed = document["rows"].get("community.game", {}).keys()
    need(listed == games, f"Its games do not agree with the folders in {GAMES}/.")
    need(campaign.is_home or not games, "Only a home has games.")
    pictures = _listed_pictures(archive, ids)
    seats = _former_seats(document.get("seats"), campaign, ids, archive.limit(MAX_SEATS))
    count = sum(map(len, document["rows"].values()))
    need_room(count <= archive.limit(MAX_ROWS), f"It holds over {MAX_ROWS:,} rows.")
    found = _checked_rows(document["rows"], ids, [*pictures.values(), *seats])
    _check_log(_entries(archive, document), settings["entries"])
    with writing():
        campaign.save(force_insert=True)
        Member.objects.bulk_create(seats)
    _save_pictures(archive, campaign, pictures)
    staging.save_rows(campaign, found)
    for keys in batched(row.pk for row in found if isinstance(row, Page)):
        with brief_write():
            indexing.refresh(keys)
    del found
    staging.save_log(campaign, _entries(archive, document), ids)


def _read_settings(settings: Any, campaign: Campaign) -> None:
    with checking(f"{DOCUMENT}, campaign"):
        _SETTINGS(settings)
    campaign.name, campaign.finished = settings["name"], settings["finished"]
    campaign.changed_rules = settings["house_rules"]
    if campaign.home_id:
        campaign.deleted = settings.get("deleted", False)
    else:
        campaign.is_home = settings.get("is_home", False)
        campaign.anyone_runs_games = settings.get("anyone_runs_games", False)


def is_export(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return DOCUMENT in archive.namelist()
    except DAMAGED:
        return False


def _open(campaign: Campaign, owner: User, seat_id: UUID) -> Campaign:
    """Give the staged campaign its GM. Until it has one, nobody can open it."""
    with writing():
        # A repeat of this request may have been running beside it.
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)
        if first := Campaign.objects.filter(members=seat_id).first():
            return first
        if campaign.finished:
            # An older export may have a session still running in a finished campaign.
            last = campaign.entries.aggregate(at=Max("at"))["at"]
            for session in GameSession.objects.filter(campaign=campaign, ends=None):
                session.ends = max(session.starts, last or session.starts)
                session.save(update_fields=["ends"])
        Member.objects.create(pk=seat_id, campaign=campaign, user=owner, is_gm=True)
    return campaign


def _former_seats(written: Any, campaign: Campaign, ids: rows.Ids, limit: float) -> list[Member]:
    with checking(f"{DOCUMENT}, seats"):
        require(isinstance(written, dict), "must be an object")
        need_room(len(written) <= limit, f"It holds over {MAX_SEATS:,} seats.")
        for pk, seat in written.items():
            identifier(pk)
            _SEAT(seat)
    return [
        Member(id=ids(pk), campaign=campaign, active=False, invite=new_invite(), **seat)
        for pk, seat in written.items()
    ]


def _checked_rows(
    written: dict[str, dict[str, Values]], ids: rows.Ids, others: list[Picture | Member]
) -> list[Tracked]:
    kinds = rows.exported_models()
    found = rows.read(written, ids, kinds.values(), others)
    for newer_than_the_file in kinds.keys() - written.keys():
        found += kinds[newer_than_the_file].starting_rows()
    consistency.check_campaign(found, {each.pk for each in others if isinstance(each, Portrait)})
    return found


def _listed_pictures(archive: ExportZip, ids: rows.Ids) -> dict[str, Picture]:
    """By name, and without their images, which are read one at a time as they are saved."""
    kinds = rows.picture_models()
    matches = filter(None, map(_PICTURE.fullmatch, archive.members))
    listed = {m[0]: kinds[m["folder"]](id=ids(m["id"])) for m in matches if m["folder"] in kinds}
    need_room(
        len(listed) <= archive.limit(MAX_PICTURES), f"It holds over {MAX_PICTURES:,} pictures."
    )
    return listed


def _save_pictures(archive: ExportZip, campaign: Campaign, listed: dict[str, Picture]) -> None:
    for name, empty in listed.items():
        with checking(name):
            picture = type(empty).from_export(archive.content(name, MAX_PICTURE_BYTES))
        picture.pk, picture.campaign = empty.pk, campaign
        with brief_write():
            picture.save(force_insert=True)


def _entries(archive: ExportZip, document: dict[str, Any]) -> Iterator[Values]:
    for number, line in enumerate(archive.lines(LOG), 1):
        written = parsing.load(line, f"Line {number} of {LOG}", archive.limit(MAX_ENTRY_MEMORY))
        need(isinstance(written, dict), f"Line {number} of {LOG} must be an object.")
        formats.upgrade_entry(written, document)
        yield written


def _check_log(entries: Iterator[Values], expected: int) -> None:
    count = highest = 0
    validate = log.EntryValidator()
    for count, written in enumerate(entries, 1):
        with checking(f"{LOG}, line {count}"):
            highest = max(highest, validate(written, count))
    need(count == expected, f"{LOG} should have {expected:,} entries, and has {count:,}.")
    need(highest <= count, f"{LOG} names line {highest}, which is not in it.")
