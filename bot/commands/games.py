"""A community's coming games, and signing up for them."""

from bot.asking import Ask
from bot.channel.games import heading
from bot.messages import Button, Reply, plain
from bot.picking import of_rows, pick
from bot.registry import button, command
from campaigns.models import Entry, Member
from campaigns.refusals import Gone, Refused
from community import sign_ups
from community.actions.sign_ups import sign_up as take_a_place
from community.calendar import listings
from community.models import Game
from engine import access


def _seat_at_home(ask: Ask) -> Member:
    campaign = ask.member.campaign
    seat = access.seat(ask.user, campaign.home_id) if campaign.home_id else ask.member
    if not (seat and seat.campaign.is_home):
        raise Refused("Games belong to a community, and you are in none here.")
    return seat


@command("See the community’s coming games, and sign up")
def games(ask: Ask) -> Reply:
    seat = _seat_at_home(ask)
    coming = listings(seat, Game.objects.filter(campaign=seat.campaign, state=Game.State.COMING))
    buttons = [Button(f"Sign up for {x.game}", "sign_up", game=x.game.pk) for x in coming]
    return Reply(list(map(heading, coming)) or ["No game is coming yet."], buttons)


@button
def sign_up(ask: Ask) -> Entry | Reply:
    seat = _seat_at_home(ask)
    if not (game := Game.objects.filter(campaign=seat.campaign, pk=ask["game"]).first()):
        raise Gone
    if not (own := sign_ups.characters_for(seat)):
        raise Refused("You have no character to sign up with. Make one on the web.")
    if len(own) > 1 and not ask["character"]:
        buttons = [Button(str(each), "sign_up", game=game.pk, character=each.pk) for each in own]
        return Reply([plain(f"Who goes on {game}?")], buttons)
    character = pick(ask["character"], of_rows(own)) if ask["character"] else own[0]
    return take_a_place(ask.intent_of(seat), game, character.pk)
