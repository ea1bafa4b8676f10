import io

import pytest
from PIL import Image

from campaigns.actions import corrections
from rules.abilities import Ability
from sheets.actions import creation
from sheets.models import CharacterClass, RolledScores
from tests.cast import Visitor, by, fresh, told

TOTALS = (10, 12, 13, 7, 9, 10)
FACES = [(total + n) // 3 for total in TOTALS for n in range(3)]
ASSIGNED = {"STR": 0, "DEX": 2, "CON": 5, "WIS": 1, "INT": 3, "CHA": 4}


def scoundrel():
    return CharacterClass.objects.get(name="Scoundrel")


def test_a_scoundrel_gets_the_bonus_the_kit_and_the_features(cast):
    creation.roll_scores(by(cast.player, *FACES))
    player, choices = Visitor(cast.player), {**ASSIGNED, "character_class": scoundrel().pk}
    assert "DEX 14 · CON 10 · WIS 12 · INT 7 · CHA 9 · threshold&nbsp;6" in player.text(
        "sheets:preview", cast.campaign, **choices
    )
    player.send("sheets:new", cast.campaign, name="Runa", background="A thief.", **choices)
    runa = cast.player.characters.get(name="Runa")
    assert (runa.dexterity, runa.corruption.threshold, runa.level, runa.hp) == (
        14,
        6,
        1,
        runa.max_hp,
    )
    assert runa.items.get(name="Sling").ammunition.full_name == "Stones Ud12"
    assert runa.items.get(name="Snow in the eyes").is_reaction
    assert runa.notes.get(kind="background").text == "A thief."
    assert not RolledScores.objects.exists()


def test_a_reload_does_not_reroll_and_the_gm_sees_a_fresh_start(cast):
    creation.roll_scores(by(cast.player, *FACES))
    Visitor(cast.player).text("sheets:new", cast.campaign)
    assert tuple(RolledScores.objects.get().totals) == TOTALS
    again = creation.roll_scores(by(cast.player, *[6] * 18))
    assert "A fresh start: they had 10, 12, 13, 7, 9, 10" in told(again, cast.gm)


def test_roll_the_rest_keeps_what_was_chosen(cast):
    creation.roll_scores(by(cast.player, *FACES))
    creation.create_character(by(cast.player, 1, 2), "", scoundrel(), {Ability.CHA: 2})
    made = cast.player.characters.last()
    assert (made.name, made.max_hp, list(made.scores.values())) == (
        "Aune",
        7,
        [10, 13, 7, 9, 10, 13],
    )


def test_a_replacement_character_takes_one_tap_even_if_it_is_sent_twice(cast):
    player = Visitor(cast.player)
    answers = [player.send("sheets:new", cast.campaign, roll_the_rest="on", key="k") for _ in "12"]
    assert cast.player.characters.count() == 2
    assert {a["HX-Redirect"] for a in answers} == {cast.player.characters.last().get_absolute_url()}


def test_a_total_cannot_be_used_twice(cast):
    creation.roll_scores(by(cast.player, *FACES))
    response = Visitor(cast.player).send(
        "sheets:new", cast.campaign, STR=2, DEX=2, roll_the_rest="on"
    )
    assert "Each total goes to one ability" in response.text


def test_the_preview_warns_of_starting_at_the_threshold(cast):
    creation.roll_scores(by(cast.player, *[1] * 18))
    assert "start at the threshold" in Visitor(cast.player).text(
        "sheets:preview", cast.campaign, tarring=2, **ASSIGNED
    )


def picture(size=(800, 400), kind="JPEG", mode="RGB", **options):
    image = Image.new(mode, size, "red")
    image.paste("blue", (0, 0, size[0] // 2, size[1]))
    file = io.BytesIO()
    image.save(file, kind, **options)
    return upload(file.getvalue())


def upload(content):
    file = io.BytesIO(content)
    file.name = "face.jpg"
    return file


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_portrait_is_turned_upright_resized_and_stripped(cast, kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"
    Visitor(cast.player).send(
        "sheets:upload_portrait", cast.veikko, image=picture(kind=kind, exif=exif)
    )
    content = Visitor(cast.second).open("sheets:portrait", fresh(cast.veikko).portrait).content
    image = Image.open(io.BytesIO(content)).convert("RGB")
    assert image.size == (384, 384)
    assert b"taken at home" not in content
    assert image.getpixel((380, 5))[2] > 200
    assert image.getpixel((5, 380))[0] > 200


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: picture(kind="TIFF"), "not a whole JPEG"),
        (lambda: upload(picture().read()[:900]), "not a whole JPEG"),
        (lambda: upload(b"<svg/>"), "not a whole JPEG"),
        (lambda: upload(b"x" * (10 * 2**20 + 1)), "over 10 MB"),
        (lambda: picture((7100, 7100), "PNG", "1"), "over 50 megapixels"),
    ],
)
def test_a_bad_portrait_gets_a_message(cast, make, message):
    response = Visitor(cast.player).send("sheets:upload_portrait", cast.veikko, image=make())
    assert message in response.text
    assert fresh(cast.veikko).portrait is None


def test_a_starting_stigma_that_comes_up_twice_is_rolled_again(cast):
    ilse = cast.character(cast.player, "Ilse", 1, 2, 4, stigmas=["", ""])
    assert [stigma.name for stigma in ilse.stigmas.all()] == ["Resin Joints", "Black Cough"]


def test_the_newest_totals_count_when_an_undo_brings_older_ones_back(cast):
    creation.roll_scores(by(cast.player, *FACES))
    made = creation.create_character(by(cast.player, 1), "Runa", scoundrel())
    creation.roll_scores(by(cast.player, *[6] * 18))
    corrections.undo(by(cast.gm), made)
    creation.create_character(by(cast.player, 1), "Runa", scoundrel())
    assert (cast.player.characters.get(name="Runa").strength, RolledScores.objects.count()) == (
        18,
        0,
    )
