import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="polarhack-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["POLARHACK_DATA"] = _data
for _name in ("DATABASE_URL", "POLARHACK_URL"):
    os.environ.pop(_name, None)

# Nothing listens on port 1, so a test without the stand-in still cannot reach Discord.
os.environ["POLARHACK_TEST_DISCORD_PORT"] = "1"

from polarhack_site.settings import *  # noqa: E402, F403
from polarhack_site.settings import DATABASES, STATIC_ROOT  # noqa: E402

# A file, so that threads and the real server of the browser tests can share it.
DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
STATIC_ROOT.mkdir()
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
