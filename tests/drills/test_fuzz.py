"""Real inputs, spoiled at random from a fixed seed. Each gives a result or our own error."""

import contextlib
import copy
import io
import json
import random
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from archive.transfer import campaign as campaign_file
from archive.transfer.checks import InvalidExport
from campaigns.models import Campaign, RollTable
from library import importing
from library.reading.text import MAX_BYTES, Unreadable
from rules import dice, dice_box
from rules.rollers import RandomRoller
from sheets.actions import characters
from sheets.forms.portraits import shrink
from sheets.models import Character, Portrait
from tests.archive.test_transfer import FIXTURES, exported, unzipped, zipped
from tests.cast import Visitor, by, fresh
from tests.polarhack_site.world import World
from tests.sheets.test_creation import picture

BYTES = [b"\0", b'"', b",", b"\n", b"\t", b"|", b"-", b"d", b"\xff", b"9" * 30, b"0", b"\xe2\x80"]
VALUES = [None, True, -1, 0, 7, 2**63, 1.5, "", "x", "\0", "\ud800", "d6", "9" * 5000, [], {}, [[]]]


def spoil_bytes(content, chance):
    for _ in range(chance.randint(1, 3)):
        at, length = chance.randrange(len(content) + 1), chance.choice([0, 1, 1, 8])
        piece = chance.choice([b"", chance.choice(BYTES), chance.randbytes(1), content[at:][:9]])
        content = content[:at] + piece + content[at + length :]
    return content


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def spoil_json(content, chance):
    """Drop one value, or replace it with junk, or with the same field's value in another row."""
    document = json.loads(content)
    everywhere = list(places(document))
    name = chance.choice(sorted({str(key) for _, key in everywhere if len(str(key)) < 36}))
    namesakes = [(holder, key) for holder, key in everywhere if str(key) == name]
    (holder, key), (other, its_key) = chance.choice(namesakes), chance.choice(namesakes)
    if chance.random() < 0.1:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(chance.choice([other[its_key], *chance.sample(VALUES, 2)]))
    return json.dumps(document).encode()


def distinct(files):
    """Many spoilings come to the same file, above all those that swap a value for its equal."""
    return dict.fromkeys(files)


@contextlib.contextmanager
def tried(outcomes, own_error):
    with transaction.atomic():
        try:
            yield
            outcomes["read"] += 1
        except own_error:
            outcomes["refused"] += 1
        transaction.set_rollback(True)


def test_dice():
    chance, outcomes = random.Random(1), Counter()
    seeds = [b"2d6+1", b"4d6kh3", b"d20 adv # listen", b"Ud8", b"d% - 2d4", b"6x 3d6", b"/r d100"]
    for _ in range(20_000):
        text = spoil_bytes(chance.choice(seeds), chance).decode(errors="replace")
        with contextlib.suppress(dice.DiceError):
            outcomes["box"] += bool(str(dice_box.read(text)))
            expression = dice.parse(text)
            total = expression.roll(RandomRoller(1), "").total
            assert expression.minimum <= total <= expression.maximum, text
            outcomes["rolled"] += 1
    assert 500 < outcomes["rolled"] < outcomes["box"] < 20_000


@pytest.mark.parametrize("unit", ["9", "d6+", "(", " ", "d"])
def test_endless_dice_are_refused(unit):
    with pytest.raises(dice.DiceError):
        dice.parse(unit * 10**6)


@pytest.mark.parametrize("kind", importing.KINDS)
def test_library_lists(cast, kind):
    chance, outcomes = random.Random(1), Counter()
    stigmas = RollTable.objects.get(campaign=cast.campaign, role="stigma")
    whose = stigmas if kind == "table" else cast.campaign
    whole = Visitor(cast.gm).open(f"library:download_{kind}", whose).content
    for _ in range(150):
        with tried(outcomes, Unreadable):
            importing.read(kind, spoil_bytes(whole, chance)).save(by(cast.gm))
    assert min(outcomes["read"], outcomes["refused"]) >= 10


@pytest.mark.parametrize("kind", importing.KINDS)
@pytest.mark.parametrize("unit", [b" ", b'"', b",", b"|", b"1", b"1-", b"\n", b"1. "])
def test_the_largest_lists_of_one_sign_are_refused(kind, unit):
    with pytest.raises(Unreadable):
        importing.read(kind, b"x\n" + unit * (MAX_BYTES // len(unit) - 2))


@pytest.mark.slow
def test_characters(cast):
    chance, statuses = random.Random(1), Counter()
    whole, visitor = (FIXTURES / "character-format-1.json").read_bytes(), Visitor(cast.gm)
    before = (Character.objects.count(), cast.last_entry())
    spoiled = ((spoil_json if number % 4 else spoil_bytes)(whole, chance) for number in range(400))
    for content in distinct(spoiled):
        with tried(Counter(), ()):
            file = SimpleUploadedFile("c.json", content)
            status = visitor.send("archive:import_character", cast.campaign, file=file).status_code
            statuses[status] += 1
            if status == 422:
                assert (Character.objects.count(), cast.last_entry()) == before
            # One refusal leaves the same sheets as another, so they are opened after the first.
            if status != 422 or statuses[status] == 1:
                open_every_sheet(visitor, cast.campaign)
    assert statuses.keys() == {200, 422}


@pytest.mark.slow
def test_campaigns(cast):
    World(cast)
    characters.set_portrait(by(cast.player), cast.veikko, shrink(picture()))
    Portrait.objects.exclude(pk=fresh(cast.veikko).portrait).delete()
    outcomes, visitor, campaigns = Counter(), Visitor(cast.outsider), Campaign.objects.count()
    members = unzipped(exported(cast.campaign))
    for name, spoiled in distinct(spoil_export(members, random.Random(1))):
        content = zipped(members | {name: spoiled}) if name else spoiled
        with tried(outcomes, InvalidExport):
            try:
                campaign = campaign_file.read(io.BytesIO(content), cast.outsider)
            except InvalidExport:
                assert Campaign.objects.count() == campaigns
                raise
            for page in ("encounters:screen", "archive:index"):
                visitor.text(page, campaign)
            open_every_sheet(visitor, campaign)
    assert min(outcomes["read"], outcomes["refused"]) >= 30


def spoil_export(members, chance):
    """Each is a file's name and its new content, or no name and the whole zip."""
    log = b"[%s]" % b",".join(members["log.jsonl"].splitlines())
    for number in range(300):
        if number % 10 == 0:
            yield None, spoil_bytes(zipped(members), chance)
        elif number % 3:
            yield "campaign.json", spoil_json(members["campaign.json"], chance)
        else:
            yield "log.jsonl", "\n".join(map(json.dumps, json.loads(spoil_json(log, chance))))


def open_every_sheet(visitor, campaign):
    for character in Character.objects.filter(campaign=campaign, deleted=False):
        visitor.text("sheets:sheet", character)
