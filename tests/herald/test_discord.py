import io
import re
import time
import zipfile

import pytest
from django.utils import timezone

from archive import actions as sessions
from campaigns.actions import corrections, talk
from encounters.actions import running
from herald import actions
from herald.models import DiscordAccount, Outgoing, Webhook
from herald.sender import empty_the_outbox
from rules.abilities import Ability
from sheets.actions import ability_tests, characters, corruption, harm, out_of_action, whispers
from tests.archive.evenings import downloaded, start
from tests.archive.test_recaps import roll_a_fatal_row
from tests.archive.test_secrets import SECRET, plant_secrets
from tests.campaigns.test_stream import connect
from tests.cast import Visitor, by, change, url
from tests.encounters.fight import Fight
from tests.herald.stand_in import THREAD, TOKEN, WEBHOOK
from tests.notices.lists import send_notices
from tests.server import Server

PLAYER_ID = "400000000000000001"


def hook_up(cast, **choices):
    actions.connect_discord(by(cast.gm), {"url": WEBHOOK, **choices})


def deliver():
    send_notices()
    empty_the_outbox()


def skip_the_wait():
    """Returns how many seconds the sender meant to wait."""
    hook = Webhook.objects.get()
    change(hook, not_before=timezone.now())
    return (hook.not_before - timezone.now()).total_seconds()


def roll(cast, label=""):
    return talk.roll_dice(by(cast.player, 4), f"d6 # {label}")


def until(holds):
    for _ in range(600):
        if holds():
            return
        time.sleep(0.1)
    raise AssertionError("It did not happen within a minute.")


def test_a_burst_of_100_rolls_arrives_whole_and_in_order_through_429s_and_a_restart(
    shared_cast, discord
):
    hook_up(shared_cast)
    discord.allowance, discord.wait = 1, 1.25
    with (
        Server(POLARHACK_TEST_DISCORD_PORT=str(discord.port)) as server,
        connect(server, shared_cast.player) as player,
    ):
        for n in range(100):
            player.post(
                url("sheets:dice_box", shared_cast.campaign),
                data={"dice": f"d6 # roll{n}. {'x' * 150}"},
            )
        until(lambda: discord.messages)
        server.stop()
        assert Outgoing.objects.filter(waiting=True).exists()
        server.start()
        until(lambda: not Outgoing.objects.filter(waiting=True).exists())
        assert TOKEN not in server.output()
    assert re.findall(r"roll(\d+)\.", discord.text) == [str(n) for n in range(100)]
    assert len(discord.messages) < 25
    assert discord.requests > len(discord.messages)


def test_a_gm_connects_a_thread_and_sends_a_test(cast, discord):
    gm = Visitor(cast.gm)
    gm.send("herald:channel", cast.campaign, url=f" {WEBHOOK}?thread_id=555555555555555555 ")
    assert "1 waiting" in gm.send("herald:test", cast.campaign).text
    deliver()
    assert discord.messages[0]["thread"] == ["555555555555555555"]
    assert "Last delivered" in gm.text("herald:status", cast.campaign)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (THREAD, THREAD),
        (f" https://discord.com/channels/{'1' * 18}/{THREAD} ", THREAD),
        (f"https://ptb.discord.com/channels/{'1' * 18}/{THREAD}/{'3' * 18}", THREAD),
        (f"https://discord.com/channels/{'1' * 18}/{'2' * 18}/threads/{THREAD}", THREAD),
        (f"https://discord.com/channels/{'1' * 18}", None),
        ("dice-rolls", None),
    ],
)
def test_a_thread_is_given_by_its_link_or_its_id(cast, typed, kept):
    Visitor(cast.gm).send("herald:channel", cast.campaign, url=WEBHOOK, thread=typed)
    assert Webhook.objects.values_list("thread", flat=True).first() == kept


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.elsewhere.example"),
        WEBHOOK.replace("discord.com", "discord.com@elsewhere.example"),
        WEBHOOK.replace("discord.com", "discord.com:8443"),
        f"{WEBHOOK}/../../users",
    ],
)
def test_only_discords_own_webhooks_are_accepted(cast, address):
    assert Visitor(cast.gm).send("herald:channel", cast.campaign, url=address).status_code == 422
    assert not Webhook.objects.exists()


def test_the_url_is_in_no_page_entry_or_export(cast):
    hook_up(cast)
    gm = Visitor(cast.gm)
    with zipfile.ZipFile(
        io.BytesIO(gm.open("archive:export_campaign", cast.campaign).getvalue())
    ) as file:
        seen = [file.read(name).decode() for name in file.namelist()]
    seen += [gm.text(page, cast.campaign) for page in ("herald:channel", "campaigns:table")]
    seen.append(downloaded(gm, "archive:log_csv", cast.campaign))
    assert TOKEN not in "".join(seen)


def test_a_name_pings_nobody_and_stays_text(cast, discord):
    hook_up(cast)
    Visitor(cast.player).send("herald:my_id", discord_id=PLAYER_ID)
    change(cast.ansa, name=f"@everyone <@{PLAYER_ID}> **x** [a](https://b.c)")
    ability_tests.roll_test(by(cast.second, 3), cast.ansa, Ability.STR)
    deliver()
    assert (discord.pinged, "@everyone" in discord.text) == ([], False)
    assert r"\*\*x\*\* \[a\](https\://b.c)" in discord.text


