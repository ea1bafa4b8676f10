"""Moving characters from one campaign to another.

A character keeps their id, and so do the rows that they own. One log records those rows as deleted
and the other as made, so each campaign's record is whole by itself.
"""

import hashlib
from collections.abc import Iterable
from uuid import UUID, uuid5

from django.apps import apps
from django.db.models import Q

from archive import leaving, left_secrets
from campaigns.models import Campaign, Entry, GivenSeat, Member, Tag, Tracked, next_position
from campaigns.models.campaign import new_invite
from campaigns.refusals import Gone, NotAllowed, NothingChanged, Refused
from engine import access
from engine.live import wake_ups
from engine.log.action import followers_of
from engine.log.intent import Intent
from engine.log.ledger import batches, values_of
from engine.log.locks import holding_all
from engine.log.moves import close_the_past, departures
from engine.log.open_entry import OpenEntry
from engine.log.renames import find_called
from sheets.growth import classes_in
from sheets.models import Call, Character, Portrait, Stash, StashedItem
from sheets.models.character import HUES, OnSheet
from sheets.steps import kit
from sheets.validators import MAX_COINS
from world.models import Clock


class _MoveEntry(OpenEntry):
    """The rows are never really deleted, so whatever else names them still does."""

    def send_away(self, rows: list[Tracked]) -> None:
        for row in reversed(rows):
            self._record(row, values_of(row), None)
        self.forget(row.pk for row in rows)

    def take_in(self, rows: list[Tracked]) -> None:
        """Parents come before their children."""
        for model in dict.fromkeys(type(row) for row in rows):
            for batch in batches(row.pk for row in rows if type(row) is model):
                model._default_manager.filter(pk__in=batch).update(campaign=self.campaign)
        for row in self.read_all(rows):
            self._record(row, None, values_of(row))


def move(
    intent: Intent,
    character_ids: Iterable[UUID],
    source: Campaign,
    destination: Campaign,
    *,
    with_stash: bool = False,
) -> tuple[Entry, Entry]:
    """All of them go, or none. Returns the entries of their leaving and their arrival.

    The caller checks who may do it. `intent` may be for a seat in any campaign.
    """
    with holding_all(source, destination) as (source, destination):
        going, coming = _open(intent, source), _open(intent, destination)
        party = _read_party(going, set(character_ids))
        things, coins = _empty_the_stash(going) if with_stash else ([], 0)
        if not (party or things or coins):
            raise NothingChanged
        is_homecoming = source.home_id == destination.pk
        if not is_homecoming:
            _check_free_to_go(party, source, destination)
        stash = [*(each.full_name for each in things), kit.coins(coins) if coins else ""]
        goes, comes = _wording(source, destination)

        _tell(going, party, stash, *goes)
        leaving.take_leave(going, party)
        rows = [*party, *_belongings(going, party), *things]
        left_secrets.tell_the_gms(going, rows)
        going.send_away(rows)
        going.close()
        close_the_past([each.pk for each in party])

        _tell(coming, party, stash, *comes)
        coming.take_in(left_secrets.without_hidden_clocks(rows))
        for character in party:
            _settle_in(coming, character, is_homecoming=is_homecoming)
        _follow_renamed_classes(coming, party, source)
        if coins:
            purse = _stash_of(coming)
            coming.update(purse, coins=min(purse.coins + coins, MAX_COINS))
        left_secrets.exchange(coming, party)
        coming.close()

        for entry in (going, coming):
            for follow in followers_of(entry):
                follow(entry)
            wake_ups.send(entry.campaign.pk)
    return going.record, coming.record


def move_to_another(intent: Intent, character: Character, destination: Campaign) -> None:
    """Between plain campaigns, for a character's player or GM who has a seat in both."""
    with holding_all(intent.member.campaign, destination) as (source, destination):
        seats = Member.objects.filter(user=intent.member.user_id, active=True)
        seat = seats.filter(campaign=source).first()
        kept = Character.objects.filter(pk=character.pk, deleted=False).first()
        if not (seat and kept and seats.filter(campaign=destination).exists()):
            raise Gone
        if not (is_plain(source) and is_plain(destination)):
            raise Refused("In a community, characters move only by setting out and coming home.")
        if kept.campaign_id == source.pk and not access.owns(seat, kept):
            raise NotAllowed(access.ONLY_KEEPERS)
        move(intent, [character.pk], source, destination)


def is_plain(campaign: Campaign) -> bool:
    return not (campaign.is_home or campaign.home_id)


def _open(intent: Intent, campaign: Campaign) -> _MoveEntry:
    """Followers act through a seat. For a mover who has none here, a GM's stands in."""
    own = campaign.members.filter(user=intent.member.user_id, active=True).first()
    seat = own or campaign.members.exclude(user=None).order_by("-active", "-is_gm", "pk")[0]
    seat.campaign = campaign
    entry = _MoveEntry(Intent(seat, intent.roller, at=intent.at), seat)
    entry.record.undoable = False
    if not own:
        entry.record.actor, entry.record.actor_name = None, str(intent.member)
    return entry


