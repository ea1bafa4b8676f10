"""The demo's world: what the party knows, and what waits beyond the bridge."""

from campaigns.models.notes import version_of
from polarhack_site.demo import chart
from polarhack_site.demo.table import Fight, Table
from world.actions import clocks, loot, pages, pictures, showing
from world.actions.loot import Find
from world.models import Page, PagePicture

# A kind, a title, the text and the GM-only text.
PAGES = [
    (
        "handout",
        "The north road",
        "The lamplighters' own map, soft with folding. Twelve waylamps stand between "
        "[[Harrow Sound]] and the river. Beside the ninth, someone has written *do not wait for "
        "morning*.",
        "",
    ),
    (
        "place",
        "Harrow Sound",
        "Four hundred people around one great lamp, at the edge of a sea that no longer thaws. "
        "The boats are still in the harbour, where the ice took them, and children keep hens in "
        "them.\n\n[[Reeve Halldis]] counts the oil each evening, aloud, so that nobody can say "
        "they were not told.",
        "There is oil for [[2d6+30]] more nights. The figure that she reads out is twice that.",
    ),
    (
        "person",
        "Reeve Halldis",
        "She keeps the oil ledger of [[Harrow Sound]], and sleeps on top of it. She has never "
        "been heard to say please, and she said it to [[Brand]].",
        "[[Osk]] is her brother. She closed the road with him on the wrong side of it.",
    ),
    (
        "quest",
        "Relight the north road",
        "[[Reeve Halldis]] will pay forty coins a head when the oil sledges can come down "
        "[[The north road|the north road]] again.\n\n"
        "- [x] Find who is putting out the lamps\n- [x] Light the first ten\n"
        "- [ ] Light the last two\n- [ ] Cross the river, and see who keeps the light there",
        "",
    ),
    (
        "place",
        "The spring under the ice",
        "Behind a frozen fall there is blue light, open water and moss. The Shade does not come "
        "in. [[Brand]] lies here, under a cairn with his keys on top.",
        "The water is a finger lower each week. Something upriver is drinking it: see "
        "[[The drowned belfry]].",
    ),
    (
        "place",
        "The ferry house",
        "A hut on stilts, above a river that stopped in mid-wave. One lamp burns inside. [[Osk]] "
        "has kept it lit since the road to [[Harrow Sound]] closed, and he does not like to be "
        "asked why.",
        "The lamp is an Afterglow, and Osk feeds it travellers. Anyone who sleeps here tests "
        "[[WIS -2]] or gains [[d4 corruption]]. If pressed, he lets slip a [[Rumours|rumour]]."
        "\n\n[[Under the floor]]",
    ),
    (
        "person",
        "Osk",
        "The ferryman, with no water to cross. He still takes the fare, and walks you over the "
        "ice with his pole on his shoulder. He lays one more place at supper than there are "
        "guests.",
        "The place is for his daughter, whose voice is in the lamp. A kind word about "
        "[[Reeve Halldis|his sister]] and a test of [[CHA]] get the truth.",
    ),
    (
        "place",
        "The drowned belfry",
        "Only the top of the tower stands above the ice. On still nights the bells ring beneath "
        "it, a little out of time, as if one were missing.",
        "One is, and [[Ilse]] has it. The stair is glazed: each tests [[DEX]] or takes "
        "[[d6 damage]]. Any noise brings [[2d4 Drift wolf]].",
    ),
    (
        "note",
        "Tonight's prep",
        "- [x] Husks at the bridge\n- [ ] Supper at [[The ferry house]]\n"
        "- [ ] [[Veikko]] hears the tooth speak\n- [ ] End on the bells of [[The drowned belfry]]",
        "",
    ),
]
PINS = {
    "Harrow Sound": chart.ROAD[0],
    "The spring under the ice": (600, 560),
    "The ferry house": chart.ROAD[-2],
    "The drowned belfry": chart.ROAD[-1],
}


def prepare(table: Table) -> None:
    for kind, title, text, gm_text in PAGES:
        pages.write_page(table.by(), title, kind, text, gm_text)
    road, ferry = _page(table, "The north road"), _page(table, "The ferry house")
    pictures.set_picture(table.by(), road, PagePicture.from_upload(chart.draw()))
    for title, (x, y) in PINS.items():
        pictures.add_pin(table.by(), road, _page(table, title), x, y)
    fight = Fight(table, "Under the floor")
    fight.add(3, "Husk", 4, 3, 5, 2, 4, 4)
    fight.add(1, "Afterglow", hidden=True)
    loot.stock_loot(table.by(), ferry, [Find("Lamp oil"), Find("A child's mitten")], "2d6*10")
    clocks.add_clock(table.by(), ferry, "The Shade tide turns", 6, is_shown=False)
    for _ in range(4):
        clocks.tick_clock(table.by(), ferry.clocks.get(), 1)
    for title in ("The ferry house", "Osk", "Tonight's prep"):
        pages.pin_page(table.by(), _page(table, title), is_pinned=True)
    notes = Page.objects.get(campaign=table.campaign, holds_gm_notes=True)
    for is_pinned in (False, True):
        pages.pin_page(table.by(), notes, is_pinned=is_pinned)


def jot(table: Table, text: str) -> None:
    notes = Page.objects.get(campaign=table.campaign, holds_gm_notes=True)
    pages.edit_page(table.by(), notes, {"text": text}, {"text": version_of(notes.text)})


def set_out(table: Table) -> None:
    for title in ("Harrow Sound", "Reeve Halldis", "Relight the north road", "The north road"):
        showing.show_to_table(table.by(), _page(table, title))


def find_the_spring(table: Table) -> None:
    spring = _page(table, "The spring under the ice")
    showing.show_to_table(table.by(), spring)
    showing.take_off_the_room(table.by(), spring)
    text = (
        "From [[Brand]]'s satchel, in his hand:\n\n> Trim before you fill. Fill before you light. "
        "Never light a lamp that is already warm.\n\nThe eleventh will want a new wick. I do not "
        "understand the third rule yet."
    )
    pages.write_page(table.by("Tove"), "My master's rules", "note", text, is_open=True)


def _page(table: Table, title: str) -> Page:
    return Page.objects.get(campaign=table.campaign, title=title)
