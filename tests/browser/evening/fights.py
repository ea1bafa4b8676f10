"""The evening's two fights."""

import re

from playwright.sync_api import expect

from tests.browser.hands import button, card, dialog, log, newest, pick


def prepare(gm, name, foes):
    gm.press("New encounter")
    gm.fill(dialog(gm.page), Name=name)
    gm.press("Prepare it")
    gm.sees("Add foes by name")
    gm.picture("empty encounter")
    gm.fill(Creatures_to_add=foes)
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".foe").first).to_be_visible()


def roll_initiative(gm, faces):
    gm.press("Start", gm.page.locator("#fight"))
    gm.picture("starts the fight")
    gm.press("Call initiative", dialog(gm.page))
    gm.picture("waits for initiative")
    for player, face in faces.items():
        player.press("Initiative")
        player.throw("the test", face)
    for player, face in faces.items():
        phase = gm.page.get_by_role("region", name="Before" if face == 1 else "After")
        expect(phase).to_contain_text(player.name)
    next_phase(gm, "Before")


def next_phase(gm, phase):
    expect(gm.page.locator("#awaited .prompt")).to_have_count(0)
    gm.press("Next phase")
    expect(gm.page.get_by_role("region", name=phase)).to_contain_text("now")


def fell(player, weapon, foe, extra_die):
    """A critical whose extra die is its highest is more than a wolf or a Husk can have."""
    player.sees("Your turn")
    player.picture("turn")
    with player.counting("attack a foe"):
        player.tap(pick(player.page, weapon))
        player.picture("aims")
        player.press(f"{foe} with {weapon}")
        player.throw("the test", 1)
        player.throw("damage", extra_die)
        player.sees(f"{foe} is defeated")
    player.picture("strikes")
    player.press("End turn")
    expect(button(player.page, "End turn")).to_be_hidden()
    player.turn_to("Sheet")


def foe_attacks(gm, foe, attack, player, *throws):
    with gm.counting("a foe attacks"):
        gm.press(attack, gm.page.get_by_role("group", name=foe))
        gm.picture("aims")
        gm.press(player.name, dialog(gm.page))
        gm.sees(f"{player.name} must defend")
    gm.picture("waits for a defence")
    player.picture("is attacked")
    with player.counting("defend"):
        player.press("Dodge")
        for purpose, face in throws:
            player.throw(purpose, face)
        expect(button(player.page, "Dodge")).to_be_hidden()


def fight_wolves(gm, aino, oru, ilse):
    prepare(gm, "Wolves at the lamp", "2 x Drift wolf")
    roll_initiative(gm, {aino: 1, oru: 20, ilse: 20})
    fell(aino, "Ice axe", "Drift wolf 1", 8)
    next_phase(gm, "Opposition")
    foe_attacks(gm, "Drift wolf 2", "Bite", ilse, ("the test", 19))
    expect(newest(gm.page)).to_contain_text("fails to dodge")

    gm.press("Amend", newest(gm.page))
    gm.fill(dialog(gm.page), Amount=7)
    gm.picture("amends the bite")
    gm.press("Amend", dialog(gm.page))
    ilse.sees("3 / 16 HP")
    gm.picture("amended")

    next_phase(gm, "After")
    oru.turn_to("Scene")
    fell(oru, "Hunting bow", "Drift wolf 2", 6)
    expect(gm.page.get_by_role("group", name="Drift wolf 2")).to_contain_text(
        re.compile(r"(?<!\d)0 / ")
    )
    gm.press("End encounter")
    expect(newest(oru.page)).to_contain_text("Arrows")
    gm.sees("No fight is running")
    gm.picture("after the wolves")


def fight_an_afterglow(gm, aino, oru, ilse):
    with ilse.counting("take 1 damage"):
        ilse.press("Take damage")
        expect(card(gm.page, "Ilse")).to_contain_text("2 / 16")
    ilse.press("Gain corruption")
    ilse.fill(dialog(ilse.page), Amount=3)
    ilse.picture("draws on her patron")
    ilse.press("Gain it")
    ilse.sees("1 more brings a stigma")

    prepare(gm, "The lit window", "Husk")
    gm.press("From the bestiary")
    dialog(gm.page).get_by_label("Creature").select_option(label="Afterglow")
    gm.tap(dialog(gm.page).get_by_label("Hidden from players"))
    gm.picture("hides an afterglow")
    gm.press("Add", dialog(gm.page))
    expect(gm.page.get_by_role("group", name="Afterglow")).to_contain_text("Reveal")
    roll_initiative(gm, {aino: 20, oru: 1, ilse: 20})
    ilse.turn_to("Scene")
    ilse.sees("Husk")
    ilse.picture("sees only the husk")
    for player in (aino, oru, ilse):
        assert "Cold touch" not in player.page.content()
        expect(player.page.locator("#sheet")).not_to_contain_text("Afterglow")
        expect(log(player.page)).not_to_contain_text("Afterglow")
    ilse.turn_to("Sheet")

    gm.press("Hindrance or effect for Aino")
    gm.picture("hindrances")
    gm.press("Ongoing damage")
    gm.press("Start", dialog(gm.page))
    aino.sees("Bleeding", aino.page.locator("#ailments"))
    aino.picture("bleeds")

    next_phase(gm, "Opposition")
    foe_attacks(gm, "Afterglow", "Cold touch", ilse, ("the test", 20), ("Stigma", 1))
    ilse.sees("Out of Action.")
    ilse.sees("2 permanent, 4 temporary")
    expect(newest(gm.page)).to_contain_text("gains a stigma")
    ilse.picture("falls")
    gm.picture("ilse falls")

    next_phase(gm, "After")
    expect(card(gm.page, "Aino")).to_contain_text(re.compile(r"\b(8|9|10|11) / 12"))
    fell(aino, "Ice axe", "Husk", 8)
    gm.press("More for this fight")
    gm.press("End encounter")
    gm.picture("ends with a foe standing")
    gm.press("End encounter", gm.page.locator("#question"))
    ilse.sees("Help has come")
    ilse.picture("may roll")
    ilse.press("Roll Out of Action")
    ilse.throw("d6", 1)
    ilse.throw("getting up", 3)
    ilse.sees("3 / 16 HP")
    ilse.picture("gets up")
