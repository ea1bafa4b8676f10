"""A community plays at random, and never loses or doubles a character, an item, a coin or a day."""

import contextlib
import io
import random
from collections import Counter

import pytest
from django.apps import apps

from archive.transfer import campaign as campaign_file
from campaigns.actions import campaign, corrections, membership
from campaigns.models import Campaign, Entry, Member, Tag, Tracked
from campaigns.refusals import Refused
from community import running
from community.actions import downtime
from community.models import Downtime, Game
from encounters.actions import preparing
from encounters.actions import running as fights
from encounters.models import Encounter
from engine.log.intent import Intent
from engine.log.reversal import InTheWay
from rules.abilities import Ability
from rules.rollers import RandomRoller
from sheets.actions import ability_tests, characters, companions, gear, harm, stash
from sheets.models import Character, Item, Stash, StashedItem
from tests.archive.test_moves import POTION
from tests.archive.test_transfer import unzipped
from tests.cast import Visitor, by, fresh
from tests.community.home import make_home, offer, sign_up
from tests.community.test_home_transfer import with_every_secret
from world.actions import clocks
from world.models import Clock


class Community:
    """Its steps only move things about, so what it holds in all never changes."""

    def __init__(self, cast, seed):
        self.cast, self.random, self.roller = (
            make_home(cast),
            random.Random(seed),
            RandomRoller(seed),
        )
        self.party = [cast.veikko, cast.ansa, cast.runa, cast.character(cast.gm, "Oru")]
        for each in self.party:
            characters.change_coins(by(cast.gm), each, 50)
            for name in ("Sling", "Stones", "Rope"):
                gear.add_by_name(by(cast.gm), each, name, None)
            gear.add_item(by(cast.gm), each, {"name": f"Tears of {each}", **POTION})
            companions.add_companion(by(cast.gm), each, {"name": "Sisu", "max_hp": 6})
            clocks.add_clock(by(cast.gm), each, "A new sled", 12)
        downtime.grant_downtime(by(cast.gm), 9)
        self.first_entry, self.played = cast.last_entry().pk, Counter()

    def step(self):
        often = [self.set_out, self.give, self.stash, self.pool_coins, self.hurt, self.undo]
        rare = [
            self.end,
            self.call_home,
            self.delete,
            self.leave,
            self.fight,
            self.call,
            self.amend,
            self.pay,
            self.work,
        ]
        step = self.random.choice([*often * 2, *rare, self.take])
        with contextlib.suppress(Refused, IndexError):
            step()
            self.played[step.__name__] += 1

    def hero(self):
        return fresh(self.random.choice(self.party))

    def beside(self, hero):
        return list(Character.objects.filter(campaign=hero.campaign_id).order_by("name"))

    def gm_of(self, row):
        gms = Member.objects.filter(campaign=row.campaign_id, is_gm=True, active=True)
        return Intent(gms[0], self.roller, anyway=True)

    def item_of(self, hero):
        return self.random.choice(hero.items.order_by("position"))

    def game(self):
        return self.random.choice(Game.objects.filter(state="playing").order_by("name"))

    def set_out(self):
        free = self.beside(Character(campaign=self.cast.campaign))
        going = self.random.sample(free, min(len(free), 2))
        gms = [
            each
            for each in (self.cast.gm, self.cast.runner)
            if each not in [c.owner for c in going]
        ]
        first = going[0]
        game = offer(self.random.choice(gms), f"Game {Game.objects.count():02} of {first}")
        for each in going:
            sign_up(game, each)
        running.set_out(by(game.gm), game)

    def end(self):
        game = self.game()
        running.end(Intent(game.gm, self.roller), game)

    def call_home(self):
        running.call_home(Intent(self.cast.gm, self.roller), self.game())

    def delete(self):
        campaign.delete_campaign(self.gm_of(Character(campaign_id=self.game().pk)))

    def leave(self):
        seat = self.random.choice([self.cast.player, self.cast.second])
        membership.leave(Intent(seat, self.roller))
        membership.join(seat.user, self.cast.campaign)

    def give(self):
        hero = self.hero()
        gear.give_item(self.gm_of(hero), self.item_of(hero), self.random.choice(self.beside(hero)))

    def stash(self):
        hero = self.hero()
        stash.put_in_stash(self.gm_of(hero), self.item_of(hero))

    def take(self):
        hero = self.hero()
        things = StashedItem.objects.filter(campaign=hero.campaign_id)
        stash.take_from_stash(self.gm_of(hero), hero, self.random.choice(things))

    def pool_coins(self):
        hero = self.hero()
        purse = Stash.objects.get(campaign=hero.campaign_id)
        stash.move_coins(self.gm_of(hero), hero, purse, self.random.choice([7, 3, -2]))

    def in_town(self):
        return self.random.choice(self.beside(Character(campaign=self.cast.campaign)))

    def pay(self):
        hero = self.in_town()
        downtime.pay_character(self.gm_of(hero), hero, self.in_town(), 4)

    def work(self):
        hero = self.in_town()
        downtime.spend_downtime(self.gm_of(hero), hero, 2, hero.clocks.get())

    def hurt(self):
        hero = self.hero()
        harm.deal_damage(self.gm_of(hero), [hero], "d2")

    def call(self):
        hero = self.hero()
        ability_tests.call_test(self.gm_of(hero), self.beside(hero), Ability.STR, is_group=True)

    def fight(self):
        hero = Character.objects.filter(campaign=self.game().pk).order_by("name")[0]
        made = preparing.prepare_encounter(self.gm_of(hero), "Ambush").changes.all()[0].row
        fights.start(self.gm_of(hero), Encounter.objects.get(pk=made), self.beside(hero))

    def standing(self):
        """Entries about characters in any campaign, even those that a move has closed."""
        later = Entry.objects.filter(pk__gt=self.first_entry, undone_by=None)
        later = later.exclude(lines__tag__in=[Tag.MOVE, Tag.UNDO])
        played = later.filter(changes__character__isnull=False, campaign__deleted=False)
        return played.distinct().order_by("-pk")

    def undo(self):
        self.correct(corrections.undo, self.random.choice(self.standing()[:8]))

    def amend(self):
        entry = self.random.choice(self.standing().filter(rolled=True)[:3])
        self.correct(corrections.amend, entry, {"amount": 3})

    def correct(self, action, entry, *given):
        try:
            action(self.gm_of(entry), entry, *given)
        except InTheWay as in_the_way:
            also = [each.public_id for each in in_the_way.entries]
            action(self.gm_of(entry), entry, *given, also=also)


