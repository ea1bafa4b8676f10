import contextlib
import io
import signal
import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from uvicorn.supervisors import Multiprocess

from accounts.models import User
from accounts.views import first_account_path
from polarhack_site import file_locks, health, start_up, static_files
from polarhack_site.backups import daily, taking
from polarhack_site.serving import memory, network


class Command(start_up.HostCommand):
    help = "Run Polarhack Table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let the local network in")
        where.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--workers", type=int, default=1, help="processes, with PostgreSQL")
        parser.add_argument("--demo", action="store_true", help="add the sample campaign, once")
        parser.add_argument("--password", help="the demo accounts' password (default: random)")

    def handle(self, *args: Any, **options: Any) -> None:
        _check_workers(options["workers"])
        memory.share_one_heap()
        network.allow_many_sockets()
        host = "0.0.0.0" if options["lan"] else options["host"]
        with (
            file_locks.sole_owner(f"the server on port {options['port']}"),
            network.listen(host, options["port"]) as listener,
        ):
            taking.remove_abandoned_drafts()
            start_up.migrate()
            health.check_writable()
            static_files.collect()
            file_locks.discard_abandoned_imports()
            if options["demo"]:
                call_command("demo", password=options["password"], stdout=self.stdout)
            self._say_where(host, listener.getsockname()[1], lan=options["lan"])
            connections.close_all()
            _stop_as_on_ctrl_c()
            with (
                contextlib.suppress(KeyboardInterrupt),
                health.database_files.watched(),
                daily.in_the_background(),
            ):
                _run(listener, options["workers"])

    def _say_where(self, host: str, port: int, *, lan: bool) -> None:
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://[{here}]:{port}" if ":" in here else f"http://{here}:{port}"
        self.stdout.write(f"Polarhack Table is at {url}/")
        if lan:
            network.open_to_lan(port)
            self.stdout.write(f"Phones on this network can use {settings.PUBLIC_URL}/")
            # Not every console can write block characters.
            with contextlib.suppress(UnicodeEncodeError):
                self.stdout.write(_qr_code(f"{settings.PUBLIC_URL}/"))
        elif settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif host not in ("127.0.0.1", "::1", "localhost"):
            self.stdout.write("To let other machines in, set POLARHACK_URL to what they will open.")
        if settings.SECURE_SSL_REDIRECT and not settings.PROXIES:
            self.stdout.write("Set POLARHACK_PROXIES, or everyone shares the proxy's rate limits.")
        network.remember_address(settings.PUBLIC_URL or url)
        if not (settings.SIGN_UP_IS_OPEN or User.objects.exists()):
            self.stdout.write(
                f"Make the first account at {network.address()}{first_account_path()}"
            )
        self.stdout.write(f"Data is kept in {start_up.where_data_is()}. Ctrl-C stops the server.")
        self.stdout.flush()


def _stop_as_on_ctrl_c() -> None:
    """When the system or a closed terminal stops the server, the last backup is still taken."""
    # uvicorn stops in good order on SIGTERM, and then sends it on to this handler.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Under `nohup` it is ignored, and stays so.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _qr_code(url: str) -> str:
    import segno

    code = io.StringIO()
    segno.make(url, micro=False).terminal(code, compact=True)
    return code.getvalue()


def _check_workers(workers: int) -> None:
    if workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError(
            "SQLite cannot carry live updates between processes, so it takes one worker. "
            "Leave out --workers, or set DATABASE_URL to a PostgreSQL database."
        )


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "polarhack_site.asgi:application",
        workers=workers,
        # On Windows the default loop closes the listening socket after one failed accept:
        # https://github.com/python/cpython/issues/93821
        loop="asyncio:SelectorEventLoop",
        ws="none",
        lifespan="on",
        log_level="warning",
        access_log=False,
        proxy_headers=bool(settings.PROXIES),
        forwarded_allow_ips=settings.PROXIES,
        server_header=False,
        # Longer than a proxy keeps an idle connection, or it would reuse one that is closing.
        # cloudflared keeps one for 90 seconds, and Caddy for 120.
        timeout_keep_alive=150,
        timeout_graceful_shutdown=1,
        # A worker that is busy with a long import is slow to answer, and must not be killed.
        timeout_worker_healthcheck=60,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        uvicorn.Server(config).run([listener])
