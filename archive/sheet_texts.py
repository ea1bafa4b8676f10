"""What search reads of characters' sheets. A home has hundreds, so the database joins the words."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import (
    Aggregate,
    Case,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
    Value,
    When,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Concat

from engine.markdown import markdown
from engine.seats import Seats
from sheets.models import Character, CharacterNote, Companion, Item, Stigma

_APART = "\x1f"


class SheetText(NamedTuple):
    pk: UUID
    name: str
    text: str


class _Joined(Aggregate):
    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **more: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG", **more)


def read(characters: QuerySet[Character], seats: Seats) -> Iterator[SheetText]:
    """Of one who is away in a game where the reader has no seat, only the name and class."""
    as_gm = Q(campaign__in=seats.run)
    is_private = Q(kind=CharacterNote.Kind.PRIVATE)
    notes = CharacterNote.objects.filter(
        ~is_private | as_gm | Q(character__owner__in=[seat.pk for seat in seats.all])
    )
    secrets = _words(KT("nature__name"), KT("nature__notes"), "gm_note")
    rows = characters.values_list(
        *("pk", "campaign", "name", "class_name"),
        _of_each(notes.exclude(text=""), "text"),
        _of_each(Item.objects.all(), _words("name", "notes", Case(When(as_gm, secrets)))),
        _of_each(Stigma.objects.all(), _words("name", "signs", "effect")),
        _of_each(Companion.objects.filter(dismissed=False), _words("name", "notes")),
    )
    for pk, campaign_id, name, class_name, written, *others in rows:
        parts = [f"{name} {class_name}"]
        if campaign_id in seats:
            parts += (markdown.without_links(n) if "[[" in n else n for n in _apart(written))
            parts += (part for joined in others for part in _apart(joined))
        yield SheetText(pk, name, " · ".join(map(str.strip, parts)))


def _words(*columns: Any) -> Concat:
    spaced = [part for column in columns for part in (Value(" "), column)]
    return Concat(*spaced[1:], output_field=TextField())


def _of_each(rows: QuerySet[Any], words: Any) -> Subquery:
    own = rows.filter(character=OuterRef("pk")).order_by().values("character")
    return Subquery(own.annotate(joined=_Joined(words, Value(_APART))).values("joined"))


def _apart(joined: str | None) -> list[str]:
    """Sorted, since the database's own order could follow the GM's secret edits."""
    return sorted(joined.split(_APART)) if joined else []
