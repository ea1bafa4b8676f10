"""The one function that talks to Discord, and the only addresses that it will talk to."""

import math
import re
from dataclasses import dataclass
from enum import Enum, auto
from urllib.parse import urlsplit

import httpx
from django.conf import settings

TIMEOUT_SECONDS = 10
LONGEST_WAIT_SECONDS = 24 * 3600
# Discord refuses a sender's name that contains "discord" or "clyde", so users do not choose it.
SENDER_NAME = "Polarhack Table"
USER_AGENT = "DiscordBot (https://sites.google.com/view/borealechoes, 0.1.0)"

WEBHOOK = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com"
    r"/api(?:/v\d{1,2})?/webhooks/\d{15,20}/[\w-]{20,200}",
    re.ASCII,
)
_NO_LINK_PREVIEWS = 1 << 2


class Verdict(Enum):
    DELIVERED = auto()
    WAIT = auto()
    TRY_AGAIN = auto()
    REJECTED = auto()
    DEAD = auto()


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    status: int = 0
    wait: float = 0
    # The wait is for every webhook, not only this one.
    is_global: bool = False


def post(url: str, thread: str, content: str, pings: list[str]) -> Answer:
    if not WEBHOOK.fullmatch(url):
        return Answer(Verdict.DEAD)
    stand_in: str = settings.DISCORD_STAND_IN
    body = {
        "content": content,
        "username": SENDER_NAME,
        "allowed_mentions": {"parse": [], "users": pings},
        "flags": _NO_LINK_PREVIEWS,
    }
    try:
        response = httpx.post(
            stand_in + urlsplit(url).path if stand_in else url,
            # Without `wait`, a post that fails looks fine.
            params={"wait": "true", **({"thread_id": thread} if thread else {})},
            json=body,
            headers={"User-Agent": USER_AGENT},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            trust_env=not stand_in,
        )
    except httpx.HTTPError:
        # The error is not logged, as it may quote the URL.
        return Answer(Verdict.TRY_AGAIN)
    return _read(response)


def _read(response: httpx.Response) -> Answer:
    status, headers = response.status_code, response.headers
    reset = headers.get("X-RateLimit-Reset-After")
    if status == httpx.codes.TOO_MANY_REQUESTS:
        try:
            said = dict(response.json())
        except (ValueError, TypeError):
            said = {}
        waits = map(_seconds, (said.get("retry_after"), headers.get("Retry-After"), reset))
        is_global = said.get("global") is True or "X-RateLimit-Global" in headers
        return Answer(Verdict.WAIT, status, next(filter(None, waits), 5), is_global)
    wait = _seconds(reset) if headers.get("X-RateLimit-Remaining") == "0" else 0
    if response.is_success:
        return Answer(Verdict.DELIVERED, status, wait)
    if response.is_server_error:
        return Answer(Verdict.TRY_AGAIN, status, wait)
    if status in (401, 403, 404) or response.is_redirect:
        return Answer(Verdict.DEAD, status)
    return Answer(Verdict.REJECTED, status, wait)


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 0
    return min(max(seconds, 0), LONGEST_WAIT_SECONDS) if math.isfinite(seconds) else 0
