"""A GM and six players, each with 15 items, in a fight with eight foes."""

import asyncio
import functools
import time
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.contrib.auth.hashers import make_password
from django.urls import reverse

from accounts.models import User
from benchmarks.browser import Browser
from benchmarks.viewer import Viewer
from campaigns.actions import campaign, membership
from campaigns.models import Member
from encounters.actions import preparing, running
from encounters.models import Creature, Encounter
from engine.live.renderer import address_of
from engine.log.intent import Intent
from engine.log.locks import writing
from rules.rollers import RandomRoller
from rules.turns import Phase
from sheets.actions import creation, gear
from sheets.models import Character

PASSWORD = "a long winter"
PLAYERS, ITEMS, FOES = 6, 15, 8
LOST_AFTER_SECONDS = 10


@functools.cache
def _hashed_password() -> str:
    return make_password(PASSWORD)


def gather(
    suffix: str = "", at: datetime | None = None, players: int = PLAYERS, run_by: User | None = None
) -> Member:
    def user(name: str) -> User:
        return User.objects.create(username=name + suffix, password=_hashed_password())

    with writing():
        gm = campaign.found(run_by or user("gm"), f"Table{suffix}", at=at)
        for n in range(1, players + 1):
            player = membership.join(user(f"player{n}"), gm.campaign, at)
            creation.create_character(Intent(player, RandomRoller(n), at=at))
            character = player.characters.get()
            for place in range(character.items.count(), ITEMS):
                supply = {"name": f"Supply {place}", "usage_die": 6, "full_usage_die": 6}
                gear.add_item(Intent(player, at=at), character, supply)
    return gm


def start_fight(gm: Member, foes: int = FOES) -> None:
    def intent() -> Intent:
        return Intent(gm, roller)

    roller, party = RandomRoller(1), list(Character.objects.party(gm.campaign_id))
    with writing():
        # Full HP leaves room for the changes that are timed.
        Character.objects.party(gm.campaign_id).update(hp=20, max_hp=20, fate="")
        preparing.prepare_encounter(intent(), "Ambush")
        fight = Encounter.objects.get(campaign=gm.campaign)
        for creature in Creature.objects.filter(campaign=gm.campaign)[:2]:
            preparing.add_foes(intent(), fight, creature, foes // 2)
        running.start(intent(), fight, party)
        running.roll_initiative(intent(), fight.present())
        running.next_phase(intent(), fight, 0, Phase.INITIATIVE)


@dataclass(frozen=True)
class Seat:
    name: str
    page: str
    # A player's: the two buttons that are pressed, and their card on the GM screen.
    roll: str = ""
    change: str = ""
    card: str = ""


def seats(gm: Member) -> list[Seat]:
    def seat(character: Character) -> Seat:
        return Seat(
            str(character.owner),
            character.get_absolute_url(),
            reverse("sheets:test", args=[character.pk, "STR"]),
            reverse("sheets:character:hp", args=[character.pk]),
            address_of("card", character.pk),
        )

    screen = Seat(str(gm), reverse("encounters:screen", args=[gm.campaign_id]))
    return [screen, *map(seat, Character.objects.party(gm.campaign_id))]


class Table:
    """Its seven people, signed in. The GM is first."""

    def __init__(self, seats: list[Seat], viewers: list[Viewer]) -> None:
        self.seats, self.viewers = seats, viewers
        self._is_hurt = [False] * len(seats)

    @classmethod
    async def signed_in(cls, port: int, seats: list[Seat]) -> Self:
        viewers = [Viewer(Browser(port), seat.page) for seat in seats]
        pairs = zip(viewers, seats, strict=True)
        await asyncio.gather(*(v.browser.sign_in(seat.name, PASSWORD) for v, seat in pairs))
        return cls(seats, viewers)

    async def open(self) -> None:
        for viewer in self.viewers:
            await viewer.open()

    def close(self) -> None:
        for viewer in self.viewers:
            viewer.close()

    async def settle(self) -> None:
        for viewer in self.viewers:
            await viewer.settle()

    async def roll(self, player: int) -> float:
        """Milliseconds until the last viewer has the entry."""
        return await self.delivered(player, self.seats[player].roll)

    async def change(self, player: int) -> float:
        """One HP down, and back up the next time."""
        self._is_hurt[player] = not self._is_hurt[player]
        sign = -1 if self._is_hurt[player] else 1
        return await self.delivered(player, self.seats[player].change, sign=sign)

    async def change_until_card(self, player: int) -> float:
        gm = self.viewers[0]
        gm.has_delivery.clear()
        started = time.perf_counter()
        await self.change(player)
        await asyncio.wait_for(gm.has_delivery.wait(), LOST_AFTER_SECONDS)
        arrived, html = gm.delivered
        hp = f"<b>{20 - self._is_hurt[player]}</b> / 20 HP"
        if self.seats[player].card not in html or hp not in html:
            raise RuntimeError("The GM did not get the new card.")
        return 1000 * (arrived - started)

    async def delivered(self, player: int, path: str, **data: object) -> float:
        started = time.perf_counter()
        entry = await self.viewers[player].act(path, **data)
        everyone = asyncio.gather(*(viewer.heard[entry] for viewer in self.viewers))
        return 1000 * (max(await asyncio.wait_for(everyone, LOST_AFTER_SECONDS)) - started)
