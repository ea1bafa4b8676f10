"""What is built and measured, in order."""

import asyncio
import contextlib
import subprocess
import sys
import uuid
from datetime import timedelta
from pathlib import Path

from django.conf import settings

from benchmarks import (
    archive,
    attacks,
    bystander,
    community,
    crowd,
    journey,
    latency,
    long_campaign,
    odds,
    postgres,
    story,
    table,
    taps,
    world,
)
from benchmarks.server import MANAGE, Server, environment
from campaigns.models import Member
from polarhack_site import start_up
from polarhack_site.backups import taking

SESSIONS = 100


def quick() -> dict[str, float]:
    seats, short = table.seats(_first_table()), _backup()
    with _floor() as floor, Server() as server, _uncached(short) as uncached:
        times = asyncio.run(latency.measure(floor, {"": server}, uncached, seats, rounds=100))
        figures = _with_ratios(times) | asyncio.run(taps.measure(server.port, *seats[:2]))
    return figures | _days(trips=10) | _attacks(7)


def whole() -> dict[str, float]:
    gm = _first_table()
    seats, short = table.seats(gm), _backup()
    _say("Growing the campaign to 100,000 entries")
    long_campaign.repeat(gm, SESSIONS)
    with contextlib.ExitStack() as running:
        servers = {
            "": _restored(short, f"sqlite:///{settings.DATA_DIR / 'short.sqlite3'}"),
            "long_": Server(),
        }
        if postgres.programs():
            url = running.enter_context(postgres.Postgres()).create("bench")
            servers["postgres_"] = _restored(short, url, "--workers", "2")
        else:
            _say("PostgreSQL is not installed, so its figures are left out")
        for server in servers.values():
            running.enter_context(server)
        _say("Timing rolls, changes and pages")
        floor, uncached = map(running.enter_context, (_floor(), _uncached(short)))
        times = asyncio.run(latency.measure(floor, servers, uncached, seats, rounds=300))
        _say("Tapping in a browser")
        figures = _with_ratios(times) | asyncio.run(taps.measure(servers[""].port, *seats[:2]))
        _say("Timing the archive")
        of_archive = archive.measure(servers["long_"].url, gm)
    growth = max(figures[f"long_{m}_ms"] / figures[f"{m}_ms"] for m in latency.MEASURES)
    figures |= _days(trips=30) | large_world() | long_story() | _attacks(7) | _attacks(41)
    return figures | {"growth_ratio": growth} | _crowd() | of_archive | heavy_work()


def heavy_work() -> dict[str, float]:
    _say("Timing a bystander beside heavy work")
    start_up.migrate()
    return bystander.measure()


def large_world() -> dict[str, float]:
    _say(f"Timing a world of {world.PAGES:,} pages")
    start_up.migrate()
    gm = table.gather(world.SUFFIX)
    with Server() as server:
        return world.measure(server.url, gm)


def large_community() -> dict[str, float]:
    _say(f"Building a community of {community.MEMBERS} members")
    start_up.migrate()
    organiser, gm = community.build()
    seats = {"game": table.seats(gm), "plain": table.seats(table.gather("-plain"))}
    pages = community.promised_pages(organiser), community.organisers_pages(organiser)
    _say("Timing its pages and rolls")
    with _floor() as floor, Server() as server:
        return asyncio.run(community.measure(floor, server, seats, *pages))


def long_story() -> dict[str, float]:
    _say(f"Timing stories of {story.SHORT} and {story.LONG:,} posts")
    start_up.migrate()
    short, long = story.write("-short-story", story.SHORT), story.write("-long-story", story.LONG)
    with Server() as server:
        return story.measure(server.url, short, long)


def _first_table() -> Member:
    _say("Playing a session of 1,000 entries")
    start_up.migrate()
    gm = table.gather(at=long_campaign.FIRST_NIGHT - timedelta(days=1))
    long_campaign.play_first_session(gm)
    table.start_fight(gm)
    return gm


def _days(trips: int) -> dict[str, float]:
    _say("Timing the days of a journey")
    gm = table.gather("-on-the-road")
    seats, going = table.seats(gm), journey.set_out(gm)
    with _floor() as floor, Server() as server:
        return asyncio.run(journey.measure(floor, server, seats, going, trips))


def _crowd() -> dict[str, float]:
    _say(f"Seating {crowd.TABLES} tables")
    gms = [table.gather(f"-{number}") for number in range(crowd.TABLES)]
    for gm in gms:
        table.start_fight(gm)
    _say("Playing at all of them")
    with Server() as server:
        tables = [crowd.seated(server, table.seats(gm)) for gm in gms]
        return asyncio.run(crowd.measure(server, tables))


def _attacks(pages: int) -> dict[str, float]:
    _say(f"Attacking, with {pages} pages open")
    with _floor() as floor:
        return attacks.measure(floor, pages)


def _backup() -> Path:
    taking.take(path := settings.DATA_DIR / "short.backup")
    return Path(path)


def _uncached(backup: Path) -> Server:
    url = f"sqlite:///{settings.DATA_DIR / 'uncached.sqlite3'}"
    return _restored(backup, url, DJANGO_SETTINGS_MODULE="benchmarks.uncached")


def _floor() -> Server:
    return latency.Floor(FLOOR_DATABASE=str(settings.DATA_DIR / f"floor-{uuid.uuid4()}.sqlite3"))


def _restored(backup: Path, url: str, *arguments: str, **variables: str) -> Server:
    command = [*MANAGE, "restore", str(backup)]
    subprocess.run(command, env=environment(DATABASE_URL=url), check=True, stdout=sys.stderr)
    return Server(*arguments, DATABASE_URL=url, **variables)


def _with_ratios(times: dict[str, float]) -> dict[str, float]:
    measures, times = (*latency.MEASURES, "uncached", "odds"), times | {"odds_ms": odds.measure()}
    return {f"{m}_ratio": times[f"{m}_ms"] / times["floor_ms"] for m in measures} | times


def _say(step: str) -> None:
    print(f"{step} ...", file=sys.stderr)
