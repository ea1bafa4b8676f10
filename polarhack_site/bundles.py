"""Files that are always loaded together travel as one, which spares a phone twenty requests.

`collectstatic` joins and minifies them, which keeps a cold sheet within its 60 KB with no
build step.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage, Storage

_BASE_CSS = "tones base bar buttons fields panels menus sky vitals"
_BASE_JS = "requests dialogs menus themes extras device forms zone waiting"
_LIVE_CSS, _LIVE_JS = "dice lines", "log regions rolling tips stream"
_FORMS_CSS, _FORMS_JS = "forms dialogs", "editors drafts limits sifting transfers"

# A page loads one of each kind, as one file compresses best.
BUNDLES = {
    "site.js": f"{_BASE_JS} {_FORMS_JS}",
    "table.css": f"{_BASE_CSS} pages {_FORMS_CSS} log {_LIVE_CSS} item-card moments",
    "table.js": f"{_BASE_JS} {_FORMS_JS} {_LIVE_JS} copying",
    "room.js": f"{_BASE_JS} regions stream",
    "sheet.css": f"{_BASE_CSS} {_LIVE_CSS} sheet gear tabs turn-prompts unsent",
    "sheet.js": f"{_BASE_JS} {_LIVE_JS} tabs dock moments steady unsent kept-sheet",
    # A sheet first shows without these, and loads them when it is first used.
    "sheet-later.css": f"{_FORMS_CSS} item-card moments",
    "sheet-later.js": f"{_FORMS_JS} copying",
    "scene.css": "fight turn",
}
# Only the scripts in its own bundle can see it.
_IDIOMORPH = "vendor/idiomorph-ext-0.8.0.min.js"
# A style's comments, and the spaces that mean nothing. A test holds that no style changes.
_PADDING = re.compile(r"/\*.*?\*/\s*|;?\s*(?=})|\s+(?={)|(?<=[{};:,])\s+", re.DOTALL)
# The minifier keeps these.
_COMMENT_LINE = re.compile(r"^\s*//.*$", re.MULTILINE)
_DRAWING = re.compile(r"/static/(\w+\.svg)")


class BundleFinder(BaseFinder):
    def check(self, **kwargs: Any) -> list[Any]:
        return []

    def find(self, path: str, *args: Any, **kwargs: Any) -> Any:
        return []

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, Storage]]:
        folder: Path = settings.DATA_DIR / "bundles"
        folder.mkdir(exist_ok=True)
        for name in BUNDLES:
            path, content = folder / name, minified(name).encode()
            if not path.exists() or path.read_bytes() != content:
                path.write_bytes(content)
            yield name, FileSystemStorage(folder)


def joined(bundle: str) -> str:
    kind = bundle.rpartition(".")[2]
    texts = [_read(f"{kind}/{name}.{kind}") for name in BUNDLES[bundle].split()]
    if kind == "js":
        # A block keeps each script's names to itself, as being a module does.
        return "\n".join(f"{{\n{text}}}" for text in texts)
    # The sky's drawings are smaller than the headers that fetching them would take.
    return _DRAWING.sub(
        lambda found: f"data:image/svg+xml,{quote(_read(found[1]), safe='/=:,()<>')}",
        "\n".join(texts),
    )


def minified(bundle: str) -> str:
    if bundle.endswith(".css"):
        return _PADDING.sub("", joined(bundle))
    # Only a server whose static files have changed needs this large library.
    import minify_html

    library = _read(_IDIOMORPH) + "\n" if BUNDLES[bundle].startswith(_BASE_JS) else ""
    script = f"<script>{_COMMENT_LINE.sub('', joined(bundle))}</script>"
    script = minify_html.minify(script, minify_js=True)
    return library + script.removeprefix("<script>").removesuffix("</script>")


def _read(path: str) -> str:
    file: Path = settings.BASE_DIR / "static" / path
    return file.read_text("utf-8")
