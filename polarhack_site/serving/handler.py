"""Each request runs whole, middleware included, on one of a few long-lived threads.

Django's own ASGI handler makes a thread and a database connection for every request, and crosses
between the event loop and that thread for every middleware. This one calls Django's WSGI callable.
An adapter such as a2wsgi would hold a thread for a slow client, and waits for the loop at every
piece that it sends, which beside heavy work costs each request 5 ms.
"""

import asyncio
import contextlib
import functools
import io
import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http import HTTPStatus
from typing import IO, Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import parse_cookie
from django.urls import Resolver404, resolve

from accounts.heavy import Mark, Work, mark_of
from engine.live.asgi import Receive, Send
from polarhack_site.serving.exchange import Answer, Exchange, spool
from polarhack_site.serving.heavy_work import ClientGone, giving_way, giving_way_once_slow

THREADS = 8
# Two, so that a roll gets through while the same browser waits for something slow.
THREADS_PER_BROWSER = 2
# Hashing runs outside Python's global lock, so it can use spare cores. For other heavy work, a
# second thread would only double the memory.
PASSWORD_THREADS = min(4, max(1, (os.cpu_count() or 1) // 2))
# Running and waiting, for each kind of heavy work. A full room that signs in at once fits.
MAX_QUEUED = 100
# Above every form's own limit, so that the form can name that. `@heavy` can allow a view more.
MAX_BYTES = 20 * 2**20
_ROOM_FOR_THE_FORM = 2**20

Scope = dict[str, Any]


class _Refusal(Exception):
    def __init__(self, answer: Answer) -> None:
        self.answer = answer


class ThreadedHandler:
    def __init__(self) -> None:
        self._django = get_wsgi_application()
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        self._browsers: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._heavy_threads = {
            work: ThreadPoolExecutor(PASSWORD_THREADS if work is Work.PASSWORD else 1)
            for work in Work
        }
        self._queued: Counter[Work] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if settings.SECURE_SSL_REDIRECT and not settings.PROXIES:
            # A proxy that is not listed handles HTTPS, so redirecting to it would loop.
            scope["scheme"] = "https"
        mark = _mark_at(scope["path"])
        try:
            if mark and mark.applies_to(scope["method"]):
                await self._heavy(mark, scope, receive, send)
            else:
                await self._ordinary(scope, receive, send)
        except _Refusal as refusal:
            await _start(refusal.answer, send)
        except (ClientGone, TimeoutError):
            pass

    async def _ordinary(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = Exchange(scope, await _upload(scope, receive, MAX_BYTES))
        answer = await self._answer(scope, exchange)
        await _start(answer, send)
        if answer.body is None:
            with _until_gone(exchange, receive):
                await exchange.send_body(send)

    async def _heavy(self, mark: Mark, scope: Scope, receive: Receive, send: Send) -> None:
        if mark.max_upload > MAX_BYTES:
            await self._check_access(scope)
        body = await _upload(scope, receive, max(MAX_BYTES, mark.max_upload))
        if self._queued[mark.work] >= MAX_QUEUED:
            body.close()
            busy = "The server has too much of this to do just now. Try again in a minute."
            raise _refusal(HTTPStatus.TOO_MANY_REQUESTS, busy)
        exchange = Exchange(scope, body)
        job = self._heavy_threads[mark.work].submit(self._run_heavy, exchange)
        self._queued[mark.work] += 1
        try:
            with _until_gone(exchange, receive):
                answer = await exchange.answer()
                await _start(answer, send)
                if answer.body is None:
                    await exchange.send_body(send)
        finally:
            job.cancel()
            self._queued[mark.work] -= 1

    async def _check_access(self, scope: Scope) -> None:
        """Only someone who may see a form may put a very large upload for it on the disk."""
        form = Exchange(scope | {"method": "GET"}, io.BytesIO())
        answer = await self._answer(scope, form)
        form.end()
        if answer.status != HTTPStatus.OK:
            raise _Refusal(replace(answer, body=answer.body or b""))

    async def _answer(self, scope: Scope, exchange: Exchange) -> Answer:
        """One browser's burst of requests waits by itself, and not in front of everyone else."""
        cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
        browser = cookies.get("sessionid") or (scope.get("client") or [""])[0]
        async with self._browsers.setdefault(browser, asyncio.Semaphore(THREADS_PER_BROWSER)):
            self._threads.submit(exchange.run, self._django)
            with giving_way_once_slow():
                return await exchange.answer()

    def _run_heavy(self, exchange: Exchange) -> None:
        with giving_way(exchange.gone):
            exchange.run(self._django)


# This runs on the event loop, and a table asks for the same few paths all evening.
@functools.lru_cache(512)
def _mark_at(path: str) -> Mark | None:
    try:
        return mark_of(resolve(path).func)
    except Resolver404:
        return None


async def _upload(scope: Scope, receive: Receive, limit: int) -> IO[bytes]:
    """A slow upload waits here, where it holds no thread."""
    _check_size(int(dict(scope["headers"]).get(b"content-length", 0)), limit)
    with _refusing_if_disk_is_full(), contextlib.ExitStack() as unless_whole:
        body, more = unless_whole.enter_context(spool()), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ClientGone
            body.write(message.get("body", b""))
            body.flush()
            _check_size(body.tell(), limit)
            more = message.get("more_body", False)
        unless_whole.pop_all()
    return body


@contextlib.contextmanager
def _refusing_if_disk_is_full() -> Iterator[None]:
    try:
        yield
    except OSError:
        no_room = "The server has no room for that."
        raise _refusal(HTTPStatus.INSUFFICIENT_STORAGE, no_room) from None


def _check_size(size: int, limit: int) -> None:
    if size > limit + _ROOM_FOR_THE_FORM:
        too_large = f"That is over {limit // 2**20} MB, which is too large to send here."
        raise _refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, too_large)


def _refusal(status: HTTPStatus, text: str) -> _Refusal:
    headers = [(b"content-type", b"text/plain; charset=utf-8")]
    return _Refusal(Answer(status, headers, text.encode()))


async def _start(answer: Answer, send: Send) -> None:
    """Send the head, and the body if it is all there."""
    await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers})
    if answer.body is not None:
        await send({"type": "http.response.body", "body": answer.body})


@contextlib.contextmanager
def _until_gone(exchange: Exchange, receive: Receive) -> Iterator[None]:
    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        exchange.end()

    watcher = asyncio.create_task(watch())
    try:
        yield
    finally:
        watcher.cancel()
        exchange.end()