def _read_party(entry: OpenEntry, ids: set[UUID]) -> list[Character]:
    found = list(Character.objects.filter(pk__in=ids))
    if elsewhere := [each for each in found if each.campaign_id != entry.campaign.pk]:
        raise Refused(f"{elsewhere[0]} is no longer in {entry.campaign}. Nobody was moved.")
    if len(found) < len(ids):
        raise Refused("One of those characters is no longer there. Nobody was moved.")
    return entry.read_all(found)


def _stash_of(entry: OpenEntry) -> Stash:
    return entry.read_all(Stash.objects.filter(campaign=entry.campaign))[0]


def _empty_the_stash(entry: OpenEntry) -> tuple[list[StashedItem], int]:
    purse = _stash_of(entry)
    coins = purse.coins
    entry.update(purse, coins=0)
    return entry.read_all(StashedItem.objects.filter(campaign=entry.campaign)), coins


def _check_free_to_go(party: list[Character], source: Campaign, destination: Campaign) -> None:
    """Nothing stops a homecoming, so that nobody is ever stranded in a game."""
    if source == destination:
        raise Refused(f"{party[0]} is already in {source}.")
    for campaign in (destination, source) if source.is_home else (destination,):
        if campaign.deleted or campaign.finished:
            raise Refused(f"{campaign} is {'deleted' if campaign.deleted else 'finished'}.")
    for character in party:
        if character.fighting_in and not source.finished:
            raise Refused(f"{character} is in a fight in {source}, and cannot leave until it ends.")


def _wording(source: Campaign, destination: Campaign) -> tuple[tuple[str, str], tuple[str, str]]:
    """What each of the two logs says, of the living and of the dead."""
    if source.home_id == destination.pk:
        goes = (f"goes home to {destination}", f"is carried home to {destination}, dead")
        return goes, (f"comes home from {source}", f"is carried home from {source}, dead")
    verb = "sets out for" if destination.home_id == source.pk else "moves to"
    return (f"{verb} {destination}",) * 2, (f"arrives from {source}",) * 2


def _tell(
    entry: OpenEntry, party: list[Character], stash: list[str], living: str, dead: str
) -> None:
    for character in party:
        entry.say(character, dead if character.is_dead else living, tag=Tag.MOVE)
    if any(stash):
        entry.say("The stash", living, *stash, tag=Tag.MOVE)


def carried_models() -> list[type[OnSheet | Clock]]:
    """The kinds of row that go wherever their character does."""
    on_sheets = (model for model in apps.get_models() if issubclass(model, OnSheet))
    return [*(model for model in on_sheets if model is not Call), Clock]


def _belongings(entry: OpenEntry, party: list[Character]) -> list[Tracked]:
    theirs = Q(character__in=party)
    owned = (model._default_manager.filter(theirs) for model in carried_models())
    return [row for rows in owned for row in entry.read_all(rows)]


def _settle_in(entry: OpenEntry, character: Character, *, is_homecoming: bool) -> None:
    """One who has been here before takes their old place. In a community they keep their colour.

    A game's GM can hand a character to another player, but only for that game.
    """
    here = entry.campaign
    left = departures().filter(row=character.pk, entry__campaign=here).last()
    others = Character.objects.filter(campaign=here).exclude(pk=character.pk)
    if left and is_homecoming:
        given = GivenSeat.objects.filter(seat=left.before["owner_id"]).first()
        owner = given.member if given else here.members.filter(pk=left.before["owner_id"]).first()
    else:
        owner = character.owner and _seat_in(here, character.owner)
    position = left.before["position"] if left else next_position(others)
    if not (left or is_plain(here)):
        position += (character.hue - position) % HUES
    entry.update(
        character,
        owner=owner,
        position=position,
        # A home's party is only those whom its GMs pick.
        benched=here.is_home,
        portrait=_portrait_in(here, character.portrait),
    )


def _follow_renamed_classes(entry: OpenEntry, party: list[Character], source: Campaign) -> None:
    """A sheet may have its class's former name, which only the log of `source` knows."""
    there, here = classes_in(source), classes_in(entry.campaign)
    for character in party:
        if not find_called(here, character.class_name):
            renamed = find_called(there, character.class_name)
            if renamed and find_called(here, renamed.name):
                entry.update(character, class_name=renamed.name)


def _seat_in(campaign: Campaign, seat: Member) -> Member:
    """A player who has no seat there gets one that waits for them to join."""
    seats = campaign.members
    if seat.user_id:
        return seats.get_or_create(user_id=seat.user_id, defaults={"active": False})[0]
    former = seats.vacant().filter(name=seat.name).first()
    return former or seats.create(name=seat.name, active=False, invite=new_invite())


def _portrait_in(campaign: Campaign, portrait_id: UUID | None) -> UUID | None:
    """Each campaign has its own copy, for its past sheets and its export."""
    if not (portrait := Portrait.objects.filter(pk=portrait_id).first() if portrait_id else None):
        return None
    image = bytes(portrait.image)
    copy_id = uuid5(campaign.pk, hashlib.sha256(image).hexdigest())
    Portrait.objects.get_or_create(pk=copy_id, defaults={"campaign": campaign, "image": image})
    return copy_id
