"""Sending through a webhook, and the only addresses that it will talk to."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from django.conf import settings

if TYPE_CHECKING:
    from httpx import Response

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600
SENDER_NAME = "Polarhack Table"
USER_AGENT = "DiscordBot (https://sites.google.com/view/borealechoes, 0.3.0)"

WEBHOOK = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com"
    r"/api(?:/v\d{1,2})?(?P<path>/webhooks/\d{15,20}/[\w-]{20,200})",
    re.ASCII,
)
# A copied URL names no version, which means v6, where `retry_after` is in milliseconds.
_API = "/api/v10"
_ID = re.compile(r"[0-9]{1,20}")
_NO_LINK_PREVIEWS = 1 << 2


class Verdict(Enum):
    DELIVERED = auto()
    WAIT = auto()
    TRY_AGAIN = auto()
    # It may have been posted. A webhook cannot tell a repeat, so it is not sent again.
    UNANSWERED = auto()
    # This message will never be taken, though others may be.
    REJECTED = auto()
    # No message will be taken until someone mends the thread or the channel.
    BLOCKED = auto()
    # Someone has deleted the message that was to be edited.
    MISSING = auto()
    DEAD = auto()


# By the `code` in Discord's answer: https://discord.com/developers/docs/topics/opcodes-and-status-codes
_REFUSALS = {
    10003: (Verdict.BLOCKED, "Discord finds no such thread in the webhook’s channel"),
    10008: (Verdict.MISSING, "Discord no longer has the message"),
    10015: (Verdict.DEAD, "Discord does not know this webhook, which may have been deleted"),
    40333: (Verdict.TRY_AGAIN, "Cloudflare, in front of Discord, is blocking this server"),
    50001: (Verdict.BLOCKED, "The webhook has no access to that thread or channel"),
    50013: (Verdict.BLOCKED, "The webhook may not post in that thread or channel"),
    50027: (Verdict.DEAD, "Discord does not accept this webhook’s token"),
    50083: (Verdict.BLOCKED, "Discord will not reopen the archived thread"),
    160005: (Verdict.BLOCKED, "The Discord thread is locked"),
    200000: (Verdict.REJECTED, "Discord’s AutoMod blocked a message"),
    220001: (Verdict.BLOCKED, "The Discord channel is a forum, so it needs a thread"),
    240000: (Verdict.REJECTED, "Discord blocked a link in a message"),
}
_UNANSWERED = (Verdict.UNANSWERED, "Discord took a message and did not answer")
# A gateway passed the request on, and then gave up waiting. The second is Cloudflare's.
_GATEWAY_TIMEOUTS = (504, 524)


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    # For the GMs, in our own words: an error's text may quote the URL.
    cause: str = ""
    wait: float = 0
    # The wait is for every webhook, not only this one.
    is_global: bool = False
    message_id: str = ""


@dataclass(frozen=True)
class Message:
    content: str
    pings: list[str]
    speaker: str = ""
    # None where the webhook may carry none.
    components: list[Any] | None = None
    # Of a message that Discord already has. It is edited, or deleted if there is no content.
    id: str = ""


def send(url: str, thread: str, message: Message) -> Answer:
    if not (webhook := WEBHOOK.fullmatch(url)):
        return Answer(Verdict.DEAD, "The address is not a Discord webhook")
    if not (message.content or message.id):
        # It was withdrawn before it went.
        return Answer(Verdict.DELIVERED)
    path, query = webhook["path"], {"thread_id": thread} if thread else {}
    body: dict[str, Any] = {
        "content": message.content,
        "allowed_mentions": {"parse": [], "users": message.pings},
        "flags": _NO_LINK_PREVIEWS,
    }
    if message.content and message.components is not None:
        body["components"], query["with_components"] = message.components, "true"
    if not message.id:
        body["username"] = message.speaker or SENDER_NAME
        # Without `wait`, a post that fails looks fine.
        return _request("POST", path, query | {"wait": "true"}, body)
    path += f"/messages/{message.id}"
    answer = (
        _request("PATCH", path, query, body) if message.content else _request("DELETE", path, query)
    )
    # Editing or deleting twice does no harm.
    is_unanswered = answer.verdict is Verdict.UNANSWERED
    return replace(answer, verdict=Verdict.TRY_AGAIN) if is_unanswered else answer


def _request(method: str, path: str, query: dict[str, str], body: object = None) -> Answer:
    import httpx

    encoded, is_sent = json.dumps(body).encode() if body else b"", False

    def sending() -> Iterator[bytes]:
        # The kind of error does not say this: a proxy that never connects is a read time-out too.
        nonlocal is_sent
        yield encoded
        is_sent = True

    try:
        # Only the stand-in is reached over plain HTTP, and never through a proxy.
        with httpx.Client(timeout=TIMEOUT_SECONDS, mounts={"http://": None}) as client:
            response = client.request(
                method,
                (settings.DISCORD_STAND_IN or "https://discord.com") + _API + path,
                params=query,
                content=sending(),
                headers={
                    "Content-Length": str(len(encoded)),
                    "Content-Type": "application/json",
                    "User-Agent": USER_AGENT,
                },
            )
    except httpx.HTTPError:
        if is_sent:
            return Answer(*_UNANSWERED)
        return Answer(
            Verdict.TRY_AGAIN, "Discord cannot be reached through the server’s network or proxy"
        )
    except Exception as error:
        # httpx raises errors of many kinds for a bad HTTPS_PROXY or SSL_CERT_FILE.
        kind = type(error).__name__
        return Answer(
            Verdict.TRY_AGAIN, f"The server cannot send ({kind}). Check its proxy and SSL settings"
        )
    return _read(response)


def _read(response: "Response") -> Answer:
    status, headers, said = response.status_code, response.headers, _json(response)
    reset = headers.get("X-RateLimit-Reset-After")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        waits = map(_seconds, (said.get("retry_after"), headers.get("Retry-After"), reset))
        is_global = said.get("global") is True or "X-RateLimit-Global" in headers
        cause = "Discord is limiting how often this server posts"
        return Answer(Verdict.WAIT, cause, next(filter(None, waits), 5), is_global)
    wait = _seconds(reset) if headers.get("X-RateLimit-Remaining") == "0" else 0
    if response.is_success:
        made = _ID.fullmatch(str(said.get("id")))
        return Answer(Verdict.DELIVERED, wait=wait, message_id=made[0] if made else "")
    code = said.get("code")
    return Answer(*_refusal(status, code if isinstance(code, int) else 0), wait)


def _refusal(status: int, code: int) -> tuple[Verdict, str]:
    if status == HTTPStatus.UNAUTHORIZED:
        return _REFUSALS[50027]
    if status in _GATEWAY_TIMEOUTS:
        return _UNANSWERED
    if code in _REFUSALS:
        return _REFUSALS[code]
    if 400 <= status < 500 and (code or status == HTTPStatus.BAD_REQUEST):
        return Verdict.REJECTED, f"Discord refused a message (error {code or status})"
    # With no code, the answer is from something on the way, and says nothing of the webhook.
    if status == HTTPStatus.FORBIDDEN:
        return _REFUSALS[40333]
    return Verdict.TRY_AGAIN, f"Discord answered with an error ({status})"


def _json(response: "Response") -> dict[str, Any]:
    try:
        return dict(response.json())
    except (ValueError, TypeError):
        return {}


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 0
    return min(max(seconds, 0), LONGEST_WAIT_SECONDS) if math.isfinite(seconds) else 0
