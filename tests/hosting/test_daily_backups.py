import signal
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from campaigns.actions import talk
from campaigns.models import Entry
from polarhack_site.backups import daily
from polarhack_site.backups.contents import Contents
from tests.archive.evenings import end, start
from tests.cast import by, change
from tests.herald.test_discord import until
from tests.hosting.test_backups import succeeds
from tests.server import Server


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@pytest.fixture
def check_on(folder, monkeypatch):
    """Runs the server's check so many days from now, and returns how many files there are then."""
    now = timezone.now()

    def check(day):
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda: now + timedelta(days=day))
            daily.take_if_changed()
        return len(list(folder.iterdir()))

    return check


def test_the_server_backs_up_by_itself_and_a_host_can_go_back_to_it(shared_cast, tmp_path):
    with Server(POLARHACK_DATA=str(tmp_path)):
        until(lambda: list(tmp_path.glob("backups/daily-*")))
    regretted = talk.tell_table(by(shared_cast.gm), "Regretted")
    (backup,) = tmp_path.glob("backups/daily-*")
    succeeds("restore", backup, "--force", POLARHACK_DATA=str(tmp_path))
    assert not Entry.objects.filter(pk=regretted.pk).exists()
    assert shared_cast.campaign.members.exists()


@pytest.mark.sqlite
def test_only_a_day_with_a_change_gets_a_backup(shared_cast, check_on):
    assert (check_on(0), check_on(1)) == (1, 1)
    talk.tell_table(by(shared_cast.gm), "News")
    assert (check_on(2), check_on(3)) == (2, 2)
    change(shared_cast.gm.user, password="another")
    assert check_on(4) == 3
    call_command("flush", interactive=False)
    assert check_on(5) == 3


def backed_up_entries(folder):
    return [Contents.of(path).entries for path in folder.glob("backups/daily-*")]


def test_a_backup_is_taken_when_a_session_ends(shared_cast, tmp_path):
    session = start(shared_cast)
    with Server(POLARHACK_DATA=str(tmp_path)):
        until(lambda: backed_up_entries(tmp_path))
        end(shared_cast, session)
        until(lambda: backed_up_entries(tmp_path) == [Entry.objects.count()])


@pytest.mark.sqlite
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=str)
def test_a_backup_is_taken_when_the_server_stops(shared_cast, tmp_path, how):
    with Server(POLARHACK_DATA=str(tmp_path)) as server:
        until(lambda: backed_up_entries(tmp_path))
        talk.tell_table(by(shared_cast.gm), "Good night")
        server.process.send_signal(how)
        assert server.process.wait(30) == 0
    assert backed_up_entries(tmp_path) == [Entry.objects.count()]


@pytest.mark.sqlite
def test_only_the_oldest_daily_backups_are_removed(shared_cast, folder, check_on):
    old = [folder / f"daily-2001-01-{day:02}.sqlite3" for day in range(1, 21)]
    others = [folder / "before-upgrade-20000101.sqlite3", folder / "daily-mine.sqlite3"]
    for path in old + others:
        path.touch()
    assert check_on(0) == 14 + len(others)
    assert [path for path in old + others if path.exists()] == old[-13:] + others
