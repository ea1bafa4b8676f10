"""A campaign of weekly sessions: one is played through the actions, and the rest are copies."""

import random
from datetime import UTC, datetime, timedelta

from archive.models import GameSession, SessionNote
from archive.transfer import log
from archive.transfer.rows import Ids
from campaigns.actions import talk
from campaigns.models import Member
from campaigns.refusals import Refused
from engine.log.intent import Intent
from engine.log.locks import writing
from rules.abilities import Ability
from rules.rests import Rest
from rules.rollers import RandomRoller
from sheets.actions import ability_tests, corruption, gear, harm, rests, using
from sheets.models import Character

ENTRIES_A_SESSION = 1000
FIRST_NIGHT = datetime(2020, 1, 6, 18, tzinfo=UTC)
PROSE = "The wind dropped at dusk, and Björn counted the lamps that were still burning. "


def play_first_session(gm: Member) -> None:
    with writing():
        _play(gm)
    _record_session(gm, 1, FIRST_NIGHT)


def repeat(gm: Member, sessions: int) -> None:
    ids = Ids(gm.campaign_id)
    first = gm.campaign.entries.filter(at__range=(FIRST_NIGHT, FIRST_NIGHT + timedelta(days=1)))
    last = gm.campaign.entries.filter(pk__lte=first.latest("pk").pk).count()
    written = list(log.write(gm, ids))[last - first.count() : last]
    for week in range(1, sessions):
        shift = timedelta(weeks=week)
        copies = [e | {"at": str(datetime.fromisoformat(e["at"]) + shift)} for e in written]
        log.save(gm.campaign_id, copies, ids)
        _record_session(gm, week + 1, FIRST_NIGHT + shift)


def _play(gm: Member) -> None:
    """Half of the entries change a sheet."""
    choices, roller = random.Random(1), RandomRoller(1)
    party = list(Character.objects.party(gm.campaign_id))
    made = 0
    while made < ENTRIES_A_SESSION:
        who, pick = choices.choice(party), choices.random()
        at = FIRST_NIGHT + timedelta(seconds=14 * made)
        intent, torches = Intent(who.owner or gm, roller, at=at), who.items.get(name="Torches")
        try:
            if pick < 0.35:
                ability_tests.roll_test(intent, who, choices.choice(list(Ability)))
            elif pick < 0.40:
                talk.roll_dice(Intent(gm, roller, secret=True, at=at), "d6 what waits")
            elif pick < 0.45:
                talk.tell_table(intent, PROSE)
            elif pick < 0.80:
                harm.change_hp(intent, who, choices.choice([-3, -1, 1, 3]))
            elif pick < 0.92:
                using.use_item(intent, torches) if torches.usage_die else gear.refill(
                    intent, torches
                )
            elif pick < 0.97:
                corruption.gain_corruption(intent, [who], "d4")
            else:
                rests.rest(intent, [who], Rest.IN_LIGHT)
        except Refused:
            continue
        made += 1


def _record_session(gm: Member, number: int, starts: datetime) -> None:
    times = {"starts": starts, "ends": starts + timedelta(hours=4)}
    session = GameSession.objects.create(campaign=gm.campaign, title=f"Session {number}", **times)
    for author in ("", "player1", "player2"):
        SessionNote.objects.create(
            campaign=gm.campaign, session=session, author_name=author, text=PROSE * 15
        )
