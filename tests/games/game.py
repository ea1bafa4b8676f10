"""A game that is played at random through the actions. The same seed gives the same game."""

import contextlib
import random
from collections import Counter

from archive import actions as sessions
from archive.models import GameSession
from campaigns.actions import campaign, corrections
from campaigns.refusals import Refused
from encounters.models import Encounter
from engine.log.intent import Intent
from engine.log.reversal import InTheWay
from rules.rollers import RandomRoller
from sheets.actions import companions, gear, stash
from sheets.models import Item, StashedItem
from tests.cast import by, change, fresh
from tests.journeys.trip import provide


class Game:
    def __init__(self, cast, seed):
        self.cast, self.party = cast, [cast.veikko, cast.ansa]
        self.random, self.roller = random.Random(seed), RandomRoller(seed)
        # The names of the actions that went through, in order.
        self.played = []
        # How often each combatant spent an action, a reaction or a move in each round.
        self.spent = Counter()
        self._equip(seed)
        self.first_entry, self.first_state = cast.last_entry(), self.state()
        self.next_session()

    def _equip(self, seed):
        cast = self.cast
        armor = ["reduce", "pool", "off"][seed % 3]
        cast.house_rules(armor=armor, ud10=seed % 2 == 0, survivor_hp="d6")
        campaign.set_room_link(by(cast.gm), is_open=True)
        for name in ("Ice axe", "Sling", "Stones", "Riposte", "Bone lamellar", "Rime charge"):
            gear.add_by_name(by(cast.player), cast.veikko, name, None)
        for name in ("Black lance", "Warming hands", "Still the limbs", "Bandages", "Torches"):
            gear.add_by_name(by(cast.second), cast.ansa, name, None)
        companions.add_companion(by(cast.player), cast.veikko, {"name": "Sisu", "max_hp": 6})
        provide(cast, cast.veikko, "Rations", "food", 4, quantity=2)
        provide(cast, cast.ansa, "Biscuits", "food", quantity=2)
        stash.add_to_stash(by(cast.gm), "Fish", 4)
        change(StashedItem.objects.get(), provision="food")

    def do(self, action, *args, who=None, anyway=True, **kwargs):
        """Returns the entry, or None if the action was refused."""
        intent = Intent(fresh(who or self.cast.gm), self.roller, anyway=anyway)
        with contextlib.suppress(Refused):
            entry = action(intent, *args, **kwargs)
            self.played.append(action.name)
            return entry
        return None

    def correct(self, action, *args, **kwargs):
        """Undo or amend, and agree to undo whatever is in the way."""
        also = []
        with contextlib.suppress(Refused):
            try:
                entry = action(Intent(self.cast.gm, self.roller, anyway=True), *args, **kwargs)
            except InTheWay as in_the_way:
                also = [each.public_id for each in in_the_way.entries]
                intent = Intent(self.cast.gm, self.roller, anyway=True)
                entry = action(intent, *args, also=also, **kwargs)
            self.played.append(action.name)
            return entry
        return None

    def play(self, step):
        """Whether it wrote anything. A step that finds nothing to act on raises IndexError."""
        last = self.cast.last_entry()
        with contextlib.suppress(IndexError):
            step()
        return self.cast.last_entry() != last

    def undo(self):
        corrections.undo(by(self.cast.gm), self.standing()[0])

    def standing(self):
        """The game's entries that can be undone, latest first."""
        own = self.cast.campaign.entries.filter(pk__gt=self.first_entry.pk)
        return list(own.filter(undone_by=None, undoable=True).order_by("-pk"))

    def next_session(self):
        """Sessions follow each other with no play between them."""
        for session in GameSession.objects.filter(campaign=self.cast.campaign, ends=None):
            self.do(sessions.end_session, session, {})
        self.do(sessions.start_session, f"Night {len(self.played)}", ["player"])

    def state(self):
        """The game's rows, but for its sessions, which have no undo."""
        rows = self.cast.state().items()
        return {key: values for key, values in rows if "Session" not in key[0]}

    def pick(self, *options):
        return self.random.choice(options)

    def any(self, model, *order, **filters):
        """Ids differ from run to run, so the rows need an order of their own."""
        rows = model.objects.filter(campaign=self.cast.campaign, **filters)
        return self.pick(*rows.order_by(*order) if order else rows)

    def hero(self):
        return self.pick(*self.party)

    def some(self):
        return self.random.sample(self.party, self.pick(1, 2, 2))

    def item(self):
        return self.any(Item, "character__name", "position")

    def fight(self):
        return self.any(Encounter, state__in=["running", "paused"])

    def combatant(self):
        """Mostly someone whose turn it is."""
        present = self.fight().present()
        acting = [each for each in present if each.turn.is_now]
        return self.pick(*(acting if acting and self.random.random() < 0.75 else present))

    def foe(self):
        return self.pick(*(each for each in self.fight().present() if each.foe))
