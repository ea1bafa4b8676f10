import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from archive.adventures import reading, shipping, writing
from archive.adventures.importing import import_adventure
from archive.adventures.merging import Merge
from archive.adventures.ready_made import offer_characters, take_character
from archive.models import ReadyMade
from campaigns.actions import campaign, corrections
from campaigns.models import Campaign, RollTable
from campaigns.refusals import Refused
from encounters.models import Creature, Encounter
from engine.log.intent import Intent
from journeys.actions import travelling
from journeys.models import Journey, Leg
from journeys.models.site import Way
from sheets.models import Character, CharacterClass, Equipment
from tests.cast import Visitor, by, url
from tests.world.pages import png, write, write_gm_notes, zipped
from world.actions import pages
from world.models import Clock, LootItem, Page, Pin

QUAY = """---
pins:
  - 700 515 [[Osk]] hidden
clocks:
  - {name: The tide, segments: 4}
loot:
  coins: 3d6
  things:
    - 3 x Eel hook
    - from: Eel hook
      looks_like: A bent nail
---
![[quay.png]]

Tar and rope. [[The Mill]]

> [!gm] GM only
> [[Ambush]] waits.
"""
MILL = """---
site:
  event_table: [[Drips]]
  rooms:
    - {page: "[[Loft]]", x: 10, y: 20}
    - page: "[[Cellar]]"
  ways:
    - {start: "[[Loft]]", end: "[[Cellar]]", name: Hatch, locked: yes}
---
"""
FILES = {
    "adventure.md": '---\nid: quay\ntitle: The Quay\nversion: 1.10\nbegin: "[[Quay]]"\n---\nWet.',
    "Places/Quay.md": QUAY,
    "Places/The Mill.md": MILL,
    "Places/Loft.md": "Dust.",
    "Places/Cellar.md": "Damp.",
    "People/Osk.md": "Rows.\n\n> [!gm]\n> He lies.",
    "quay.png": png(),
    "osk.png": png(colour="red"),
    "Creatures/Eel.md": "---\nhp: 2d8\nattacks:\n  - {name: Bite, damage: 4}\n---\nSlick.",
    "Gear/Eel hook.md": "---\nkind: Weapon\ndamage: d6\n---\nBarbed.\n\n> [!gm]\n> Cursed.",
    "Classes/Pilot.md": "---\nstarting_hp: d8\nhit_die: d8\nkit: [Eel hook]\n---\n",
    "Tables/Drips.md": "|d4|Name|GM only|\n|-|-|-|\n| 1-3 | Drip | |\n| 4 | Splash | [[2 Eel]] |",
    "Encounters/Ambush.md": "---\nfoes:\n  - 2 Eels\n  - {from: Eel, name: Old Eel, hp: 14, "
    "hidden: true}\nloot: {coins: 5}\n---\nFrom below.",
    "Journeys/Out.md": "---\norigin: Quay\ngoal: The Mill\nlegs:\n  - {ground: shade, days: 2, "
    'page: "[[Loft]]", event_table: "[[Drips]]"}\n---\n',
    "Ready-made/Runa.md": "---\nclass: pilot\nhp: 9\nstrength: 14\nportrait: osk.png\n"
    "companions: [{name: Tuft, hp: 5}]\n---\nOwes everyone.",
}


def pack(gm, changed=(), files=FILES):
    kept = {name: content for name, content in (files | dict(changed)).items() if content}
    return reading.read(io.BytesIO(zipped({f"Quay/{n}": c for n, c in kept.items()})), gm)


def bring(gm, changed=(), files=FILES):
    return import_adventure(by(gm), pack(gm, changed, files))


