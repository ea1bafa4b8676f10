"""The costly things that one person can ask for. Each checks that it got the answer it should."""

import asyncio
import io
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any, Self

import httpx
from django.urls import reverse

from accounts.models import User
from archive.vault import importing
from benchmarks import costly_input, long_campaign, long_roads, table
from benchmarks.browser import Browser
from benchmarks.server import PLAIN_HTTP, Server
from benchmarks.viewer import Viewer
from campaigns.actions import campaign
from campaigns.models import Entry, Member
from encounters.models import Creature
from engine import quotas
from engine.log.intent import Intent
from engine.log.locks import TooMuchWork
from library import actions
from sheets.models import Character, CharacterNote

SESSIONS, LIBRARY_ROWS = 30, 10_000
NOTES = (costly_input.TABLES_NOTE, costly_input.BRACKETS_NOTE, costly_input.LINKS_NOTE)


@dataclass(frozen=True)
class Scene:
    """A GM with a long campaign, and a second one with a large library."""

    gm: Member
    source: Member
    character: Character
    stored_notes: list[CharacterNote]
    picture: bytes
    zip: bytes
    # The import of a vault with 40,000 pins.
    pinned: Entry
    # Two that are long under way, and two that have just begun.
    travelled: list[long_roads.Road]
    begun: list[long_roads.Road]

    @classmethod
    def build(cls) -> Self:
        gm = table.gather("-heavy", at=long_campaign.FIRST_NIGHT - timedelta(days=1))
        long_campaign.play_first_session(gm)
        long_campaign.repeat(gm, SESSIONS)
        user = User.objects.get(seats=gm)
        source, half = campaign.found(user, "A large library"), range(LIBRARY_ROWS // 2)
        actions.import_equipment(Intent(source), [{"name": f"Thing {n}"} for n in half])
        like = Creature.objects.filter(campaign=source.campaign).values("hp", "attacks")[0]
        Creature.objects.bulk_create(
            Creature(campaign=source.campaign, name=f"Creature {n}", **like) for n in half
        )
        # As an earlier release may have stored them.
        stored = list(CharacterNote.objects.filter(campaign=gm.campaign)[: len(NOTES)])
        for note, text in zip(stored, NOTES, strict=True):
            CharacterNote.objects.filter(pk=note.pk).update(text=text)
        character = Character.objects.party(gm.campaign_id)[0]
        files = costly_input.large_png(7000), costly_input.zip_of_empty_lists()
        travelled = [long_roads.travelled(user, *size) for size in ((6, 30), (30, 60))]
        begun = [long_roads.travelled(user, travellers, days=1) for travellers in (15, 30)]
        _, pinned = importing.save(io.BytesIO(costly_input.vault_of_pins(200, 200)), Intent(source))
        return cls(gm, source, character, stored, *files, pinned, travelled, begun)


class HeavyUser:
    def __init__(self, server: Server, scene: Scene, cookies: dict[str, str]) -> None:
        self._port, self._scene, self._session = server.port, scene, cookies["sessionid"]
        self.refusals = 0
        headers = {"X-CSRFToken": cookies["csrftoken"], "HX-Request": "true"}
        self._client = httpx.AsyncClient(
            base_url=server.url, cookies=cookies, headers=headers, timeout=120, **PLAIN_HTTP
        )

    @classmethod
    async def signed_in(cls, server: Server, scene: Scene) -> Self:
        return cls(server, scene, await _sign_in(server.port, scene))

    async def aclose(self) -> None:
        await self._client.aclose()

    def cases(self) -> dict[str, Callable[[], Awaitable[None]]]:
        """In order: the undo is of the copy."""
        return {
            "notes": self._notes,
            "pictures": self._pictures,
            "library_copy": self._library_copy,
            "library_undo": self._library_undo,
            **{f"road_undo_{n}": partial(self._road_undo, n) for n in range(2)},
            **{f"forecast_{n}": partial(self._forecast, n) for n in range(2)},
            "pins_2000": partial(self._vault, costly_input.vault_of_pins(10, 200)),
            "pins_40000_undo": self._most_pins_undo,
            "pins_40000": self._most_pins,
            "namesakes": partial(self._vault, costly_input.vault_of_namesakes()),
            "shop": self._shop,
            "chronicle": self._chronicle,
            "sign_ins": self._sign_ins,
            "zip": self._zip,
            "campaigns": self._campaigns,
            "streams": self._streams,
        }

    async def _notes(self) -> None:
        for text, stored in zip(NOTES, self._scene.stored_notes, strict=True):
            await self._post(
                422, reverse("sheets:edit_note", args=[stored.pk]), data={"text": text}
            )
            for _ in range(5):
                _expect("plain text" in await self._open("sheets:sheet", stored.character_id), True)

    async def _pictures(self) -> None:
        path = reverse("sheets:upload_portrait", args=[self._scene.character.pk])
        files = {"image": ("large.png", self._scene.picture)}
        await asyncio.gather(*(self._post(200, path, files=files) for _ in range(6)))

    async def _library_copy(self) -> None:
        path = reverse("library:copy", args=[self._scene.gm.campaign_id])
        copied = await self._post(200, path, data={"source": str(self._scene.source.campaign_id)})
        self._copy = re.findall(r'data-entry="([^"]+)"', copied.text)[0]

    async def _library_undo(self) -> None:
        await self._undo(self._copy)

    async def _undo(self, entry: object) -> None:
        await self._post(200, reverse("campaigns:undo", args=[entry]))

    async def _road_undo(self, which: int) -> None:
        """It asks about the days since, and is told to undo those too."""
        path = reverse("campaigns:undo", args=[self._scene.travelled[which].setting_out.public_id])
        asked = await self._done_or_too_much(path, 'name="also"')
        if also := re.findall(r'name="also" value="([^"]+)"', asked):
            await self._done_or_too_much(path, data={"also": also})

    async def _forecast(self, which: int) -> None:
        road = self._scene.begun[which]
        for _ in range(3):
            await self._post(200, reverse("sheets:use", args=[road.supply.pk]))
            _expect("Food" in await self._open("encounters:screen", road.gm.campaign_id), True)

    async def _vault(self, zipped: bytes) -> None:
        """In, and out again by Undo."""
        path = reverse("archive:import_pages", args=[self._scene.gm.campaign_id])
        imported = await self._post(200, path, files={"file": ("vault.zip", zipped)})
        await self._undo(re.findall(r'data-entry="([^"]+)"', imported.text)[0])

    async def _most_pins(self) -> None:
        path = reverse("archive:import_pages", args=[self._scene.gm.campaign_id])
        file = ("vault.zip", costly_input.vault_of_pins(200, 200))
        await self._done_or_too_much(path, files={"file": file})

    async def _most_pins_undo(self) -> None:
        await self._done_or_too_much(reverse("campaigns:undo", args=[self._scene.pinned.public_id]))

    async def _done_or_too_much(self, path: str, sign: str = "data-entry", **content: Any) -> str:
        """For work that takes about as long as a transaction may."""
        reply = (await self._client.post(path, **content)).text
        is_refused = str(TooMuchWork()) in reply
        self.refusals += is_refused
        _expect(is_refused or sign in reply, True)
        return reply

    async def _shop(self) -> None:
        path = reverse("world:shop", args=[self._scene.gm.campaign_id])
        await self._post(422, path, data={"name": "Shop", "more": f"Rope{' ' * 7900}cheap"})

    async def _chronicle(self) -> None:
        """Eight that are abandoned, and then one that is read to its end."""
        path = reverse("archive:chronicle", args=[self._scene.gm.campaign_id])
        asked = [await self._ask(path) for _ in range(8)]
        await asyncio.sleep(0.5)
        for _, writer in asked:
            writer.close()
        _expect(f"Session {SESSIONS}" in (await self._client.get(path)).text, True)

    async def _sign_ins(self) -> None:
        await asyncio.gather(*(_sign_in(self._port, self._scene) for _ in range(24)))

    async def _zip(self) -> None:
        files = {"file": ("small.zip", self._scene.zip)}
        await self._post(422, reverse("archive:import_campaign"), files=files)

    async def _campaigns(self) -> None:
        already = 2 + len(self._scene.travelled + self._scene.begun)
        for number in range(already, already + 200):
            status = 200 if number < quotas.MAX_CAMPAIGNS else 409
            await self._post(status, reverse("campaigns:new"), data={"name": f"No. {number}"})

    async def _streams(self) -> None:
        path = reverse("campaigns:stream", args=[self._scene.gm.campaign_id])
        asked = [await self._ask(path) for _ in range(1500)]
        statuses = Counter([int((await reader.readline()).split()[1]) for reader, _ in asked])
        for _, writer in asked:
            writer.close()
        _expect(statuses, {200: quotas.MAX_STREAMS, 429: 1500 - quotas.MAX_STREAMS})

    async def _open(self, route: str, key: object) -> str:
        """A page, with the regions that it leaves for later."""
        browser = Browser(self._port, {"sessionid": self._session})
        viewer = Viewer(browser, reverse(route, args=[key]))
        await viewer.open()
        viewer.close()
        return viewer.page + viewer.later.text

    async def _post(self, status: int, path: str, **content: Any) -> httpx.Response:
        response = await self._client.post(path, **content)
        _expect((path, response.status_code), (path, status))
        return response

    async def _ask(self, path: str) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        """Send a GET, and do not wait for its answer."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        head = (
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nCookie: sessionid={self._session}\r\n\r\n"
        )
        writer.write(head.encode())
        return reader, writer


async def _sign_in(port: int, scene: Scene) -> dict[str, str]:
    browser = Browser(port)
    await browser.sign_in(str(scene.gm), table.PASSWORD)
    browser.close()
    return browser.cookies


def _expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise RuntimeError(f"Expected {wanted}, and got {found}.")
