"""The evening's Shade, and the way back to Light."""

from playwright.sync_api import expect

from tests.browser.hands import button, card, dialog, newest


def travel_through_shade(gm, players):
    with gm.counting("call a group test"):
        gm.press("Call a test")
        gm.tap(dialog(gm.page).get_by_label("CON"))
        gm.picture("calls a group test")
        gm.press("Call a group test")
        gm.sees("Waiting for")
    gm.picture("waits for the group")
    players[0].picture("is called")
    for player, face in zip(players, (9, 1, 17), strict=True):
        with player.counting("answer a call"):
            player.press("Roll CON")
            player.throw("the test", face)
            expect(button(player.page, "Roll CON")).to_be_hidden()
    expect(newest(gm.page)).to_contain_text("2 of 3 passed")
    gm.press("Shade")
    gm.picture("shade")
    gm.press("Gain it")
    for player in players:
        player.sees("0 permanent, 1 temporary")
    gm.picture("after the shade")


def burn_torches(gm, aino):
    with aino.counting("use an item"):
        aino.turn_to("Gear")
        aino.press("Use Torches")
        aino.picture("own dice")
        aino.throw("d6 for the usage die", 2)
        expect(card(gm.page, "Aino")).to_contain_text("Torches Ud4")
    aino.picture("torches run lower")
    aino.turn_to("Sheet")
    with aino.counting("use a supply"):
        aino.press("Use Torches")
        aino.throw("d4 for the usage die", 1)
        expect(card(gm.page, "Aino")).to_contain_text("No Torches")
    aino.picture("torches are gone")


def undo_a_slip(gm, aino):
    gm.press("Take damage", card(gm.page, "Aino"))
    aino.sees("11 / 12 HP")
    expect(newest(gm.page)).to_contain_text("Aino takes 1 damage")
    with gm.counting("undo"):
        gm.press("Undo", newest(gm.page))
        aino.sees("12 / 12 HP")
    gm.picture("undone")


def become_tarred(gm, ilse):
    gm.tap(card(gm.page, "Ilse").get_by_title("Temporary stigma"))
    gm.picture("stigma")
    gm.press("Make permanent")
    ilse.sees("Tarred 1 · mild")
    expect(card(gm.page, "Ilse")).to_contain_text("Tarred 1")
    ilse.page.locator("#corruption").scroll_into_view_if_needed()
    ilse.picture("is tarred")


def rest_in_light(gm, aino, ilse):
    with gm.counting("rest the party"):
        gm.press("Rest")
        gm.tap(dialog(gm.page).get_by_label("Rest in Light"))
        gm.picture("rests in light")
        gm.press("Rest", dialog(gm.page))
        ilse.sees("16 / 16 HP")
    ilse.sees("2 permanent, 0 temporary")
    aino.sees("12 / 12 HP")
    gm.picture("rested")
    ilse.picture("rested")
