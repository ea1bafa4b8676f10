"""A game as its table saw it, for the export of a home by an organiser who does not run that game.

They may be playing in it, so the file must hold none of its secrets. Only what is named here goes
in, so a new kind of row stays out until someone has thought about it.
"""

from collections.abc import Iterator

from archive.models import GameSession, SessionNote
from archive.moves import carried_models
from campaigns.models import Campaign, Member, Post, Tracked
from campaigns.steps.posts import public_text
from engine.log.ledger import Values
from engine.log.moves import departures
from sheets.models import Character, CharacterNote, Companion, Item, Stash, StashedItem, Stigma
from sheets.models.item import Stock
from world.models import Clock

# Their changes make a character's history.
LOGGED = [model._meta.label_lower for model in (Character, Item, Stigma, Companion, GameSession)]


def kinds() -> list[type[Tracked]]:
    return [Character, *carried_models(), Stash, StashedItem, GameSession, SessionNote, Post]


def rows(game: Campaign, model: type[Tracked]) -> Iterator[Tracked]:
    table, clocks = Member.spectator(game), 0
    for row in model._default_manager.filter(campaign=game):
        if isinstance(row, CharacterNote) and not row.is_seen_by(table):
            # The organisers could read it as it was when it left.
            left = departures().filter(row=row.pk, entry__campaign=game.home_id).last()
            row.text = left.before["text"] if left else ""
        elif not row.is_seen_by(table):
            continue
        elif isinstance(row, Character):
            row.fighting_in = None
        elif isinstance(row, Stock):
            row.gm_note, row.nature = "", {"name": row.name} if row.nature else {}
        elif isinstance(row, Post):
            row.text = public_text(row)
        elif isinstance(row, Clock):
            # A gap in the positions would give away a hidden clock.
            row.position = clocks = clocks + 1
        yield row


def change(written: Values) -> Values | None:
    """A logged change without a thing's secrets. None if they were all that it had."""
    is_edit = written["before"] is not None and written["after"] is not None
    for name in ("before", "after"):
        if values := written[name]:
            nature = values.pop("nature", None)
            values.pop("gm_note", None)
            if nature and not is_edit:
                values["nature"] = {"name": values["name"]}
    return written if written["before"] or written["after"] else None
