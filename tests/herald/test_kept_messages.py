"""Messages that are edited and deleted to follow what they tell of."""

import pytest

from herald import discord as client
from herald import outbox
from herald.models import Outgoing, Webhook
from sheets.actions import characters
from tests.herald.stand_in import THREAD
from tests.herald.test_discord import deliver, hook_up, roll, skip_the_wait

BUTTONS = [{"type": 1, "components": [{"type": 2, "style": 1, "label": "Roll", "custom_id": "a"}]}]


def keep(*content, key="fight"):
    outbox.keep(Webhook.objects.get(), key, *content)


def shown(discord):
    return [message["content"] for message in discord.messages]


def test_it_is_posted_alone_and_in_order_then_edited_then_deleted(cast, discord):
    hook_up(cast, thread=THREAD, channel=THREAD)
    roll(cast)
    keep("Round 1", BUTTONS)
    roll(cast)
    deliver()
    assert (shown(discord)[1], discord.messages[1]["components"]) == ("Round 1", BUTTONS)
    for content in ("Round 2", "Round 3", "Round 3"):
        keep(content)
    deliver()
    keep("Round 3")
    deliver()
    assert (shown(discord)[1], discord.messages[1]["components"]) == ("Round 3", [])
    assert discord.requests == 4
    keep("")
    deliver()
    assert ["rolls" in content for content in shown(discord)] == [True, True]


def test_a_pasted_webhook_carries_no_buttons(cast, discord):
    hook_up(cast, channel=THREAD)
    hook_up(cast)
    keep("Round 1", BUTTONS)
    deliver()
    assert "components" not in discord.messages[0]


def test_what_is_withdrawn_before_it_goes_is_never_sent(cast, discord):
    hook_up(cast)
    keep("A slip")
    keep("")
    deliver()
    assert (discord.requests, Outgoing.objects.filter(waiting=True).count()) == (0, 0)


@pytest.mark.parametrize("then", ["Mended", ""])
def test_a_change_while_it_is_on_its_way_follows_it(cast, discord, monkeypatch, then):
    hook_up(cast)
    keep("A slip")
    send = client.send

    def send_and_change(*request):
        keep(then)
        return send(*request)

    monkeypatch.setattr(client, "send", send_and_change)
    deliver()
    assert (discord.text, discord.requests) == (then, 2)


def test_one_that_was_deleted_or_left_in_another_thread_is_posted_afresh(cast, discord):
    hook_up(cast)
    keep("Round 1")
    deliver()
    discord.messages.clear()
    keep("Round 2")
    deliver()
    hook_up(cast, url="", thread=THREAD)
    keep("Round 2")
    deliver()
    assert [each["thread"] for each in discord.messages] == [None, [THREAD]]
    assert shown(discord) == ["Round 2"] * 2


def test_an_edit_that_got_no_answer_is_sent_again(cast, discord):
    hook_up(cast)
    keep("Round 1")
    deliver()
    keep("Round 2")
    discord.script = [(504, {}, "Time-out")]
    deliver()
    skip_the_wait()
    deliver()
    assert shown(discord) == ["Round 2"]


def test_what_was_asked_for_in_the_channel_is_told_whatever_the_gm_chose(cast, discord):
    hook_up(cast, rolls=False)
    characters.change_coins(outbox.ChannelIntent(cast.player), cast.veikko, 5)
    deliver()
    assert "coins" in discord.text
