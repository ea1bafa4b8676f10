"""A slow network, one request at a time."""

import contextlib
import time

from tests.browser.conftest import PATIENCE_MS


@contextlib.contextmanager
def holding(page, path):
    """The page's next request for that path goes out only when the block ends."""
    held = []
    page.route(path, lambda route: held.append(route), times=1)
    yield
    # A page can show that it has sent a request before Playwright hears of it.
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not held:
        assert time.monotonic() < deadline, f"The page never asked for {path}."
        page.wait_for_timeout(20)
    held[0].continue_()
