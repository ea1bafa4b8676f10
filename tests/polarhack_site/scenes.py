"""What each route needs, beyond the world as it stands, for a POST to go through.

A scene prepares the world, and may return fields to send.
"""

import hashlib
import io
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from archive.models import ReadyMade
from archive.transfer import campaign as campaign_file
from archive.transfer import character as character_file
from campaigns.actions import campaign, membership
from campaigns.models import RollTable
from encounters.actions import running
from sheets.actions import creation
from sheets.models.character import SCORE_FIELDS
from tests.archive import test_adventures as adventures
from tests.cast import Visitor, by, change
from tests.community import routes as community
from tests.community import town
from tests.herald.stand_in import WEBHOOK
from tests.journeys import routes as journeys
from tests.notices.stand_in import Phone
from tests.story import routes as story
from tests.world.pages import first_box, png, shown, zipped

# For the fields that a form leaves empty, and for buttons, which have no form.
TYPED = {
    "name": "Rime",
    "text": "Snow.",
    "amount": 1,
    "sign": 1,
    "wanted": "Husk",
    "hindrance": "Stuck",
    "guard": "dodge",
    "dice": "d6",
    "lane": 2,
    "phase": "before",
    "round_number": 1,
    "hp": 5,
    "max_hp": 12,
    "ability": "STR",
    "url": WEBHOOK,
    **dict.fromkeys(SCORE_FIELDS.values(), 10),
}
TABLE = "1 Sleet\n2 Hail\n3 Fog\n4 Frost"


def veikko(**values):
    return lambda world: change(world.cast.veikko, **values)


def axe(**values):
    return lambda world: change(world.cast.veikko.items.get(name="Axe"), **values)


def encounter(state):
    return lambda world: change(world.fight.encounter, state=state)


def prepared(world):
    encounter("prepared")(world)
    return latecomer(world)


def latecomer(world):
    return {"characters": [world.cast.character(world.cast.second, "Runa").pk]}


def initiative(world):
    running.call_initiative(by(world.cast.gm), world.fight.encounter)


def opposition(world):
    world.fight.next(3)
    change(world.fight["Husk"], actions=0)
    return {str(world.fight["Husk"].pk): world.fight["Veikko"].pk}


def free_to_fight(world):
    running.end(by(world.cast.gm), world.fight.encounter)
    return {"creature": world.fight.creature.pk}


def pasted(world):
    return {"text": TABLE, "save": hashlib.sha256(TABLE.encode()).hexdigest()}


def long_ago(world):
    ends = world.session.starts - timedelta(days=1)
    return {"starts": ends - timedelta(hours=3), "ends": ends}


def rolled_scores(world):
    creation.roll_scores(by(world.cast.gm, *[4] * 18))
    return {"roll_the_rest": "on"}


def upload(field, write):
    def scene(world):
        file = io.BytesIO()
        write(world.cast, file)
        return {field: SimpleUploadedFile("upload", file.getvalue())}

    return scene


def somewhere_to_move(world):
    running.end(by(world.cast.gm), world.fight.encounter)
    other = campaign.found(world.cast.gm.user, "B").campaign
    membership.join(world.cast.player.user, other)
    return {"destination": other.pk}


def export(cast, file):
    campaign_file.write(campaign.found(cast.gm.user, "Another"), file)


