"""What a server process starts and stops, besides answering requests."""

import asyncio
import signal
from types import FrameType
from typing import Any

from engine import scheduler
from engine.live import wake_ups
from engine.live.asgi import Application, Receive, Send
from engine.live.hub import hub
from herald import sender
from notices import senders
from polarhack_site.serving import memory

SCHEDULERS = (scheduler.timed, sender.scheduler, senders.scheduler)


def with_lifespan(site: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            return await site(scope, receive, send)
        await receive()
        for stop in (signal.SIGINT, signal.SIGTERM):
            _end_streams_on(stop)
        memory.settle_the_collector()
        giving_back = asyncio.create_task(memory.give_back_forever())
        hub.start()
        wake_ups.listen()
        for each in SCHEDULERS:
            each.start()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        giving_back.cancel()
        await asyncio.gather(*(asyncio.to_thread(each.stop) for each in SCHEDULERS))
        return await send({"type": "lifespan.shutdown.complete"})

    return application


def _end_streams_on(stop: signal.Signals) -> None:
    """uvicorn waits for open responses before it says that it stops, and streams never end."""
    uvicorns = signal.getsignal(stop)

    def handle(number: int, frame: FrameType | None) -> None:
        hub.close()
        if callable(uvicorns):
            uvicorns(number, frame)

    signal.signal(stop, handle)
