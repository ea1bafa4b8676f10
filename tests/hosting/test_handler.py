"""The handler, called as uvicorn calls it, with views that wait until a test lets them go."""

import asyncio
import io
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.decorators import login_not_required
from django.db import connection
from django.http import FileResponse, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from accounts.heavy import Work, heavy
from polarhack_site.serving import exchange
from polarhack_site.serving.handler import THREADS, THREADS_PER_BROWSER, ThreadedHandler
from polarhack_site.serving.heavy_work import SLOW_SECONDS

pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]

PATIENCE_SECONDS = 30
USUAL_SWITCH_SECONDS = sys.getswitchinterval()
LARGE = bytes(range(256)) * 10_000
steps = []
began, go_on, ended = threading.Event(), threading.Event(), threading.Event()


def pause():
    began.set()
    assert go_on.wait(PATIENCE_SECONDS)


def echo(request, word):
    seen = {name: value for name, value in request.META.items() if name.startswith("HTTP_X")}
    response = JsonResponse(seen | {"word": word, "body": request.body.decode()})
    response.set_cookie("first", "1")
    response.set_cookie("second", "2")
    return response


def slow(request):
    steps.append("began")
    try:
        pause()
        connection.cursor().execute("SELECT 1")
        steps.append("queried")
    finally:
        connection.cursor().execute("SELECT 1")
        steps.append("cleaned up")
        ended.set()
    return HttpResponse("done")


def pieces(request):
    def write():
        try:
            yield "first"
            pause()
            if "broken" in request.GET:
                raise ValueError
            for number in range(3):
                steps.append(number)
                yield LARGE
        finally:
            ended.set()

    return StreamingHttpResponse(write())


urlpatterns = [
    path(route, csrf_exempt(login_not_required(view)))
    for route, view in {
        "echo/<word>": echo,
        "file": lambda request: FileResponse(io.BytesIO(LARGE)),
        "slow": heavy(Work.IMPORT)(slow),
        "slow-page": slow,
        "pieces": heavy(Work.DOWNLOAD)(pieces),
        "quick-download": heavy(Work.DOWNLOAD)(lambda request: HttpResponse("quick")),
    }.items()
]


class Call:
    def __init__(self, handler, method, target, body=(b"",), headers=(), reads=True):
        route, _, query = target.partition("?")
        scope = {"type": "http", "http_version": "1.1", "scheme": "http", "method": method}
        scope |= {"path": route, "query_string": query.encode()}
        scope["headers"] = [(b"host", b"localhost"), *headers]
        self._incoming, self.sent, self._reads = asyncio.Queue(), asyncio.Queue(), reads
        for left, piece in zip(range(len(body), 0, -1), body, strict=True):
            message = {"type": "http.request", "body": piece, "more_body": left > 1}
            self._incoming.put_nowait(message)
        self.task = asyncio.create_task(handler(scope, self._incoming.get, self._send))

    async def _send(self, message):
        self.sent.put_nowait(message)
        if message.get("more_body") and not self._reads:
            await asyncio.Event().wait()

    async def leave(self):
        self._incoming.put_nowait({"type": "http.disconnect"})
        await self.task

    async def whole(self):
        await self.task
        self.head, *rest = (self.sent.get_nowait() for _ in range(self.sent.qsize()))
        assert not rest[-1].get("more_body")
        return self.head["status"], b"".join(message.get("body", b"") for message in rest)


@pytest.fixture
def play():
    """Runs a scene, on a thread because a browser test may have left a loop on this one."""
    steps.clear()
    for event in (began, go_on, ended):
        event.clear()

    def run(scene):
        with ThreadPoolExecutor(1) as thread:
            scene = asyncio.wait_for(scene(ThreadedHandler()), PATIENCE_SECONDS)
            thread.submit(asyncio.run, scene).result()

    yield run
    go_on.set()


async def until(event):
    assert await asyncio.to_thread(event.wait, PATIENCE_SECONDS)


def test_a_request_arrives_as_it_was_sent(play):
    async def scene(handler):
        headers = [(b"x-twice", b"a"), (b"x-twice", b"b"), (b"x_twice", b"forged")]
        call = Call(handler, "POST", "/echo/jää", [b"in ", b"chunks"], headers)
        _, body = await call.whole()
        assert json.loads(body) == {"HTTP_X_TWICE": "a,b", "word": "jää", "body": "in chunks"}
        cookies = [value for name, value in call.head["headers"] if name == b"set-cookie"]
        assert cookies == [b"first=1; Path=/", b"second=2; Path=/"]

    play(scene)


