"""From a file's bytes to text, and the limits on both."""

import re
import unicodedata

from engine.markdown.secrecy import is_for_gms

MAX_BYTES = 2 * 2**20
MAX_ROWS = 5000
MAX_COLUMNS = 100

ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with BOM",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "utf-32-le": "UTF-32 LE",
    "utf-32-be": "UTF-32 BE",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "mac-roman": "Mac Roman",
}
NOT_TEXT = "That is not text, .xlsx or .ods. Save it as CSV, or copy the cells and paste them."


class Unreadable(Exception):
    """Each problem names its place and what to do. Nothing has been saved."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class Question(Unreadable):
    """Nothing is wrong with the file, but the GM must say what its columns are."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable("That is over 2 MB. Split it into smaller files.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Unreadable(f"That has over {MAX_ROWS:,} rows. Split it into smaller files.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise Unreadable(f"That has over {MAX_COLUMNS} columns. Remove those that are not needed.")


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    import chardet

    found = encoding or chardet.detect(
        data, include_encodings=ENCODINGS, compat_names=False, max_bytes=MAX_BYTES
    ).get("encoding")
    if not found:
        raise Unreadable(NOT_TEXT)
    try:
        return tidy(data.decode(found)), found
    except UnicodeDecodeError:
        raise Unreadable(
            f"That file cannot be read as {ENCODINGS[found]}. Pick another, or save it as UTF-8."
        ) from None


def tidy(text: str) -> str:
    # Old DOS tools end a file with Ctrl-Z.
    text = re.sub(r"\r+\n?", lambda m: "\n" * (m[0][-1] == "\n" or len(m[0])), text.rstrip("\x1a"))
    if re.search(r"[\x00-\x08\x0e-\x1f\ud800-\udfff]", text):
        raise Unreadable(NOT_TEXT)
    text = text.replace("\N{NO-BREAK SPACE}", " ").replace("\N{ZERO WIDTH NO-BREAK SPACE}", "")
    return unicodedata.normalize("NFC", text.replace("\N{ZERO WIDTH SPACE}", ""))


def raised(text: str) -> str:
    """Text in `<sup>`, whose digits must not run into the word or number before them."""
    return text.translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")) if text.isdigit() else text


def has_secret_class(html: str) -> bool:
    classes = re.findall(r"""(?i)\bclass=(?:["']([^"']{1,200})|([\w-]{1,200}))""", html)
    return any(is_for_gms(name) for quoted, bare in classes for name in (quoted or bare).split())


def some_of(names: list[str]) -> str:
    """The first few, for a message."""
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(names[:5]) + more
