import json
from types import SimpleNamespace

import pytest
from django.test import Client

from bot.asgi import SIGNED
from bot.commands import COMMANDS
from bot.models import Link
from herald.models import Webhook
from rules import rollers
from tests.bot.stand_in import APP, BOT_TOKEN, CHANNEL, KEY, Discord, Person
from tests.cast import url
from tests.herald.stand_in import WEBHOOK
from tests.herald.test_discord import deliver


@pytest.fixture
def discord(settings, monkeypatch, tmp_path):
    """After each interaction, the channel is sent whatever waits for it."""
    client = Client(enforce_csrf_checks=True)

    def post(body, headers):
        scope = {"asgi.scope": {SIGNED: json.loads(body)}}
        response = client.post(url("bot:interactions"), body, "application/json", **scope)
        deliver()
        return response

    # Loading certificates for each request would be most of a test's time, and none is needed.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    with Discord() as stand_in:
        settings.DISCORD_STAND_IN = f"http://127.0.0.1:{stand_in.port}"
        settings.DISCORD_APP, settings.DISCORD_KEY, settings.DISCORD_TOKEN = APP, KEY, BOT_TOKEN
        stand_in.post = post
        stand_in.commands = {name: command.described() for name, command in COMMANDS.items()}
        yield stand_in
    assert stand_in.faults == []


@pytest.fixture
def dice(monkeypatch):
    """The faces that will be rolled next. Once they run out, every die shows 1."""
    faces = []
    chance = SimpleNamespace(randint=lambda low, high: faces.pop(0) if faces else 1)
    monkeypatch.setattr(rollers, "secrets", SimpleNamespace(SystemRandom=lambda: chance))
    return faces


def linked(discord, user, **place):
    person = Person(discord, user.username, **place)
    Link.objects.create(user=user, discord_id=person.user["id"], **Link.new_code())
    return person


@pytest.fixture
def table(cast, discord, dice):
    """The cast in Discord, all linked, in the campaign's channel."""
    Webhook.objects.create(campaign=cast.campaign, url=WEBHOOK, channel=CHANNEL)
    seats = {name: getattr(cast, name).user for name in ("gm", "player", "second")}
    users = seats | {"outsider": cast.outsider}
    return SimpleNamespace(**{name: linked(discord, user) for name, user in users.items()})
