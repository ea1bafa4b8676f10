"""Calls and fights: their buttons, the fight's one message, and its secrets."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.actions import campaign, corrections
from encounters.actions import running
from rules.attacks import Attack
from sheets.actions import gear, harm
from sheets.models import Call
from tests.cast import by, change, fresh, told
from tests.encounters.fight import Fight, attacked
from tests.herald.test_discord import deliver


def test_roll_acts_for_whoever_it_waits_on_and_goes_when_all_have_rolled(cast, table, discord):
    third = cast.character(cast.second, "Runa")
    table.gm.types("call", ability="DEX", character="Veikko, ansa", modifier=-2, reason="Thin ice")
    [prompt] = discord.showing("Roll")
    assert "Veikko, Ansa · Thin ice · Difficulty \\-2" in prompt["content"]
    assert not third.calls.exists()

    assert table.player.presses("Roll").type == 6
    assert table.player.presses("Roll").text == "That waits on Ansa, and not on you."
    assert discord.read.count("DEX 8") == 1
    assert "Veikko" not in prompt["content"]
    table.gm.presses("Do it anyway", table.gm.presses("Roll"))
    assert (discord.showing("Roll"), discord.read.count("DEX 8")) == ([], 2)
    assert "already been answered" in table.second.presses("Roll", prompt).text

    corrections.undo(by(cast.gm), cast.last_entry())
    deliver()
    table.second.presses("Roll")
    assert not Call.objects.filter(state="open").exists()


def test_a_call_is_for_the_party_and_one_press_rolls_all_of_a_players_own(cast, table, discord):
    cast.character(cast.second, "Runa")
    table.gm.types("call", ability="CON", group=True, consequence="2 damage")
    table.second.presses("Roll")
    table.player.presses("Roll")
    assert "3 of 3 passed" in discord.read


def test_a_defence_offers_the_guards_that_are_allowed(cast, table, discord, dice):
    fight = attacked(cast)
    fight.attack("Husk", "Ansa", anyway=True)
    deliver()
    assert (len(discord.showing("Parry")), len(discord.showing("Dodge"))) == (1, 2)
    assert table.second.presses("Parry").text == "That waits on Veikko, and not on you."
    dice += [19, 5]
    [prompt] = discord.showing("Parry")
    table.player.presses("Parry")
    assert "already been answered" in table.player.presses("Dodge", prompt).text
    assert (fight.hp("Veikko"), discord.showing("Parry")) == (7, [])


def test_attack_offers_attacks_and_foes_with_their_chances(cast, table, dice):
    fight = Fight.begun(cast, modifier=-2)
    fight.add("Wisp")
    change(fight["Wisp"], lane=fight["Veikko"].lane + 3)
    assert list(table.player.is_offered("attack", "using", "ax")) == ["Axe · d8 · 50%"]
    husk, wisp, *_ = table.player.is_offered("attack", "target", modifier=1)
    assert husk.startswith("Husk · 55% with Axe · Nearby")
    assert wisp.startswith("Wisp · Veikko is")
    offer = table.player.types("attack", edge="advantage")
    assert [label for label in offer.labels if "→" in label] == ["Axe → Husk 75%"]
    dice += [19, 5, 6]
    rest = table.player.presses("Axe → Husk 75%", offer)
    assert fight.hp("Husk") == 14
    assert "already acted" in table.player.types("attack", target="Husk").text
    assert rest.labels == ["End turn"]
    table.player.presses("End turn", rest)
    assert fresh(fight["Veikko"]).done


def test_in_a_fight_using_something_is_the_turns_action(cast, table):
    cast.item(cast.veikko, "Salve", healing="3")
    fight = Fight.begun(cast)
    change(cast.ansa, hp=2)
    table.player.presses("Salve → Ansa", table.player.types("use", item="Salve"))
    assert (fight.hp("Ansa"), fight["Veikko"].actions) == (5, 1)


def test_the_fallen_are_aided_and_roll_by_buttons(cast, table, discord):
    Fight.begun(cast)
    table.second.types("hp", change=-12)
    table.player.presses("Aid Ansa", table.player.presses("Take your turn"))
    table.second.presses("Roll")
    assert "Ansa rolls Out of Action" in told(cast.last_entry())
    assert discord.showing("Roll") == []


def test_the_next_phase_opens_once_however_it_is_pressed(cast, table, discord):
    fight = attacked(cast)
    question = table.gm.types("next")
    assert "A defence still waits" in question.text
    assert table.player.presses("GM: next phase").text == "Only a GM can do that."
    fight.defend(1)
    deliver()
    shown = dict(discord.showing("GM: next phase")[0])
    table.gm.presses("GM: next phase", shown)
    for label, message in (("GM: next phase", shown), ("Do it anyway", question)):
        assert "already moved on" in table.gm.presses(label, message).text
    assert fight.clock == (1, "after")


def test_the_fights_message_follows_the_pages_and_undo(cast, table, discord):
    fight = Fight(cast)
    fight.add("Husk")
    started = running.start(by(cast.gm), fight.encounter, [cast.veikko])
    deliver()
    assert len(discord.showing("Roll") + discord.showing("GM: end the fight")) == 2
    corrections.undo(by(cast.gm), started)
    deliver()
    assert [each for each in discord.messages if each.get("components")] == []

    fight.start()
    harm.change_hp(by(cast.second), cast.ansa, -2)
    deliver()
    [message] = discord.showing("Take your turn")
    assert message["content"].splitlines() == [
        "**Ambush** · Round 1 · Before",
        "To act\\: Veikko",
        "**Veikko** · 12/12 HP · Nearby to Husk",
        "**Ansa** · 10/12 HP · Nearby to Husk",
        "**Husk** · unhurt · Nearby to Veikko",
    ]
    running.pause(by(cast.gm), fight.encounter)
    table.gm.presses("Resume Ambush", table.gm.types("next"))
    table.gm.presses("Do it anyway", table.gm.presses("GM: end the fight"))
    assert message["content"].startswith("**Ambush** · Round 1 · Ended")
    assert (message in discord.messages, message["components"]) == (True, [])


def test_secrets_change_nothing_that_a_player_or_the_channel_is_sent(cast, table, discord):
    fight = Fight.begun(cast)
    wand = cast.item(cast.veikko, "Bone", usage_die=6)
    gear.edit_item(by(cast.gm), wand, {"gm_note": "Cursed"})
    change(wand, nature={"name": "Wand of rot", "kind": "weapon", "damage": "d12"})

    def sent():
        asked = [("attack", "target"), ("attack", "using"), ("hp", "character"), ("use", "item")]
        replies = [table.player.types("sheet"), table.player.types("attack")]
        replies.append(table.player.types("attack", target="Lurker"))
        offered = [table.player.is_offered(*each) for each in asked]
        return [(each.text, each.labels) for each in replies], offered, discord.requests

    before = sent()
    Fight(cast, "Trap").add("Maw")
    fight.add("Lurker", hidden=True, attack=Attack("Sting", damage="d4"))
    change(wand, nature={"name": "Wand of balm", "kind": "gear", "healing": "d6"})
    assert "Lurker" in table.gm.is_offered("hp", "character")
    assert "HP 20 → 19" in table.gm.types("hp", change=-1, character="Lurker").text
    assert sent() == before
    assert "HP 20 → 19" in table.gm.types("hp", change=-1, character="Husk").text
    assert not any(word in discord.text + str(before) for word in ("→ 19", "Wand", "Cursed"))


def test_a_tap_outside_a_fight_costs_no_query_for_it(cast, settings):
    def queries():
        with CaptureQueriesContext(connection) as made:
            harm.change_hp(by(cast.player), cast.veikko, -1)
        return len(made)

    without = queries()
    settings.DISCORD_APP = "1"
    assert queries() == without


def test_a_finished_campaigns_fight_loses_its_buttons(cast, table, discord):
    running.pause(by(cast.gm), attacked(cast).encounter)
    deliver()
    assert discord.showing("GM: end the fight")
    campaign.set_finished(by(cast.gm), finished=True)
    deliver()
    assert not discord.showing("GM: end the fight")
