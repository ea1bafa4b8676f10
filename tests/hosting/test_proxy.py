"""Behind a real nginx, with the block that docs/hosting.md gives."""

import contextlib
import re
import shutil
import socket
import ssl
import subprocess
import time

import httpx
import pytest
from axes.models import AccessAttempt
from django.conf import settings

from benchmarks.server import free_port
from tests.campaigns.test_stream import until
from tests.cast import PASSWORD, url
from tests.hosting.signing_in import hash_as_the_server_does, sign_in
from tests.server import Server

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextlib.contextmanager
def nginx(folder, port, server):
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    manual = (settings.BASE_DIR / "docs/hosting.md").read_text(encoding="utf-8")
    block = (
        re.search("```nginx(.+?)```", manual, re.DOTALL)[1]
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        .replace("/etc/ssl/table.example.org", str(folder))
        .replace("http://127.0.0.1:8000", server.url)
    )
    paths = "".join(f"{name}_temp_path {name};" for name in TEMPORARY)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} "
        f"http {{ access_log off; {paths} {block} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.postgresql
def test_a_table_plays_behind_nginx_and_one_lockout_spares_the_rest(shared_cast, tmp_path):
    cast, port = shared_cast, free_port()
    public = f"https://localhost:{port}"
    hash_as_the_server_does(cast.gm.user)

    def browser_at(address):
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        return httpx.Client(base_url=public, transport=transport, timeout=10, trust_env=False)

    with (
        Server("--workers", "2", POLARHACK_URL=public, POLARHACK_PROXIES="127.0.0.1") as server,
        nginx(tmp_path, port, server) as trust,
        browser_at("127.0.0.2") as stranger,
        browser_at("127.0.0.3") as gm,
    ):
        for n in range(8):
            sign_in(stranger, "gm", "wrong", **{"X-Forwarded-For": f"192.0.2.{n}"})
        assert sign_in(stranger, "gm", PASSWORD) == 429
        assert sign_in(gm, "gm", PASSWORD) == 302
        assert {cookie.name for cookie in gm.cookies.jar if cookie.secure} == set(gm.cookies)
        assert f"{public}/join/" in gm.get(url("campaigns:invite", cast.campaign)).text

        with gm.stream("GET", url("campaigns:stream", cast.campaign)) as stream:
            lines = stream.iter_lines()
            until(lines, "event: ready")
            note = {"text": "Through", "csrfmiddlewaretoken": gm.cookies["csrftoken"]}
            gm.post(
                url("campaigns:tell_table", cast.campaign), data=note, headers={"Origin": public}
            )
            assert "event: entry" in until(lines, "Through")
        assert httpx.get(server.url, trust_env=False).headers["Location"] == f"{public}/"


def test_proxy_headers_are_not_believed_unless_configured(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        sign_in(client, "nobody", "wrong", **{"X-Forwarded-For": "192.0.2.1"})
    assert AccessAttempt.objects.get().ip_address == "127.0.0.1"
