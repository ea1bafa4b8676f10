"""One request's passage from the event loop, through Django's WSGI callable, and back."""

import asyncio
import contextlib
import sys
import tempfile
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, Any
from wsgiref.types import WSGIApplication

from django.conf import settings

from engine.live.asgi import Send
from polarhack_site.serving.heavy_work import ClientGone

IN_MEMORY_BYTES = 2**20
_PIECE_BYTES = 2**16
# A client that takes nothing of a download for this long is let go.
STALLED_SECONDS = 60


@dataclass(frozen=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    # None while the body is still being written, for `Exchange.send_body` to pass on.
    body: bytes | None


def spool() -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(settings.DATA_DIR))


class Exchange:
    """A long body goes through a temporary file, which the thread fills as the loop sends it.

    So a slow download holds no thread, no open query and next to no memory.
    """

    def __init__(self, scope: dict[str, Any], body: IO[bytes]) -> None:
        self._scope, self._body = scope, body
        self._loop = asyncio.get_running_loop()
        # What the thread has for the loop: the answer, then for a long body the size of each
        # piece, and 0 at its end. An error or a client's leaving takes the place of any of them.
        self._news: asyncio.Queue[Any] = asyncio.Queue()
        self._file: IO[bytes] | None = None
        self._file_lock = threading.Lock()
        self.gone = threading.Event()

    def run(self, django: WSGIApplication) -> None:
        """On a thread."""
        try:
            # Closing the response ends Django's request, and drops a connection that has broken.
            with self._body, contextlib.closing(self._call(django)) as chunks:
                length = dict(self._headers).get(b"content-length")
                if length and int(length) <= IN_MEMORY_BYTES:
                    last: Answer | int = Answer(self._status, self._headers, b"".join(chunks))
                else:
                    self._write(chunks)
                    last = 0
            self._tell(last)
        except BaseException as error:
            self._tell(error)

    async def answer(self) -> Answer:
        answer: Answer = await self._next()
        return answer

    async def send_body(self, send: Send) -> None:
        sent = 0
        while size := await self._next():
            assert self._file
            with self._file_lock:
                self._file.seek(sent)
                piece = self._file.read(size)
            sent += size
            async with asyncio.timeout(STALLED_SECONDS):
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})

    def end(self) -> None:
        """Abandon the response. Anything that still waits for it gets ClientGone."""
        self._news.put_nowait(None)
        with self._file_lock:
            self.gone.set()
            if self._file:
                self._file.close()

    def _call(self, django: WSGIApplication) -> Any:
        def start_response(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            self._status = int(status[:3])
            self._headers = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        return django(_environ(self._scope, self._body), start_response)

    def _write(self, chunks: Iterable[bytes]) -> None:
        self._tell(Answer(self._status, self._headers, None))
        for chunk in chunks if self._scope["method"] != "HEAD" else ():
            with self._file_lock:
                if self.gone.is_set():
                    return
                self._file = self._file or spool()
                self._file.seek(0, 2)
                self._file.write(chunk)
            for start in range(0, len(chunk), _PIECE_BYTES):
                self._tell(min(_PIECE_BYTES, len(chunk) - start))

    def _tell(self, news: object) -> None:
        # The loop has closed if the server stopped while this request ran.
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._news.put_nowait, news)

    async def _next(self) -> Any:
        news = await self._news.get()
        if self.gone.is_set():
            raise ClientGone
        if isinstance(news, BaseException):
            raise news
        return news


def _environ(scope: dict[str, Any], body: IO[bytes]) -> dict[str, Any]:
    """The request as PEP 3333 has it."""
    server, client = scope.get("server") or ("unknown", 0), scope.get("client") or ("", 0)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": server[0],
        "SERVER_PORT": str(server[1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": client[0],
        # Measured, since a chunked upload states no length.
        "CONTENT_LENGTH": str(body.seek(0, 2)),
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "asgi.scope": scope,
    }
    body.seek(0)
    for name, value in scope["headers"]:
        # With an underscore, a header could pass for one that a proxy vouches for.
        if b"_" in name or name == b"content-length":
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        key = key if key == "CONTENT_TYPE" else f"HTTP_{key}"
        text, joint = value.decode("latin-1"), "; " if name == b"cookie" else ","
        environ[key] = environ[key] + joint + text if key in environ else text
    return environ
