from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections

from engine.scheduler import Scheduler
from tests.herald.test_discord import until


def test_each_job_keeps_its_own_pace_and_a_failure_stops_no_other(db, caplog):
    scheduler, ran = Scheduler("test"), []
    scheduler.every(seconds=0)(lambda: 1 / 0)
    scheduler.every(seconds=3600)(lambda: ran.append("hourly"))
    scheduler.every(seconds=0)(lambda: ran.append("always"))
    for _ in range(2):
        scheduler.run_due()
    assert (ran, caplog.text.count("will keep trying")) == (["hourly", "always", "always"], 1)


@pytest.mark.postgresql
def test_one_process_runs_the_jobs_and_another_takes_over_when_it_dies(transactional_db):
    first, second, ran = Scheduler("shared"), Scheduler("shared"), []
    first.every(seconds=0)(lambda: ran.append("first"))
    second.every(seconds=0)(lambda: ran.append("second"))
    with ThreadPoolExecutor(1) as other_process:
        for _ in range(2):
            other_process.submit(first.run_due).result()
            second.run_due()
        other_process.submit(connections.close_all).result()
    assert ran == ["first", "first"]
    until(lambda: second.run_due() or ran[-1] == "second")
    connection.close()
