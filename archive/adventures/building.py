"""From descriptions to a campaign's rows."""

from collections.abc import Collection
from dataclasses import asdict
from typing import Any
from uuid import UUID

from archive.adventures import describing, shapes
from archive.adventures.shapes import Description, Kind
from campaigns.models import Tracked
from encounters.models import Combatant, Encounter, Foe
from encounters.models.creature import stored
from encounters.steps import roster
from engine.log import bulk
from engine.log.open_entry import OpenEntry
from journeys.models import Journey, Leg
from journeys.models.site import Room, Site, Way
from rules.attacks import Attack
from rules.tables import Row
from rules.turns import Phase
from sheets.steps.identification import disguised
from world.models import Clock, Loot, LootItem, Page, Pin


def columns(kind: Kind, description: Description) -> dict[str, Any]:
    """The values of the thing's own row."""
    values = kind.shape.columns(description)
    match kind:
        case shapes.CREATURES:
            values["attacks"] = _attacks(description)
        case shapes.TABLES:
            values["rows"] = [asdict(Row(**row)) for row in description["rows"]]
        case shapes.PAGES:
            is_quest = values["kind"] == Page.Kind.QUEST
            values["status"] = (values["status"] or Page.Status.OPEN.value) if is_quest else ""
        case shapes.ENCOUNTERS:
            values["band_meanings"] = description.get("band_meanings", {})
        case shapes.READY_MADE:
            sheet = {name: value for name, value in description.items() if name != "portrait"}
            return {"sheet": sheet, "portrait": values["portrait"]}
    return values


def thing_values(description: Description) -> dict[str, Any]:
    values = shapes.THING.columns(description)
    values["usage_die"] = description.get("usage_die", values["full_usage_die"])
    return disguised(values)


class Parts:
    """Makes and removes the rows that belong to a page, an encounter or a journey."""

    def __init__(self, entry: OpenEntry, pages: Collection[UUID]) -> None:
        """What leads to a page that is not among `pages`, as one that the GM deleted, is left."""
        self._entry, self._pages = entry, pages

    def add(self, row: Tracked, description: Description) -> None:
        if isinstance(row, Page):
            self._add_to_page(row, description)
        if isinstance(row, Encounter):
            for position, foe in enumerate(description.get("foes", ()), 1):
                self._add_foe(row, position, foe)
        if isinstance(row, Page | Encounter) and "loot" in description:
            self._add_loot(row, description["loot"])
        if isinstance(row, Journey):
            for position, leg in enumerate(description.get("legs", ()), 1):
                values = shapes.LEG.columns(leg)
                values["page_id"] = leg["page"] if leg.get("page") in self._pages else None
                self._entry.create(Leg(journey=row, position=position, **values))

    def remove(self, row: Tracked, names: Collection[str]) -> None:
        old: list[Tracked] = []
        for name in {"clocks", "loot", "foes", "legs"}.intersection(names):
            old += getattr(row, name).all()
        if isinstance(row, Page):
            site = describing.site_of(row)
            of_rooms = [room.pin for room in site.rooms.all()] if site else []
            old += [pin for pin in row.pins.all() if pin not in of_rooms and "pins" in names]
            old += [site, *of_rooms] if site and "site" in names else []
        for part in self._entry.read_all(old):
            self._entry.delete(part)

    def _add_to_page(self, page: Page, description: Description) -> None:
        pins = (pin for pin in description.get("pins", ()) if pin["target"] in self._pages)
        bulk.create(self._entry, Pin, ({"page_id": page.pk} | shapes.PIN.columns(p) for p in pins))
        for position, clock in enumerate(description.get("clocks", ()), 1):
            self._entry.create(Clock(page=page, position=position, **shapes.CLOCK.columns(clock)))
        if "site" in description:
            self._add_site(page, description["site"])

    def _add_site(self, page: Page, description: Description) -> None:
        site = self._entry.create(Site(page=page, **shapes.SITE.columns(description)))
        rooms: dict[UUID, Room] = {}
        for position, room in enumerate(description.get("rooms", ()), 1):
            if room["page"] in self._pages:
                values = shapes.ROOM.columns(room, "page")
                place = {name: values.pop(name) for name in ("x", "y", "hidden")}
                pin = self._entry.create(Pin(page=page, target_id=room["page"], **place))
                made = Room(site=site, pin=pin, position=position, **values)
                rooms[room["page"]] = self._entry.create(made)
        for position, way in enumerate(description.get("ways", ()), 1):
            if way["start"] in rooms and way["end"] in rooms:
                values = shapes.WAY.columns(way) | {e: rooms[way[e]] for e in ("start", "end")}
                self._entry.create(Way(site=site, position=position, **values))

    def _add_loot(self, place: Page | Encounter, description: Description) -> None:
        loot = Loot(page=place) if isinstance(place, Page) else Loot(encounter=place)
        loot.coins = description.get("coins", "")
        self._entry.create(loot)
        for position, thing in enumerate(description.get("things", ()), 1):
            self._entry.create(LootItem(loot=loot, position=position, **thing_values(thing)))

    def _add_foe(self, encounter: Encounter, position: int, description: Description) -> None:
        hp, ally = int(description["hp"]), description.get("ally", False)
        values = shapes.FOE.columns(description, "hp", "ally", "lane", "count")
        values |= {"hp": hp, "max_hp": hp, "attacks": _attacks(description)}
        foe = self._entry.create(Foe(encounter=encounter, position=position, **values))
        place = {
            "with_party": ally,
            "lane": description.get("lane", describing.usual_lane(ally=ally)),
            "phase": Phase.AFTER if ally else Phase.OPPOSITION,
        }
        self._entry.create(Combatant(encounter=encounter, foe=foe, **place))
        roster.number(self._entry, foe)


def _attacks(description: Description) -> list[dict[str, Any]]:
    return [
        stored(
            Attack(**shapes.ATTACK.columns(attack, "is_reaction")),
            is_reaction=attack.get("is_reaction", False),
            key=f"attack-{number}",
        )
        for number, attack in enumerate(description.get("attacks", ()), 1)
    ]
