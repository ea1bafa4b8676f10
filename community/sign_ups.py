"""Who has a seat in a game, who is next, and whose character can go."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.models import Campaign, Member, Tag
from campaigns.refusals import Refused
from community import word
from community.models import Game, SignUp
from engine.log.open_entry import OpenEntry
from sheets.models import Character


def characters_for(member: Member) -> list[Character]:
    """A member's living characters. One who is away may sign up for a later game."""
    own = Character.objects.of_roster(member.campaign).living().filter(owner__user=member.user)
    return list(own.select_related("campaign", "review").order_by("position", "pk"))


def characters_of(home: Campaign, sign_ups: Iterable[SignUp]) -> dict[UUID, Character]:
    found = Character.objects.of_roster(home).filter(deleted=False)
    return found.select_related("campaign", "owner", "review").in_bulk(
        [each.character for each in sign_ups]
    )


def why_not_sign_up(character: Character, game: Game) -> str:
    if hasattr(character, "review"):
        return "still waits for an organiser’s approval"
    if not game.min_level <= character.level <= game.max_level:
        return f"is Level {character.level}, and this game is for {game.levels}"
    return ""


def why_not_go(character: Character | None, sign_up: SignUp) -> str:
    if character is None:
        return "is no longer here"
    if not character.is_living:
        return "is dead" if character.is_dead else "has retired"
    if character.campaign_id != sign_up.campaign_id:
        return f"is away in {character.campaign}"
    if character.owner_id != sign_up.member_id or not sign_up.member.active:
        return f"is not played by {sign_up.member} now"
    if hasattr(character, "review"):
        return "still waits for an organiser’s approval"
    return "is in a fight" if character.fighting_in else ""


def give_seat(entry: OpenEntry, sign_up: SignUp) -> None:
    entry.update(sign_up, status=SignUp.Status.SEATED)
    entry.say(sign_up, f"has a seat in {sign_up.game}", tag=Tag.ROUTINE)
    word.of_seat(entry, sign_up.game, sign_up.member, f"{sign_up} has a seat in {sign_up.game}")


def settle_seats(entry: OpenEntry) -> None:
    """A follower, so the waiting list moves up whatever freed a seat, and Undo cannot overbook."""
    if not entry.campaign.is_home:
        return
    # Leaving has no undo, so most entries skip these queries.
    if not entry.record.undoable:
        _release_leavers(entry)
    for game in entry.known(Game):
        if game.is_current:
            _fill(entry, game)


def _release_leavers(entry: OpenEntry) -> None:
    gone = entry.campaign.members.filter(active=False).exclude(user=None)
    games = Game.objects.current().filter(campaign=entry.campaign)
    for game in entry.read_all(games.filter(gm__in=gone)):
        entry.update(game, gm=None)
        entry.say(game, "needs a new GM")
    for sign_up in entry.read_all(SignUp.objects.filter(game__in=games, member__in=gone)):
        if sign_up.went:
            entry.update(sign_up, has_left=True)
        else:
            entry.delete(sign_up)


def _fill(entry: OpenEntry, game: Game) -> None:
    sign_ups = entry.read_all(game.sign_ups.standing())
    people = [game.gm_id, *(each.member_id for each in sign_ups)]
    if len(set(people)) < len(people):
        raise Refused(f"Nobody can have two places in {game}, or both run it and play in it.")
    waiting = [each for each in sign_ups if not each.has_seat]
    free = game.seats - (len(sign_ups) - len(waiting))
    if free < 0:
        raise Refused(f"{game} would have more players than seats. Free a seat first.")
    for sign_up in [] if game.gm_picks else waiting[:free]:
        give_seat(entry, sign_up)
