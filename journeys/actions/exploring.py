"""Exploring a site. An action that takes time is told which turn it follows."""

from campaigns.models import GMS, Tag
from campaigns.refusals import Refused
from campaigns.text.names import mid_sentence
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from journeys import loading, wording
from journeys.models import Room, Site, Way
from journeys.steps import turns
from rules.journeys import Ground
from rules.rests import Rest
from sheets.models import Character
from sheets.steps import rests


@action(GM)
def enter_site(entry: OpenEntry, site: Site, characters: list[Character]) -> None:
    """They stand in its first room. If the party is inside already, this changes who is in it."""
    if not (entrance := site.rooms.first()):
        raise Refused(f"{site} has no rooms yet. Add one on its page.")
    if not characters:
        raise Refused("Pick at least one explorer.")
    for other in loading.entered(entry.campaign):
        if other != site and (busy := [c for c in characters if str(c.pk) in other.explorers]):
            raise Refused(f"{busy[0]} is in {other}. Leave that first.")
    joining = [each for each in characters if str(each.pk) not in site.explorers]
    is_changed = entry.update(site, explorers=[str(each.pk) for each in characters])
    if not site.here:
        _stand_in(entry, site, *entry.read_all([entrance]))
        who = wording.names(characters)
        entry.say("Exploring", str(site), str(entrance), who, tag=Tag.DAY)
    elif is_changed:
        entry.say("", f"Now in {mid_sentence(str(site))}: {wording.names(characters)}")
    if site.terrain is Ground.LIGHT:
        rests.rest(entry, joining, Rest.ENTER_LIGHT)


@action(GM)
def go_to_room(entry: OpenEntry, room: Room, turn: int) -> None:
    site = room.site
    party = turns.ready(entry, site, turn)
    if room.pk == site.here:
        raise Refused(f"The party is in {room} already.")
    ways = entry.read_all(site.ways.all())
    leading = [way for way in ways if way.leaves(site.here) and way.beyond(site.here) == room.pk]
    if way := min(leading, key=lambda way: (way.is_secret, way.is_shut), default=None):
        entry.insist(way, "is locked" * way.is_shut)
        entry.update(way, found=True, taken=True)
    elif site.rooms.filter(pk__in=[site.here]).exists():
        entry.insist(room, "has no way that leads to it from here")
    _stand_in(entry, site, room)
    turns.spend(entry, site, party, site.going_turns, f"goes to {mid_sentence(str(room))}")


@action(GM)
def search_room(entry: OpenEntry, site: Site, turn: int, *, finds: bool = True) -> None:
    """It finds the room's hidden ways, unless the GM says that it `finds` none."""
    party = turns.ready(entry, site, turn)
    hidden = [way for way in site.ways.all() if finds and way.is_secret and way.leaves(site.here)]
    for way in entry.read_all(hidden):
        entry.update(way, found=True)
    for room in entry.read_all(site.rooms.filter(pk__in=[site.here])):
        entry.update(room, searched=True)
    found = f", and finds {wording.names(map(_hidden_way, hidden))}" if hidden else ""
    turns.spend(entry, site, party, site.searching_turns, f"searches the room{found}")


@action(GM)
def wait_a_turn(entry: OpenEntry, site: Site, turn: int) -> None:
    turns.spend(entry, site, turns.ready(entry, site, turn), site.waiting_turns, "waits")


@action(GM)
def rest_in_site(entry: OpenEntry, site: Site, turn: int) -> None:
    party, ground = turns.ready(entry, site, turn), site.terrain
    entry.rely_on(site, "explorers")
    in_shade = ground is Ground.SHADE
    rests.rest(entry, party, ground.rest, site.healing, site.rest_toll, in_shade=in_shade)


@action(GM)
def leave_site(entry: OpenEntry, site: Site) -> None:
    """What they have found stays found."""
    if not site.here:
        raise Refused(f"Nobody is in {site}.")
    entry.update(site, explorers=[], here=None)
    entry.say("The party", f"leaves {mid_sentence(str(site))}", f"Turn {site.turn}")


@action(GM)
def reveal_way(entry: OpenEntry, way: Way) -> None:
    """It takes no turn."""
    if way.is_secret and entry.update(way, found=True):
        _tell_of(entry, way, f"finds {_hidden_way(way)}")


@action(GM)
def unlock_way(entry: OpenEntry, way: Way) -> None:
    if way.is_shut and entry.update(way, unlocked=True):
        _tell_of(entry, way, f"unlocks {f'“{way}”' if way.name else 'a way'}")


def _stand_in(entry: OpenEntry, site: Site, room: Room) -> None:
    entry.update(room, found=True)
    entry.update(site, here=room.pk)


def _hidden_way(way: Way) -> str:
    return f"a hidden way ({way})" if way.name else "a hidden way"


def _tell_of(entry: OpenEntry, way: Way, text: str) -> None:
    is_known = not way.is_secret and any(r.found and way.leaves(r.pk) for r in (way.start, way.end))
    entry.say("The party", text, audience=None if is_known else GMS)
