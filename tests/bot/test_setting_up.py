"""The host's settings, signatures, linking an account and tying a channel."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

import httpx
import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from bot import asgi
from bot.models import Link
from campaigns.actions import campaign, membership
from campaigns.models import Entry
from herald.models import DiscordAccount, Webhook
from polarhack_site import configuration
from tests.bot.conftest import linked
from tests.bot.stand_in import APP, BOT_TOKEN, IN_THREAD, KEY, THREAD, Person, signed
from tests.cast import PASSWORD, Visitor, by, url
from tests.encounters.fight import Fight
from tests.herald.stand_in import WEBHOOK


def set_up():
    call_command("discord_setup", stdout=(printed := StringIO()))
    return printed.getvalue()


def test_set_up_registers_the_commands_and_says_what_is_left(discord, settings):
    settings.PUBLIC_URL, discord.commands = "https://table.example.org", {}
    printed = set_up()
    commands = "attack call corruption games here hp link next rest roll say sheet use"
    assert sorted(discord.commands) == commands.split()
    assert f"https://table.example.org{asgi.PATH}\n" in printed
    assert f"authorize?client_id={APP}&scope=bot+applications.commands&permissions=" in printed


@pytest.mark.parametrize(
    ("name", "value", "named"),
    [
        ("DISCORD_APP", "", "Set POLARHACK_DISCORD_APP"),
        ("PUBLIC_URL", "http://table.example.org", "Set POLARHACK_URL"),
        ("DISCORD_TOKEN", "an.old.one", "does not accept POLARHACK_DISCORD_TOKEN"),
        ("DISCORD_APP", "1" * 18, f"POLARHACK_DISCORD_APP is not .* {APP}"),
        ("DISCORD_KEY", "0" * 64, "POLARHACK_DISCORD_KEY is not"),
    ],
)
def test_set_up_names_what_is_wrong(discord, settings, name, value, named):
    settings.PUBLIC_URL, discord.commands = "https://table.example.org", {}
    setattr(settings, name, value)
    with pytest.raises(CommandError, match=named):
        set_up()
    assert discord.commands == {}


def test_a_missing_or_misshapen_setting_stops_the_start(monkeypatch):
    assert configuration.discord_application() == ("", "", "")
    monkeypatch.setenv("POLARHACK_DISCORD_APP", APP)
    monkeypatch.setenv("POLARHACK_DISCORD_KEY", BOT_TOKEN)
    with pytest.raises(SystemExit) as stopped:
        configuration.discord_application()
    assert re.findall(r"DISCORD_(\w+)", str(stopped.value)) == ["KEY", "TOKEN"]
    assert BOT_TOKEN not in str(stopped.value)
    monkeypatch.setenv("POLARHACK_DISCORD_KEY", KEY.upper())
    monkeypatch.setenv("POLARHACK_DISCORD_TOKEN", BOT_TOKEN)
    assert configuration.discord_application() == (APP, KEY, BOT_TOKEN)


def test_a_bad_or_old_signature_gets_401_and_never_reaches_the_site(discord, db):
    assert discord.send({"type": 1}) == {"type": 1}
    roll = Person(discord, "ilse").command("roll", dice="d6")
    body, headers = signed(roll)
    forgeries = [
        (body, {}),
        (body + b" ", headers),
        (body, headers | {"X-Signature-Timestamp": "1"}),
        (body, headers | {"X-Signature-Ed25519": "no hex"}),
        signed(roll, age=400),
        signed(roll, age=-400),
    ]

    async def status_of(body, headers):
        gate = httpx.ASGITransport(asgi.with_deferring(site=None))
        request = httpx.Request(
            "POST", f"http://testserver{asgi.PATH}", content=body, headers=headers
        )
        return (await gate.handle_async_request(request)).status_code

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        assert set(thread.map(asyncio.run, (status_of(*each) for each in forgeries))) == {401}
    # The view takes nothing that has not come through that check.
    assert Client().post(asgi.PATH, body, "application/json", headers=headers).status_code == 401


def test_settings_lead_to_linking_only_once_it_is_set_up(cast, settings):
    link = f'href="{url("bot:link")}"'
    assert link not in Visitor(cast.player).text("campaigns:settings", cast.campaign)
    settings.DISCORD_APP = APP
    assert link in Visitor(cast.player).text("campaigns:settings", cast.campaign)


def code_of(user):
    visitor = Visitor(user)
    visitor.send("bot:link")
    return re.search(r'id="code">(\w+)', visitor.text("bot:link"))[1]


def test_a_code_links_one_account_once_and_not_for_long(cast, table, discord):
    Visitor(cast.player).send("bot:unlink")
    ilse, other = Person(discord, "ilse"), Person(discord, "other")
    DiscordAccount.objects.create(user=cast.player.user, discord_id=other.user["id"])
    # Neither an old link nor an id that was typed in lets anyone act.
    for person in (table.player, other):
        assert "Link your account first" in person.types("sheet").text

    stale = code_of(cast.player)
    Link.objects.filter(code=stale).update(code_until=timezone.now())
    assert "too old" in ilse.types("link", code=stale).text
    code = code_of(cast.player)
    for _ in range(2):
        assert "You now play as **player**" in ilse.types("link", code=f" {code.lower()}").text
    assert "wrong, used" in other.types("link", code=code).text
    assert "Veikko" in ilse.types("sheet").text
    assert DiscordAccount.objects.get(user=cast.player.user).discord_id == ilse.user["id"]
    assert "linked to <b>ilse</b>" in Visitor(cast.player).text("bot:link")

    ilse.types("link", code=code_of(cast.second))
    assert "Ansa" in ilse.types("sheet").text
    assert not DiscordAccount.objects.filter(user=cast.player.user).exists()
    assert "Link your account first" in table.second.types("sheet").text


def test_a_new_password_shuts_out_whoever_linked_with_the_old_one(cast, table):
    new = dict.fromkeys(("new_password1", "new_password2"), "another long password")
    Visitor(cast.player).send("accounts:password", old_password=PASSWORD, **new)
    assert "Link your account first" in table.player.types("sheet").text
    assert "Ansa" in table.second.types("sheet").text


def test_here_makes_one_webhook_and_the_channel_decides_the_character(cast, discord):
    gm, player = linked(discord, cast.gm.user), linked(discord, cast.player.user)
    assert "type /here" in player.types("sheet").text
    assert "Only a GM" in player.types("here").text
    discord.may_manage_webhooks = False
    assert "Manage Webhooks" in gm.types("here").text
    discord.may_manage_webhooks = True
    Fight.begun(cast)
    assert "**The Thaw** is now played here" in gm.types("here").text
    assert len(discord.showing("Take your turn")) == 1

    other = campaign.found(cast.gm.user, "The Melt")
    cast.character(membership.join(cast.player.user, other.campaign), "Runa")
    gm.place = IN_THREAD
    assert "several" in gm.types("here").text
    gm.types("here", campaign=gm.is_offered("here", "campaign", "melt")["The Melt"])
    assert len(discord.webhooks) == 1
    assert "Veikko" in player.types("sheet").text
    player.place = IN_THREAD
    player.types("roll", dice="dex")
    assert discord.messages[-1]["thread"] == [THREAD]
    assert discord.messages[-1]["content"].startswith("**Runa**")

    gm.types("here", campaign="the thaw")
    assert Webhook.objects.get().campaign == cast.campaign
    assert discord.showing("Take your turn")[-1]["thread"] == [THREAD]


def test_settings_cannot_part_the_posts_from_the_commands(cast, discord):
    linked(discord, cast.gm.user, place=IN_THREAD).types("here")
    gm, place = Visitor(cast.gm), Webhook.objects.values_list("thread", "channel", "rolls")
    assert 'name="thread"' not in gm.text("herald:channel", cast.campaign)
    gm.send("herald:channel", cast.campaign)
    assert place.get() == (THREAD, THREAD, False)

    from_an_old_page = gm.send("herald:channel", cast.campaign, thread="6" * 18, rolls="on")
    assert "where /here was typed" in from_an_old_page.text
    assert place.get() == (THREAD, THREAD, False)

    gm.send("herald:channel", cast.campaign, url=WEBHOOK, rolls="on")
    assert place.get() == ("", "", True)


def test_a_channel_is_not_taken_from_another_gm_until_their_campaign_is_finished(cast, table):
    own = campaign.found(cast.outsider, "Mine")
    entries = Entry.objects.count()
    assert "Another GM’s campaign" in table.outsider.types("here").text
    assert Entry.objects.count() == entries
    campaign.set_finished(by(cast.gm), finished=True)
    table.outsider.types("here")
    assert Webhook.objects.get().campaign == own.campaign
