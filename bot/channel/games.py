"""A home's games, as its channel is told of them."""

from collections.abc import Iterator

from django.db.models import Q

from bot.messages import Button, Reply, bold, joined, plain
from campaigns.models import Member
from community.calendar import Listing, listings
from community.models import Game


def announcements(table: Member, shown: list[str]) -> Iterator[tuple[str, Reply]]:
    """One of those `shown` that is no longer coming says so, and loses its button."""
    games = Game.objects.filter(Q(state=Game.State.COMING) | Q(pk__in=shown))
    for listing in listings(table, games.filter(campaign=table.campaign)):
        game = listing.game
        if game.state == Game.State.COMING:
            button = Button("Sign up", "sign_up", main=True, game=game.pk)
            yield f"game {game.pk}", Reply([heading(listing), plain(game.pitch)], [button])
        else:
            outcome = "has set out" if game.set_out_at else "is called off"
            yield f"game {game.pk}", Reply([bold(game, outcome)])


def heading(listing: Listing) -> str:
    game = listing.game
    return joined(
        bold(game),
        # Discord shows this in each reader's own time zone.
        f"<t:{int(game.starts_at.timestamp())}:F>" if game.starts_at else "By post",
        plain(
            game.gm and f"GM {game.gm}",
            game.levels,
            f"{listing.taken} of {game.seats} seats taken",
            listing.waiting and f"{listing.waiting} waiting",
            listing.own,
        ),
    )
