import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from accounts.models import User
from archive import chapters
from archive.transfer import campaign as campaign_file
from archive.transfer import rows, zips
from archive.transfer.checks import InvalidExport
from campaigns.actions import corrections, talk
from campaigns.models import Campaign, Entry, Member
from campaigns.validators import for_field
from encounters.actions import attacks
from encounters.models import Defence
from engine import access
from polarhack_site import demo
from sheets.actions import characters, companions, corruption, gear, harm
from sheets.forms.portraits import shrink
from sheets.models import Character, Portrait
from tests.cast import Cast, Visitor, by, fresh
from tests.encounters.fight import Fight
from tests.sheets.test_creation import picture

FIXTURES = Path(__file__).parent.parent / "fixtures"


def exported(campaign):
    file = io.BytesIO()
    campaign_file.write(campaign.members.get(is_gm=True), file)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def test_export_import_into_an_empty_install_and_export_again_give_the_same(
    transactional_db, tmp_path
):
    demo.play()
    gm = Member.objects.get(is_gm=True)
    characters.set_portrait(by(gm), Character.objects.get(name="Ansa"), shrink(picture()))
    corrections.reveal(by(gm), Entry.objects.exclude(secret_for="").get())
    corrections.undo(by(gm), talk.tell_table(by(gm), "oops"))
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    call_command("export_campaign", gm.campaign_id, first, stdout=io.StringIO())
    call_command("flush", interactive=False)

    User.objects.create_user("Host")
    call_command("import_campaign", first, "--owner", "host", stdout=io.StringIO())
    call_command("export_campaign", Campaign.objects.get().pk, second, stdout=io.StringIO())
    assert unzipped(second.read_bytes()) == unzipped(first.read_bytes())
    # The three texts, a portrait and a page's picture.
    assert len(unzipped(first.read_bytes())) == 5

    waiting = Defence.objects.get(call__state="open")
    attacks.defend(by(Member.objects.get(is_gm=True), 2, 3), waiting)
    assert fresh(waiting.call).state == "passed"


def test_an_import_beside_its_original_shares_nothing_with_it(cast):
    Fight.begun(cast)
    before = cast.state()
    response = Visitor(cast.outsider).send(
        "archive:import_campaign", file=SimpleUploadedFile("c.zip", exported(cast.campaign))
    )
    gm = cast.outsider.seats.get()
    assert response["HX-Redirect"] == gm.campaign.get_absolute_url()
    assert cast.state() == before
    copy = Character.objects.get(campaign=gm.campaign, name="Veikko")
    assert (copy.owner.user, copy.fighting_in == fresh(cast.veikko).fighting_in) == (None, False)
    assert not any("undo" in access.controls(gm, entry) for entry in gm.campaign.entries.all())


@pytest.mark.parametrize("version", [1, 2])
def test_the_kept_exports_open_whole(cast, version):
    kept = (FIXTURES / f"campaign-format-{version}.zip").read_bytes()
    campaign = campaign_file.read(io.BytesIO(kept), cast.outsider)
    gm, characters_ = campaign.members.get(is_gm=True), Character.objects.filter(campaign=campaign)
    visitor = Visitor(gm)
    assert "Veikko</strong> must defend" in visitor.text("encounters:screen", campaign)
    assert (characters_.count(), Portrait.objects.filter(campaign=campaign).count()) == (7, 1)
    assert campaign.entries.count() == unzipped(kept)["log.jsonl"].count(b"\n")
    past = [c.session for c in chapters.newest_first(gm) if c.session and c.ends]
    assert "Brand dies" in visitor.text("archive:session", past[1])
    for character in characters_:
        for page in ("sheets:sheet", "archive:history"):
            assert character.name in visitor.text(page, character)
        assert character.name in visitor.text("archive:past_sheet", character, past[0])

    file = SimpleUploadedFile(
        "c.json", (FIXTURES / f"character-format-{version}.json").read_bytes()
    )
    Visitor(cast.player).send("archive:import_character", cast.campaign, file=file)
    oru = cast.player.characters.get(name="Oru")
    assert (oru.companions.get().name, oru.items.get(name="Hunting bow").ammunition.name) == (
        "Sisu",
        "Arrows",
    )
    assert oru.portrait


def with_document(change):
    def spoil(members):
        document = json.loads(members["campaign.json"])
        change(document)
        return zipped(members | {"campaign.json": json.dumps(document)})

    return spoil


def with_row(label, **values):
    return with_document(
        lambda document: next(iter(document["rows"][label].values())).update(values)
    )


def with_log(old, new):
    return lambda members: zipped(
        members | {"log.jsonl": members["log.jsonl"].replace(old, new, 1)}
    )


