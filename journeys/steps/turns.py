"""Turns in a site, and the toll that they bring."""

from campaigns.models import GMS, RollTable, Tag
from campaigns.refusals import Refused
from campaigns.steps import tables
from encounters.models import Combatant
from engine.log.open_entry import OpenEntry
from journeys import loading
from journeys.models import Site
from journeys.models.leg import events_among
from journeys.steps import provisions, tolls
from rules import dice, ruins
from sheets.models import Character
from sheets.steps import afflictions, effects


def explorers(entry: OpenEntry, site: Site) -> list[Character]:
    living = Character.objects.living().filter(campaign=entry.campaign, pk__in=site.explorers)
    return entry.read_all(living)


def ready(entry: OpenEntry, site: Site, turn: int) -> list[Character]:
    """A button names the turn that it follows, so two GMs who press it spend one turn."""
    if not site.here:
        raise Refused(f"Nobody is in {site}.")
    if turn != site.turn:
        raise Refused(f"It is turn {site.turn} by now. Look again, and then choose.")
    party = explorers(entry, site)
    if not party:
        raise Refused(f"Nobody living is in {site}. Leave it, or pick its explorers.")
    if fighter := next((each for each in party if each.fighting_in), None):
        entry.insist(fighter, "is in a fight, which takes its turn when it ends")
    return party


def spend(entry: OpenEntry, site: Site, party: list[Character], turns: int, doing: str) -> None:
    due = ruins.tolls_due(site.turn, turns, site.toll_every)
    entry.update(site, turn=site.turn + turns)
    entry.say("The party", doing, str(site), f"Turn {site.turn}")
    if turns:
        afflictions.shake_off(entry, party)
    for _ in range(due):
        _take_toll(entry, site, party)


def after_a_fight(entry: OpenEntry) -> None:
    """Runs as every entry closes, since a fight knows nothing of the site that it is in."""
    if not any(line.tag == Tag.FIGHT_END for line in entry.lines):
        return
    fighters = {str(combatant.character_id) for combatant in entry.known(Combatant)}
    for site in entry.read_all(loading.entered(entry.campaign)):
        party = explorers(entry, site) if fighters.intersection(site.explorers) else []
        if party and site.fight_turns:
            spend(entry, site, party, site.fight_turns, "loses time to the fight")
            # The toll may have brought a stigma since effects were settled.
            effects.settle(entry)


def _take_toll(entry: OpenEntry, site: Site, party: list[Character]) -> None:
    # It comes before the rolls that it sums up.
    summary = entry.say("", "The toll is taken")
    is_dark = site.terrain.needs_light and not provisions.light_the_way(
        entry, provisions.open_packs(entry, party)
    )
    source, factor = (f"{site}, with no light", site.dark_factor) if is_dark else (str(site), 1)
    gained = tolls.corrupt(entry, party, site.toll, source, factor=factor)
    summary.text += " in the dark" * is_dark + (f": {gained}" if gained else "")
    if site.event_up_to:
        _roll_for_an_event(entry, site)


def _roll_for_an_event(entry: OpenEntry, site: Site) -> None:
    roll = dice.parse(f"d{ruins.EVENT_DIE}").roll(entry.roller, "an event")
    is_met = roll.total <= site.event_up_to
    verdict, tag = ("An event", Tag.PLAIN) if is_met else ("No event", Tag.ASIDE)
    line = entry.say("", verdict, dice=roll.dice, tag=tag, audience=GMS)
    if not is_met:
        return
    library = RollTable.objects.filter(campaign=entry.campaign)
    if table := events_among(list(library.only("name")), site.event_table, site.ground):
        tables.roll(entry, library.get(pk=table.pk), audience=GMS)
    else:
        line.detail = "The library has no table for it, so it is yours to make up"
