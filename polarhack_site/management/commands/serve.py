import asyncio
import contextlib
import os
import socket
from argparse import ArgumentParser
from types import FrameType
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections

from archive.transfer.campaign import discard_unseated
from campaigns.live.hub import hub
from herald.sender import sender
from polarhack_site import start_up


class Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn waits for open responses, and a stream never ends by itself.
        hub.close()
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(super().shutdown(sockets), asyncio.to_thread(sender.stop))


class Command(start_up.MigratedCommand):
    help = "Run Polarhack Table."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let the local network in")
        parser.add_argument("--demo", action="store_true", help="add the sample campaign, once")
        parser.add_argument("--password", help="the demo accounts' password (default: random)")

    def handle(self, *args: Any, **options: Any) -> None:
        listener = listen("0.0.0.0" if options["lan"] else "127.0.0.1", options["port"])
        port = listener.getsockname()[1]
        start_up.collect_static()
        discard_unseated()
        if options["demo"]:
            call_command("demo", password=options["password"], stdout=self.stdout)
        connections.close_all()

        self.stdout.write(f"Polarhack Table is at http://127.0.0.1:{port}/")
        if options["lan"]:
            # A laptop answers to several addresses and names, and they change between networks.
            settings.ALLOWED_HOSTS = ["*"]
            settings.PUBLIC_URL = settings.PUBLIC_URL or f"http://{lan_address()}:{port}"
            self.stdout.write(f"Phones on this network can use {settings.PUBLIC_URL}/")
        start_up.remember_address(settings.PUBLIC_URL or f"http://127.0.0.1:{port}")
        self.stdout.write(f"Data is kept in {settings.DATA_DIR}. Ctrl-C stops the server.")
        self.stdout.flush()

        config = uvicorn.Config(
            "polarhack_site.asgi:application",
            lifespan="off",
            log_level="warning",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        sender.start()
        with contextlib.suppress(KeyboardInterrupt):
            Server(config).run(sockets=[listener])


def listen(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's 40 ms delay only on sockets that name TCP as their protocol.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except (OSError, OverflowError) as error:
        listener.close()
        raise CommandError(f"Cannot use port {port} ({error}). Pick one with --port.") from error
    return listener


def lan_address() -> str:
    # Connecting a UDP socket sends nothing: it only makes the system choose a route.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
