"""What a column can hold, and checking each cell as strictly as the form would."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django import forms

from engine.markdown.secrecy import is_for_gms
from engine.web.fields import DiceField
from library.reading import web_page
from library.reading.grid import Line, simplify
from library.reading.layout import EXTRA, SKIP, Layout
from library.reading.text import Unreadable

MAX_PROBLEMS = 20

_YES = {"yes", "y", "true", "x", "1", "✓", "✔"}
_NO = {"no", "n", "false", "0"}
_PROSE = ("notes", "effect", "signs", EXTRA)
_ONE_DAMAGE = "For two attacks, or two ways to use a weapon, give each a row of its own."
# "d6 slashing", or "9 (2d8)".
_WITH_A_REMARK = re.compile(
    r"(?i)(\d*d?\d+(?: ?[-+] ?\d+)?)\s+(?!.*\bdic?e\b)(?:\(.*\)|[a-z][a-z ,.]{2,})"
)

Values = dict[str, Any]


@dataclass(frozen=True)
class Column:
    header: str
    name: str
    field: forms.Field
    aliases: tuple[str, ...] = ()
    # Titles that may mean something else. Under one, a cell that does not fit goes to the notes.
    maybe: tuple[str, ...] = ()
    # Turns the ways in which people write it into the form's own.
    convert: Callable[[str], str] = str
    # A pattern that its cells match, by which it is found in a list with no header.
    looks: str = ""
    # Only GMs read it. It takes every column whose title says so.
    is_secret: bool = False

    def is_called(self, title: str) -> bool:
        # This also tells a header from a row, where "Book of secrets" is only a name.
        says_so = self.is_secret and len(title.split(None, 2)) < 3 and is_for_gms(title[:200])
        return says_so or simplify(title) in self._titles

    @cached_property
    def _titles(self) -> set[str]:
        return set(map(simplify, (self.header, *self.aliases)))

    def may_be_called(self, title: str) -> bool:
        return simplify(title) in map(simplify, self.maybe)

    def fits(self, cell: str) -> bool:
        try:
            self.read(cell)
        except forms.ValidationError:
            return False
        return True

    def read(self, cell: str) -> Any:
        """None for a cell that says "none" or "n/a", unless the column is of text."""
        field = self.field
        if isinstance(field, forms.CharField) and not isinstance(field, DiceField):
            return field.clean(cell)
        if cell.casefold() in ("n/a", "none"):
            return None
        cell = unicodedata.normalize("NFKC", cell[:200])
        if isinstance(field, forms.BooleanField):
            if cell.casefold() not in _YES | _NO:
                raise forms.ValidationError(f"“{cell[:40]}” is neither yes nor no.")
            return cell.casefold() in _YES
        if isinstance(field, forms.ChoiceField):
            return field.clean(_choice(field, self.convert(cell)))
        # Spreadsheets write whole numbers as 9.0, 9,00 or 9E+00.
        if re.fullmatch(r"-?\d([.,]\d+)?[eE]\+0?\d", cell):
            cell = f"{float(cell.replace(',', '.')):.10g}"
        number = re.sub(r"^([-+]?\d+)[.,]0{1,2}$", r"\1", re.sub("[−–]", "-", cell))
        return field.clean(self.convert(number))


def columns_of(form: type[forms.Form]) -> Callable[..., Column]:
    """A maker of columns that are checked by the fields of `form`."""
    return lambda header, name, *aliases, **more: Column(
        header, name, form.base_fields[name], aliases, **more
    )


@dataclass
class Record:
    """One row: the value of each cell that was read, by its column's place and by its role."""

    number: int
    cells: dict[int, Any] = field(default_factory=dict)
    values: Values = field(default_factory=dict)
    # The cells that are kept as words, each under its title.
    remarks: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)

    def remark(self, title: str, text: str) -> None:
        self.remarks.append(f"{title}: {text}" if title else text)


class Problems:
    """Collects what is wrong, so that one try shows it all."""

    def __init__(self) -> None:
        self.found: list[str] = []

    def add(self, number: int, column: str, message: str) -> None:
        self.found.append(f"Row {number}, column {column}: {message}")
        if len(self.found) >= MAX_PROBLEMS:
            raise Unreadable(*self.found, "There may be more.")

    def raise_any(self) -> None:
        if self.found:
            raise Unreadable(*self.found)


