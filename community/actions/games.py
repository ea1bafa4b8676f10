"""A game's life, as its home's log tells it. `community.running` joins these to the game's own.

None has an undo, since each goes with something in another campaign, or with word sent to people.
"""

from typing import Any
from uuid import UUID

from campaigns.actions.membership import seated
from campaigns.models import Campaign, Member, Tag, next_position
from campaigns.refusals import Refused
from community import sign_ups, word
from community.access import ITS_GM, ITS_GM_OR_ORGANISER, RUNS_GAMES
from community.models import Game, SignUp
from engine.access import GM, Permission
from engine.log.action import action
from engine.log.open_entry import OpenEntry

# For writing down what is already so. Whoever made it so may just have left the home.
_ANYONE = Permission(lambda *_: True, needs_seat=False)


@action(RUNS_GAMES, undoable=False)
def post_game(entry: OpenEntry, campaign_id: UUID, values: dict[str, Any]) -> None:
    game = entry.create(Game(id=campaign_id, gm=entry.member, **values))
    _check_levels(game)
    seats = f"{game.seats} seat{'s' * (game.seats != 1)}"
    entry.say(entry.member, f"offers a game, {game}", seats, game.levels)


@action(ITS_GM, undoable=False)
def edit_game(entry: OpenEntry, game: Game, changes: dict[str, Any]) -> None:
    game.check_current()
    was_due = game.starts_at
    if not entry.update(game, **changes):
        return
    _check_levels(game)
    if game.starts_at == was_due:
        entry.say(entry.member, f"edits the game {game}", tag=Tag.ROUTINE)
        return
    entry.update(game, is_reminded=False)
    entry.say(entry.member, f"changes the time of {game}")
    word.send(game, "is now on" if game.starts_at else "now has no set time", entry, timed=True)


@action(ITS_GM, undoable=False)
def send_out(entry: OpenEntry, game: Game) -> None:
    """Whoever cannot come keeps their seat, and the GM can bring them in later."""
    game.check_current()
    places = entry.read_all(game.sign_ups.filter(status=SignUp.Status.SEATED))
    characters = sign_ups.characters_of(entry.campaign, places)
    reasons = {each: sign_ups.why_not_go(characters.get(each.character), each) for each in places}
    staying = [f"{each} {reason}" for each, reason in reasons.items() if reason]
    if not (going := [each for each in places if not reasons[each]]):
        raise Refused(f"Nobody can set out: {'; '.join(staying) or 'no seat is taken'}.")
    for each in going:
        entry.update(
            each, status=SignUp.Status.WENT, character_name=characters[each.character].name
        )
    if game.state == Game.State.COMING:
        entry.update(game, state=Game.State.PLAYING, set_out_at=entry.record.at)
        entry.say(game, "begins", *staying)
        word.clear(game)
    else:
        entry.say(game, f"is joined by {', '.join(map(str, going))}", *staying, tag=Tag.ROUTINE)
    word.send(game, "has begun", entry, to=[each.member for each in going], into_game=True)


@action(ITS_GM_OR_ORGANISER, undoable=False)
def give_game(entry: OpenEntry, game: Game, member_id: UUID) -> None:
    game.check_current()
    gm = seated(entry, member_id)
    if game.gm == gm:
        raise Refused(f"{gm} already runs {game}.")
    if not gm.may_run_games:
        raise Refused(f"{gm} may not run games here. An organiser can allow that.")
    if game.sign_ups.standing().filter(member=gm).exists():
        raise Refused(f"{gm} has signed up to play in {game}, and so cannot run it.")
    told = [*word.everyone_in(game), gm]
    entry.say(entry.member, f"gives {game} to {gm}", f"It was run by {game.gm}" if game.gm else "")
    entry.update(game, gm=gm)
    word.send(game, f"is now run by {gm}: {entry.member} handed it over", entry, to=told)


@action(GM, undoable=False)
def call_game_home(entry: OpenEntry, game: Game) -> None:
    game.check_current()
    has_begun = game.state == Game.State.PLAYING
    text = f"calls the characters of {game} home" if has_begun else f"calls off {game}"
    entry.say(entry.member, text, f"It was run by {game.gm}" if game.gm else "")


@action(ITS_GM, undoable=False)
def remind_of_game(entry: OpenEntry, game: Game) -> None:
    if game.state == Game.State.COMING and entry.update(game, is_reminded=True):
        entry.say(game, "is about to start")
        # Its GM is told too, since it was the clock that did this.
        word.send(game, "starts on", to=word.everyone_in(game, waiting=False), timed=True)


@action(_ANYONE, undoable=False, while_finished=True)
def note_walk_in(entry: OpenEntry, game: Game, character_id: UUID, name: str) -> None:
    """A character who was made in the game never signed up, but did play in it."""
    place = SignUp(
        game=game,
        member=entry.member,
        character=character_id,
        character_name=name,
        status=SignUp.Status.WENT,
        # As one who has left, they take no second seat beside their player's own.
        has_left=True,
        position=next_position(game.sign_ups),
    )
    entry.create(place)
    entry.say(name, f"played in {game}", tag=Tag.ROUTINE)


@action(_ANYONE, undoable=False, while_finished=True)
def note_progress(entry: OpenEntry, game: Game) -> None:
    """Make the home's rows agree with the campaign in which the game is played."""
    there = Campaign.objects.get(pk=game.pk)
    if game.name != there.name:
        entry.say(game, f"is renamed {there}", tag=Tag.ROUTINE)
        entry.update(game, name=there.name)
    if game.is_current and (there.finished or there.deleted):
        has_begun = game.state == Game.State.PLAYING
        state = Game.State.ENDED if has_begun else Game.State.CALLED_OFF
        entry.update(game, state=state, ended_at=entry.record.at)
        text = "has ended" if has_begun else "is called off"
        entry.say(game, text)
        word.send(game, text, entry, to=word.everyone_in(game, waiting=not has_begun))
    if game.is_current:
        gone = Member.objects.filter(campaign=there, active=False).values("user")
        went = game.sign_ups.standing().filter(status=SignUp.Status.WENT)
        for place in entry.read_all(went.filter(member__user__in=gone)):
            entry.update(place, has_left=True)
            entry.say(place.member, f"gives up a seat in {game}", tag=Tag.ROUTINE)


def _check_levels(game: Game) -> None:
    """Two edits can each be sound, and not together."""
    if game.min_level > game.max_level:
        raise Refused("The lowest Level cannot be above the highest.")
