"""Random fights, played through the actions."""

import contextlib
import io
from collections import Counter
from dataclasses import asdict

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from archive.transfer import campaign as campaign_file
from campaigns import access
from campaigns.actions import corrections
from campaigns.log.intent import Intent
from campaigns.log.reversal import InTheWay
from campaigns.models import Tag
from campaigns.refusals import Refused
from encounters import attack_choices, packs
from encounters.actions import attacks, marshalling, opposition, preparing, running, turn
from encounters.models import Creature
from rules.distance import LANES
from rules.edge import Edge
from rules.hindrances import Hindrance
from rules.rollers import RandomRoller
from rules.turns import ROUND, Phase
from sheets.actions import companions, gear, harm, out_of_action
from tests.cast import by
from tests.encounters.fight import Fight

picks = st.integers(0, 1000)
AMENDMENTS = [
    *({"amount": amount} for amount in (0, 2, 30)),
    *({"modifier": modifier} for modifier in (-5, 5)),
    *({"edge": edge} for edge in Edge),
]


def pick(options, n):
    options = list(options)
    return options[n % len(options)]


class RandomFight(RuleBasedStateMachine):
    def __init__(self, cast, played):
        super().__init__()
        self.cast, self.played = cast, played
        self.savepoint = transaction.savepoint()
        self.entries, self.unmarked = [], Counter()
        self.first_state = cast.state()

    @initialize(seed=picks, armor=st.sampled_from(["reduce", "pool", "off"]), creature=picks)
    def begin(self, seed, armor, creature):
        self.roller = RandomRoller(seed)
        self.cast.house_rules(armor=armor, ud10=seed % 2 == 0, survivor_hp="d6")
        self.fight = Fight(self.cast)
        self.entries.append(self.cast.last_entry())
        self.add_foes(creature, hidden=False, ally=False)
        self.do(running.start, self.fight.encounter, [self.cast.veikko, self.cast.ansa])
        self.roll_initiative()
        self.next_phase()

    def do(self, action, *args, anyway=False, **kwargs):
        with contextlib.suppress(Refused):
            entry = action(Intent(self.cast.gm, self.roller, anyway=anyway), *args, **kwargs)
            self.entries.append(entry)
            self.played[action.name] += 1
            return entry
        return None

    def everyone(self):
        """Those who have left too."""
        combatants = self.fight.encounter.combatants.select_related("character", "foe", "companion")
        return sorted(combatants, key=lambda c: c.order)

    def someone(self, n):
        """Mostly someone whose turn it is."""
        everyone = self.everyone()
        return pick([c for c in everyone if c.turn.is_now and n % 4] or everyone, n // 4)

    def count(self, entry, combatant, what):
        if entry and not entry.lines.filter(tag=Tag.ANYWAY).exists():
            self.unmarked[combatant, self.fight.encounter.round, what] += 1

    @rule(who=picks, how=picks, whom=st.lists(picks, min_size=1, max_size=2), anyway=st.booleans())
    def attack(self, who, how, whom, anyway):
        attacker = self.someone(who)
        using = pick(attack_choices.of(attacker), how)
        targets = list(dict.fromkeys(self.someone(4 * n) for n in whom))
        entry = self.do(attacks.attack, attacker, using.key, targets, anyway=anyway)
        self.count(entry, attacker, "reaction" if using.is_reaction else "action")

    @rule(who=picks, step=st.sampled_from([-1, 1]), anyway=st.booleans())
    def move(self, who, step, anyway):
        mover = self.someone(who)
        self.count(self.do(turn.move, mover, step, anyway=anyway), mover, "move")

    @rule(who=picks, whom=picks, how=picks)
    def act(self, who, whom, how):
        actor = self.someone(who)
        action, *args = pick(
            [(turn.stand_up,), (turn.improvise, "x"), (turn.aid, self.someone(whom))], how
        )
        self.count(self.do(action, actor, *args), actor, "action")

    @rule(who=picks, how=picks, whom=picks)
    def fend_off_a_foe(self, who, how, whom):
        everyone = self.everyone()
        foes, party = (
            [c for c in everyone if bool(c.character_id) is is_pc] for is_pc in (False, True)
        )
        if foes and party:
            foe = pick(foes, who)
            using = pick(attack_choices.of(foe), how)
            self.do(attacks.attack, foe, using.key, [pick(party, whom)], anyway=True)
            self.answer(attacks.defend)

    @rule()
    def let_the_foes_act(self):
        """They keep to the rules, so unless nobody is left to act, nothing stops them."""
        encounter = self.fight.encounter
        if encounter.is_running and packs.yet_to_act(encounter.present()):
            assert self.do(opposition.foes_act, encounter)

    @rule(how=st.sampled_from([attacks.defend, attacks.apply_hit, attacks.cancel_defence]))
    def answer(self, how):
        for defence in self.fight.waiting():
            self.do(how, defence)

    @rule()
    def next_phase(self):
        encounter = self.fight.encounter
        self.do(running.next_phase, encounter, encounter.round, Phase(encounter.phase))

    @rule(creature=picks, hidden=st.booleans(), ally=st.booleans())
    def add_foes(self, creature, hidden, ally):
        self.do(
            preparing.add_foes,
            self.fight.encounter,
            pick(Creature.objects.all(), creature),
            2,
            hidden=hidden,
            ally=ally,
        )

    @rule(who=picks, how=picks, n=picks)
    def meddle(self, who, how, n):
        combatant = self.someone(who)
        action, *args = pick(
            [
                (harm.add_hindrance, combatant.body, pick(Hindrance, n), n % 3 or None),
                (harm.start_ongoing, combatant.body, "Bleeding"),
                (harm.change_hp, combatant.body, n % 30 - 20),
                (marshalling.put_in_lane, combatant, pick(LANES, n)),
                (marshalling.put_in_phase, combatant, pick(ROUND, n)),
                (marshalling.remove_combatant, combatant),
                (out_of_action.roll_out_of_action, self.cast.veikko),
                (running.call_initiative, self.fight.encounter),
            ],
            how,
        )
        self.do(action, *args, anyway=True)

    @rule()
    def roll_initiative(self):
        self.do(running.roll_initiative, self.fight.encounter.present())

    def standing(self):
        return self.cast.state(), list(
            self.cast.campaign.entries.order_by("pk").values_list("pk", "undone_by")
        )

    def amendable(self, n):
        standing = self.cast.campaign.entries.filter(undone_by=None).order_by("-pk")
        offered = [each for each in standing if "amend" in access.controls(self.cast.gm, each)]
        return pick(offered, n) if offered else None

    @rule(which=picks)
    def an_amendment_that_changes_nothing_changes_nothing(self, which):
        if earlier := self.amendable(which):
            before = self.cast.state()
            # No dice are given, so it fails if it rolls any.
            shown = asdict(corrections.amendment_of(earlier, self.cast.gm).adjustment())
            self.entries.append(corrections.amend(by(self.cast.gm), earlier, shown))
            assert self.cast.state() == before
            self.played["idle amendment"] += 1

    @rule(which=picks, how=picks, whom=picks, keep=st.booleans())
    def undoing_an_amendment_gives_back_what_stood(self, which, how, whom, keep):
        if not (earlier := self.amendable(which)):
            return
        offered = set(earlier.replay["adjustable"])
        changes = pick([each for each in AMENDMENTS if offered >= each.keys()] or [{}], how)
        (rows, marks), also = self.standing(), []
        peers = [peer for row in corrections.targets_of(earlier)[:1] for peer in row.peers()]
        target = [pick(peers, whom)] if peers and whom % 3 == 0 else None
        for _ in range(2):
            try:
                intent = Intent(self.cast.gm, RandomRoller(whom), anyway=True)
                amended = corrections.amend(intent, earlier, changes, target, also)
            except InTheWay as in_the_way:
                also = [each.public_id for each in in_the_way.entries]
                continue
            except Refused:
                break
            self.played["amendment"] += self.cast.state() != rows
            if keep and not also:
                self.entries.append(amended)
                return
            corrections.undo(by(self.cast.gm), amended)
            break
        rows_now, marks_now = self.standing()
        assert (rows_now, marks_now[: len(marks)]) == (rows, marks)

    @invariant()
    def hp_stays_within_bounds(self):
        for combatant in self.everyone():
            assert 0 <= combatant.body.hp <= combatant.body.max_hp

    @invariant()
    def nothing_acts_twice_unmarked(self):
        for (combatant, _, what), times in self.unmarked.items():
            assert times <= (combatant.actions_allowed if what == "action" else 1)

    def teardown(self):
        try:
            # Whatever play can reach, an import must accept.
            with io.BytesIO() as file:
                campaign_file.write(self.cast.gm, file)
                file.seek(0)
                campaign_file.read(file, self.cast.outsider)
            if self.entries:
                self.do(running.end, self.fight.encounter)
            for entry in reversed(self.entries):
                corrections.undo(by(self.cast.gm), entry)
            assert self.cast.state() == self.first_state
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.slow
@pytest.mark.sqlite
def test_random_fights_keep_the_rules_and_undo_exactly(cast):
    for name in ("Ice axe", "Sling", "Stones", "Riposte", "Bone lamellar", "Rime charge"):
        gear.add_by_name(by(cast.player), cast.veikko, name, None)
    for name in ("Black lance", "Warming hands", "Still the limbs", "Bandages"):
        gear.add_by_name(by(cast.second), cast.ansa, name, None)
    dog = {"name": "Sisu", "max_hp": 6, "attack_name": "Bite", "damage": "d4"}
    companions.add_companion(by(cast.second), cast.ansa, dog)
    played = Counter()
    options = settings(max_examples=25, stateful_step_count=40)
    run_state_machine_as_test(lambda: RandomFight(cast, played), settings=options)
    assert min(played[name] for name in ("attack", "move", "next_phase", "end")) >= 10
    assert min(played[name] for name in ("defend", "idle amendment", "amendment")) >= 10
