"""From a campaign's rows to descriptions of them."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet

from archive.adventures import shapes
from archive.adventures.shapes import Description, Kind
from archive.models import ReadyMade
from campaigns.models import RollTable, Tracked
from encounters.models import Creature, Encounter, Foe, StatBlock
from journeys.models import Journey
from journeys.models.site import Site
from rules.distance import OPPOSITION_LANE, PARTY_LANE
from sheets.models import Character, CharacterClass, CharacterNote, Stigma
from sheets.models.item import Stock
from world.models import Page

_PARTS = {
    shapes.PAGES: ("pins", "clocks", "loot__things", "site__rooms__pin", "site__ways"),
    shapes.ENCOUNTERS: ("foes__combatant", "loot__things"),
    shapes.JOURNEYS: ("legs",),
}


def rows_of(kind: Kind, campaign_id: object) -> QuerySet[Any]:
    """With all that describing them reads."""
    return kind.rows.filter(campaign=campaign_id).prefetch_related(*_PARTS.get(kind, ()))


def describe(row: Tracked, *, with_play: bool = False) -> Description:
    """`with_play` keeps how full a clock is, and how a quest ended."""
    match row:
        case Page():
            return _page(row, with_play)
        case Encounter():
            return _encounter(row)
        case Journey():
            return shapes.JOURNEY.of(row, legs=[shapes.LEG.of(leg) for leg in row.legs.all()])
        case ReadyMade():
            return shapes.CHARACTER.described(row.sheet | {"portrait": row.portrait})
        case Character():
            return _character(row)
        case Creature():
            return shapes.CREATURE.of(row, notes=row.notes.strip(), attacks=_attacks(row))
        case CharacterClass():
            lists = {name: _tidy(getattr(row, name)) for name in shapes.LISTS_OF_NAMES}
            return shapes.CLASS.of(row, **lists)
        case RollTable():
            return shapes.TABLE.of(row, rows=[shapes.ROW.described(each) for each in row.rows])
    return shapes.GEAR.of(row)


def in_play(row: Tracked) -> set[str]:
    """The properties that play has built on, so that replacing them would lose some of it."""
    match row:
        case Page():
            site = site_of(row)
            is_explored = site and any(room.found for room in site.rooms.all())
            is_ticking = any(clock.is_shown for clock in row.clocks.all())
            return {*["site"] * bool(is_explored), *["clocks"] * is_ticking}
        case Encounter() if row.state != Encounter.State.PREPARED:
            return set(shapes.ENCOUNTER.usual) - {"notes"}
        case Journey() if not row.is_prepared:
            return set(shapes.JOURNEY.usual)
    return set()


def site_of(page: Page) -> Site | None:
    return getattr(page, "site", None)


def _page(page: Page, with_play: bool) -> Description:
    site = site_of(page)
    of_rooms = {room.pin_id for room in site.rooms.all()} if site else set()
    pins = [shapes.PIN.of(pin) for pin in page.pins.all() if pin.pk not in of_rooms]
    is_ended = with_play and page.status != Page.Status.OPEN
    secrets = [page.text * page.holds_gm_notes, page.gm_text]
    return shapes.PAGE.of(
        page,
        status=page.status * is_ended,
        text="" if page.holds_gm_notes else page.text,
        gm_text="\n\n".join(filter(None, secrets)),
        pins=in_reading_order(pins),
        clocks=[shapes.CLOCK.of(c, filled=c.filled * with_play) for c in page.clocks.all()],
        loot=_loot(page),
        site=_site(site) if site else None,
    )


def in_reading_order(pins: list[Description]) -> list[Description]:
    """Pins have no order of their own."""
    return sorted(pins, key=lambda pin: (pin["y"], pin["x"], pin["target"]))


def _site(site: Site) -> Description:
    pins = {room.pk: room.pin for room in site.rooms.all()}
    rooms = [
        shapes.ROOM.of(room, page=pin.target_id, x=pin.x, y=pin.y, hidden=pin.hidden)
        for room, pin in zip(site.rooms.all(), pins.values(), strict=True)
    ]
    ways = [
        shapes.WAY.of(way, start=pins[way.start_id].target_id, end=pins[way.end_id].target_id)
        for way in site.ways.all()
    ]
    # A site with nothing to say of itself is still a site.
    return shapes.SITE.of(site, rooms=rooms, ways=ways) or {"ground": site.ground}


def _loot(place: Page | Encounter) -> Description | None:
    for loot in place.loot.all():
        return shapes.LOOT.of(loot, things=list(map(_thing, loot.things.all()))) or None
    return None


def _thing(thing: Stock) -> Description:
    real, is_disguised = thing.truth, thing.is_unidentified
    return shapes.THING.of(
        real,
        usage_die=None if real.usage_die == real.full_usage_die else real.usage_die,
        looks_like=thing.name * is_disguised,
        looks_notes=thing.notes * is_disguised,
    )


def _attacks(block: StatBlock) -> list[Description]:
    return [
        shapes.ATTACK.described(asdict(choice.attack) | {"is_reaction": choice.is_reaction})
        for choice in block.attack_choices
    ]


def _encounter(encounter: Encounter) -> Description:
    """As it would be prepared, even if it has been played."""
    foes = sorted(encounter.foes.all(), key=lambda foe: foe.position)
    return shapes.ENCOUNTER.of(
        encounter,
        notes=encounter.notes.strip(),
        band_meanings=shapes.BANDS.described(encounter.band_meanings) or None,
        foes=[_foe(foe, encounter.state == Encounter.State.PREPARED) for foe in foes],
        loot=_loot(encounter),
    )


def _foe(foe: Foe, is_prepared: bool) -> Description:
    ally, lane = foe.combatant.with_party, foe.combatant.lane
    is_placed = is_prepared and lane != usual_lane(ally=ally)
    place = {"ally": ally, "lane": lane if is_placed else None, "count": 1}
    return shapes.FOE.of(foe, hp=str(foe.max_hp), attacks=_attacks(foe), **place)


def usual_lane(*, ally: bool) -> int:
    return PARTY_LANE if ally else OPPOSITION_LANE


def _character(character: Character) -> Description:
    """As someone would take them up afresh: rested, with no effect on them."""
    background = character.notes.filter(kind=CharacterNote.Kind.BACKGROUND).first()
    lasting = character.stigmas.exclude(kind=Stigma.Kind.TEMPORARY)
    companions = character.companions.filter(dismissed=False)
    return shapes.CHARACTER.of(
        character,
        summary="",
        hp=max(1, character.max_hp - character.hp_shift),
        background=background.text.strip() if background else "",
        gear=list(map(_thing, character.items.all())),
        companions=list(map(shapes.COMPANION.of, companions)),
        stigmas=list(map(shapes.STIGMA.of, lasting)),
    )


def _tidy(lines: str) -> str:
    return "\n".join(filter(None, map(str.strip, lines.splitlines())))
