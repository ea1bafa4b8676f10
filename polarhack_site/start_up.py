"""What must be in place before a command runs. Each step is quick when it has nothing to do."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

# django-htmx also ships htmx 4 and extensions, which are slow to compress and never loaded.
_UNUSED_STATIC = ["htmx-4*", "htmax-4*", "ext"]


class MigratedCommand(BaseCommand):
    """A command that migrates first if it must."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        migrate()
        return super().execute(*args, **options)


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)


def collect_static() -> None:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED_STATIC), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / "sources.sha256"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command(
            "collectstatic", interactive=False, clear=True, ignore=_UNUSED_STATIC, verbosity=0
        )
        stamp.write_text(digest.hexdigest())


def remember_address(address: str) -> None:
    (settings.DATA_DIR / "address").write_text(address)


def address() -> str:
    """Where people reach the server: as configured, or else as it was last started."""
    last = settings.DATA_DIR / "address"
    return settings.PUBLIC_URL or (last.read_text() if last.exists() else "http://127.0.0.1:8000")
