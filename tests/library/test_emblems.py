import io
import random

import pytest
from django.conf import settings
from PIL import Image

from campaigns import emblems
from campaigns.actions import corrections
from encounters.actions import bestiary
from encounters.models import Creature
from library.actions import set_emblem
from library.emblems import SIDE, from_picture
from sheets.models import CharacterClass, StashedItem
from sheets.steps.identification import disguised
from tests.cast import Visitor, by, fresh, url
from tests.encounters.fight import Fight


def noise():
    file = io.BytesIO()
    dots = bytes(random.Random(1).choices((0, 255), k=SIDE * SIDE * 3))
    Image.frombytes("RGB", (SIDE, SIDE), dots).save(file, "PNG")
    file.seek(0)
    file.name = "noise.png"
    return file


def test_the_drawings_on_offer_are_those_that_are_vendored():
    files = (settings.BASE_DIR / "static" / emblems.FOLDER).iterdir()
    assert {each.stem for each in files} == emblems.DRAWINGS.keys()


def test_every_stand_in_creature_and_class_has_an_emblem():
    rows = (*Creature.starting_rows(), *CharacterClass.starting_rows())
    assert [row.name for row in rows if not row.shown_emblem] == []


@pytest.mark.parametrize(
    ("name", "emblem"),
    [("Wolf spider", "hanging-spider"), ("HUSKS", "cowled"), ("Beard", ""), ("", "")],
)
def test_a_blank_emblem_follows_the_name(name, emblem):
    assert Creature(name=name).shown_emblem == emblem


def test_the_busiest_picture_fits_the_field():
    assert len(from_picture(noise())) <= emblems.MAX_LENGTH


def test_a_class_gives_its_picture_to_its_characters_until_undone(cast):
    warrior = CharacterClass.objects.get(campaign=cast.campaign, name="Warrior")
    ansa = cast.character(cast.player, "Hild", class_name="warrior")
    gm, address = Visitor(cast.gm), url("library:emblem", "classes", warrior)
    assert "not one of the emblems" in gm.post(address, {"emblem": "https://x.test/a"}).text
    gm.post(address, {"picture": noise()})
    assert fresh(ansa).shown_emblem.startswith(emblems.PICTURE)
    assert "Your picture" in gm.get(address).text
    corrections.undo(by(cast.gm), cast.campaign.entries.latest("pk"))
    assert fresh(ansa).shown_emblem == "battle-axe"


def test_an_emblem_gives_away_no_hidden_or_disguised_foe(cast):
    fight = Fight.begun(cast)
    fight.add("Afterglow", hidden=True)
    afterglow = Creature.objects.get(campaign=cast.campaign, name="Afterglow")
    set_emblem(by(cast.gm), afterglow, "death-skull")
    assert "death-skull" in Visitor(cast.gm).open("encounters:screen", cast.campaign).text
    sheet = Visitor(cast.player).text("sheets:sheet", cast.veikko)
    assert ("cowled" in sheet, "death-skull" in sheet) == (True, False)
    foe = fight.encounter.foes.get(name="Afterglow")
    bestiary.edit_foe(by(cast.gm), foe, {"name": "Old woman"})
    assert fresh(foe).shown_emblem == ""


def test_an_unidentified_thing_has_the_emblem_of_its_looks():
    real = {"name": "Axe", "emblem": "death-skull", "binding_cost": "1", "looks_like": "A lump"}
    assert StashedItem(**disguised(real)).shown_emblem == "knapsack"
