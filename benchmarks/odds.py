"""Playing a fight of six against eight a thousand times, in this process."""

import math
import time

from benchmarks import table
from encounters import snapshots
from encounters.models import Encounter
from rules import odds

PLAYS = 1000


def measure() -> float:
    """Milliseconds, with loading the fight."""
    gm = table.gather("-of-the-odds")
    table.start_fight(gm)
    started = time.perf_counter()
    odds.of(snapshots.of(Encounter.objects.get(campaign=gm.campaign)), PLAYS, turns=math.inf)
    return 1000 * (time.perf_counter() - started)
