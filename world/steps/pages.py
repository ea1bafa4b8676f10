from uuid import UUID

from django.db.models import QuerySet, Sum

from campaigns.models import GMS, Tag, private_to
from campaigns.refusals import Refused
from campaigns.text.names import name_key
from engine.log.open_entry import OpenEntry
from world.models import Page, PagePicture
from world.models.page import MAX_PAGES
from world.models.picture import QUOTA_BYTES


def note(entry: OpenEntry, text: str, *details: str) -> None:
    """Log an edit for its writer and the GMs only, since it may give a secret away."""
    audience = GMS if entry.member.is_gm else private_to(entry.member.pk)
    entry.say(entry.member, text, *details, tag=Tag.ROUTINE, audience=audience)


def announce(entry: OpenEntry, page: Page, words: str, tag: Tag, audience: str) -> None:
    """Log a line that ends in the page's title, which the log shows as a link."""
    entry.say("", f"{words}: {page}", tag=tag, stress=page.title, audience=audience)


def hide(entry: OpenEntry, page: Page) -> bool:
    """Whether it had been shown to anyone."""
    showings = entry.read_all(page.showings.all())
    for showing in showings:
        entry.delete(showing)
    return entry.update(page, is_open=False, in_room=False, shown_at=None) or bool(showings)


def check_room(entry: OpenEntry, more: int) -> None:
    if Page.objects.filter(campaign=entry.campaign).count() + more > MAX_PAGES:
        raise Refused(f"A campaign holds up to {MAX_PAGES:,} pages.")


def check_title(entry: OpenEntry, title: str, page: Page | None = None) -> None:
    if set(title) & set("[]|"):
        raise Refused("A title cannot hold [, ] or |, since links are written with them.")
    others = Page.objects.rivals_of(entry.member).exclude(pk__in=[page.pk] if page else [])
    if name_key(title) in map(name_key, others.values_list("title", flat=True)):
        raise Refused(f"There is already a page called {title}.")


def used_bytes(campaign_id: UUID) -> int:
    """The size of the campaign's pictures, not counting those that are kept only for undo."""
    on_pages = Page.objects.filter(campaign_id=campaign_id, picture__isnull=False)
    pictures = PagePicture.objects.filter(campaign_id=campaign_id)
    return _bytes_of(pictures.filter(pk__in=on_pages.values("picture")))


def keep_pictures(entry: OpenEntry, pictures: list[PagePicture]) -> None:
    """Save pictures. If room is short, first delete those that are kept only for undo."""
    kept = PagePicture.objects.filter(campaign=entry.campaign)
    room = QUOTA_BYTES - sum(picture.size for picture in pictures)
    if _bytes_of(kept) > room:
        discard_removed_pictures(entry.campaign.pk)
    if _bytes_of(kept) > room:
        raise Refused(
            f"A campaign's pictures may come to {QUOTA_BYTES // 2**20} MB, and this would pass "
            "that. Remove some first."
        )
    for picture in pictures:
        picture.campaign = entry.campaign
        picture.save(force_insert=True)


def discard_removed_pictures(campaign_id: UUID) -> None:
    on_pages = Page.objects.filter(campaign_id=campaign_id, picture__isnull=False)
    kept = PagePicture.objects.filter(campaign_id=campaign_id)
    kept.exclude(pk__in=on_pages.values("picture")).only("pk").delete()


def _bytes_of(pictures: QuerySet[PagePicture]) -> int:
    return int(pictures.aggregate(total=Sum("size"))["total"] or 0)
