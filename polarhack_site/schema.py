"""Whether a database's tables are this version's."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        executor = MigrationExecutor(database)
        loader = executor.loader
        self.is_empty = not loader.applied_migrations
        self.is_newer = bool(loader.applied_migrations.keys() - loader.disk_migrations.keys())
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
