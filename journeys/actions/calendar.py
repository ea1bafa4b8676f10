from campaigns.models import Tag
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from journeys.steps import calendar
from rules.journeys import Ground


@action(GM)
def let_days_pass(entry: OpenEntry, days: int, whereabouts: dict[str, str] | None = None) -> None:
    """Outside journeys. `whereabouts` may give a new `place` or `ground`, with or without days."""
    kept = calendar.opened(entry)
    moved = entry.update(kept, **whereabouts or {})
    if days:
        calendar.pass_days(entry, days)
    elif moved:
        ground = Ground(kept.ground).label if kept.ground else ""
        entry.say(kept if kept.day else "Today", kept.place or "Somewhere", ground, tag=Tag.DAY)
