"""What holds for the library, whichever app edits it."""

from accounts.models import fold
from campaigns.models import LibraryRow
from campaigns.refusals import Refused
from engine.log.open_entry import OpenEntry


def check_name_is_free(entry: OpenEntry, row: LibraryRow, name: str) -> None:
    """Classes, sheets and imports all find an entry by its name."""
    others = type(row)._default_manager.filter(campaign=entry.campaign).exclude(pk=row.pk)
    if fold(name) in map(fold, others.values_list("name", flat=True)):
        raise Refused(f"The library already has {name}. Edit that, or give this another name.")