def test_a_player_is_pinged_once_for_what_still_waits_on_them(cast, discord, settings):
    settings.PUBLIC_URL = "https://table.example"
    hook_up(cast, rolls=False)
    Visitor(cast.player).send("herald:my_id", discord_id=PLAYER_ID)
    ability_tests.call_test(by(cast.gm), [cast.ansa], Ability.WIS)
    corrections.undo(by(cast.gm), ability_tests.call_test(by(cast.gm), [cast.veikko], Ability.WIS))
    whispers.whisper(by(cast.gm), cast.player.pk, "Beware.")
    deliver()
    assert (discord.pinged, "whisper" in discord.text) == ([], False)
    fight = Fight.begun(cast)
    deliver()
    fight.next()
    deliver()
    fight.attack("Husk", "Veikko")
    for _ in range(2):
        deliver()
    assert discord.pinged == [PLAYER_ID] * 2
    link = f"https://table.example{cast.veikko.get_absolute_url()}#moves-"
    assert f"<@{PLAYER_ID}> It is the turn of Veikko · [Open](<{link}" in discord.text


def test_a_mention_in_an_open_post_pings_and_one_in_a_whisper_does_not(cast, discord):
    hook_up(cast)
    DiscordAccount.objects.create(user=cast.player.user, discord_id=PLAYER_ID)
    whispers.whisper(by(cast.gm), cast.player.pk, "@Veikko, a word.")
    talk.tell_table(by(cast.second), "@Veikko, your move.")
    deliver()
    assert (discord.pinged, "has mentioned you" in discord.text) == ([PLAYER_ID], True)


def test_the_channel_hears_whose_turn_it_is_with_nobody_to_ping(cast, discord):
    hook_up(cast, rolls=False)
    Fight.begun(cast)
    deliver()
    assert ("It is the turn of Veikko" in discord.text, discord.pinged) == (True, [])


def test_the_longest_entry_is_split_within_the_limits(cast, discord):
    hook_up(cast)
    crowd = [cast.character(cast.player, f"{'🐺*' * 28}{n}") for n in range(40)]
    harm.deal_damage(by(cast.gm, *[1] * 40), crowd, "d4", "_" * 120)
    ability_tests.call_test(by(cast.gm), crowd, Ability.STR)
    deliver()
    assert (discord.text.count("takes 1 damage"), discord.text.count("🐺")) == (40, 2 * 40 * 28)


@pytest.mark.parametrize("choice", ["rolls", "moments", "turns", "recaps"])
def test_the_gm_chooses_what_is_posted(cast, discord, choice):
    posted = {
        "rolls": "passes STR 12",
        "moments": "Ambush** begins",
        "turns": "Round 1",
        "recaps": "Recap of",
    }
    hook_up(cast, **{name: name == choice for name in posted})
    session = start(cast)
    ability_tests.roll_test(by(cast.player, 3), cast.veikko, Ability.STR)
    running.end(by(cast.gm), Fight.begun(cast).encounter)
    characters.change_coins(by(cast.player), cast.veikko, 5)
    sessions.end_session(by(cast.gm), session, {})
    deliver()
    assert [name for name, text in posted.items() if text in discord.text] == [choice]
    assert "coins" not in discord.text


def test_undoing_a_posted_entry_posts_a_correction_and_no_other_does(cast, discord):
    hook_up(cast, rolls=False)
    corrections.undo(by(cast.gm), roll(cast))
    corrections.undo(by(cast.gm), corruption.gain_corruption(by(cast.gm, 1), [cast.veikko], "6"))
    deliver()
    assert discord.text.count("Correction") == 1
    assert discord.text.index("Frostless Breath") < discord.text.index("undoes")


def test_no_secret_reaches_discord(cast, discord):
    hook_up(cast)
    plant_secrets(cast)
    deliver()
    assert "Recap of" in discord.text
    assert "Husk** is hit for 4" in discord.text
    for secret in (SECRET, "987", "critical"):
        assert secret not in discord.text


def test_a_roll_that_an_amendment_or_healing_opens_pings_its_player(cast, discord):
    fight = Fight.begun(cast)
    hook_up(cast)
    fight.next()
    DiscordAccount.objects.create(user=cast.player.user, discord_id="400000000000000001")
    blow = fight.attack("Husk", "Ansa", anyway=True)
    corrections.amend(by(cast.gm, anyway=True), blow, {}, [fight["Veikko"]])
    deliver()
    assert discord.pinged == ["400000000000000001"]
    harm.deal_damage(by(cast.gm), [cast.veikko], "15")
    harm.give_healing(by(cast.gm), [cast.veikko], "3")
    deliver()
    assert discord.pinged == ["400000000000000001"] * 2


@pytest.mark.parametrize("hears", ["rolls", "moments"])
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_channel_that_heard_a_fatal_row_hears_it_taken_back(cast, hears, by_hand):
    cast.house_rules(survivor_hp="1")
    hook_up(cast, **{"rolls": False, "moments": False, "recaps": True, hears: True})
    session = start(cast)
    roll_a_fatal_row(cast)
    if by_hand:
        harm.change_hp(by(cast.gm), cast.veikko, 1)
    else:
        out_of_action.spare(by(cast.gm), cast.veikko)
    sessions.end_session(by(cast.gm), session, {})
    *_, fatal, back, recap = Outgoing.objects.order_by("pk").values_list("content", flat=True)
    assert "rolls Out of Action" in fatal
    assert ("is up again" if by_hand else "is spared") in back
    assert "• Veikko is spared\n**Before and after**" in recap