ELSEWHERE = "11111111-1111-4111-8111-111111111111"
SPOILED = {
    "cut short or damaged": lambda members: zipped(members)[:-200],
    "not a zip": lambda members: b"Name,HP",
    "not an export": lambda members: zipped({"word/document.xml": b""}),
    "over 200 MB unpacked": lambda members: zipped(members | {"x": bytes(201 * 2**20)}),
    "campaign.json is cut short": lambda members: zipped(members | {"campaign.json": b'{"format"'}),
    "is not JSON": lambda members: zipped(members | {"campaign.json": b"[" * 100_000}),
    "in format 99": with_document(lambda document: document.update(version=99)),
    "unknown kind of row": with_document(
        lambda document: document["rows"].update({"accounts.user": {}})
    ),
    "seats: must be a UUID": with_document(lambda document: document["seats"].update(x={})),
    "one stash": with_document(lambda document: document["rows"]["sheets.stash"].clear()),
    "armor: cannot be 'magic'": with_document(
        lambda d: d["campaign"]["house_rules"].update(armor="magic")
    ),
    "strength: must be a whole number from 0 to 30": with_row("sheets.character", strength=31),
    "name: is over 60": with_row("sheets.character", name="x" * 61),
    "name: must be text": with_row("sheets.character", name="a\ud800"),
    "more HP than": with_row("sheets.character", hp=99),
    "its owner is not in the file": with_row("sheets.character", owner_id=ELSEWHERE),
    "hindered: has an unknown field": with_row("sheets.character", hindered={"Happy": None}),
    "portrait of .* is missing": with_row("sheets.character", portrait=ELSEWHERE),
    "fight that is not running": with_row("sheets.character", fighting_in=ELSEWHERE),
    "its character is not in the file": with_row("sheets.item", character_id=ELSEWHERE),
    "damage: “lots”": with_row("sheets.item", damage="lots"),
    "nothing covers a roll": with_row("campaigns.rolltable", dice="d100"),
    "must be one character, companion or foe": with_row(
        "encounters.combatant", character_id=None, foe_id=None
    ),
    "should have .* entries": lambda members: zipped(members | {"log.jsonl": b""}),
    "line 1: lines: tag: cannot be": with_log(b'"tag": "routine"', b'"tag": "x"'),
    "names line 9999": with_log(b'"undone_by": null', b'"undone_by": 9999'),
    "changes: hp: must be a whole number": with_log(b'"hp": 12', b'"hp": "12"'),
    "portrait is damaged": lambda members: zipped(
        members | {f"portraits/{ELSEWHERE}.webp": b"RIFF"}
    ),
}


@pytest.mark.parametrize("message", SPOILED)
def test_a_bad_file_names_the_cause_and_changes_nothing(cast, message):
    Fight.begun(cast)
    content = SPOILED[message](unzipped(exported(cast.campaign)))
    with pytest.raises(InvalidExport, match=message):
        campaign_file.read(io.BytesIO(content), cast.outsider)
    assert Campaign.objects.count() == 1


def test_pictures_do_not_count_towards_the_limit_on_text(cast, monkeypatch):
    members = unzipped(exported(cast.campaign))
    monkeypatch.setattr(zips, "MAX_TEXT_BYTES", sum(map(len, members.values())))
    members[f"portraits/{ELSEWHERE}.webp"] = shrink(picture())
    campaign = campaign_file.read(io.BytesIO(zipped(members)), cast.outsider)
    assert Portrait.objects.filter(campaign=campaign).count() == 1


def test_a_fault_at_the_last_step_leaves_nothing_behind(cast, monkeypatch):
    corrections.amend(by(cast.gm), harm.deal_damage(by(cast.gm), [cast.ansa], "3"), {"amount": 1})
    content, entries = exported(cast.campaign), Entry.objects.count()
    monkeypatch.setattr(Member.objects, "create", lambda **values: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        campaign_file.read(io.BytesIO(content), cast.outsider)
    assert (Campaign.objects.count(), Entry.objects.count()) == (1, entries)


def test_the_commands_say_what_is_wrong(cast, tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_campaign", tmp_path / "none.zip", "--owner", "gm")
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export_campaign", cast.campaign.pk, tmp_path / "no/folder.zip")


def test_an_export_replaces_only_an_earlier_one(cast, tmp_path):
    for _ in range(2):
        call_command("export_campaign", cast.campaign.pk, tmp_path / "a.zip", stdout=io.StringIO())
    (tmp_path / "backup").write_text("precious")
    with pytest.raises(CommandError, match="Pick another name"):
        call_command("export_campaign", cast.campaign.pk, tmp_path / "backup")
    assert (tmp_path / "backup").read_text() == "precious"


def test_every_stored_field_has_a_check():
    for model in rows.exported_models().values():
        for field in rows.columns_of(model).values():
            with pytest.raises(ValidationError):
                for_field(field)(1.5)


def test_a_character_travels_to_another_campaign_whole(cast):
    for name in ("Sling", "Stones"):
        gear.add_by_name(by(cast.player), cast.veikko, name, None)
    corruption.gain_corruption(by(cast.gm, 7), [cast.veikko], "6")
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(cast.player), cast.veikko, dog)
    characters.set_portrait(by(cast.player), cast.veikko, shrink(picture()))
    Fight.begun(cast)
    content = Visitor(cast.player).open("archive:export_character", cast.veikko).content

    other = Cast("-elsewhere")
    visitor = Visitor(other.second)
    visitor.send(
        "archive:import_character", other.campaign, file=SimpleUploadedFile("v.json", content)
    )
    arrived = other.second.characters.get(name="Veikko")
    assert visitor.open("archive:export_character", arrived).content == content
    assert arrived.fighting_in is None
    cut = visitor.send(
        "archive:import_character", other.campaign, file=SimpleUploadedFile("v.json", content[:-9])
    )
    assert (cut.status_code, "cut short" in cut.text) == (422, True)


def test_a_zip_with_a_piece_missing_is_refused(cast):
    whole = exported(cast.campaign)
    file = SimpleUploadedFile("c.zip", whole[:200] + whole[300:])
    response = Visitor(cast.outsider).send("archive:import_campaign", file=file)
    assert response.status_code == 422
    assert "damaged" in response.text
