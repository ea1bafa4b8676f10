"""The two ways to install, each into an environment of its own, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
from uuid import uuid4

import httpx
import pytest
from django.conf import settings

from campaigns import emblems, manual
from tests.cast import url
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


def run_the_adventure(gm):
    form = {"name": "Ours", "beginning": "adventure"}
    headers = {"X-CSRFToken": gm.cookies["csrftoken"], "Idempotency-Key": str(uuid4())}
    screen = gm.post(url("campaigns:new"), data=form, headers=headers, follow_redirects=True)
    assert "Skerrow" in screen.text
    world = gm.get(url("world:index", re.search(r"campaigns/([^/]+)", screen.url.path)[1])).text
    site = gm.get(re.search(r'href="([^"]+)"[^>]*>\s*<svg.*>The Lampworks', world)[1]).text
    picture = gm.get(re.search(r'"(/[^"]+\.webp[^"]*)"', site)[1])
    assert picture.headers["Content-Type"] == "image/webp"


def read_the_manual(reader):
    for name, chapter in manual.chapters().items():
        assert chapter.html in reader.get(url("campaigns:chapter", name)).text
    for name, path in manual.pictures().items():
        picture = reader.get(url("campaigns:manual_picture", name.removesuffix(".png")))
        assert picture.content == path.read_bytes()


@pytest.mark.parametrize("packed", [as_wheel, as_repository])
def test_an_install_has_all_that_ships_and_writes_only_in_its_data_folder(packed, tmp_path):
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
        run_the_adventure(gm)
        read_the_manual(gm)
        for name in emblems.DRAWINGS:
            assert "<svg" in gm.get(f"/static/{emblems.FOLDER}/{name}.svg").text
    assert files_in(machine) | {machine: machine.stat().st_mtime_ns} == before