def match(titles: Sequence[str], columns: Sequence[Column]) -> list[str]:
    """The role of each column, going by its title alone. A field takes the first that names it."""
    roles = [next((c.name for c in columns if c.is_called(title)), EXTRA) for title in titles]
    for place, role in enumerate(roles):
        earlier = titles[roles.index(role)]
        if role in roles[:place] and simplify(titles[place]) != simplify(earlier):
            roles[place] = EXTRA
    secret = next((column for column in columns if column.is_secret), None)
    return [
        secret.name if secret and (is_for_gms(title[:200]) or secret.is_called(title)) else role
        for title, role in zip(titles, roles, strict=True)
    ]


def cells_at(rows: Iterable[Line], place: int) -> list[str]:
    """The filled cells of one column."""
    return [text for row in rows if (text := row.text(place))]


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells[:200]) > len(cells[:200])


def records(
    layout: Layout, columns: Sequence[Column], problems: Problems, repeatable: Iterable[str] = ()
) -> list[Record]:
    for column in columns:
        if layout.roles.count(column.name) > 1 and not (
            column.is_secret or column.name in repeatable
        ):
            raise Unreadable(f"There are two columns called {column.header}. Leave one out.")
    if not layout.used:
        raise Unreadable("There are no rows under the header.")
    by_name = {column.name: column for column in columns}
    known = [by_name.get(role) for role in layout.roles]
    found = [_record(line, layout, known, problems) for line in layout.rows]
    # A secret section belongs to the row that it stands in, or under.
    in_order = sorted(found, key=lambda record: record.number)
    for number, text in layout.secrets.items():
        place = bisect_right(in_order, number, key=lambda record: record.number)
        in_order[max(0, place - 1)].secrets.append(text)
    secret = next((column for column in columns if column.is_secret), None)
    for record in (each for each in found if each.secrets):
        if not secret:
            record.remarks += record.secrets
            continue
        try:
            record.values[secret.name] = secret.read("\n".join(record.secrets))
        except forms.ValidationError as error:
            problems.add(record.number, secret.header, " ".join(error.messages))
    return found


def _record(line: Line, layout: Layout, known: list[Column | None], problems: Problems) -> Record:
    record = Record(line.number)
    for place, cell in enumerate(line.cells):
        title, column = layout.titles[place], known[place]
        label = title or str(place + 1)
        if layout.roles[place] == SKIP or not (text := line.text(place)):
            continue
        if not layout.roles[place]:
            advice = "has no header. If the text holds the separator, put it in quotes."
            problems.add(line.number, label, f"“{cell[:40]}” {advice}")
        if column and column.is_secret:
            is_one_of_several = layout.roles.count(column.name) > 1
            record.secrets.append(f"{title}: {text}" if title and is_one_of_several else text)
            continue
        if not layout.is_download:
            text, secret = web_page.without_secrets(text)
            text, footnotes = layout.without_marks(text, is_prose=layout.roles[place] in _PROSE)
            record.secrets += filter(None, [secret])
            record.remarks += footnotes
        if column is None:
            record.remark(title, text)
            continue
        try:
            if (value := column.read(text)) is not None:
                record.cells[place] = value
        except forms.ValidationError as error:
            remark = isinstance(column.field, DiceField) and _WITH_A_REMARK.fullmatch(text[:200])
            if remark and column.fits(remark[1]):
                record.cells[place] = column.read(remark[1])
            elif not column.may_be_called(title):
                more = [_ONE_DAMAGE] if column.name == "damage" and "/" in text else []
                problems.add(line.number, label, " ".join(error.messages + more))
                record.cells[place] = None
            record.remark(title, text)
    record.values = {layout.roles[place]: value for place, value in record.cells.items()}
    return record


def _choice(field: forms.ChoiceField, cell: str) -> str:
    choices = [(str(value), str(label)) for value, label in field.widget.choices if value != ""]
    for value, label in choices:
        if simplify(cell) in (simplify(value), simplify(label), simplify(label).removeprefix("u")):
            return value
    allowed = ", ".join(label for _, label in choices)
    raise forms.ValidationError(f"“{cell[:40]}” is not one of {allowed}.")
