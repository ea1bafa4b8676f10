"""Counting the campaign's days."""

from campaigns.models import Tag
from engine.log.open_entry import OpenEntry
from journeys.models import Calendar, Journey
from rules.effects import Lasts
from sheets.models import Character
from sheets.steps import afflictions, effects


def opened(entry: OpenEntry) -> Calendar:
    if known := entry.known(Calendar):
        return known[0]
    calendar = Calendar.of(entry.campaign)
    return entry.read_all([calendar])[0] if calendar.is_kept else entry.create(calendar)


def pass_days(entry: OpenEntry, days: int) -> None:
    """Days on which nothing is rolled. They pass for those on a journey too."""
    calendar = opened(entry)
    entry.update(calendar, day=calendar.day + days)
    under_way = Journey.objects.filter(campaign=entry.campaign, state=Journey.State.UNDER_WAY)
    place = calendar.place or "Downtime"
    for journey in entry.read_all(under_way):
        entry.update(journey, date=journey.date + days)
        if today := journey.days.order_by("number").last():
            place = today.place
    when = "A day passes" if days == 1 else f"{days} days pass"
    entry.say(when, place, f"It is day {calendar.day}", tag=Tag.DAY)
    living = entry.read_all(Character.objects.living().filter(campaign=entry.campaign))
    effects.let_pass(entry, living, Lasts.DAYS, days)
    afflictions.shake_off(entry, living)
