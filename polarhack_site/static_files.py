"""Static files are collected into the data folder, whenever their sources have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from filelock import FileLock

from polarhack_site import bundles

# django-htmx also ships htmx 4, sources and extensions, which are never loaded.
_UNUSED_STATIC = ["htmx-4*", "htmax-4*", "htmx-2.js", "ext"]


def collect() -> None:
    digest = hashlib.sha256(Path(bundles.__file__).read_bytes())
    # The bundles are made from these files, in the way that their module says.
    for finder in (finders.FileSystemFinder(), finders.AppDirectoriesFinder()):
        for name, storage in sorted(finder.list(_UNUSED_STATIC), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if stamp.exists() and stamp.read_text() == digest.hexdigest():
            return
        # On PostgreSQL an older server may still be serving its files from this folder.
        clear = connection.vendor == "sqlite"
        call_command(
            "collectstatic", interactive=False, clear=clear, ignore=_UNUSED_STATIC, verbosity=0
        )
        stamp.write_text(digest.hexdigest())
