"""The two ways to install, each into an environment of its own, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv

import httpx
import pytest
from django.conf import settings

from tests.hosting.signing_in import sign_in
from tests.server import Server

pytestmark = pytest.mark.sqlite


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def as_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source.parent, source)
    return next(source.parent.glob("polarhack_table-*.whl"))


def as_repository(source):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Test")):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


def files_in(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize("packed", [as_wheel, as_repository])
def test_an_install_serves_the_demo_and_writes_only_in_its_data_folder(packed, tmp_path):
    source, machine, data = tmp_path / "source", tmp_path / "machine", tmp_path / "data"
    shutil.copytree(settings.BASE_DIR, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    programs = machine / "environment" / ("Scripts" if os.name == "nt" else "bin")
    venv.create(programs.parent, with_pip=True)
    run(programs / "pip", "install", packed(source))
    shutil.rmtree(source)

    class Installed(Server):
        command, folder = [str(programs / "polarhack"), "serve"], machine

    before = files_in(machine) | {machine: machine.stat().st_mtime_ns}
    places = {"POLARHACK_DATA": str(data), "HOME": str(machine), "TMPDIR": str(machine)}
    with (
        Installed(
            "--demo", "--password", "thaw", DATABASE_URL="", PYTHONPATH="", **places
        ) as server,
        httpx.Client(base_url=server.url, trust_env=False) as gm,
    ):
        assert sign_in(gm, "gm", "thaw") == 302
        screen = gm.get(re.search(r'href="([^"]+)">GM screen', gm.get("/").text)[1]).text
        assert "Veikko" in screen
        static = re.findall(r'"(/static/[^"]+)"', screen)
        assert {gm.get(path).status_code for path in static} == {200}
        assert gm.get(re.search(r'href="([^"]+)"[^>]*>Rules', screen)[1]).status_code == 200
    assert files_in(machine) | {machine: machine.stat().st_mtime_ns} == before
