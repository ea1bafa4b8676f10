"""A large community. Six members play some games through the actions, and the rest are copies."""

import copy
import itertools
import random
import uuid
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from django.db.models import Model

from accounts.models import User
from benchmarks import table
from campaigns.actions import talk
from campaigns.models import Campaign, Entry, Line, Member, Tag
from community import running
from community.actions import homes, sign_ups
from community.models import Game, Recap, SignUp
from engine.log.intent import Intent
from engine.log.locks import writing
from rules.abilities import Ability
from rules.rollers import RandomRoller
from rules.stand_ins.classes import NAMES
from sheets.actions import ability_tests, harm
from sheets.models import Character, CharacterNote, Item
from world.actions import pages, showing
from world.models import Page

Row = TypeVar("Row", bound=Model)

SUFFIX = "-in-town"
FOUNDED = datetime(2022, 1, 3, 18, tzinfo=UTC)
ENTRIES_A_GAME = 100
SEATS = 4
PROSE = "The wind dropped at dusk, and Björn counted the lamps that were still burning. "


def found(games: int, entries: int = ENTRIES_A_GAME) -> Member:
    """The organiser of a home whose six players have finished this many games together."""
    organiser = table.gather(SUFFIX, at=FOUNDED)
    with writing():
        homes.set_home(Intent(organiser, at=FOUNDED), is_home=True)
        organiser.campaign.refresh_from_db()
        Character.objects.filter(campaign=organiser.campaign).update(hp=20, max_hp=20)
        CharacterNote.objects.filter(campaign=organiser.campaign).update(text=PROSE * 2)
        for number in range(1, games + 1):
            night = FOUNDED + timedelta(weeks=number)
            gm = set_out(organiser, f"Outing {number}", night)
            _play(gm, night, entries)
            game = Game.objects.get(pk=gm.campaign_id)
            running.end(Intent(organiser, at=night + timedelta(hours=4)), game, coins=10)
    return organiser


def set_out(organiser: Member, name: str, at: datetime | None = None) -> Member:
    """A game for the first six characters. Returns its GM's seat."""
    gm = running.post(Intent(organiser, at=at), {"name": name, "seats": table.PLAYERS})
    game = Game.objects.get(pk=gm.campaign_id)
    for character in _first_six(organiser.campaign):
        sign_ups.sign_up(Intent(character.owner or organiser, at=at), game, character.pk)
    running.set_out(Intent(organiser, at=at), game)
    return gm


def grow(organiser: Member, members: int, characters: int, finished: int, playing: int) -> None:
    """Add this many more of each."""
    with writing():
        seats = _add_members(organiser.campaign, members)
        added = _add_characters(organiser.campaign, seats, characters)
        _add_games(organiser, added, finished, playing)


def _first_six(home: Campaign) -> list[Character]:
    return list(Character.objects.filter(campaign=home)[: table.PLAYERS])


def _play(gm: Member, night: datetime, entries: int) -> None:
    choices, roller = random.Random(1), RandomRoller(1)
    party = list(Character.objects.party(gm.campaign_id))
    for number in range(entries):
        who, at = choices.choice(party), night + timedelta(minutes=number + 1)
        intent = Intent(who.owner or gm, roller, at=at)
        if number % 25 == 0:
            pages.write_page(Intent(gm, at=at), f"Place {number}", "place", PROSE * 8, PROSE)
            page = Page.objects.get(campaign=gm.campaign, title=f"Place {number}")
            showing.show_to_table(Intent(gm, at=at), page)
        elif number % 10 == 1:
            talk.tell_table(intent, PROSE)
        elif number % 3 == 0:
            who.refresh_from_db()
            harm.change_hp(intent, who, -2 if who.hp > 10 else 5)
        else:
            ability_tests.roll_test(intent, who, choices.choice(list(Ability)))


def _copy(row: Row, **values: Any) -> Row:
    made = copy.copy(row)
    made._state.adding = True
    made.pk = uuid.uuid4() if isinstance(row.pk, uuid.UUID) else None
    for name, value in values.items():
        setattr(made, name, value)
    return made


