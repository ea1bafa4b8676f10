"""The sheets of an .xlsx or .ods file."""

import io
import re
import zipfile
import zlib
from xml.etree import ElementTree as ET

from library.reading.grid import Line
from library.reading.text import NOT_TEXT, Unreadable, check_columns, check_rows, tidy

# Markup makes a sheet several times the size of its text, which has the usual limit as well.
MAX_UNPACKED = 16 * 2**20
# Cells can share one text, and each gets a copy of it when the sheet is loaded.
_MAX_COPIED = 300 * 2**20
_TOO_LARGE = "That workbook is too large once unpacked. Save the sheet as CSV, of up to 2 MB."
_DAMAGED = (zipfile.BadZipFile, zlib.error, ET.ParseError)
_UNSUPPORTED = (EOFError, RuntimeError, ValueError, LookupError, OSError)


def sheets_of(data: bytes) -> dict[str, list[Line]]:
    """The sheets that show and have something in them, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_checked(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in shown}
    except (CalamineError, *_DAMAGED, *_UNSUPPORTED):
        raise Unreadable("That workbook is damaged or locked. Save it as CSV.") from None
    return {
        name: [Line(number, [_text(cell) for cell in row]) for number, row in enumerate(rows, 1)]
        for name, rows in sheets.items()
        if rows
    }


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"{cell:.15g}" if isinstance(cell, float) else tidy(str(cell))


def _checked(data: bytes) -> io.BytesIO:
    """A copy with only what was measured here. Calamine itself sets no limit on memory."""
    copy, cells, longest = io.BytesIO(), 0, 0
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if not {"xl/workbook.xml", "content.xml"} & set(source.namelist()):
            raise Unreadable(NOT_TEXT)
        parts = {p.filename: p for p in source.infolist()}
        wanted = [p for name, p in parts.items() if name.endswith((".xml", ".rels", "mimetype"))]
        if sum(part.file_size for part in wanted) > MAX_UNPACKED:
            raise Unreadable(_TOO_LARGE)
        for part in wanted:
            with source.open(part) as file:
                content = file.read(part.file_size)
            target.writestr(part.filename, content)
            if content.strip() and part.filename != "mimetype":
                root = ET.fromstring(content)
                cells += sum(_area(e) for e in root.iter() if _tag(e) in ("sheetData", "table"))
                texts = (e for e in root.iter() if _tag(e) in ("si", "table-cell"))
                longest = max([longest, *(_length(each) for each in texts)])
    if cells * max(longest, 500) > _MAX_COPIED:
        raise Unreadable(_TOO_LARGE)
    copy.seek(0)
    return copy


def _area(sheet: ET.Element) -> int:
    """How many cells lie between A1 and the furthest one that is filled."""
    row = height = width = 0
    for line in (each for each in sheet.iter() if _tag(each) in ("row", "table-row")):
        row, column = _number(line, "r") or row + (_number(line, "number-rows-repeated") or 1), 0
        for cell in line:
            column += _number(cell, "number-columns-repeated") or 1
            if place := re.fullmatch(r"([A-Z]+)([0-9]+)", cell.get("r", "").upper()):
                column = sum(26**n * (ord(c) - 64) for n, c in enumerate(place[1][:9][::-1]))
                row = int(place[2])
            if len(cell) or any("value" in name for name in cell.attrib):
                height, width = max(height, row), max(width, column)
    check_rows(height // 2)
    check_columns(width)
    return height * width


def _length(cell: ET.Element) -> int:
    """OpenDocument writes a run of spaces as their count."""
    return sum(len(e.text or "") + len(e.tail or "") + _number(e, "c") for e in cell.iter())


def _tag(element: ET.Element) -> str:
    return element.tag.rpartition("}")[2]


def _number(element: ET.Element, name: str) -> int:
    return next((abs(int(v)) for k, v in element.items() if k.rpartition("}")[2] == name), 0)
