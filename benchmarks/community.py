"""A large community's pages beside the floor, and a roll in its game beside a plain campaign's."""

import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable

from django.urls import reverse

from benchmarks import big_community
from benchmarks.browser import Browser
from benchmarks.server import Server
from benchmarks.table import PASSWORD, PLAYERS, Seat, Table
from campaigns.models import Member
from sheets.models import Character

MEMBERS, CHARACTERS, FINISHED, PLAYING = 300, 500, 200, 20
# These are played through the actions, by the character whose history is timed.
REAL_GAMES = 10
WARM_UP, ROUNDS, ROLLS_A_ROUND = 2, 15, 6


def build() -> tuple[Member, Member]:
    """The organiser's seats in the home, and in a game that is being played."""
    organiser = big_community.found(REAL_GAMES)
    rest = (MEMBERS - PLAYERS - 1, CHARACTERS - PLAYERS, FINISHED - REAL_GAMES, PLAYING - 1)
    big_community.grow(organiser, *rest)
    return organiser, big_community.set_out(organiser, "Tonight")


def promised_pages(organiser: Member) -> dict[str, str]:
    """Those that `community_page_ratio` is the slowest of."""
    home = [organiser.campaign_id]
    roster, search = reverse("community:roster", args=home), reverse("archive:search", args=home)
    veteran = Character.objects.of_roster(organiser.campaign).get(
        owner__user__username=f"player1{big_community.SUFFIX}"
    )
    return {
        "roster": roster,
        "roster_filtered": f"{roster}?q=member&order=idle&show=town",
        "calendar": reverse("community:games", args=home),
        "timeline": reverse("community:timeline", args=home),
        "history": reverse("archive:history", args=[veteran.pk]),
        "search_common": f"{search}?q=bjorn",
        "search_absent": f"{search}?q=narwhal",
    }


def organisers_pages(organiser: Member) -> dict[str, str]:
    """Pages that every campaign has, which must bear the home's size too."""
    home = [organiser.campaign_id]
    in_town = Character.objects.living().filter(campaign=organiser.campaign).latest("position")
    return {
        "screen": reverse("encounters:screen", args=home),
        "party": reverse("campaigns:table", args=home),
        "sheet": in_town.get_absolute_url(),
        "archive": reverse("archive:index", args=home),
        "pick_party": reverse("sheets:pick_party", args=home),
        "whisper": reverse("sheets:whisper", args=home),
        "pay": reverse("community:pay", args=[in_town.pk]),
    }


async def measure(
    floor: Server,
    server: Server,
    seats: dict[str, list[Seat]],
    promised: dict[str, str],
    others: dict[str, str],
) -> dict[str, float]:
    """Medians in milliseconds, for whichever of an organiser and a player waits longer."""
    yardstick = Browser(floor.port)
    await yardstick.sign_in("gm", PASSWORD)
    tables = {name: await Table.signed_in(server.port, some) for name, some in seats.items()}
    for each in tables.values():
        await each.open()
    organiser, player = (viewer.browser for viewer in tables["game"].viewers[:2])
    times: dict[tuple[str, Browser | None], list[float]] = defaultdict(list)
    for number in range(WARM_UP + ROUNDS):
        if number == WARM_UP:
            times.clear()
        for roller in range(1, ROLLS_A_ROUND + 1):
            times["floor", None].append(await _timed(yardstick.post("/commit/")))
            for name, each in tables.items():
                times[f"{name}_roll", None].append(await each.roll(roller))
        for name, path in (promised | others).items():
            for reader in (organiser, player) if name in promised else (organiser,):
                times[name, reader].append(await _timed(reader.get(path)))
    for each in tables.values():
        each.close()
    yardstick.close()
    ms: dict[str, float] = defaultdict(float)
    for (name, _), taken in times.items():
        ms[name] = max(ms[name], statistics.median(taken))
    ms["page"] = max(ms[name] for name in promised)
    return {
        "community_page_ratio": ms["page"] / ms["floor"],
        "community_roll_ratio": ms["game_roll"] / ms["plain_roll"],
        **{f"community_{name}_ms": taken for name, taken in ms.items()},
    }


async def _timed(work: Awaitable[object]) -> float:
    started = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - started)
