"""A small sample community, played through the real actions. Its content is a stand-in."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from archive.models import SessionNote
from campaigns.actions import campaign, membership, talk
from campaigns.models import Campaign, Member
from community import evidence, running
from community.actions import downtime, homes, offers, reviews, sign_ups
from community.models import Game
from engine.log.intent import Intent
from polarhack_site.demo.table import ACCOUNTS
from rules.abilities import Ability
from rules.rollers import GivenRoller, RandomRoller
from sheets.actions import ability_tests, characters, corruption, creation, harm, out_of_action
from sheets.models import Character
from world.actions import clocks, pages, shop, showing
from world.models import Clock, Page

NAME = "Harrowmouth"
# Each player's characters, from player1 on.
CAST = (("Aili", "Brannoch"), ("Eskil",), ("Runa", "Pekka"), ("Sunniva",), ("Joren",), ("Liv",))
PAGES = {
    "Harrowmouth": (
        "place",
        "A stand-in town, for looking around in. Nine lamps burn on its sea wall, and every "
        "outing begins at the last of them. [[Mother Tervo]] keeps the list of who is out.",
    ),
    "Mother Tervo": ("person", "She chalks each name on the gate, and rubs it out herself."),
    "Mend the sea wall": ("quest", "The ice took forty feet of it. Any day’s labour is welcome."),
}


def is_there() -> bool:
    return Campaign.objects.filter(is_home=True, members__user__folded_name=ACCOUNTS[0]).exists()


def play() -> None:
    town = _Town()
    town.settle()
    town.ring_the_bell()
    town.pass_the_time()
    town.plan_ahead()


class _Town:
    def __init__(self) -> None:
        self._roller, self._now = RandomRoller(seed=11), timezone.now()
        self._clock = self._now - timedelta(days=20)
        users = [User.objects.get(folded_name=name) for name in ACCOUNTS]
        self.organiser = campaign.found(users[0], NAME, at=self._clock)
        self.home = self.organiser.campaign
        homes.set_home(self.by(self.organiser), is_home=True)
        self.home.refresh_from_db()
        self.players = [membership.join(user, self.home, self._clock) for user in users[1:]]

    def __getitem__(self, name: str) -> Character:
        return Character.objects.of_roster(self.home).get(name=name)

    def by(self, who: Member | str, *faces: int) -> Intent:
        """A member, or the player of the character with this name, wherever that is."""
        seat = who if isinstance(who, Member) else self[who].owner or self.organiser
        self._clock += timedelta(seconds=100)
        roller = GivenRoller(faces, then=self._roller)
        return Intent(Member.objects.get(pk=seat.pk), roller, at=min(self._clock, self._now))

    def settle(self) -> None:
        gm = self.organiser
        campaign.change_house_rules(self.by(gm), {"needs_approval": True, "characters_each": 3})
        for title, (kind, text) in PAGES.items():
            page = self.show(gm, title, kind, text)
        clocks.add_clock(self.by(gm), page, "The sea wall", 12)
        prices = {"Torches Ud6": 2, "Rations Ud6": 3, "Rope": 1, "Ice axe": 8}
        shop.open_shop(self.by(gm), "The Last Lamp", prices)
        for player in self.players[:2]:
            homes.let_run_games(self.by(gm), player.pk, may=True)
        for player, names in zip(self.players, CAST, strict=True):
            for name in names:
                creation.create_character(self.by(player), name, to_suit=True)
                as_seen = evidence.latest_edit(self[name])
                reviews.accept_character(self.by(gm), self[name].review, as_seen)

    def ring_the_bell(self) -> None:
        """A game that has ended, from which one did not come back."""
        self._clock = self._now - timedelta(days=12)
        pitch = "Something rings under the harbour ice at low tide."
        game = self.post(self.players[0], "The Drowned Bell", pitch, "Eskil", "Pekka", "Sunniva")
        gm = self.set_out(game)
        belfry = self.show(gm, "The sunken belfry", "place", "Its weathercock is at knee height.")
        ability_tests.roll_test(self.by("Eskil", 1), self["Eskil"], Ability.STR)
        corruption.gain_corruption(self.by(gm), [self["Sunniva"]], "9")
        harm.change_hp(self.by(gm), self["Pekka"], -self["Pekka"].hp)
        out_of_action.receive_help(self.by(gm), self["Pekka"])
        out_of_action.roll_out_of_action(self.by("Pekka", 6), self["Pekka"])
        out_of_action.confirm_death(self.by(gm), self["Pekka"])
        write_up = SessionNote.objects.get(campaign=gm.campaign)
        text = "They cut the clapper out. Pekka held the rope until the others were clear."
        talk.write_note(self.by(gm), write_up, text, write_up.version)
        running.end(self.by(self.players[0]), game, coins=30, all_level=True)
        offers.offer_page(self.by(self.players[0]), str(belfry.pk), belfry.title)

    def pass_the_time(self) -> None:
        self._clock = self._now - timedelta(days=6)
        downtime.grant_downtime(self.by(self.organiser), 5)
        wall = Clock.objects.get(campaign=self.home)
        downtime.spend_downtime(self.by("Eskil"), self["Eskil"], 4, wall)
        words = "Sits by the gate where Pekka’s name was"
        downtime.spend_downtime(self.by("Runa"), self["Runa"], 2, None, words)
        for _ in range(2):
            creation.roll_scores(self.by(self.players[2]))
        creation.create_character(self.by(self.players[2]), "Halvard", to_suit=True)
        characters.change_coins(self.by("Halvard"), self["Halvard"], 200)

    def plan_ahead(self) -> None:
        """One game is being played by post, and one is yet to come."""
        self._clock = self._now - timedelta(days=1)
        pitch = "The ninth lamp’s keeper has not come down for a week."
        gm = self.set_out(self.post(self.players[1], "The Ninth Lamp", pitch, "Brannoch", "Liv"))
        self.show(gm, "The keeper’s stair", "place", "Two hundred steps, and frost on the inside.")
        pitch = "A sled came back with its dogs and its load, and nobody on it."
        starts_at = (self._now + timedelta(days=3)).replace(minute=0, second=0, microsecond=0)
        self.post(self.organiser, "The Empty Sled", pitch, "Runa", "Joren", starts_at=starts_at)

    def show(self, gm: Member, title: str, kind: str, text: str) -> Page:
        pages.write_page(self.by(gm), title, kind, text)
        page = Page.objects.get(campaign=gm.campaign, title=title)
        showing.show_to_table(self.by(gm), page)
        return page

    def post(self, gm: Member, name: str, pitch: str, *going: str, **more: object) -> Game:
        seat = running.post(self.by(gm), {"name": name, "pitch": pitch, **more})
        game = Game.objects.get(pk=seat.campaign_id)
        for each in going:
            sign_ups.sign_up(self.by(each), game, self[each].pk)
        return game

    def set_out(self, game: Game) -> Member:
        running.set_out(self.by(game.gm or self.organiser), game)
        return Member.objects.get(campaign=game.pk, is_gm=True)
