from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from bot import api
from bot.commands import COMMANDS

VIEW_CHANNEL, MANAGE_WEBHOOKS = 1 << 10, 1 << 29


class Command(BaseCommand):
    help = "Register the commands with Discord, and print what is left to do there."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        _check_settings()
        commands = [command.described() for command in COMMANDS.values()]
        try:
            application = api.call("GET", "/applications/@me")
            _check_application(application)
            api.call("PUT", f"/applications/{settings.DISCORD_APP}/commands", commands)
        except api.DiscordError as error:
            if error.status != HTTPStatus.UNAUTHORIZED:
                raise CommandError(f"{error} Nothing was registered.") from None
            raise CommandError(
                "Discord does not accept POLARHACK_DISCORD_TOKEN. "
                "Make a new one on the application's Bot page, with Reset Token."
            ) from None
        address = settings.PUBLIC_URL + reverse("bot:interactions")
        is_saved = application.get("interactions_endpoint_url") == address
        query = {
            "client_id": settings.DISCORD_APP,
            "scope": "bot applications.commands",
            "permissions": VIEW_CHANNEL | MANAGE_WEBHOOKS,
        }
        self.stdout.write(f"Registered {len(commands)} commands.\n\n")
        self.stdout.write(
            "The application already has this Interactions Endpoint URL:"
            if is_saved
            else "With the server running, save this as the Interactions Endpoint URL:"
        )
        self.stdout.write(f"  {address}\n\nOpen this to add it to a Discord server:")
        self.stdout.write(f"  https://discord.com/oauth2/authorize?{urlencode(query)}")


def _check_settings() -> None:
    if not settings.DISCORD_APP:
        raise CommandError(
            "Set POLARHACK_DISCORD_APP, POLARHACK_DISCORD_KEY and POLARHACK_DISCORD_TOKEN, from an "
            "application that you make at https://discord.com/developers/applications."
        )
    if not settings.PUBLIC_URL.startswith("https:"):
        raise CommandError(
            "Set POLARHACK_URL to the server's public https address. Discord calls no other kind."
        )


def _check_application(application: dict[str, Any]) -> None:
    """The token says which application it is for, so the other two settings can be checked."""
    for name, field, given in (
        ("APP", "id", settings.DISCORD_APP),
        ("KEY", "verify_key", settings.DISCORD_KEY),
    ):
        if application[field] != given:
            raise CommandError(
                f"POLARHACK_DISCORD_{name} is not that of the token's application, "
                f"{application['name']}, which has {application[field]}."
            )
