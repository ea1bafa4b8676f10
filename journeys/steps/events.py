"""A day's weather, which everyone sees, and its event, which reaches the GMs first."""

from dataclasses import replace

from campaigns.models import GMS, RollTable, Tag
from campaigns.steps import tables
from campaigns.text import links
from engine.log.open_entry import OpenEntry
from engine.log.renames import find_called
from journeys.models import Day, Leg
from rules.effects import Lasts, parse
from rules.stand_ins.journeys import WEATHER
from rules.tables import Draw
from sheets.models import Character
from sheets.steps import afflictions


def roll(entry: OpenEntry, leg: Leg, day: Day, party: list[Character]) -> None:
    """Fills in `day`, which is not saved yet."""
    weather, events = _tables(entry, leg)
    if weather:
        drawn = tables.draw(entry, weather)
        day.weather, day.weather_text, day.weather_secret = _parts(drawn)
        details = weather.describe(drawn)
        entry.say("", f"Weather: {day.weather}", *details, dice=drawn.dice, tag=Tag.ASIDE)
        _tell_gms(entry, day.weather_secret)
        if effect := parse(drawn.row.does):
            lasting = effect if effect.lasts else replace(effect, lasts=Lasts.DAYS, count=1)
            for character in entry.recording.in_turn(party):
                afflictions.afflict(entry, character, day.weather[:60], lasting, entry.roller)
    if events:
        drawn = tables.draw(entry, events)
        day.event, day.event_text, secret = _parts(drawn)
        day.event_secret = f"{secret} {tables.effect_link(drawn.row)}".strip()
        entry.say("Event:", day.event, day.event_text, tag=Tag.EVENT, audience=GMS)
        _, *details = events.describe(drawn)
        entry.say("", events.name, *details, dice=drawn.dice, tag=Tag.ASIDE, audience=GMS)
        _tell_gms(entry, day.event_secret)


def _tables(entry: OpenEntry, leg: Leg) -> tuple[RollTable | None, RollTable | None]:
    """In two queries, neither of which reads the rows of a table that is not rolled."""
    library = RollTable.objects.filter(campaign=entry.campaign)
    listed = list(library.only("name").order_by())
    weather, events = find_called(listed, WEATHER), leg.events_among(listed)
    whole = library.in_bulk([table.pk for table in (weather, events) if table])
    return weather and whole[weather.pk], events and whole[events.pk]


def _parts(drawn: Draw) -> tuple[str, str, str]:
    """A row's name, its open text, and its GM-only text, which also gets the row's links."""
    row = drawn.row
    seen = f"{row.signs} {row.effect}".removeprefix(row.name).strip()
    return row.name, seen, f"{drawn.links} {row.secret}".strip()


def _tell_gms(entry: OpenEntry, secret: str) -> None:
    if secret:
        entry.say("", links.plain(secret), tag=Tag.ASIDE, audience=GMS)
