"""The corruption that ground gives, on a day of a journey or at a site's toll."""

from dataclasses import replace

from engine.log.open_entry import OpenEntry
from journeys import wording
from rules import dice
from rules.edge import Edge
from rules.journeys import Toll
from sheets.models import Character
from sheets.steps import corruption


def corrupt(
    entry: OpenEntry,
    party: list[Character],
    toll: Toll,
    source: str,
    *,
    edge: Edge = Edge.NONE,
    factor: int = 1,
) -> str:
    """It is rolled for each of them. Returns a line that sums it up, if there was any."""
    if not toll:
        return ""
    gained, expression = [], dice.parse(toll.amount)
    for character in entry.recording.each(party):
        roll = expression.roll(entry.roller, "corruption", edge)
        roll = replace(roll, total=roll.total * factor)
        corruption.gain(entry, character, roll, source, permanent=toll.permanent)
        gained.append(max(0, roll.total))
    amount = str(gained[0]) if min(gained) == max(gained) else f"{min(gained)} to {max(gained)}"
    lasting = "permanent " * toll.permanent
    return f"{wording.who(party, party, 'gains', 'gain')} {amount} {lasting}corruption"
