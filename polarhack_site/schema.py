"""Whether a database's tables are this version's, and making them so."""

from django.core.management import call_command
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        executor = MigrationExecutor(database)
        loader = executor.loader
        self._database = database
        self._missing = [step for step, _ in executor.migration_plan(loader.graph.leaf_nodes())]
        self.is_empty = not loader.applied_migrations
        self.is_newer = bool(loader.applied_migrations.keys() - loader.disk_migrations.keys())
        self.is_behind = bool(self._missing)

    def upgrade(self) -> None:
        """Django commits a migration's tables before it records the migration, and a kill between
        the two leaves a database that never migrates again. Here they share a transaction."""
        if self._database.vendor == "sqlite":
            self._migrate_sqlite()
        elif self.is_empty:
            self._migrate()
        else:
            # PostgreSQL will not alter a table whose rows the same transaction has changed.
            for migration in self._missing:
                self._migrate(migration.app_label, migration.name)

    def _migrate_sqlite(self) -> None:
        # Migrations need this off, and check the keys themselves. A transaction cannot change it.
        with self._database.cursor() as cursor:
            cursor.execute("PRAGMA foreign_keys = OFF")
            try:
                self._migrate()
            finally:
                cursor.execute("PRAGMA foreign_keys = ON")

    def _migrate(self, *target: str) -> None:
        alias = self._database.alias
        with transaction.atomic(alias):
            # `fake_initial` takes over the tables that an interrupted start of 0.1.0 left.
            call_command(
                "migrate",
                *target,
                database=alias,
                fake_initial=bool(self._database.introspection.table_names()),
                interactive=False,
                verbosity=0,
            )
