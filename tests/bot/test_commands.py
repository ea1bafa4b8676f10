"""The sheet's commands, and what holds for every command."""

from datetime import timedelta

from django.utils import timezone

from bot.commands import COMMANDS
from bot.models import Offer
from campaigns.actions import membership
from campaigns.models import Entry
from herald.models import Webhook
from sheets.actions import harm
from sheets.models import Item
from tests.bot.stand_in import Shown
from tests.cast import by, change, corruption_of, fresh, told
from tests.encounters.fight import Fight


def test_a_roll_appears_once_and_a_secret_one_only_to_its_roller(cast, table, discord, dice):
    dice += [3, 4, 15, 7, 6]
    assert table.player.types("roll", dice="2d6+1 axe", secret=False).text == "Done."
    assert discord.read.count("rolls 2d6+1: 8") == 1
    table.player.types("roll", dice="str -2 adv", narration="Heave")
    assert "Veikko passes STR 10" in told(cast.last_entry())
    assert "Heave" in discord.read

    before = discord.text
    assert "rolls d8: 6" in table.player.types("roll", dice="d8", secret=True).text
    assert discord.text == before
    assert not cast.last_entry().is_seen_by(cast.second)


def test_the_channel_hears_what_was_asked_in_it_whatever_its_settings(cast, table, discord):
    Webhook.objects.update(rolls=False, moments=False)
    table.player.types("hp", change=-3)
    harm.change_hp(by(cast.player), cast.veikko, -1)
    table.player.types("hp", change=2)
    assert (
        discord.read == "**Veikko** takes 3 damage · HP 12 → 9\n**Veikko** regains 2 HP · HP 8 → 10"
    )
    Webhook.objects.update(stopped=True)
    reply = table.player.types("hp", change=1).text
    assert "regains 1 HP" in reply
    assert "/here" in reply


def test_bad_input_is_explained_and_changes_nothing(cast, table, discord):
    cast.item(cast.veikko, "Torch", usage_die=6)
    entries = Entry.objects.count()
    for name, options, expected in [
        ("roll", {"dice": "2d6 +"}, "Dice:"),
        ("roll", {"dice": "d6", "narration": "x" * 201}, "200"),
        ("roll", {"dice": "dex", "character": "Ansa"}, "The choices are: Veikko."),
        ("hp", {"change": 0}, "Amount:"),
        ("hp", {"change": 2**53}, "Amount:"),
        ("hp", {"change": 1}, "already at full HP"),
        ("use", {"item": "Rope"}, "The choices are: Torch."),
        ("use", {"item": "Torch", "target": "Ansa"}, "takes no target"),
        ("use", {"item": "Torch", "modifier": 9}, "Difficulty:"),
        ("rest", {"healing": "plenty"}, "Healing:"),
        ("corruption", {"amount": "a\0b"}, "Amount:"),
        ("attack", {}, "being in a fight"),
        ("call", {"ability": "STR"}, "Only a GM"),
        ("next", {}, "Only a GM"),
    ]:
        assert expected in table.player.types(name, **options).text, name
    assert (Entry.objects.count(), discord.messages) == (entries, [])


def test_a_gm_names_anyone_and_a_player_of_two_must_say_which(cast, table):
    assert "character option" in table.gm.types("hp", change=-1).text
    assert list(table.gm.is_offered("hp", "character", "AN")) == ["Ansa"]
    table.gm.types("hp", change=-1, character="ansa")
    assert fresh(cast.ansa).hp == 11
    twin = cast.character(cast.player, "Ansa")
    assert "More than one" in table.gm.types("hp", change=-1, character="Ansa").text
    assert "character option" in table.player.types("roll", dice="dex").text
    change(twin, benched=True)
    assert "**Veikko**" in table.player.types("sheet").text


def test_the_sheet_rolls_once_for_a_double_press_and_again_for_the_next(cast, table, discord):
    cast.item(cast.veikko, "Torch", usage_die=6, quantity=2)
    sheet = table.player.types("sheet")
    assert "HP 12/12" in sheet.text
    assert "Torch (×2, Ud6)" in sheet.text
    assert sheet.labels[:2] == ["STR 12 · 60%", "DEX 10 · 50%"]
    assert discord.messages == []
    for _ in range(2):
        again = table.player.presses("STR 12 · 60%", sheet)
    assert (again.type, again.text, discord.read.count("STR 12")) == (7, sheet.text, 1)
    table.player.presses("STR 12 · 60%", again)
    assert discord.read.count("STR 12") == 2
    Offer.objects.update(at=timezone.now() - timedelta(days=2))
    assert "too old" in table.player.presses("DEX 10 · 50%", again).text