def test_a_file_is_sent_whole(play):
    async def scene(handler):
        assert await Call(handler, "GET", "/file").whole() == (200, LARGE)

    play(scene)


def test_a_download_starts_before_it_is_all_written(play):
    async def scene(handler):
        call = Call(handler, "GET", "/pieces")
        head, first = await call.sent.get(), await call.sent.get()
        assert (first["body"], steps) == (b"first", [])
        call.sent.put_nowait(head)
        go_on.set()
        assert await call.whole() == (200, LARGE * 3)

    play(scene)


def test_a_download_that_breaks_does_not_pass_for_whole(play):
    async def scene(handler):
        go_on.set()
        call = Call(handler, "GET", "/pieces?broken")
        with pytest.raises(ValueError):  # noqa: PT011
            await call.task
        _, *body = (call.sent.get_nowait() for _ in range(call.sent.qsize()))
        assert [message["more_body"] for message in body] == [True]

    play(scene)


def test_a_download_stops_when_its_client_leaves(play):
    async def scene(handler):
        call = Call(handler, "GET", "/pieces")
        await until(began)
        await call.leave()
        go_on.set()
        await until(ended)
        assert steps == [0]

    play(scene)


def test_a_client_that_does_not_read_holds_no_thread_and_is_let_go(play, monkeypatch):
    async def scene(handler):
        go_on.set()
        stalled = Call(handler, "GET", "/pieces", reads=False)
        assert await Call(handler, "GET", "/quick-download").whole() == (200, b"quick")
        assert not stalled.task.done()
        stalled.task.cancel()
        monkeypatch.setattr(exchange, "STALLED_SECONDS", 0)
        await Call(handler, "GET", "/pieces", reads=False).task
        # It begins only once the thread has finished with that one.
        await Call(handler, "GET", "/quick-download").whole()

    play(scene)


def test_heavy_work_holds_up_only_its_own_kind_and_its_queue_is_bounded(play, monkeypatch):
    monkeypatch.setattr("polarhack_site.serving.handler.MAX_QUEUED", THREADS + 1)

    async def scene(handler):
        calls = [Call(handler, "POST", "/slow") for _ in range(THREADS + 1)]
        await until(began)
        assert sys.getswitchinterval() < USUAL_SWITCH_SECONDS
        status, refusal = await Call(handler, "POST", "/slow").whole()
        assert (status, b"Try again in a minute" in refusal) == (429, True)
        for other in ("/echo/roll", "/quick-download"):
            assert (await Call(handler, "GET", other).whole())[0] == 200
        assert steps == ["began"]
        go_on.set()
        assert {await call.whole() for call in calls} == {(200, b"done")}

    play(scene)


def test_an_ordinary_request_gives_way_once_it_is_slow_and_until_it_ends(play):
    async def scene(handler):
        call = Call(handler, "POST", "/slow-page")
        await until(began)
        await asyncio.sleep(2 * SLOW_SECONDS)
        assert sys.getswitchinterval() < USUAL_SWITCH_SECONDS
        go_on.set()
        await call.whole()
        await Call(handler, "GET", "/echo/quick").whole()
        await asyncio.sleep(2 * SLOW_SECONDS)
        assert sys.getswitchinterval() == USUAL_SWITCH_SECONDS

    play(scene)


def test_work_whose_client_has_left_stops_or_never_begins(play):
    async def scene(handler):
        running, waiting = Call(handler, "POST", "/slow"), Call(handler, "POST", "/slow")
        await until(began)
        await waiting.leave()
        await running.leave()
        go_on.set()
        assert await Call(handler, "POST", "/slow").whole() == (200, b"done")
        assert steps == ["began", "cleaned up", "began", "queried", "cleaned up"]

    play(scene)


def test_one_browsers_burst_leaves_threads_for_others(play):
    async def scene(handler):
        mine, theirs = ([(b"cookie", b"zone=UTC; sessionid=" + key)] for key in (b"a", b"b"))
        burst = [Call(handler, "GET", "/slow-page", headers=mine) for _ in range(THREADS)]
        await until(began)
        assert (await Call(handler, "GET", "/echo/roll", headers=theirs).whole())[0] == 200
        assert len(steps) <= THREADS_PER_BROWSER
        go_on.set()
        assert {await call.whole() for call in burst} == {(200, b"done")}

    play(scene)
