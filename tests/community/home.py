"""A home with games. The cast's GM organises it, and `runner` may run games."""

from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign, Member
from community import running
from community.actions import homes, sign_ups
from community.models import Game
from tests.cast import by, fresh


def tomorrow():
    return (timezone.now() + timedelta(days=1)).replace(second=0, microsecond=0)


def seat_in(game, member):
    """The same person's seat in a game."""
    return Member.objects.get(campaign=game.pk, user=member.user)


def campaign_of(game):
    return Campaign.objects.get(pk=game.pk)


def offer(gm, name="The Long Dark", **values):
    seat = running.post(by(fresh(gm)), {"name": name, "starts_at": tomorrow(), **values})
    return Game.objects.get(pk=seat.campaign_id)


def sign_up(game, character):
    sign_ups.sign_up(by(character.owner), game, character.pk)
    return game.sign_ups.standing().get(character=character.pk)


def set_out(game, *characters):
    for character in characters:
        sign_up(game, character)
    running.set_out(by(fresh(game).gm), game)
    return fresh(game)


def make_home(cast):
    """Adds `runner`, and their character Runa, to the cast."""
    homes.set_home(by(cast.gm), is_home=True)
    cast.runner = cast.seat(f"runner{cast.suffix}")
    homes.let_run_games(by(cast.gm), cast.runner.pk, may=True)
    cast.campaign = fresh(cast.campaign)
    for name in ("gm", "player", "second", "runner"):
        setattr(cast, name, fresh(getattr(cast, name)))
    cast.runa = cast.character(cast.runner, "Runa")
    return cast