def holdings(home):
    """All that is where somebody can still get at it."""
    open_to_play = Campaign.objects.filter(home=home, finished=False, deleted=False)
    here = {"campaign__in": [home, *open_to_play]}
    everyone = Character.objects.filter(**here)
    things = Counter()
    for thing in (*Item.objects.filter(**here), *StashedItem.objects.filter(**here)):
        things[thing.unsealed.name] += thing.quantity
    coins = sum(each.coins for each in (*everyone, *Stash.objects.filter(**here)))
    days = sum(each.days for each in Downtime.objects.filter(**here))
    days += sum(each.filled for each in Clock.objects.filter(**here))
    return sorted((each.name, each.companions.count()) for each in everyone), things, coins, days


def assert_no_link_crosses_campaigns():
    for model in (each for each in apps.get_models() if issubclass(each, Tracked)):
        for field in model._meta.fields:
            if field.related_model and issubclass(field.related_model, Tracked | Member):
                linked = model.objects.exclude(**{field.name: None})
                pairs = linked.values_list("campaign", f"{field.name}__campaign")
                assert all(own == other for own, other in pairs), field


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_lost_or_doubled_as_characters_come_and_go(cast, seed):
    community = Community(cast, seed)
    at_first = holdings(cast.campaign)
    for number in range(180):
        community.step()
        assert holdings(cast.campaign) == at_first, community.played
        if number % 20 == 19:
            assert_no_link_crosses_campaigns()
    assert len(community.played) >= 15, community.played
    assert community.played["set_out"] >= 5, community.played
    for each in community.party:
        assert Visitor(fresh(each).owner).open("archive:history", each).status_code == 200
    first = with_every_secret(cast.campaign)
    copy = campaign_file.read(io.BytesIO(first), cast.outsider)
    assert holdings(copy) == at_first
    assert unzipped(with_every_secret(copy)) == unzipped(first)
