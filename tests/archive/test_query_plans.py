"""No page reads other campaigns' logs on the way to its own, as SQLite plans it."""

import re

import pytest
from django.db import connection

from archive.models import GameSession
from campaigns.models import Entry
from tests.cast import Visitor, url

LOG_TABLES = re.compile(r"SCAN campaigns_(entry|line|change)")


def plans(visitor, address):
    queries = []

    def note(execute, sql, parameters, many, context):
        queries.append((sql, parameters))
        return execute(sql, parameters, many, context)

    with connection.execute_wrapper(note):
        assert visitor.get(address, follow=True).status_code == 200
    with connection.cursor() as cursor:
        for sql, parameters in queries:
            if sql.startswith("SELECT"):
                cursor.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
                yield sql, " ".join(step[-1] for step in cursor.fetchall())


@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["gm", "player"])
def test_the_log_is_read_through_an_index_that_narrows_it(cast, who):
    session = GameSession.objects.create(
        campaign=cast.campaign, title="One", starts=Entry.objects.earliest("pk").at
    )
    GameSession.objects.update(ends=cast.last_entry().at)
    pages = [
        url("sheets:sheet", cast.veikko),
        url("archive:index", cast.campaign),
        url("archive:session", session),
        url("archive:entry", cast.last_entry()),
        url("archive:history", cast.veikko),
        url("archive:past_sheet", cast.veikko, session),
        url("archive:search", cast.campaign) + "?q=veikko",
    ]
    visitor = Visitor(getattr(cast, who))
    for sql, plan in (each for page in pages for each in plans(visitor, page)):
        assert not LOG_TABLES.search(plan), sql
        # A row's changes are found by the row, and not by walking through a campaign's entries.
        assert not ('"campaigns_change"."row" IN' in sql and "(campaign_id=?)" in plan), sql
        for name in ("undone_by_id", "revealed_by_id"):
            assert not (f'"{name}" IS NULL' in sql and f"({name}=?)" in plan), sql
