"""Lets in only what Discord signed, and answers it in three seconds, however long the view takes.

A busy database holds up the request threads as well, so the time is kept on the event loop. A late
interaction is deferred, and the view's answer follows when it is ready.
"""

import asyncio
import json
import logging
from http import HTTPStatus
from typing import Any

from django.conf import settings

from bot import api
from bot.messages import Reply
from bot.protocol import PRIVATE, Incoming, Json, Outgoing
from bot.signatures import is_from_discord
from engine.live.asgi import Application, Message, Receive, Send

PATH = "/discord/interactions/"
# Where the view finds the interaction in the request's scope. It takes no other.
SIGNED = "polarhack.interaction"
# The third second is for the network.
DEFER_AFTER_SECONDS = 2
MAX_BYTES = 2**20
# Discord may not have taken in the deferral by the time that the answer is ready.
PAUSES_SECONDS = (0, 1, 5)

DEFERRALS: dict[int, Json] = {
    Incoming.PING: {"type": Outgoing.PONG},
    Incoming.COMMAND: {"type": Outgoing.THINKING, "data": {"flags": PRIVATE}},
    Incoming.PRESS: {"type": Outgoing.NOTHING},
    Incoming.TYPING: {"type": Outgoing.SUGGESTIONS, "data": {"choices": []}},
}
FAULT = Reply(["The server had a fault. Look at the log before you try that again."])

logger = logging.getLogger(__name__)


def with_deferring(site: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if not (settings.DISCORD_APP and (scope["path"], scope.get("method")) == (PATH, "POST")):
            return await site(scope, receive, send)
        body = await _read(receive)
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        proof = (
            headers.get(name, "") for name in (b"x-signature-ed25519", b"x-signature-timestamp")
        )
        if not is_from_discord(body, *proof):
            return await _respond(send, HTTPStatus.UNAUTHORIZED, {})
        interaction = json.loads(body)
        view = asyncio.create_task(_ask(site, scope | {SIGNED: interaction}, body))
        await asyncio.wait([view], timeout=DEFER_AFTER_SECONDS)
        if view.done():
            return await _respond(send, *view.result())
        await _respond(send, HTTPStatus.OK, DEFERRALS[interaction["type"]])
        status, answer = await view
        if status != HTTPStatus.OK:
            answer = {"type": Outgoing.MESSAGE, "data": FAULT.as_private([])}
        if interaction["type"] in (Incoming.COMMAND, Incoming.PRESS) and "data" in answer:
            await _follow_up(interaction, answer)
        return None

    return application


async def _read(receive: Receive) -> bytes:
    """A body that is too long is cut short, and so fails its signature."""
    body, more = b"", True
    while more and len(body) < MAX_BYTES:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
    return body


async def _ask(site: Application, scope: dict[str, Any], body: bytes) -> tuple[int, Json]:
    incoming: asyncio.Queue[Message] = asyncio.Queue()
    outgoing: asyncio.Queue[Message] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": body})
    # The answer is read here, so it must not be compressed.
    headers = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
    await site(scope | {"headers": headers}, incoming.get, outgoing.put)
    status = outgoing.get_nowait()["status"]
    return status, json.loads(await _read(outgoing.get)) if status == HTTPStatus.OK else {}


async def _respond(send: Send, status: int, answer: Json) -> None:
    body = json.dumps(answer).encode()
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def _follow_up(interaction: Json, answer: Json) -> None:
    method, path = "POST", f"/webhooks/{settings.DISCORD_APP}/{interaction['token']}"
    message = answer["data"]
    # After a press, the original is the message with the button, which the whole channel may see.
    if interaction["type"] == Incoming.COMMAND or answer["type"] == Outgoing.EDIT:
        method, path = "PATCH", f"{path}/messages/@original"
        message.pop("flags", None)
    for pause in PAUSES_SECONDS:
        await asyncio.sleep(pause)
        try:
            await asyncio.to_thread(api.call, method, path, message)
        except api.DiscordError as error:
            trouble = str(error)
        else:
            return
    logger.error("A late answer was lost. %s", trouble)
