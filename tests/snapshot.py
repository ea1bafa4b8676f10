"""Rows that are built once through the actions, and then copied into each test's transaction."""

import pickle

from django.apps import apps
from django.db import connection, transaction


class Snapshot:
    def __init__(self, build):
        with transaction.atomic(), connection.cursor() as cursor:
            before = _all_rows(cursor)
            self._built = pickle.dumps(build())
            self._rows = {
                table: (columns, [row for row in rows if row not in before[table][1]])
                for table, (columns, rows) in _all_rows(cursor).items()
            }
            transaction.set_rollback(True)

    def restore(self):
        """Returns a copy of what `build` returned."""
        with connection.cursor() as cursor:
            for table, (columns, rows) in self._rows.items():
                if rows:
                    # They are named, since a test that restores a backup may change their order.
                    names, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
                    cursor.executemany(f'INSERT INTO "{table}" ("{names}") VALUES ({marks})', rows)
        return pickle.loads(self._built)


def _all_rows(cursor):
    tables = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
    found = {}
    for table in tables:
        rows = cursor.execute(f'SELECT * FROM "{table}"').fetchall()
        found[table] = ([column[0] for column in cursor.description], rows)
    return found
