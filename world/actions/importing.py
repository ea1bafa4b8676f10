from dataclasses import dataclass, field

from campaigns.models import GMS
from campaigns.refusals import Refused
from campaigns.text.names import name_key
from engine.access import GM
from engine.log import bulk
from engine.log.action import action
from engine.log.ledger import Values
from engine.log.open_entry import OpenEntry
from world.models import Page, PageIndex, PagePicture, Pin
from world.steps import pages

MAX_VAULT_PINS = 40_000

_NAMED_IN_THE_LOG = 5


@dataclass
class Vault:
    """Rows that are checked, linked to each other and not yet saved."""

    pages: list[Page] = field(default_factory=list)
    index: list[PageIndex] = field(default_factory=list)
    pins: list[Values] = field(default_factory=list)
    pictures: list[PagePicture] = field(default_factory=list)
    # What did not come as it was, under the reason.
    remarks: dict[str, list[str]] = field(default_factory=dict)
    # The code page that its file names were read in, if the zip did not say.
    names_in: str = ""

    def __str__(self) -> str:
        counts = (len(self.pages), "page"), (len(self.pictures), "picture")
        return " and ".join(f"{n:,} {word}{'s' * (n != 1)}" for n, word in counts if n)


class TitleTaken(Refused):
    def __init__(self) -> None:
        super().__init__("A new page has just taken one of its titles. Import it again.")


@action(GM)
def import_pages(entry: OpenEntry, vault: Vault) -> None:
    pages.check_room(entry, len(vault.pages))
    taken = Page.objects.rivals_of(entry.member).values_list("title", flat=True)
    if not set(map(name_key, taken)).isdisjoint(map(name_key, vault.pages)):
        raise TitleTaken
    pages.keep_pictures(entry, vault.pictures)
    entry.create_all(Page, vault.pages)
    PageIndex.objects.bulk_create(vault.index)
    bulk.create(entry, Pin, vault.pins)
    remarks = (f"{why}: {some_of(names)}" for why, names in vault.remarks.items())
    entry.say(entry.member, f"imports {vault}", *remarks, audience=GMS)


def some_of(names: list[str]) -> str:
    more = len(names) - _NAMED_IN_THE_LOG
    return ", ".join(names[:_NAMED_IN_THE_LOG]) + f" and {more:,} more" * (more > 0)
