"""Shorthand for playing the story: who acts, when, and how the dice fall."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from archive import actions as sessions
from archive.adventures import ready_made, shipping
from archive.models import GameSession, ReadyMade
from campaigns.actions import campaign, membership, stars, talk
from campaigns.models import Member, Note
from encounters.actions import attacks, preparing, running
from encounters.models import Combatant, Creature, Encounter
from engine.log.intent import Intent
from journeys.actions import calendar, exploring
from journeys.models import Site
from rules.abilities import Ability
from rules.rollers import GivenRoller, RandomRoller
from rules.turns import Phase
from sheets.actions import ability_tests
from sheets.models import Call, Character
from world.actions import showing
from world.models import Page

ACCOUNTS = ("gm", *(f"player{n}" for n in range(1, 7)))
# The characters of player1 to player6.
PARTY = ("Veikko", "Ansa", "Ilse", "Oru", "Maren", "Tove")


class Table:
    def __init__(self) -> None:
        self._roller = RandomRoller(seed=7)
        self._now = timezone.now()
        self._clock = self._now - timedelta(days=23)
        users = [User.objects.create_user(name) for name in ACCOUNTS]
        self.gm = campaign.found(users[0], "The Ninth Winter", at=self._clock)
        self.campaign = self.gm.campaign
        shipping.begin(self._intent(self.gm))
        for user, name in zip(users[1:], PARTY, strict=True):
            player = membership.join(user, self.campaign, self._clock)
            offered = ReadyMade.objects.get(campaign=self.campaign, sheet__name=name)
            ready_made.take_character(self._intent(player), offered)

    def __getitem__(self, name: str) -> Character:
        return Character.objects.get(campaign=self.campaign, name=name)

    @property
    def party(self) -> list[Character]:
        return list(Character.objects.party(self.campaign.pk))

    def by(self, name: str = "", *faces: int, secret: bool = False) -> Intent:
        """A character's player, or else the GM. After `faces`, the dice come from a seed."""
        return self._intent((self[name].owner if name else None) or self.gm, *faces, secret=secret)

    def _intent(self, member: Member, *faces: int, secret: bool = False) -> Intent:
        self._clock += timedelta(seconds=100)
        roller = GivenRoller(faces, then=self._roller)
        return Intent(member, roller, secret=secret, at=min(self._clock, timezone.now()))

    @property
    def site(self) -> Site:
        return Site.objects.get(campaign=self.campaign)

    def page(self, title: str) -> Page:
        return Page.objects.get(campaign=self.campaign, title=title)

    def show(self, *titles: str) -> None:
        for page in map(self.page, titles):
            showing.show_to_table(self.by(), page)
        showing.take_off_the_room(self.by(), page)

    def go(self, *titles: str) -> None:
        for title in titles:
            site = self.site
            exploring.go_to_room(self.by(), site.rooms.get(pin__target__title=title), site.turn)

    def start_session(self, title: str, days_ago: int) -> None:
        self._clock = self._now - timedelta(days=days_ago, hours=1)
        sessions.start_session(self.by(), title, list(ACCOUNTS))

    def end_session(self, write_up: str, **journals: str) -> None:
        session = GameSession.objects.get(campaign=self.campaign, ends=None)
        self.write(session.notes.get(), write_up)
        for name, text in journals.items():
            sessions.write_journal(self.by(name), session, text)
        sessions.end_session(self.by(), session, {})

    def write(self, note: Note, text: str) -> None:
        talk.write_note(self.by(), note, text, note.version)

    def tell(self, text: str) -> None:
        talk.tell_table(self.by(), text)

    def move_on(self, days: int, place: str, ground: str) -> None:
        calendar.let_days_pass(self.by(), days, {"place": place, "ground": ground})

    def star(self, name: str) -> None:
        """That character's player stars the latest entry."""
        stars.star(self.by(name), self.campaign.entries.latest("pk"))

    def group_test(self, ability: Ability, reason: str, *faces: int) -> None:
        party = self.party
        ability_tests.call_test(self.by(), party, ability, reason=reason, is_group=True)
        for character, face in zip(party, faces, strict=True):
            waiting = list(character.calls.waiting(Call.Kind.TEST))
            ability_tests.answer_tests(self.by(character.name, face), waiting)


class Fight:
    """One of the adventure's encounters."""

    def __init__(self, table: Table, name: str) -> None:
        self._table, self._name = table, name

    @property
    def encounter(self) -> Encounter:
        return Encounter.objects.get(campaign=self._table.campaign, name=self._name)

    def __getitem__(self, name: str) -> Combatant:
        return next(each for each in self.encounter.present() if str(each) == name)

    def add(self, creature: str, *, hidden: bool = False) -> None:
        found = Creature.objects.get(campaign=self._table.campaign, name=creature)
        preparing.add_foes(self._table.by(), self.encounter, found, 1, hidden=hidden)

    def start(self, *faces: int) -> None:
        party = self._table.party
        running.start(self._table.by(), self.encounter, party)
        for character, face in zip(party, faces, strict=True):
            running.roll_initiative(self._table.by(character.name, face), [self[character.name]])
        self.next_phase()

    def next_phase(self) -> None:
        now = self.encounter
        running.next_phase(self._table.by(), now, now.round, Phase(now.phase))

    def strike(self, name: str, weapon: str, target: str, *faces: int) -> None:
        key = str(self._table[name].items.get(name=weapon).pk)
        attacks.attack(self._table.by(name, *faces), self[name], key, [self[target]])

    def foe_attacks(self, name: str, target: str, *defence_faces: int) -> None:
        """With no faces, the defence is left waiting."""
        attacker = self[name]
        key = attacker.foe.attack_choices[0].key if attacker.foe else ""
        attacks.attack(self._table.by(), attacker, key, [self[target]])
        if defence_faces:
            defence = self.encounter.defences.get(call__state=Call.State.OPEN)
            attacks.defend(self._table.by(target, *defence_faces), defence)

    def end(self, *faces: int) -> None:
        running.end(self._table.by("", *faces), self.encounter)
