"""The Ninth Winter, as its six ready-made characters meet it."""

import re

from archive.adventures import ready_made, shipping
from archive.models import ReadyMade
from campaigns.actions import campaign, membership
from campaigns.models import RollTable
from encounters import snapshots
from encounters.models import Encounter
from engine.log.intent import Intent
from rules import odds
from world.live_text import cues
from world.live_text.directory import Directory
from world.models import Page


def test_every_link_leads_somewhere_and_no_fight_is_deadly(cast):
    gm = campaign.found(cast.gm.user, "Skerrow")
    shipping.begin(Intent(gm))
    player = membership.join(cast.player.user, gm.campaign)
    for offered in ReadyMade.objects.filter(campaign=gm.campaign):
        ready_made.take_character(Intent(player), offered)
    assert player.characters.count() == 6

    fights = Encounter.objects.filter(campaign=gm.campaign)
    texts = [
        *(page.text + page.gm_text for page in Page.objects.filter(campaign=gm.campaign)),
        *(fight.notes for fight in fights),
        *(row["secret"] for row in RollTable.named(gm.campaign, "Sounds in the Lampworks").rows),
    ]
    targets = set(re.findall(r"\[\[([^]|]+)", " ".join(texts)))
    directory = Directory(gm.campaign, gm)
    read = {each: cues.read(each, directory) for each in targets}
    assert {each for each, cue in read.items() if not cue} == set()
    # A misspelt foe would be read as dice with a label.
    assert {each for each, cue in read.items() if isinstance(cue, cues.Dice)} == {"2d6+20", "d4+1"}

    # Those in the ruin are met at Level 2, so Level 1 is their worst case.
    found = {fight.name: odds.of(snapshots.of(fight), plays=60) for fight in fights}
    assert len(found) == 10
    assert [name for name, each in found.items() if each.wins < 0.6] == []
