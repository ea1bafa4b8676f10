"""One character as a JSON file."""

import base64
import uuid
from dataclasses import dataclass

from archive.transfer import consistency, formats, parsing, rows
from archive.transfer.checks import InvalidExport, checking, need
from campaigns.models import Tracked, next_position
from engine.access import MEMBER
from engine.log.action import action
from engine.log.locks import holding
from engine.log.open_entry import OpenEntry
from sheets.models import Character, CharacterNote, Companion, Item, Portrait, Stigma
from sheets.steps import arrivals, identification
from world.models import Clock

MAX_BYTES = 16 * 2**20
MAX_MEMORY = 50 * 2**20
MAX_ROWS = 2000
MODELS = (Character, CharacterNote, Item, Stigma, Companion, Clock)

LEFT_OUT = (
    "The GM’s secrets: what unidentified things really are, the GM’s notes and hidden clocks. "
    "To bring those too, ask a GM for “Export with the GM’s secrets”, in the sheet’s menu."
)

# These belong to the table that the character leaves behind.
_LEFT_BEHIND = {
    "owner_id": None,
    "position": 0,
    "fighting_in": None,
    "benched": False,
    "deleted": False,
    "portrait": None,
}


@dataclass(frozen=True)
class Traveller:
    character: Character
    related: list[Tracked]
    portrait: bytes | None


def write(character_id: uuid.UUID, *, with_secrets: bool = False) -> bytes:
    """Without secrets it is the same file whoever downloads it, so a GM can pass it on."""
    character = Character.objects.get(pk=character_id)
    with holding(character.campaign_id):
        character.refresh_from_db()
        portrait = Portrait.objects.filter(pk=character.portrait or uuid.UUID(int=0)).first()
        items = list(character.items.all())
        clocks = [clock for clock in character.clocks.all() if clock.is_shown or with_secrets]
        related = [
            *character.notes.all(),
            *items,
            *character.stigmas.all(),
            *character.companions.filter(dismissed=False),
            *clocks,
        ]
    for position, clock in enumerate(clocks):
        # Renumbered, since a gap in the positions would give away a hidden clock.
        clock.position = position
    own = {item.pk for item in items}
    for item in items:
        if item.ammunition_id not in own:
            item.ammunition = None
        if not with_secrets:
            item.gm_note, item.nature = "", {"name": item.name} if item.is_unidentified else {}
    for name, value in _LEFT_BEHIND.items():
        setattr(character, name, value)
    document = {
        **formats.header(formats.CHARACTER),
        "rows": rows.write(MODELS, [character, *related], rows.Ids(character.pk)),
        "portrait": base64.b64encode(portrait.image).decode() if portrait else None,
        "left_out": "" if with_secrets else LEFT_OUT,
    }
    return formats.dump(document, indent=1)


def read(content: bytes) -> Traveller:
    need(len(content) <= MAX_BYTES, "That file is over 16 MB.")
    need(not content.startswith(b"PK"), "That is a zip. A campaign is imported on the home page.")
    chunks = (content[at : at + parsing.CHUNK] for at in range(0, len(content), parsing.CHUNK))
    document = parsing.load(chunks, "That file", MAX_MEMORY)
    formats.check_and_upgrade(document, formats.CHARACTER)
    need(sum(map(len, document["rows"].values())) <= MAX_ROWS, f"It holds over {MAX_ROWS:,} rows.")
    found = rows.read(document["rows"], rows.Ids(uuid.uuid4()), MODELS)
    characters = consistency.only(Character, found)
    need(len(characters) == 1, "It must hold one character.")
    for name, value in _LEFT_BEHIND.items():
        setattr(characters[0], name, value)
    consistency.check_sheets(found, ())
    related = [row for row in found if row is not characters[0]]
    return Traveller(characters[0], related, _portrait(document.get("portrait")))


@action(MEMBER)
def import_character(entry: OpenEntry, traveller: Traveller) -> None:
    character = traveller.character
    character.owner = entry.member
    character.position = next_position(Character.objects.filter(campaign=entry.campaign))
    if traveller.portrait:
        portrait = Portrait.objects.create(campaign=entry.campaign, image=traveller.portrait)
        character.portrait = portrait.pk
    for row in (character, *traveller.related):
        entry.create(row)
    arrivals.announce(entry, character, "Imported from a file")
    arrivals.admit(entry, character, arrivals.Origin.IMPORTED)
    for item in consistency.only(Item, traveller.related):
        if item.nature_is_missing:
            identification.tell_of_missing_nature(entry, item)


def _portrait(encoded: object) -> bytes | None:
    if encoded is None:
        return None
    try:
        content = base64.b64decode(str(encoded), validate=True)
    except ValueError:
        raise InvalidExport("Its portrait is not Base64.") from None
    with checking("portrait"):
        return bytes(Portrait.from_export(content).image)