def exported(gm, **query):
    reply = Visitor(gm).get(url("archive:export_adventure", gm.campaign), query)
    with zipfile.ZipFile(io.BytesIO(reply.getvalue())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def page(title):
    return Page.objects.get(title=title)


def test_a_folder_written_by_hand_arrives_hidden_in_one_entry_that_undo_takes_back(cast):
    before = cast.state()
    entry = bring(cast.gm)

    quay = page("Quay")
    assert (quay.kind, quay.gm_text, quay.pinned) == ("place", "[[Ambush]] waits.", 1)
    assert quay.picture
    assert [(p.target.title, p.x, p.hidden) for p in quay.pins.all()] == [("Osk", 700, True)]
    assert [clock.progress for clock in quay.clocks.all()] == ["0 of 4"]
    hooks, nail = quay.loot.get().things.all()
    assert (hooks.quantity, hooks.damage, hooks.gm_note) == (3, "d6", "Cursed.")
    assert (nail.name, nail.damage, nail.truth.name) == ("A bent nail", "", "Eel hook")
    way, drips = Way.objects.get(), RollTable.objects.get(name="Drips")
    assert (way.start.page.title, way.end.page.title, way.locked) == ("Loft", "Cellar", True)
    assert way.site.event_table == Leg.objects.get().event_table == drips.pk
    assert [(row.range, row.secret) for row in drips.table.rows] == [
        ("1–3", ""),
        ("4", "[[2 Eel]]"),
    ]
    foes = Encounter.objects.get(name="Ambush").foes.order_by("position")
    assert [(str(foe), foe.hidden) for foe in foes] == [
        ("Eel 1", False),
        ("Eel 2", False),
        ("Old Eel", True),
    ]
    assert (foes[2].max_hp, foes[2].attack_choices[0].attack.damage) == (14, "4")

    assert entry.audiences == ["gms"]
    made = [c for c in entry.changes.all() if c.before is None]
    assert {c.model for c in made} >= {"archive.readymade", "world.page", "journeys.site"}
    assert not Page.objects.seen_by(cast.player)
    assert "Runa" not in Visitor(cast.player).text("sheets:new", cast.campaign)

    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before
    bring(cast.gm)
    assert "Osk" in Visitor(cast.gm).get(url("world:find", cast.campaign), {"q": "lies"}).text


@pytest.mark.parametrize("is_shipped", [False, True])
def test_out_in_and_out_again_gives_the_same_files(cast, is_shipped):
    shipping.begin(by(cast.gm)) if is_shipped else bring(cast.gm)
    first = exported(cast.gm)
    other = campaign.found(cast.gm.user, "Another")
    bring(other, files=first)
    assert exported(other) == first
    assert {name.partition("/")[0] for name in first} >= {
        *("Places", "Pictures", "Encounters", "Journeys", "Ready-made", "Tables", "Gear")
    }
    # Nothing was lost on the way out: the first campaign finds nothing new in its own export.
    merge = Merge(pack(cast.gm, files=first), cast.campaign)
    assert (merge.updates, merge.new) == ([], [])


def test_a_version_that_was_edited_here_updates_a_table_that_has_the_written_one(cast):
    other = campaign.found(cast.gm.user, "Another")
    for gm in (cast.gm, other):
        bring(gm)
    Encounter.objects.filter(campaign=cast.campaign).update(name="Eels!")
    Journey.objects.filter(campaign=cast.campaign).update(goal="The sea")
    bring(other, files=exported(cast.gm))
    assert [each.name for each in Encounter.objects.filter(campaign=other.campaign)] == ["Eels!"]
    assert [each.goal for each in Journey.objects.filter(campaign=other.campaign)] == ["The sea"]


def test_a_name_may_be_written_as_any_link_that_obsidian_makes(cast):
    linked = {
        "Places/Loft.md": "[[Tables/Drips]], [a fight](../Encounters/Ambush.md), [[1/2]]",
        "Gear/Tack.md": "---\nkind: feature\n---\n",
        "Classes/Pilot.md": '---\nstarting_hp: 8\nkit: ["2 x [[Gear/Eel hook|hooks]]"]\n'
        'features: ["Level 3: [[Tack]]"]\n---\n',
        "Encounters/Ambush.md": '---\nfoes: ["2 [[Eel]]", {from: "[[Creatures/Eel]]"}]\n---\n'
        "[[People/Osk]], [he](Osk.md), [[Tables/Drips|drips]], [far](https://a.example/Osk.md)",
        "Journeys/Out.md": '---\norigin: [[Quay]]\ngoal: "[[Places/The Mill]]"\n'
        "legs: [{ground: shade}]\n---\n",
    }
    bring(cast.gm, linked)
    assert page("Loft").text == "[[Drips]], [[Ambush|a fight]], [[1/2]]"
    pilot, fight = CharacterClass.objects.get(name="Pilot"), Encounter.objects.get()
    assert (pilot.kit, pilot.features) == ("2 x Eel hook", "Level 3: Tack")
    assert fight.notes == "[[Osk]], [[Osk|he]], [[Drips|drips]], [far](https://a.example/Osk.md)"
    assert [foe.name for foe in fight.foes.all()] == ["Eel"] * 3
    assert list(Journey.objects.values_list("origin", "goal")) == [("Quay", "The Mill")]


@pytest.mark.parametrize("name", ["Day/night", "Run!", "Hook [old]", "Set#2", "This|that"])
def test_what_has_an_odd_name_can_be_read_back(cast, name):
    bring(cast.gm)
    RollTable.objects.filter(name="Drips").update(name=name)
    Equipment.objects.filter(name="Eel hook").update(name=name)
    LootItem.objects.filter(name="Eel hook").update(name=name)
    Page.objects.filter(title="Cellar").update(title="Keep out!")
    other = campaign.found(cast.gm.user, "Another")
    bring(other, files=exported(cast.gm))
    way = Way.objects.get(campaign=other.campaign)
    assert RollTable.objects.get(pk=way.site.event_table).name == name
    assert way.end.page.title == "Keep out!"
    assert LootItem.objects.filter(campaign=other.campaign, name=name, damage="d6")


def test_a_newer_version_updates_only_what_the_gm_has_left_alone(cast):
    bring(cast.gm)
    with pytest.raises(Refused, match="already has The Quay"):
        bring(cast.gm)
    Page.objects.filter(title="Osk").update(text="Mine.", title="Old Osk")
    Clock.objects.update(filled=2)
    pages.delete_page(by(cast.gm), page("Cellar"))
    before = cast.state()
    newer = {
        "adventure.md": FILES["adventure.md"].replace("1.10", "2"),
        "People/Osk.md": "Sails.\n\n> [!gm]\n> He tells the truth.",
        "Places/Quay.md": QUAY.replace("3 x", "5 x").replace(": 4", ": 6").replace("700", "7"),
        "Places/Cellar.md": "Flooded.",
        "Places/Weir.md": "Loud.",
        "Creatures/Eel.md": FILES["Creatures/Eel.md"].replace("Slick", "Long"),
        "Ready-made/Runa.md": "",
        "osk.png": "",
    }
    assert Merge(pack(cast.gm, newer), cast.campaign).differences == {
        "New in this version": ["Weir"],
        "Updated": ["Eel (notes)", "Osk (GM-only text)", "Quay (loot, pins)", "Ambush (foes)"],
        "Kept as you have them, though this version differs": ["Osk (text)", "Quay (clocks)"],
        "Left out, since you deleted them": ["Cellar"],
        "Kept, though this version no longer has them": ["Runa"],
    }
    entry = bring(cast.gm, newer)
    assert (page("Old Osk").text, page("Old Osk").gm_text) == ("Mine.", "He tells the truth.")
    assert Clock.objects.get().progress == "2 of 4"
    assert [thing.quantity for thing in LootItem.objects.all()] == [5, 1]
    assert [pin.x for pin in Pin.objects.filter(page=page("Quay"))] == [7]
    assert Encounter.objects.get().foes.filter(notes="Long.").count() == 3
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


def test_a_page_whose_title_is_taken_is_numbered_and_its_links_follow(cast):
    write(cast.gm, "Osk", "Mine.")
    linked = {"Places/Loft.md": "[[Osk]]", "Encounters/Ambush.md": "[[Osk]] flees."}
    bring(cast.gm, linked)
    bring(cast.gm, linked | {"People/Osk.md": "Sails."})
    assert (page("Osk").text, page("Osk (2)").text) == ("Mine.", "Sails.")
    assert page("Loft").text == "[[Osk (2)|Osk]]"
    assert Encounter.objects.get().notes == "[[Osk (2)|Osk]] flees."


def test_a_journey_from_an_adventure_takes_tonights_party(cast):
    bring(cast.gm)
    travelling.set_out(Intent(cast.gm), Journey.objects.get())
    assert set(Journey.objects.get().travellers) == {str(cast.veikko.pk), str(cast.ansa.pk)}


def test_a_file_may_be_saved_by_windows(cast):
    saved = {n: c.replace("\n", "\r\n").encode("utf-8-sig") for n, c in FILES.items() if ".md" in n}
    plain, windows = ([p.description for p in pack(cast.gm, each).pieces] for each in ({}, saved))
    assert windows == plain


def test_a_campaign_that_moves_to_another_server_still_knows_its_adventure(cast):
    bring(cast.gm)
    file = SimpleUploadedFile(
        "c.zip", Visitor(cast.gm).open("archive:export_campaign", cast.campaign).getvalue()
    )
    Visitor(cast.gm).send("archive:import_campaign", file=file)
    gm = cast.gm.user.seats.exclude(pk=cast.gm.pk).get()
    moved = {"Places/Quay.md": QUAY.replace("700", "7")}
    assert Merge(pack(gm, moved), gm.campaign).differences == {"Updated": ["Quay (pins)"]}


def test_a_library_replaces_stand_ins_and_never_the_gms_own(cast):
    ours = Creature.objects.filter(campaign=cast.campaign)
    ours.filter(name="Drift wolf").update(stand_in=False, hp="3")
    library = {
        "adventure.md": FILES["adventure.md"].replace('begin: "[[Quay]]"\n', ""),
        "Creatures/Husk.md": "---\nhp: 77\n---\n",
        "Creatures/Drift wolf.md": "---\nhp: 88\n---\n",
        "Gear/all.csv": "Name,Price\nKettle,4\n",
        "Tables/Marks.md": "---\nrole: stigma\n---\n1. Pale\n2. Cold\n",
    }
    bring(cast.gm, files=library)
    bring(
        cast.gm,
        {"Creatures/Drift wolf.md": "---\nhp: 88\narmor: 9\n---\n", "Gear/Pot.md": "Tin."},
        library,
    )
    assert ours.values_list("hp", "stand_in").get(name="Husk") == ("77", False)
    assert ours.get(name="Drift wolf").hp == "3"
    assert ours.get(name="Drift wolf").armor != "9"
    assert Equipment.objects.get(name="Kettle").price == 4
    assert RollTable.objects.get(campaign=cast.campaign, role="stigma").name == "Marks"
    write(cast.gm, "Hut")
    assert sorted(exported(cast.gm, what="library")) == [
        *("Creatures/Drift wolf.md", "Creatures/Husk.md", "Gear/Kettle.md", "Gear/Pot.md"),
        *("Tables/Marks.md", "adventure.md"),
    ]


def test_the_library_goes_out_without_the_pages_and_fights_that_it_names(cast):
    bring(cast.gm, {"Gear/Eel hook.md": "[[Osk]] made it for [[Ambush]]. [[2 Drift wolf]] come."})
    assert sorted(exported(cast.gm, what="library")) == [
        *("Classes/Pilot.md", "Creatures/Drift wolf.md", "Creatures/Eel.md", "Gear/Eel hook.md"),
        *("Tables/Drips.md", "adventure.md"),
    ]


def test_a_prepared_shop_brings_the_gear_that_it_sells(cast):
    hut = write(cast.gm, "Hut", "[[shop: Osk’s: Tent; Torches Ud6 3 (2 left); Ferry 3 (service)]]")
    files = exported(cast.gm, what="picked", pages=hut.pk)
    assert sorted(files) == ["Gear/Tent.md", "Gear/Torches.md", "Notes/Hut.md", "adventure.md"]
    assert b"Ferry 3 (service)]]" in files["Notes/Hut.md"]


def test_picked_pages_bring_what_they_link_to_and_nothing_private(cast):
    bring(cast.gm)
    write_gm_notes(cast.gm, "My plans.")
    write(cast.player, "Diary")
    hut = write(cast.gm, "Hut", "[[Ambush]], [[GM notes]] and [[player/Diary]]")
    Clock.objects.update(filled=2)
    assert sorted(exported(cast.gm, what="picked", pages=hut.pk)) == [
        *("Creatures/Eel.md", "Encounters/Ambush.md", "Notes/Hut.md", "adventure.md")
    ]
    everything = exported(cast.gm)
    assert not everything.keys() & {"Notes/GM notes.md", "Notes/Diary.md", "Ready-made/Veikko.md"}
    assert b"filled" not in everything["Places/Quay.md"]
    ticked = {"pages": [page("GM notes").pk, page("Diary").pk], "characters": cast.veikko.pk}
    chosen = exported(cast.gm, with_play="on", **ticked)
    assert b"> My plans." in chosen["Notes/GM notes.md"]
    assert b"filled: 2" in chosen["Places/Quay.md"]
    assert {"Notes/Diary.md", "Ready-made/Veikko.md"} <= chosen.keys()

    other = campaign.found(cast.gm.user, "Another")
    Visitor(cast.gm).send("archive:share_adventure", cast.campaign, to=other.campaign_id, **ticked)
    assert Page.objects.get(campaign=other.campaign, title="GM notes (2)").gm_text == "My plans."
    veikko = ReadyMade.objects.filter(campaign=other.campaign).last()
    take_character(by(other), veikko)
    twin = other.characters.get()
    assert twin.scores == cast.veikko.scores
    assert {i.full_name for i in twin.items.all()} >= {i.full_name for i in cast.veikko.items.all()}


MISTAKES = [
    ("Creatures/Eel.md", "---\nhp: 4\narmr: 2\n---", "line 3: A creature has no property 'armr'"),
    ("Creatures/Eel.md", "---\nhp: 4\nhp: 5\n---", "line 3: 'hp' is given twice"),
    ("Creatures/Eel.md", "Slick.", "line 1: A creature needs “hp”"),
    ("Creatures/Eel.md", "\n---\nhp: 4\nmodifier: big\n---", "line 4: “modifier” must be a whole"),
    ("Creatures/Eel.md", "---\nhp: 4\nnotes: a: b\n---", "line 3: This is not YAML"),
    ("Creatures/Eel.md", "---\nhp: &a 4\narmor: *a\n---", "line 2: This is used again"),
    ("Gear/Eel hook.md", "---\nkind: wepon\n---", "line 2: “kind” is 'wepon'. Use one of weapon"),
    ("Encounters/Ambush.md", "---\nfoes:\n- Eel\n- 2 Yeti\n---", "line 4: The bestiary has no"),
    ("Places/Quay.md", QUAY.replace("[[Osk]]", "[[Oks]]"), "line 3: The adventure has no page"),
    ("Places/Quay.md", QUAY.replace("loot:", "lot:"), "line 6: A page has no property 'lot'"),
    ("Places/Quay.md", "---\nloot:\n  coins: 3\nTar.", "line 1: The properties never end"),
    ("Places/The Mill.md", MILL.replace('end: "[[Cellar', 'end: "[[Osk'), "line 8: A way joins"),
    ("Tables/Drips.md", "---\nno_repeats: yes\n---\n|d4|Name|\n|-|-|\n|1|A|\n|3-4|B|", "line 7,"),
    ("Tables/Drips.md", "---\ndice: d4\nrows:\n- {low: 2, high: 4, name: A}\n---", "line 4,"),
    ("Ready-made/Runa.md", "---\nhp: 4\n---\n> [!gm]\n> A spy.", "line 4: There is no place"),
    ("adventure.md", "---\nid: a\ntitle: A\n---", "line 2: An adventure needs “version”"),
]


def test_a_mistake_is_named_with_its_file_and_line(cast):
    for name, content, problem in MISTAKES:
        with pytest.raises(reading.Mistakes) as raised:
            pack(cast.gm, {name: content})
        assert raised.value.problems[0].startswith(f"{name}, {problem}")


def test_the_preview_and_the_check_save_nothing(cast, tmp_path, capsys):
    before, here = cast.state(), {"campaign": str(cast.campaign.pk)}
    file = SimpleUploadedFile("quay.zip", zipped(FILES))
    path = f"{url('archive:import_adventure', cast.campaign)}?preview"
    assert "The Quay, version 1.10" in Visitor(cast.gm).post(path, {"file": file}).text
    (tmp_path / "in.zip").write_bytes(zipped(FILES))
    call_command("import_adventure", tmp_path / "in.zip", check=True, **here)
    assert "1 class, 1 table, 5 pages, 1 encounter" in capsys.readouterr().out
    assert cast.state() == before
    with pytest.raises(CommandError, match="nothing to put in it"):
        call_command("export_adventure", tmp_path / "out.zip", **here)
    call_command("import_adventure", tmp_path / "in.zip", **here)
    call_command("export_adventure", tmp_path / "out.zip", "--as-version", "3", **here)
    assert b"version: '3'" in zipfile.ZipFile(tmp_path / "out.zip").read("adventure.md")


def test_a_ready_made_character_is_taken_once_and_undo_gives_it_back(cast):
    bring(cast.gm)
    runa, player = ReadyMade.objects.get(), Visitor(cast.player)
    assert player.send("archive:take_character", runa).status_code == 404
    offer_characters(by(cast.gm), is_offered=True)
    assert "Play Runa" in player.text("sheets:new", cast.campaign)
    reply = player.send("archive:take_character", runa)
    made = Character.objects.get(name="Runa")
    assert reply["HX-Redirect"] == made.get_absolute_url()
    assert (made.owner, made.class_name, made.hit_die, made.hp) == (cast.player, "Pilot", 8, 9)
    assert (made.items.get().damage, made.companions.get().hp, bool(made.portrait)) == (
        "d6",
        5,
        True,
    )
    with pytest.raises(Refused, match="just taken Runa"):
        take_character(by(cast.second), runa)
    corrections.undo(by(cast.player), cast.player.entries.latest("pk"))
    assert "Play Runa" in Visitor(cast.second).text("sheets:new", cast.campaign)


def test_a_new_campaign_can_begin_at_the_shipped_adventure(cast):
    gm = Visitor(cast.gm)
    for _ in range(2):
        gm.send("campaigns:new", key="once", name="Tonight", beginning="adventure")
    tonight = Campaign.objects.get(name="Tonight")
    assert Page.objects.get(campaign=tonight, pinned=1).title == "The Ninth Winter"
    assert ReadyMade.objects.filter(campaign=tonight, is_offered=True).count() == 6
    remarks = reading.read(reading.zipped(shipping.FOLDER), tonight.members.get()).remarks
    assert remarks.keys() <= {"Plain gear, as no library has them"}


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_PARTS", "MAX_PICTURES", "MAX_TEXT_BYTES"])
def test_no_adventure_is_written_that_could_not_be_read_whole(cast, monkeypatch, tmp_path, limit):
    shipping.begin(by(cast.gm))
    monkeypatch.setattr(writing, limit, 0)
    with pytest.raises(CommandError, match="more than one adventure can hold"):
        call_command("export_adventure", "--campaign", cast.campaign.pk, tmp_path / "a.zip")
