"""Asking for a seat in a game, and giving one. `settle_seats` then moves the waiting list up."""

from uuid import UUID

from campaigns.models import Tag, next_position
from campaigns.refusals import Gone, Refused
from community import sign_ups, word
from community.access import ITS_GM
from community.models import Game, SignUp
from engine.access import MEMBER, Permission
from engine.log.action import action
from engine.log.open_entry import OpenEntry

_ITS_GAMES_GM = Permission(
    lambda member, given: given["place"].game.gm_id == member.pk, ITS_GM.refusal
)
_ITS_MEMBER_OR_GM = Permission(
    lambda member, given: member.pk in (given["place"].member_id, given["place"].game.gm_id),
    "Only its player and the game’s GM can do that.",
)


@action(MEMBER)
def sign_up(entry: OpenEntry, game: Game, character_id: UUID) -> None:
    """Signing up again changes the character, and keeps the member's place."""
    _check_open(entry, game)
    if game.gm_id == entry.member.pk:
        raise Refused("You run this game, so you cannot play in it.")
    own = {each.pk: each for each in sign_ups.characters_for(entry.member)}
    if not (character := own.get(character_id)):
        raise Gone
    if reason := sign_ups.why_not_sign_up(character, game):
        raise Refused(f"{character} {reason}.")
    values = {"character": character.pk, "character_name": character.name}
    earlier = next(iter(entry.read_all(game.sign_ups.standing().filter(member=entry.member))), None)
    if earlier is None:
        position = next_position(game.sign_ups)
        entry.create(SignUp(game=game, member=entry.member, position=position, **values))
        if game.gm and game.gm_picks:
            word.of_seat(entry, game, game.gm, f"{entry.member} asks for a seat in {game}")
    elif earlier.went:
        if earlier.character in own:
            raise Refused(f"{earlier} has already set out in {game}.")
        # The seat of a character who has died passes to their player's next one.
        entry.update(earlier, has_left=True)
        kept = {"status": SignUp.Status.SEATED, "position": earlier.position}
        entry.create(SignUp(game=game, member=entry.member, **kept, **values))
    elif not entry.update(earlier, **values):
        return
    entry.say(entry.member, f"signs up for {game} with {character}", tag=Tag.ROUTINE)


@action(_ITS_MEMBER_OR_GM)
def withdraw_sign_up(entry: OpenEntry, place: SignUp) -> None:
    _check_at_home(entry, place)
    entry.say(entry.member, f"takes {place} off the list for {place.game}", tag=Tag.ROUTINE)
    word.of_seat(entry, place.game, place.member, f"{place} is off the list for {place.game}")
    entry.delete(place)


@action(_ITS_GAMES_GM)
def pick_player(entry: OpenEntry, place: SignUp) -> None:
    _check_at_home(entry, place)
    if not place.has_seat:
        sign_ups.give_seat(entry, place)
        word.clear(place.game, entry.member)


@action(_ITS_GAMES_GM)
def unpick_player(entry: OpenEntry, place: SignUp) -> None:
    _check_at_home(entry, place)
    if not place.game.gm_picks:
        raise Refused("Seats in this game go to whoever comes first. Edit it to pick for yourself.")
    if entry.update(place, status=SignUp.Status.WAITING):
        text = f"is back on the waiting list for {place.game}"
        entry.say(place, text, tag=Tag.ROUTINE)
        word.of_seat(entry, place.game, place.member, f"{place} {text}")


def _check_open(entry: OpenEntry, game: Game) -> None:
    game.check_current()
    entry.rely_on(game, "state")


def _check_at_home(entry: OpenEntry, place: SignUp) -> None:
    _check_open(entry, place.game)
    if place.went:
        raise Refused(f"{place} has set out. A player leaves a game on its Party page.")
