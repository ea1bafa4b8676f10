from django.db import models

from campaigns.models import LibraryRow
from rules.stand_ins.equipment import EQUIPMENT
from sheets.models.item import Thing


class Equipment(LibraryRow, Thing):
    """The library's gear and features. A sheet gets a copy, so editing this changes no sheet."""

    # The name of its ammunition, to be linked to whatever on a sheet is called that.
    fires = models.CharField(max_length=60, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "equipment"

    @classmethod
    def starting_rows(cls) -> list["Equipment"]:
        return [cls(stand_in=True, **values) for values in EQUIPMENT]
