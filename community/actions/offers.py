"""A game's GM offers a page to the shared world, and an organiser takes it or leaves it."""

from campaigns.models import TABLE, Member, Tag
from campaigns.refusals import Gone
from community.actions.downtime import ORGANISER
from community.models import OfferedPage
from engine.access import Arguments, Permission, keeper_of
from engine.log.action import action
from engine.log.open_entry import OpenEntry
from notices import inbox
from notices.models import Kind
from world.models import Page, PagePicture
from world.steps import pages


def can_be_offered(page: Page) -> bool:
    """A player's private page is theirs, though the GM may read it."""
    return not page.holds_gm_notes and (page.is_open or not page.author_name)


def _runs_its_game(member: Member, arguments: Arguments) -> bool:
    gms = Member.objects.filter(user=member.user_id, active=True, is_gm=True)
    of_game = Page.objects.filter(pk=arguments["page_id"], campaign__home=member.campaign)
    return gms.filter(campaign__in=of_game.values("campaign")).exists()


@action(Permission(_runs_its_game, "Only a game’s GM can offer its pages."))
def offer_page(entry: OpenEntry, page_id: str, title: str) -> None:
    """It is taken in the home. Only what players could be shown is copied."""
    source = Page.objects.filter(pk=page_id).first()
    if not (source and can_be_offered(source)):
        raise Gone
    pages.check_room(entry, 1)
    pages.check_title(entry, title)
    page = Page(title=title, kind=source.kind, status=source.status, text=source.text)
    page.author, page.author_name = entry.member, str(entry.member)
    # A site's picture is its whole map, which its players never had.
    kept = PagePicture.objects.filter(campaign=source.campaign_id, pk__in=[source.picture])
    if not source.is_site and (picture := kept.first()):
        copied = ("image", "preview", "width", "height", "size")
        copy = PagePicture(**{name: getattr(picture, name) for name in copied})
        pages.keep_pictures(entry, [copy])
        page.picture = copy.pk
    entry.create(page)
    entry.create(OfferedPage(page=page, game_name=source.campaign.name))
    pages.note(entry, f"offers {page} to the shared world")


@action(ORGANISER)
def accept_page(entry: OpenEntry, offer: OfferedPage) -> None:
    """It becomes the organisers' own page, which everyone reads."""
    page = offer.page
    pages.check_title(entry, page.title, page)
    _tell_writer(entry, offer, f"{page} is now part of the shared world")
    entry.delete(offer)
    entry.update(page, author=None, author_name="", is_open=True)
    pages.announce(entry, page, f"From {offer.game_name}", Tag.SHOWN, TABLE)


@action(keeper_of("offer"))
def decline_page(entry: OpenEntry, offer: OfferedPage) -> None:
    """The copy stays with its writer, as a private page."""
    _tell_writer(entry, offer, f"{offer.page} was not taken into the shared world")
    text = f"ends the offer of {offer.page}"
    entry.say(entry.member, text, tag=Tag.ROUTINE, audience=offer.audience)
    entry.delete(offer)


def _tell_writer(entry: OpenEntry, offer: OfferedPage, text: str) -> None:
    if writer := offer.page.author:
        url, key = offer.page.get_absolute_url(), f"offered-{offer.page_id}"
        inbox.tell([writer], Kind.APPROVAL, text, url, key=key, entry=entry)
