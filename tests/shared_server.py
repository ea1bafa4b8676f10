"""The real `serve` command, with two more addresses, so that one process can serve many tests.

A request for SETTLE is answered once no other is under way, and resets the caches and dice.
One for WAKE tells a campaign's streams of what the test's own process has written.
"""

import asyncio
import os
from uuid import UUID

import django

from tests import dice, without_backups
from tests.caches import empty_caches

SETTLE, WAKE = "/tests/settle", "/tests/wake"


def with_test_addresses(site, hub):
    under_way = 0

    async def application(scope, receive, send):
        nonlocal under_way
        if scope["type"] != "http":
            await site(scope, receive, send)
        elif scope["path"] == SETTLE:
            while under_way:
                await asyncio.sleep(0.01)
            empty_caches()
            dice.start_again()
            await no_content(send)
        elif scope["path"] == WAKE:
            hub.wake(UUID(scope["query_string"].decode()))
            await no_content(send)
        else:
            under_way += 1
            try:
                await site(scope, receive, send)
            finally:
                under_way -= 1

    return application


async def no_content(send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "polarhack_site.settings"
    django.setup()
    from engine.live.hub import hub
    from polarhack_site import static_files

    # The application lists the static files as it is imported.
    static_files.collect()
    from polarhack_site import asgi

    asgi.application = with_test_addresses(asgi.application, hub)
    dice.start_again()
    without_backups.main()


if __name__ == "__main__":
    main()
