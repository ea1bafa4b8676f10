import os
import shutil

import pytest
from playwright.sync_api import expect

from engine.live.hub import hub
from tests.cast import Visitor, url

pytest.register_assert_rewrite("tests.browser.evening")

# Playwright runs an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
# Only a failing test waits this long, and a busy machine can need it.
PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}


def is_fault(message):
    """The browser and htmx also log each failed request, which `visit` judges by itself."""
    requests = ("Failed to load resource", "htmx:send", "htmx:afterRequest", "htmx:timeout")
    is_request = any(text in message.text for text in (*requests, "Response Status Error", "ERR_"))
    return message.type == "error" and not is_request


def close(button):
    button.dispatch_event("click")


def pytest_configure(config):
    config.addinivalue_line("markers", "requests_fail: the statuses, or 'offline', that it expects")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    if browser_name != "chromium":
        return browser_type_launch_args
    # The headless shell draws the same pages without a window's own interface, at half the cost.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    on_path = filter(None, map(shutil.which, names))
    # No page here lives long enough to repay optimising its scripts, or many small collections.
    args = ["--js-flags=--no-turbofan --min-semi-space-size=32"]
    args += ["--disable-gpu", "--disable-software-rasterizer"]
    return {**browser_type_launch_args, "executable_path": next(on_path, None), "args": args}


@pytest.fixture
def cast(shared_cast):
    return shared_cast


@pytest.fixture
def visit(browser, server, monkeypatch, request):
    """Open a page as someone. A script error, or a failed or foreign request, fails the test.

    A test that brings failures about names them: `@pytest.mark.requests_fail(403, "offline")`.

    Unless a test asks for `moments`, the card for a stigma, a fall or a Level is put aside.
    """
    contexts, faults = [], []
    expected = {each for mark in request.node.iter_markers("requests_fail") for each in mark.args}
    # On SQLite, pages would otherwise hear of a test's own actions only at the next heartbeat.
    monkeypatch.setattr(hub, "wake", server.wake)

    def check_answer(response):
        # A question or a form with errors is the page's next step, and no failure.
        if response.status >= 400 and response.status not in (409, 422, *expected):
            faults.append(f"{response.status} for {response.request.method} {response.url}")

    def check_failure(failed):
        # A page gives up its stream, a superseded request, and all that is open when it is left.
        if "ERR_ABORTED" not in failed.failure and "offline" not in expected:
            faults.append(f"{failed.failure} for {failed.method} {failed.url}")

    def visit(who, name, *args, device=LAPTOP, moments=False, **options):
        # Playwright cannot intercept the requests that a service worker answers.
        options = {"service_workers": "block"} | options
        context = browser.new_context(
            base_url=server.url, reduced_motion="reduce", **device, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda m: is_fault(m) and faults.append(m.text))
        context.on(
            "request", lambda r: r.url.startswith((server.url, "data:")) or faults.append(r.url)
        )
        context.on("response", check_answer)
        context.on("requestfailed", check_failure)
        if who:
            session = Visitor(who).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page = context.new_page()
        if not moments:
            page.add_locator_handler(
                page.locator("#dialog[open] .moment__close.button--primary"), close
            )
        page.goto(url(name, *args))
        if page.locator("#live").count():
            expect(page.locator("#live")).to_have_text("Live")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def gm(visit, cast):
    return visit(cast.gm, "encounters:screen", cast.campaign)


@pytest.fixture
def phone(visit, cast):
    return visit(cast.player, "sheets:sheet", cast.veikko, device=PHONE)
