"""A real server, played from the stand-in for Discord."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.server import PLAIN_HTTP
from bot.asgi import PATH
from bot.commands import COMMANDS
from engine.log.locks import holding
from polarhack_site.serving.handler import THREADS
from tests.bot import server as loaded_dice
from tests.bot.conftest import linked
from tests.bot.stand_in import APP, BOT_TOKEN, KEY, PRIVATE, Discord, Person, Shown, signed
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.hands import log, press
from tests.browser.test_every_screen import THEMES, faults
from tests.cast import change, fresh
from tests.encounters.fight import Fight
from tests.server import SharedServer


@pytest.fixture
def discord():
    with Discord() as stand_in:
        stand_in.commands = {name: command.described() for name, command in COMMANDS.items()}
        yield stand_in
    assert stand_in.faults == []


@pytest.fixture
def server(shared_cast, spare_servers, discord):
    """It has an application of its own, so it takes the place of the server that tests share."""
    while spare_servers:
        spare_servers.pop().__exit__()
    application = {"APP": APP, "KEY": KEY, "TOKEN": BOT_TOKEN}
    variables = {f"POLARHACK_DISCORD_{name}": value for name, value in application.items()}
    server = SharedServer(POLARHACK_TEST_DISCORD_PORT=str(discord.port), **variables)
    server.command = [sys.executable, "-m", loaded_dice.__name__, "serve"]
    with server, httpx.Client(base_url=server.url, timeout=30, **PLAIN_HTTP) as client:
        discord.post = lambda body, headers: client.post(PATH, content=body, headers=headers)
        yield server
        assert "Traceback" not in server.output()


def test_a_whole_fight_is_played_from_discord_while_the_gm_screen_follows(cast, visit, discord):
    cast.item(cast.veikko, "Axe", kind="weapon", reach="melee", damage="d8", held=True)
    change(cast.ansa, wisdom=3, dexterity=3)
    Fight(cast).add("Husk", hp="8")
    gm, ansa = linked(discord, cast.gm.user), linked(discord, cast.second.user)
    screen = visit(cast.gm, "encounters:screen", cast.campaign)

    def shows(text):
        expect(log(screen)).to_contain_text(text)

    def sent(look):
        """The channel is sent its messages in the background, as are late answers."""
        for _ in range(600):
            if found := look():
                return found
            screen.wait_for_timeout(50)
        pytest.fail(f"It never came. The channel has:\n{discord.read}")

    def reply(interaction):
        """On a slow machine, any answer may be a late one."""
        answer = discord.send(interaction)
        return Shown(answer) if answer["type"] in (4, 7) else late(interaction)[1]

    def late(interaction):
        [(_, method, data)] = sent(
            lambda: [x for x in discord.late if x[0] == interaction["token"]]
        )
        return method, Shown({"type": None, "data": data})

    def presses(person, label):
        sent(lambda: discord.showing(label))
        person.presses(label)

    phone = visit(cast.player, "campaigns:settings", cast.campaign, device=PHONE)
    phone.get_by_role("link", name="Play from Discord").click()
    press(phone, "Get a code")
    veikko = Person(discord, "ilse")
    reply(veikko.command("link", code=phone.locator("#code").inner_text()))
    assert faults(phone, THEMES) == []
    if folder := os.environ.get("POLARHACK_TEST_SCREENSHOTS"):
        for device in (PHONE, LAPTOP):
            phone.set_viewport_size(device["viewport"])
            phone.screenshot(path=f"{folder}/discord-link-{device['viewport']['width']}.png")
    phone.close()

    reply(gm.command("here"))
    reply(gm.press("Start Ambush", reply(gm.command("next"))))
    presses(veikko, "Roll")
    shows("Veikko acts first")
    presses(ansa, "Roll")
    shows("Ansa acts last")
    reply(gm.command("next"))
    shows("Round 1 · Before")

    sent(lambda: discord.showing("Take your turn"))
    rest = reply(veikko.press("Axe → Husk 60%", reply(veikko.press("Take your turn"))))
    shows("Veikko hits Husk")
    reply(veikko.press("End turn", rest))
    presses(gm, "GM: next phase")
    shows("Round 1 · Opposition")
    reply(gm.command("attack", target="Ansa"))
    shows("Husk attacks Ansa")
    presses(ansa, "Dodge")
    shows("Ansa fails to dodge")
    sent(lambda: "**Ansa** · 8/12 HP" in discord.read)

    # While the database is busy, more interactions come than the server has threads.
    sheet = reply(ansa.command("sheet"))
    commands = [ansa.command("hp", change=-1), *(gm.command("sheet") for _ in range(THREADS))]
    pressed = [ansa.press(sheet.labels[0], sheet), ansa.press("Take your turn")]
    with holding(cast.campaign.pk), ThreadPoolExecutor(len(commands + pressed)) as threads:
        assert discord.send(commands[0])["type"] == 5
        assert discord.send(pressed[0])["type"] == 6
        answers = threads.map(discord.send, [*commands[1:], pressed[1]])
        assert [each["type"] for each in answers] == [5] * THREADS + [6]
        assert discord.post(*signed({"type": 1}, age=400)).status_code == 401
    assert {late(each)[0] for each in [*commands, pressed[0]]} == {"PATCH"}
    method, turn = late(pressed[1])
    assert (method, turn["flags"] & PRIVATE) == ("POST", PRIVATE)
    assert fresh(cast.ansa).hp == 7

    reply(gm.command("next"))
    shows("Round 1 · After")
    reply(gm.command("next"))
    shows("Round 2 · Before")
    reply(veikko.command("attack", target="husk", using="axe"))
    shows("Husk is defeated")
    presses(gm, "GM: end the fight")
    shows("Ambush ends")

    sent(lambda: "Ambush** ends" in discord.read and not discord.showing("GM: end the fight"))
    assert discord.read.count("**Ambush** · Round") == 1
    assert "**Ambush** · Round 2 · Ended" in discord.read
    assert (discord.read.count("hits Husk"), discord.read.count("takes 1 damage")) == (2, 1)
