"""A game reads the pages that its home shows to everyone, so it must hear when they change."""

from engine.live import revisions, wake_ups
from engine.live.revisions import Rows
from engine.log.open_entry import OpenEntry
from world.models import Page

# A page that becomes a site stops showing its picture.
_SHARED = {"world.page", "world.pin", "journeys.site"}


def tell_games(entry: OpenEntry) -> None:
    if not entry.campaign.is_home:
        return
    changed = {each.model for each in entry.changes} | {each.model for each in entry.bulk_changes}
    if changed & _SHARED:
        current = entry.campaign.games.filter(finished=False).only("revisions", "home")
        games = list(current.select_for_update(no_key=True))
        revisions.touch(games, Rows(Page), entry.record)
        for game in games:
            wake_ups.send(game.pk)
