"""Streams the body that an ordinary view authorised.

A StreamingHttpResponse would hold a thread and a database connection for as long as the page
stays open. Here Django finishes the request first, so an open stream costs neither.
"""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse

from engine import quotas
from engine.live import reader
from engine.live.hub import Stream, hub
from engine.live.reader import Ticket

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

_TICKETS = "polarhack.tickets"
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


def admit(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """With `poll` in the query, the stream's first events are an ordinary response, which ends."""
    if "poll" in request.GET:
        headers = {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
        return HttpResponse(reader.poll(ticket), headers=headers)
    holder = ticket.room_link or request.user.pk
    request.META.get("asgi.scope", {}).get(_TICKETS, []).append((holder, ticket))
    return HttpResponse(status=204)


def with_streams(django: Application) -> Application:
    # By account or room link.
    open_streams: Counter[object] = Counter()

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        tickets: list[tuple[object, Ticket]] = []

        async def send_unless_admitted(message: Message) -> None:
            if not tickets:
                await send(message)

        await django({**scope, _TICKETS: tickets}, receive, send_unless_admitted)
        for holder, ticket in tickets:
            if open_streams[holder] >= quotas.MAX_STREAMS:
                await _refuse(send)
                return
            open_streams[holder] += 1
            # The query is about 2 KB, and the ticket has what it needs of it. Dropping it saves
            # that memory for as long as the stream stays open.
            scope["query_string"] = b""
            try:
                with hub.open(ticket) as stream:
                    await _serve(stream, receive, send)
            finally:
                open_streams[holder] -= 1
                if not open_streams[holder]:
                    del open_streams[holder]

    return application


async def _refuse(send: Send) -> None:
    why = f"Up to {quotas.MAX_STREAMS} pages can be live at once for one account. Close some."
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    await send({"type": "http.response.start", "status": 429, "headers": headers})
    await send({"type": "http.response.body", "body": why.encode()})


async def _serve(stream: Stream, receive: Receive, send: Send) -> None:
    async def write(body: bytes, *, more: bool) -> None:
        await send({"type": "http.response.body", "body": body, "more_body": more})

    async def until_disconnected() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        stream.end()

    await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
    watcher = asyncio.create_task(until_disconnected())
    try:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(None) as stream.deadline:
                while not stream.has_ended:
                    await write(await stream.pull(), more=True)
    finally:
        stream.deadline = None
        watcher.cancel()
    # A viewer who has stopped reading would block this write for good.
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(write(stream.last_words.encode(), more=False), 0.5)
