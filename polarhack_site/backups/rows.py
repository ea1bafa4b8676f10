"""Copying every row between two databases of the same version, of either kind."""

from itertools import islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper

_BATCH = 500


def replace_all(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """In one transaction. Foreign keys are checked at its end, so any order of tables will do."""
    models = apps.get_models(include_auto_created=True)
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source.alias).order_by("pk").iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using(target.alias).bulk_create(batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
