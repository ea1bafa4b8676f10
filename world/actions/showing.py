"""Who may read a page, and what is on the room's screen."""

from campaigns.models import TABLE, Member, Tag, private_to
from campaigns.refusals import Refused
from engine.access import GM
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from world.models import Page, Showing
from world.steps import pages


@action(GM)
def show_to_table(entry: OpenEntry, page: Page) -> None:
    _check_can_be_shown(page)
    for other in entry.read_all(Page.objects.filter(campaign=entry.campaign, in_room=True)):
        entry.update(other, in_room=False)
    entry.update(page, is_open=True, in_room=True, shown_at=entry.record.at)
    pages.announce(entry, page, "Shown", Tag.SHOWN, TABLE)


@action(GM)
def show_to_players(entry: OpenEntry, page: Page, players: list[Member]) -> None:
    """Whoever could read it before still can."""
    _check_can_be_shown(page)
    earlier = {showing.member_id: showing for showing in entry.read_all(page.showings.all())}
    for player in players:
        if player.campaign_id != entry.campaign.pk:
            raise Refused("That player is not at this table.")
        if player.pk in earlier:
            entry.update(earlier[player.pk], shown_at=entry.record.at)
        else:
            entry.create(Showing(page=page, member=player, shown_at=entry.record.at))
        pages.announce(entry, page, f"Shown to {player}", Tag.SHOWN, private_to(player.pk))


@action(GM)
def hide_page(entry: OpenEntry, page: Page) -> None:
    """A player's own page stays theirs to read."""
    if pages.hide(entry, page):
        pages.note(entry, f"hides {page}")


@action(GM)
def take_off_the_room(entry: OpenEntry, page: Page) -> None:
    if entry.update(page, in_room=False):
        pages.note(entry, f"takes {page} off the room’s screen")


def _check_can_be_shown(page: Page) -> None:
    if page.holds_gm_notes:
        raise Refused("The GM notes are never shown. Write what the table may read on a new page.")
