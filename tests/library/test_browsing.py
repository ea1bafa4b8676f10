import re

import pytest

from campaigns.actions import corrections
from campaigns.models import RollTable
from encounters.models import Creature, Encounter
from library import actions
from library.browsing import FILTERS
from library.shelves import SHELVES
from library.templatetags.shelves import marked
from sheets.models import Equipment
from tests.cast import Visitor, by, change, told, url
from tests.forms import field_names, submitted


def listed(cast, shelf, **query):
    page = Visitor(cast.gm).text("library:rows", cast.campaign, shelf, **query)
    return re.findall(r'<article [^>]*aria-label="([^"]+)', page), page


def test_a_filter_and_a_name_narrow_a_shelf_together(cast):
    assert listed(cast, "equipment", show="Armor")[0] == [
        "Bone lamellar",
        "Fur parka",
        "Hide shield",
    ]
    assert listed(cast, "equipment", show="Weapons", name="bo")[0] == ["Crossbow", "Hunting bow"]
    assert listed(cast, "bestiary", show="Mine")[0] == []


def test_every_entry_is_under_some_filter_of_just_one_list(cast):
    gear, features = (
        {name for show in FILTERS[shelf] for name in listed(cast, shelf, show=show)[0]}
        for shelf in ("equipment", "features")
    )
    assert ("Rope" in gear, "Ward" in features) == (True, True)
    assert len(gear) + len(features) == Equipment.objects.count()


def test_a_spell_has_its_own_form_and_outlasts_a_reset_of_the_equipment(cast):
    gm = Visitor(cast.gm)
    opened = gm.text("library:add_feature", cast.campaign)
    assert not field_names(opened) & {"provision", "price"}
    gm.send("library:add_feature", cast.campaign, **submitted(opened, name="Hush", cost="1"))
    Equipment.objects.filter(name="Rope").delete()
    gm.send("library:reset", cast.campaign, "equipment")
    assert listed(cast, "features", show="Mine")[0] == ["Hush"]
    actions.add_to_library(by(cast.gm), SHELVES["equipment"], {"name": "Sled"})
    gm.send("library:reset", cast.campaign, "features")
    assert listed(cast, "features", show="Mine")[0] == []
    assert {"Rope", "Sled"} <= set(listed(cast, "equipment")[0])


@pytest.mark.parametrize("shelf", SHELVES.values(), ids=str)
def test_the_pane_holds_the_chosen_entry_or_else_the_first(cast, shelf):
    last = shelf.model.objects.filter(shelf.holds).order_by("name").last()
    assert re.findall(r'id="pane-(.+?)"', listed(cast, shelf, row=last.pk)[1]) == [str(last.pk)]
    names, page = listed(cast, shelf, row="gone")
    assert re.search(r"<h2>([^<]+)", page)[1].strip() == names[0]


def test_a_creature_goes_to_a_new_encounter_and_the_next_one_follows_it(cast):
    gm = Visitor(cast.gm)
    for name, count in (("Husk", 2), ("Afterglow", 1)):
        creature = Creature.objects.get(name=name)
        form = submitted(gm.text("library:to_encounter", creature), count=count)
        gm.send("library:to_encounter", creature, **form)
        assert told(cast.last_entry(), cast.player) == ""
    foes = Encounter.objects.get(name="Husk").foes
    assert sorted(foes.values_list("name", flat=True)) == ["Afterglow", "Husk", "Husk"]


def test_a_hidden_creature_does_not_name_its_encounter_and_undo_takes_both_back(cast):
    before = cast.state()
    entry = actions.send_to_encounter(
        by(cast.gm, 1, 1), Creature.objects.get(name="Husk"), hidden=True
    )
    assert Encounter.objects.get().name == "An encounter"
    corrections.undo(by(cast.gm), entry)
    assert cast.state() == before


def test_an_item_goes_to_a_character_with_its_numbers(cast):
    axe = Equipment.objects.get(name="Ice axe")
    Visitor(cast.gm).send("library:to_character", axe, character=cast.ansa.pk)
    assert cast.ansa.items.get(name="Ice axe").damage == "d8"


def test_missing_stand_ins_are_offered_until_they_are_added(cast):
    RollTable.objects.filter(name="Finds").delete()
    assert "1 new" in listed(cast, "tables")[1]
    Visitor(cast.gm).send("library:add_stand_ins", cast.campaign)
    assert "Add them" not in listed(cast, "tables")[1]


def test_a_declined_offer_stays_away_until_it_holds_something_else(cast):
    RollTable.objects.filter(name="Finds").delete()
    Visitor(cast.gm).send("library:decline_stand_ins", cast.campaign)
    assert "Add them" not in listed(cast, "tables")[1]
    assert "Add the newer" in Visitor(cast.gm).text("library:shelf", cast.campaign, "tables")
    Equipment.objects.filter(name="Tent").delete()
    assert "Add them" in listed(cast, "tables")[1]


def test_a_creatures_notes_explain_the_games_words_and_stay_text(cast):
    husk = change(Creature.objects.get(name="Husk"), notes="Fleshless. <i>Cold</i>")
    address = url("library:rows", cast.campaign, "bestiary")
    html = Visitor(cast.gm).get(address, {"row": husk.pk}).text
    assert 'may give temporary corruption.">Fleshless</button>. &lt;i&gt;Cold' in html


def test_live_text_is_set_off_and_stays_text():
    assert marked("<i> [[<b>]]") == '&lt;i&gt; <span class="chip chip--aurora">&lt;b&gt;</span>'
