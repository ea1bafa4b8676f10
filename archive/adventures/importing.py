"""Bringing a pack into a campaign, as one entry."""

from uuid import UUID

from archive.adventures import building, shapes
from archive.adventures.merging import Merge, Update
from archive.adventures.pack import Pack, Piece
from archive.adventures.shapes import Kind
from archive.models import Adventure, ReadyMade
from campaigns.models import GMS, Picture, Tracked, next_position
from campaigns.refusals import Refused
from campaigns.text.names import name_key
from engine.access import GM
from engine.log import bulk
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from library import quotas
from sheets.models import Portrait
from world.actions.importing import TitleTaken, some_of
from world.models import Page, PageIndex, PagePicture
from world.steps import pages


@action(GM)
def import_adventure(entry: OpenEntry, pack: Pack, *, offer: bool = False) -> None:
    """With `offer`, players can take its ready-made characters at once."""
    merge = Merge(pack, entry.campaign)
    if merge.changes_nothing:
        raise Refused(f"This campaign already has {pack}.")
    _check_titles(entry, merge)
    _keep_pictures(entry, merge)
    made: list[tuple[Tracked, Piece]] = []
    for kind in shapes.KINDS:
        made += _create(entry, kind, [piece for piece in merge.new if piece.kind is kind], offer)
    PageIndex.objects.bulk_create(pack.index[row.pk] for row, _ in made if isinstance(row, Page))
    here = set(Page.objects.filter(campaign=entry.campaign).values_list("pk", flat=True))
    parts = building.Parts(entry, here)
    for row, piece in made:
        parts.add(row, piece.description)
    for update in merge.updates:
        _update(entry, parts, update)
    quotas.check(entry.campaign)
    _record(entry, merge, here)
    details = (f"{why}: {some_of(names)}" for why, names in merge.differences.items())
    entry.say(entry.member, f"imports {pack}", pack.contents, *details, audience=GMS)


def _check_titles(entry: OpenEntry, merge: Merge) -> None:
    """The pack was read with no lock, so a page may have taken one of its titles since."""
    titles = [piece.name for piece in merge.new if piece.kind is shapes.PAGES]
    pages.check_room(entry, len(titles))
    taken = Page.objects.rivals_of(entry.member).values_list("title", flat=True)
    if not set(map(name_key, taken)).isdisjoint(map(name_key, titles)):
        raise TitleTaken


def _keep_pictures(entry: OpenEntry, merge: Merge) -> None:
    coming = [*(piece.description for piece in merge.new), *(u.taken for u in merge.updates)]
    wanted = {each.get(name) for each in coming for name in ("picture", "portrait")}
    pictures: list[Picture] = [each for pk, each in merge.pack.pictures.items() if pk in wanted]
    # An earlier version, or an import that was undone, may have left the same picture.
    for picture in pictures:
        type(picture)._default_manager.filter(pk=picture.pk).only("pk").delete()
        if isinstance(picture, Portrait):
            picture.campaign = entry.campaign
            picture.save(force_insert=True)
    pages.keep_pictures(entry, [each for each in pictures if isinstance(each, PagePicture)])


def _create(
    entry: OpenEntry, kind: Kind, pieces: list[Piece], offer: bool
) -> list[tuple[Tracked, Piece]]:
    """Returns the rows that can have parts."""
    values = [building.columns(kind, piece.description) for piece in pieces]
    # Legs and sites name a table by the id that it was read with, so tables cannot go in bulk.
    if kind.is_library and kind is not shapes.TABLES:
        bulk.create(entry, kind.table, values)
        return []
    if pieces and kind in (shapes.ENCOUNTERS, shapes.JOURNEYS, shapes.READY_MADE):
        first = next_position(kind.rows.filter(campaign=entry.campaign))
        values = [each | {"position": first + n} for n, each in enumerate(values)]
    rows = [kind.table(id=piece.pk, **each) for piece, each in zip(pieces, values, strict=True)]
    for row in rows:
        if isinstance(row, ReadyMade):
            row.is_offered = offer
    entry.create_all(kind.table, rows)
    return list(zip(rows, pieces, strict=True))


def _update(entry: OpenEntry, parts: building.Parts, update: Update) -> None:
    kind, [row] = update.piece.kind, entry.read_all([update.row])
    before, after = (building.columns(kind, each) for each in (update.before, update.after))
    changes = {name: value for name, value in after.items() if value != before[name]}
    entry.update(row, **changes, **({"drawn": []} if "rows" in changes else {}))
    parts.remove(update.row, update.names)
    parts.add(row, update.taken)


def _record(entry: OpenEntry, merge: Merge, here: set[UUID]) -> None:
    values = shapes.MANIFEST.columns(merge.pack.manifest) | {"pieces": merge.pieces}
    values["slug"] = values.pop("id")
    if merge.earlier:
        entry.update(entry.read(Adventure, merge.earlier.pk), **values)
        return
    entry.create(Adventure(**values))
    if (begin := merge.pack.manifest.get("begin")) and begin in here:
        # It goes first, since the GM screen opens at its first page.
        for page in entry.read_all(Page.objects.filter(campaign=entry.campaign, pinned__gt=0)):
            entry.update(page, pinned=page.pinned + 1)
        entry.update(entry.read(Page, begin), pinned=1)
