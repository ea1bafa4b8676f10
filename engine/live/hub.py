"""The process's open streams. A reader fetches once per campaign, and fans out."""

import asyncio
import contextlib
import itertools
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from uuid import UUID

from django.db import InterfaceError, OperationalError, connection

from engine.live import reader
from engine.live.reader import Ticket

HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 1
MAX_QUEUED_BYTES = 2**19
# More than one, so that a table with much to render does not hold up the others.
READERS = 3
GIVE_WAY_SECONDS = 0.05

T = TypeVar("T")
logger = logging.getLogger(__name__)


class Stream:
    def __init__(self, ticket: Ticket) -> None:
        self.ticket = ticket
        self.greeted = False
        self._queued = bytearray()
        self._has_queued = asyncio.Event()
        self.has_ended = False
        # Set while it is being sent. Ending brings it forward, which stops even a blocked write.
        self.deadline: asyncio.Timeout | None = None
        self.last_words = ""

    def push(self, events: str) -> None:
        if len(self._queued) > MAX_QUEUED_BYTES:
            # Its page reconnects from the last entry that it saw, so nothing is lost.
            self.end()
        elif events and not self.has_ended:
            self._queued += events.encode()
            self._has_queued.set()

    def beat(self) -> None:
        """Only once greeted, since a beat ends the page's short wait for the greeting."""
        if self.greeted:
            self.push(reader.event("beat"))

    async def pull(self) -> bytes:
        await self._has_queued.wait()
        self._has_queued.clear()
        body, self._queued = bytes(self._queued), bytearray()
        return body

    def end(self, last_words: str = "") -> None:
        self.last_words = self.last_words or last_words
        if self.deadline and not self.has_ended:
            self.deadline.reschedule(0)
        self.has_ended = True


class Hub:
    def __init__(self) -> None:
        self._streams: dict[UUID, set[Stream]] = {}
        self._woken: set[UUID] = set()
        self._unsent: dict[UUID, threading.Event] = {}
        self._is_closed = False
        self._reading: dict[UUID, asyncio.Task[None]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._threads = ThreadPoolExecutor(READERS, thread_name_prefix="log-reader")

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._beating = asyncio.create_task(self._beat_forever())

    def wake(self, campaign_id: UUID) -> None:
        """Safe from any thread."""
        if campaign_id in self._streams:
            self._unsent.setdefault(campaign_id, threading.Event())
            self._soon(self._wake, campaign_id)

    def give_way(self, campaign_id: UUID) -> None:
        """Wait a moment for new entries to be sent. A thread that rendered meanwhile would take
        Python's global lock from the reader at every query and every write."""
        if sent := self._unsent.get(campaign_id):
            sent.wait(GIVE_WAY_SECONDS)

    def wake_all(self) -> None:
        for campaign_id in list(self._streams):
            self.wake(campaign_id)

    def close(self) -> None:
        """End every stream. Safe from a signal handler."""
        self._soon(self._end_all)

    @contextlib.contextmanager
    def open(self, ticket: Ticket) -> Iterator[Stream]:
        stream = Stream(ticket)
        self._streams.setdefault(ticket.campaign_id, set()).add(stream)
        self._wake(ticket.campaign_id)
        # A page whose stream has ended asks again at once, perhaps before the server has stopped.
        if self._is_closed:
            stream.end()
        try:
            yield stream
        finally:
            self._streams[ticket.campaign_id].remove(stream)
            if not self._streams[ticket.campaign_id]:
                del self._streams[ticket.campaign_id]

    def _soon(self, step: Callable[..., None], *args: object) -> None:
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(step, *args)

    def _wake(self, campaign_id: UUID) -> None:
        self._woken.add(campaign_id)
        if campaign_id not in self._reading:
            self._reading[campaign_id] = asyncio.create_task(self._read(campaign_id))

    def _end_all(self) -> None:
        self._is_closed = True
        for streams in self._streams.values():
            for stream in streams:
                stream.end()

    async def _beat_forever(self) -> None:
        for second in itertools.cycle(range(HEARTBEAT_SECONDS)):
            await asyncio.sleep(1)
            # Heartbeats are spread over the seconds, so that a roll never waits behind them all.
            for campaign_id in self._streams:
                if campaign_id.int % HEARTBEAT_SECONDS == second:
                    self._beat(campaign_id)

    def _beat(self, campaign_id: UUID) -> None:
        # A sign-out wakes nobody, and on SQLite nor does a management command.
        self._wake(campaign_id)
        for stream in self._streams[campaign_id]:
            stream.beat()

    async def _read(self, campaign_id: UUID) -> None:
        """One reading at a time for a campaign, which keeps its events in order."""
        try:
            while campaign_id in self._woken:
                self._woken.remove(campaign_id)
                if streams := list(self._streams.get(campaign_id, ())):
                    await self._deliver(campaign_id, streams)
        except Exception:
            logger.exception("Could not read the log; its pages will reconnect.")
            for stream in self._streams.get(campaign_id, ()):
                stream.end()
        finally:
            self._mark_sent(campaign_id)
            del self._reading[campaign_id]

    async def _deliver(self, campaign_id: UUID, streams: list[Stream]) -> None:
        """Entries go first, since their regions can take far longer to render."""
        tickets = [stream.ticket for stream in streams]
        try:
            deliveries = await self._on_a_thread(lambda: reader.entries(campaign_id, tickets))
        except (OperationalError, InterfaceError):
            # The streams stay open, and go on from where they were once the database is back.
            asyncio.get_running_loop().call_later(RETRY_SECONDS, self._wake, campaign_id)
            return
        for stream, delivery in zip(streams, deliveries, strict=True):
            stream.ticket.cursor = max(stream.ticket.cursor, delivery.cursor)
            (stream.push if delivery.viewer else stream.end)(delivery.events)
        # The streams write now, before rendering takes Python's global lock from them.
        await asyncio.sleep(0)
        self._mark_sent(campaign_id)
        regions = await self._on_a_thread(lambda: reader.regions(deliveries))
        for stream, events in zip(streams, regions, strict=True):
            if events == reader.RELOAD:
                stream.end(events)
                continue
            stream.push(events if stream.greeted else events + reader.ready(stream.ticket))
            stream.greeted = True

    def _mark_sent(self, campaign_id: UUID) -> None:
        if sent := self._unsent.pop(campaign_id, None):
            sent.set()

    async def _on_a_thread(self, read: Callable[[], T]) -> T:
        def run() -> T:
            try:
                return read()
            except Exception:
                # This thread's connection lives on, so a broken one must not be kept.
                connection.close()
                raise

        return await asyncio.wrap_future(self._threads.submit(run))


hub = Hub()
