"""Taking characters out of all that stays behind when they move."""

from django.db.models import Q

from encounters.models import Combatant, Defence, Encounter
from encounters.steps import roster
from engine.log.open_entry import OpenEntry
from journeys.models import Journey, Site
from journeys.steps import travellers
from sheets.models import Call, Character, Item
from sheets.steps import calls, effects
from world.models import Offer


def take_leave(entry: OpenEntry, party: list[Character]) -> None:
    """Afterwards no row of the campaign links to them, or to anything of theirs."""
    for character in party:
        calls.excuse(entry, character)
    _leave_fights(entry, party)
    _leave_roads(entry, {str(character.pk) for character in party})
    entry.delete_all([*entry.read_all(Call.objects.filter(character__in=party))])
    entry.delete_all([*entry.read_all(Offer.objects.filter(item__character__in=party))])
    # An earlier release could leave a weapon linked to ammunition on another sheet.
    across = Q(character__in=party) ^ Q(ammunition__character__in=party)
    for weapon in entry.read_all(
        Item.objects.filter(across, campaign=entry.campaign).exclude(ammunition=None)
    ):
        entry.update(weapon, fires=weapon.ammunition_name, ammunition=None)
    effects.settle(entry)


def _leave_fights(entry: OpenEntry, party: list[Character]) -> None:
    """Past fights keep their names in the log, but no longer a place for them."""
    theirs = Combatant.objects.filter(Q(character__in=party) | Q(companion__character__in=party))
    places = entry.read_all(theirs.select_related("encounter", "initiative"))
    for each in places:
        roster.release(entry, each)
        if not (each.is_gone or each.encounter.state == Encounter.State.ENDED):
            roster.catch_breath(entry, each)
    defences = entry.read_all(Defence.objects.filter(Q(attacker__in=theirs) | Q(target__in=theirs)))
    for defence in defences:
        if defence.call.state == Call.State.OPEN:
            calls.cancel(entry, defence.call)
    entry.delete_all([*defences, *places])
    for fight in {each.encounter for each in places if each.encounter.is_running}:
        staying = entry.read_all(fight.everyone())
        if entry.campaign.finished or not any(each.player for each in staying):
            entry.update(fight, state=Encounter.State.PAUSED)
            for each in staying:
                roster.release(entry, each)
            entry.say(fight, "is paused")


def _leave_roads(entry: OpenEntry, ids: set[str]) -> None:
    ahead = Journey.objects.filter(campaign=entry.campaign).exclude(state=Journey.State.ENDED)
    for journey in entry.read_all(ahead):
        if gone := ids.intersection(journey.travellers):
            entry.update(journey, travellers=[pk for pk in journey.travellers if pk not in gone])
            if journey.is_under_way:
                travellers.leave_the_road(entry, gone)
    for site in entry.read_all(Site.objects.filter(campaign=entry.campaign).exclude(here=None)):
        if ids.intersection(site.explorers):
            staying = [pk for pk in site.explorers if pk not in ids]
            entry.update(site, explorers=staying, here=site.here if staying else None)