SCENES = {
    "sheets:end_hunger": veikko(hunger="hungry"),
    **journeys.SCENES,
    **story.SCENES,
    **community.SCENES,
    **town.SCENES,
    "archive:end": lambda world: change(world.session, ends=None),
    "archive:move": somewhere_to_move,
    "archive:from_day": long_ago,
    "archive:import_campaign": upload("file", export),
    "archive:import_character": upload(
        "file", lambda cast, file: file.write(character_file.write(cast.ansa.pk))
    ),
    "archive:remove_session": lambda world: world.session.notes.update(text=""),
    "campaigns:amend": lambda world: {
        "amount": 1,
        "target": [world.cast.veikko.pk, world.cast.ansa.pk],
    },
    "campaigns:leave": lambda world: change(world.cast.second, is_gm=True),
    "campaigns:unstar": lambda world: world.cast.campaign.entries.update(starred_for=["table"]),
    "encounters:aid": lambda world: change(world.cast.ansa, hp=0),
    "encounters:attack": lambda world: {"targets": [world.fight["Husk"].pk]},
    "encounters:attack_together": opposition,
    "encounters:foes_act": opposition,
    "encounters:oracle": lambda world: {"odds": "even"},
    "encounters:pick_a_fight": free_to_fight,
    "encounters:attack_with": lambda world: {"targets": [world.fight["Husk"].pk]},
    "encounters:discard": prepared,
    "encounters:start": prepared,
    "encounters:join": latecomer,
    "encounters:resume": encounter("paused"),
    "encounters:hide": lambda world: change(world.fight.waiting()[0].call, state="cancelled"),
    "encounters:initiative": initiative,
    "encounters:roll_for_the_rest": initiative,
    "encounters:stand_up": veikko(hindered={"Prone": None}),
    "notices:subscribe": lambda world: Phone("", "fcm.googleapis.com").subscription,
    "herald:test": lambda world: Visitor(world.cast.gm).send(
        "herald:channel", world.cast.campaign, url=WEBHOOK, rolls="on"
    ),
    "library:add_stand_ins": lambda world: RollTable.objects.filter(name="Finds").delete(),
    "library:put_rows_back": lambda world: RollTable.objects.update(drawn=[0]),
    "library:to_character": lambda world: {"character": world.cast.veikko.pk},
    "library:copy": lambda world: {"source": campaign.found(world.cast.gm.user, "B").campaign_id},
    "library:paste": pasted,
    "library:replace_table": pasted,
    "sheets:companion:hp": lambda world: {"sign": -1},
    "encounters:foe:hp": lambda world: {"sign": -1},
    "sheets:bind": axe(binding_cost="1"),
    "campaigns:former_seat": lambda world: {"member": world.cast.second.pk},
    "sheets:identify": axe(nature={"name": "Rime axe", "kind": "weapon"}),
    "archive:import_pages": upload("file", lambda _, f: f.write(zipped({"Osk.md": "Rows."}))),
    "archive:import_adventure": upload("file", lambda _, f: f.write(zipped(adventures.FILES))),
    "archive:share_adventure": lambda world: {
        "to": campaign.found(world.cast.gm.user, "B").campaign_id
    },
    "archive:offer_characters": lambda world: ReadyMade.objects.update(is_offered=False),
    "world:new": lambda world: {"title": "Osk"},
    "world:follow": lambda world: {"to": "d6"},
    "world:meet": lambda world: {"later": "on"},
    "world:pins": lambda world: {"target": shown(world.cast.gm, "The well").title},
    "world:set_status": lambda world: {"status": "done"},
    "world:show": lambda world: {"players": [world.cast.second.pk]},
    "world:tick": lambda world: first_box("- [ ] Oil"),
    "world:upload_picture": upload("image", lambda _, file: file.write(png())),
    "world:buy": veikko(coins=5),
    "world:sell": lambda world: axe(price=15)(world) and {"price": 7},
    "world:name_price": lambda world: {"price": 7},
    "sheets:wear": axe(can_parry=True, held=False),
    "sheets:take_off": axe(can_parry=True, held=True),
    "world:edit_clock": lambda world: {"segments": 8},
    "world:encounter_loot": lambda world: {"coins": "d6"},
    "world:page_loot": lambda world: {"things": "Rope"},
    "sheets:use_on": lambda world: {"characters": [world.cast.ansa.pk]},
    "sheets:whisper": lambda world: {"player": world.cast.player.pk.hex},
    "sheets:refill": axe(usage_die=4, full_usage_die=8),
    "sheets:roll_ammunition": axe(usage_die=8, full_usage_die=8, fired=True),
    "sheets:cleanse": veikko(permanent=2),
    "sheets:tarring_down": veikko(tarring=1, permanent=1),
    "sheets:move_coins": veikko(coins=5),
    "sheets:receive_help": veikko(hp=0),
    "sheets:roll_out_of_action": veikko(hp=0, fate="aided"),
    "sheets:confirm_death": veikko(hp=0, fate="dying"),
    "sheets:spare": veikko(hp=0, fate="dying"),
    "sheets:new": rolled_scores,
    "sheets:upload_portrait": upload("image", lambda _, f: Image.new("RGB", (9, 9)).save(f, "PNG")),
}
