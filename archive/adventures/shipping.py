"""The adventure that comes with Polarhack Table."""

from functools import cache
from pathlib import Path

from archive.adventures import reading
from archive.adventures.importing import import_adventure
from archive.adventures.pack import MANIFEST_FILE
from archive.adventures.properties import File
from campaigns.models import Entry
from engine.log.intent import Intent

FOLDER = Path(__file__).with_name("shipped")


@cache
def label() -> str:
    manifest = File.read((FOLDER / MANIFEST_FILE).read_text(encoding="utf-8"))
    title = manifest.properties.mapping["title"].text
    return f"{title}: a stand-in adventure to run tonight, with ready-made characters"


def begin(intent: Intent) -> Entry:
    """Import it, with its ready-made characters on offer."""
    pack = reading.read(reading.zipped(FOLDER), intent.member)
    return import_adventure(intent, pack, offer=True)