def test_a_retried_interaction_acts_once_and_gets_its_first_answer(cast, table, discord):
    cast.item(cast.veikko, "Salve", healing="d4", usage_die=4)
    for name, options in [("hp", {"change": -2}), ("use", {"item": "Salve"})]:
        interaction, entries = table.player.command(name, **options), Entry.objects.count()
        assert discord.send(interaction) == discord.send(interaction)
        assert Entry.objects.count() == entries + 1
    assert fresh(cast.veikko).items.get().is_used_up


def test_gear_rests_and_corruption_are_as_on_the_sheet(cast, table, dice):
    salve = cast.item(cast.veikko, "Salve", healing="d4", uses_per_rest=1)
    cast.item(cast.veikko, "Rope")
    cast.item(cast.ansa, "Torch", usage_die=6)
    change(cast.ansa, hp=2)
    assert table.player.is_offered("use", "item") == {"Salve · 1 left": str(salve.pk)}
    assert list(table.player.is_offered("use", "target", item=str(salve.pk))) == ["Veikko", "Ansa"]
    dice += [3]
    table.player.types("use", item="Salve · 1 left", target="Ansa")
    assert fresh(cast.ansa).hp == 5

    table.second.types("corruption", amount="2")
    table.second.types("corruption", amount="1", source="permanent", other="A pact")
    assert corruption_of(cast.ansa) == (2, 1, 0)
    assert "A pact" in told(cast.last_entry())
    dice += [4]
    table.second.types("rest")
    assert (fresh(cast.ansa).hp, corruption_of(cast.ansa)) == (9, (0, 1, 0))
    table.second.types("rest", kind="light", healing="1")
    assert fresh(cast.ansa).hp == 10
    table.second.types("rest", kind="light")
    assert fresh(cast.ansa).hp == 12


def test_a_question_becomes_buttons_that_act_once(cast, table):
    salve = cast.item(cast.veikko, "Salve", healing="d4", uses_per_rest=1, uses_spent=1)
    entries = Entry.objects.count()
    question = table.player.types("use", item=str(salve.pk))
    assert question.text == "Veikko has no uses of Salve left before a rest."
    assert table.player.presses("Cancel", question).labels == []
    assert Entry.objects.count() == entries
    for _ in range(2):
        assert table.player.presses("Do it anyway", question).type == 7
    assert Entry.objects.count() == entries + 1
    assert "Done anyway" in told(cast.last_entry())


def test_users_text_stays_text_and_a_full_sheet_still_fits(cast, table, discord):
    name = "@everyone <@1> **x** [a](https://b.c)"
    Fight.begun(cast)
    change(cast.veikko, name=name)
    table.player.types("hp", change=-1)
    own = {"campaign": cast.campaign, "character": cast.veikko, "usage_die": 6}
    Item.objects.bulk_create(
        Item(name=f"{kind[0]}{number}{'🜁*' * 28}", kind=kind, **own)
        for number in range(12)
        for kind in ("weapon", "gear", "feature")
    )
    replies = [table.player.types(each) for each in ("sheet", "attack")]
    replies.append(table.player.types("use", item=name))
    for text in (discord.text, *(reply["content"] for reply in replies)):
        assert "@\u200beveryone \\<@\u200b1\\> \\*\\*x\\*\\* \\[a\\]" in text
        assert "@everyone" not in text
    assert replies[0].text.endswith("more than fits here.")
    assert len(table.player.is_offered("use", "item")) == 25


def test_someone_who_has_left_can_do_nothing(cast, table, discord):
    Fight.begun(cast)
    sheet, roll = table.player.types("sheet"), table.player.command("roll", dice="d6", secret=True)
    discord.send(roll)
    membership.remove_member(by(cast.gm), cast.player.pk)
    entries = Entry.objects.count()
    replies = [Shown(discord.send(roll)), table.player.presses(sheet.labels[0], sheet)]
    replies += [table.player.presses(label) for label in ("Take your turn", "GM: next phase")]
    for name in COMMANDS.keys() - {"link", "here"}:
        options = COMMANDS[name].options.values()
        needed = {o.name: 1 if o.kind is int else "STR" for o in options if o.required}
        replies += [person.types(name, **needed) for person in (table.player, table.outsider)]
        for option in (each for each in options if each.suggest):
            assert table.player.is_offered(name, option.name) == {}
    assert {reply.text for reply in replies} == {
        "You have no seat in the campaign that is played here."
    }
    assert Entry.objects.count() == entries


def test_what_is_stored_from_discord_counts_towards_the_accounts_limit(table, settings):
    settings.STORAGE_BYTES = 1
    assert "One account can store" in table.player.types("roll", dice="d6").text