def _add_members(home: Campaign, count: int) -> list[Member]:
    first = User.objects.count()
    names = [f"member{number}" for number in range(first, first + count)]
    users = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    return Member.objects.bulk_create(Member(campaign=home, user=user) for user in users)


def _add_characters(home: Campaign, seats: list[Member], count: int) -> list[Character]:
    """One in twenty is dead."""
    models, first = _first_six(home), Character.objects.of_roster(home).count()
    owned = {each: (list(each.items.all()), list(each.notes.all())) for each in models}
    made: list[Character] = []
    items: list[Item] = []
    notes: list[CharacterNote] = []
    for n in range(first, first + count):
        model = models[n % len(models)]
        new = _copy(model, name=f"{NAMES[n % len(NAMES)]} {n}", position=n + 1, benched=True)
        new.owner, new.level, new.permanent = seats[n % len(seats)], 1 + n % 7, n % 4
        if n % 20 == 0:
            new.fate, new.hp = Character.Fate.DEAD, 0
        made.append(new)
        items += (_copy(each, character=new, ammunition=None) for each in owned[model][0])
        notes += (_copy(each, character=new) for each in owned[model][1])
    Character.objects.bulk_create(made)
    Item.objects.bulk_create(items)
    CharacterNote.objects.bulk_create(notes)
    return made


def _add_games(organiser: Member, characters: list[Character], finished: int, playing: int) -> None:
    """Each has a copy of the first game's log. The organiser runs one in four."""
    home = organiser.campaign
    recap = Recap.objects.filter(campaign=home).earliest("at")
    model = Game.objects.get(pk=recap.game)
    log = list(Entry.objects.filter(campaign=model.pk).prefetch_related("lines").order_by("pk"))
    living = [each for each in characters if each.is_living]
    turns, first = itertools.cycle(living), home.games.count()
    for n in range(first, first + finished + playing):
        is_over, shift = n < first + finished, timedelta(days=n, hours=1)
        party, name = list(itertools.islice(turns, SEATS)), f"Expedition {n}"
        gm = organiser if n % 4 == 0 else living[n * 7 % len(living)].owner or organiser
        there = Campaign.objects.create(name=name, home=home, finished=is_over)
        owners = {each.owner.user_id for each in party if each.owner} | {gm.user_id}
        seats = Member.objects.bulk_create(
            Member(campaign=there, user_id=user, is_gm=user == gm.user_id) for user in owners
        )
        game = _copy(model, id=there.pk, name=name, gm=gm, set_out_at=FOUNDED + shift)
        game.ended_at = recap.at + shift if is_over else None
        game.state = Game.State.ENDED if is_over else Game.State.PLAYING
        game.save()
        went = {"campaign": home, "game": game, "status": SignUp.Status.WENT}
        SignUp.objects.bulk_create(
            SignUp(member_id=c.owner_id, character=c.pk, character_name=c.name, **went)
            for c in party
            if c.owner_id
        )
        _copy_log(log, there, party, shift)
        if is_over:
            _copy(recap, game=there.pk, title=name, at=recap.at + shift).save()
            _copy_log(log[:SEATS], home, party, shift, Tag.TOWN)
        else:
            _send_away(party, seats)


def _copy_log(
    log: list[Entry], to: Campaign, party: list[Character], shift: timedelta, tag: str = ""
) -> None:
    fresh = {"campaign": to, "actor": None}
    entries = [_copy(e, public_id=uuid.uuid4(), at=e.at + shift, **fresh) for e in log]
    Line.objects.bulk_create(
        _copy(
            line,
            entry=entry,
            campaign=to,
            tag=tag or line.tag,
            character=line.character and party[line.character.int % len(party)].pk,
        )
        for entry, model in zip(Entry.objects.bulk_create(entries), log, strict=True)
        for line in model.lines.all()
    )


def _send_away(party: list[Character], seats: list[Member]) -> None:
    there, by_user = seats[0].campaign, {seat.user_id: seat for seat in seats}
    for character in party:
        owner = character.owner and by_user[character.owner.user_id]
        Character.objects.filter(pk=character.pk).update(campaign=there, owner=owner, benched=False)
    for model in (Item, CharacterNote):
        model.objects.filter(character__in=party).update(campaign=there)
