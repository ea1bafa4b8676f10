"""Small inputs that ask for a great deal of work. The drills use them too."""

import io
import struct
import zipfile
import zlib

TABLES_NOTE = ("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "a\n" * 260 + "\n") * 13
BRACKETS_NOTE = "[" * 20_000
LINKS_NOTE = f"[a]: https://x.example/{'a' * 5000}\n\n" + "[a] " * 3300


def large_png(side: int) -> bytes:
    """A square of one colour in RGBA, written a row at a time so that it needs no memory here."""

    def chunk(content: bytes) -> bytes:
        return (len(content) - 4).to_bytes(4) + content + zlib.crc32(content).to_bytes(4)

    packer, row = zlib.compressobj(), b"\0" + b"\x80" * 4 * side
    pixels = b"".join(packer.compress(row) for _ in range(side)) + packer.flush()
    header = struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, (b"IHDR" + header, b"IDAT" + pixels, b"IEND"))
    )


def zip_of_empty_lists() -> bytes:
    """46 KB that unpack to 48 MB of JSON."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("campaign.json", b'{"rows": [' + b"[]," * 16_000_000 + b"[]]}")
        archive.writestr("log.jsonl", b"")
    return file.getvalue()


def vault(notes: dict[str, str]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in notes.items():
            archive.writestr(name, text)
    return file.getvalue()


def vault_of_pins(pages: int, pins_each: int) -> bytes:
    pins = "".join(f'- "{n} {n} [[Map {n % pages} of {pages}]]"\n' for n in range(pins_each))
    return vault({f"Map {n} of {pages}.md": f"---\npins:\n{pins}---\n" for n in range(pages)})


def vault_of_namesakes(notes: int = 800) -> bytes:
    """Every note is an index.md, with five relative links to others."""
    links = (
        "".join(f"[on](../{(n + k) % notes}/index.md)\n" for k in range(5)) for n in range(notes)
    )
    return vault({f"{number}/index.md": text for number, text in enumerate(links)})
