import atexit
import contextlib
import os
import shutil
import tempfile

from benchmarks.postgres import Postgres

_scratch = contextlib.ExitStack()
atexit.register(_scratch.close)

_data = tempfile.mkdtemp(prefix="polarhack-tests-")
_scratch.callback(shutil.rmtree, _data, ignore_errors=True)
_on_postgresql = os.environ.get("POLARHACK_TEST_POSTGRESQL")
for _name in [name for name in os.environ if name.startswith("POLARHACK_")]:
    if not _name.startswith("POLARHACK_TEST_"):
        del os.environ[_name]
os.environ["POLARHACK_DATA"] = _data
# Each server and command that a test starts would otherwise compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

if _on_postgresql:
    # Waiting for the disk guards only against the machine going down, which no test brings about.
    POSTGRES = _scratch.enter_context(Postgres("fsync=off"))
    _database = "tests"
    TEST_DATABASE_URL = POSTGRES.url(_database)
else:
    # A file, so that threads and the real server can share it.
    _database = f"{_data}/tests.sqlite3"
    TEST_DATABASE_URL = f"sqlite:///{_database}"
os.environ["DATABASE_URL"] = TEST_DATABASE_URL

# Nothing listens on port 1, so a test without the stand-in still reaches no outside service.
os.environ["POLARHACK_TEST_DISCORD_PORT"] = os.environ["POLARHACK_TEST_PUSH_PORT"] = "1"

from polarhack_site.settings import *  # noqa: E402, F403
from polarhack_site.settings import DATABASES, STATIC_ROOT  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": _database}
STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
