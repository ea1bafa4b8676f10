"""Open pages follow every change to the world, and all of it undoes exactly."""

from campaigns.actions import campaign, corrections, talk
from campaigns.models import Entry, RollTable
from encounters.actions import preparing
from library import actions as library
from rules.tables import Row, Table
from sheets.actions import characters
from tests.cast import by, fresh
from tests.encounters.fight import Fight
from tests.live.pages import Page as OpenPage
from tests.live.pages import listen
from tests.world.pages import first_box, illustrate, rename, write, write_gm_notes
from world.actions import pages, pictures, showing
from world.models import Page


def test_every_screen_stays_fresh_and_everything_undoes(cast):
    gm = cast.gm
    campaign.set_room_link(by(gm), is_open=True)
    text = "- [ ] Oil\n\n[[Osk]] [[Veikko]] [[Plots]]\n\n[[Trap]]"
    hut, fight = write(gm, "Hut", text, kind="quest"), Fight(cast)
    first, since = cast.state(), cast.last_entry().pk
    screens = [
        OpenPage(gm, "encounters:screen", cast.campaign, page=hut.pk, fight=fight.encounter.pk),
        OpenPage(cast.player, "world:index", cast.campaign, page="Hut"),
        OpenPage(cast.second, "sheets:sheet", cast.ansa),
        OpenPage(None, "encounters:room", fresh(cast.campaign).room_link),
    ]

    def osk():
        return Page.objects.get(kind="person")

    steps = [
        lambda: preparing.write_encounter_notes(
            by(gm), fight.encounter, text, fight.encounter.notes_version
        ),
        lambda: showing.show_to_players(by(gm), hut, [cast.player]),
        lambda: write(gm, "Osk", "[[Hut]]", kind="person"),
        lambda: showing.show_to_players(by(gm), osk(), [cast.player]),
        lambda: showing.show_to_table(by(gm), hut),
        lambda: illustrate(gm, hut),
        lambda: pictures.add_pin(by(gm), hut, hut, 1, 2, hidden=True),
        lambda: pictures.reveal_pin(by(gm), hut.pins.get()),
        lambda: pages.tick(by(gm), hut, **first_box("- [ ] Oil")),
        lambda: pages.set_quest_status(by(gm), hut, Page.Status.DONE),
        lambda: rename(gm, osk(), "Old Osk"),
        lambda: rename(gm, hut, "The hut"),
        lambda: characters.edit_character(by(gm), cast.veikko, {"name": "Red"}),
        lambda: library.import_table(by(gm), Table("Plots", "d1", (Row(1, 1, "Ha"),))),
        lambda: Fight(cast, "Trap").add("Wolf"),
        lambda: talk.roll_table(by(gm, 1), RollTable.objects.get(name="Plots")),
        lambda: write_gm_notes(gm, "[[Hut]]"),
        lambda: pages.pin_page(by(gm), osk(), is_pinned=True),
        lambda: pages.delete_page(by(gm), osk()),
        lambda: showing.hide_page(by(gm), hut),
    ]
    for number, step in enumerate(steps):
        step()
        listen(screens)
        for screen in screens:
            screen.assert_is_fresh(f"after step {number}")
    for entry in Entry.objects.filter(campaign=cast.campaign, pk__gt=since).order_by("-pk"):
        corrections.undo(by(gm), entry)
    assert cast.state() == first
