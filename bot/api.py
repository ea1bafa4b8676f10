"""Our own requests to Discord. What goes to a channel goes through `herald`'s outbox instead."""

from typing import Any

from django.conf import settings

from campaigns.refusals import Refused
from herald import discord


class DiscordError(Refused):
    """`status` is 0 if no answer came. The message never quotes the path, which may be a secret."""

    def __init__(self, status: int = 0) -> None:
        super().__init__(
            f"Discord answered with an error ({status})."
            if status
            else "Discord cannot be reached through the server’s network or proxy."
        )
        self.status = status


def call(method: str, path: str, body: object = None) -> Any:
    import httpx

    headers = {"User-Agent": discord.USER_AGENT, "Authorization": f"Bot {settings.DISCORD_TOKEN}"}
    url = f"{settings.DISCORD_STAND_IN or 'https://discord.com'}/api/v10{path}"
    try:
        # Only the stand-in is reached over plain HTTP, and never through a proxy.
        with httpx.Client(timeout=discord.TIMEOUT_SECONDS, mounts={"http://": None}) as client:
            response = client.request(method, url, json=body, headers=headers)
    except httpx.HTTPError:
        raise DiscordError from None
    if not response.is_success:
        raise DiscordError(response.status_code)
    return response.json()
