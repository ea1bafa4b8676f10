"""A community's games, in its home's channel."""

import pytest

from community import running
from herald.models import DiscordAccount, Webhook
from tests.bot.stand_in import IN_THREAD, THREAD
from tests.cast import by, change
from tests.community.home import make_home, offer, set_out, tomorrow
from tests.herald.stand_in import WEBHOOK
from tests.herald.test_discord import deliver


def test_a_new_game_is_announced_and_its_message_follows_the_seats(cast, table, discord):
    assert "Games belong to a community" in table.player.types("games").text
    make_home(cast)
    starts_at = tomorrow()
    game = offer(cast.runner, seats=1, pitch="@here *ice*", starts_at=starts_at)
    deliver()
    [message] = discord.showing("Sign up")
    assert message["content"].splitlines() == [
        f"**The Long Dark** · <t:{starts_at.timestamp():.0f}:F> · GM runner · Levels 1 to 3"
        " · 0 of 1 seats taken",
        "@\u200bhere \\*ice\\*",
    ]
    for _ in range(2):
        table.player.presses("Sign up")
    assert discord.read.count("has a seat in The Long Dark") == 1

    change(cast.character(cast.second, "Oru"), level=9)
    who = table.second.presses("Sign up")
    assert "Oru is Level 9" in table.second.presses("Oru", who).text
    table.second.presses("Ansa", who)
    assert "1 of 1 seats taken · 1 waiting" in message["content"]
    assert "no character" in table.gm.presses("Sign up").text

    set_out(game)
    deliver()
    assert (message["content"], message["components"]) == ("**The Long Dark** · has set out", [])


def test_a_games_thread_lists_its_homes_games_and_signs_up_there(cast, table):
    make_home(cast)
    first = set_out(offer(cast.runner), cast.veikko)
    later = offer(cast.gm, "The Drift", starts_at=None)
    Webhook.objects.create(campaign_id=first.pk, url=WEBHOOK, thread=THREAD, channel=THREAD)
    assert "Veikko is in The Long Dark now" in table.player.types("sheet").text
    table.player.place = IN_THREAD
    assert "**Veikko**" in table.player.types("sheet").text
    listed = table.player.types("games")
    assert listed.text.startswith("**The Drift** · By post")
    assert "has a seat" in table.player.presses("Sign up for The Drift", listed).text
    assert later.sign_ups.get().character == cast.veikko.pk
    assert table.player.types("games").text.endswith("You have a seat")


@pytest.mark.parametrize("thread", [None, [THREAD]], ids=["at home", "in its thread"])
def test_a_player_is_pinged_for_what_becomes_of_their_game(cast, table, discord, thread):
    make_home(cast)
    DiscordAccount.objects.create(user=cast.player.user, discord_id=table.player.user["id"])
    game = set_out(offer(cast.runner), cast.veikko)
    if thread:
        Webhook.objects.update(campaign_id=game.pk, thread=THREAD, channel=THREAD)
    deliver()
    running.hand_over(by(cast.runner), game, cast.gm)
    deliver()
    running.end(by(cast.gm), game)
    deliver()
    ping = f"<@{table.player.user['id']}> The Long Dark "
    rows = [(row, m["thread"]) for m in discord.messages for row in m["content"].splitlines()]
    pings = [(row.replace("\\", "").removeprefix(ping), at) for row, at in rows if ping in row]
    assert pings == [
        ("has begun", thread),
        ("is now run by gm: runner handed it over", thread),
        ("has ended", thread),
    ]
