"""A browser's HTTP, with its cookies and kept connections, light enough to run 700 at once."""

import asyncio
import gzip
import uuid
from collections.abc import AsyncGenerator
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import brotli
import h11

_UNPACK = {b"gzip": gzip.decompress, b"br": brotli.decompress, None: bytes}


@dataclass(frozen=True)
class Response:
    body: bytes
    bytes_on_wire: int

    @property
    def text(self) -> str:
        return self.body.decode()


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.http, self.received = h11.Connection(h11.CLIENT), 0

    async def next(self) -> object:
        while (event := self.http.next_event()) is h11.NEED_DATA:
            data = await self.reader.read(2**16)
            self.received += len(data)
            self.http.receive_data(data)
        return event


class Browser:
    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self.port, self.cookies = port, cookies or {}
        # Browsers ask for Brotli only over HTTPS and on localhost.
        self.encodings = "gzip, br"
        self._idle: list[Connection] = []

    async def sign_in(self, name: str, password: str) -> None:
        await self.get("/accounts/login/")
        await self.post("/accounts/login/", username=name, password=password)
        if "sessionid" not in self.cookies:
            raise RuntimeError(f"{name} could not sign in.")

    async def get(self, path: str) -> Response:
        return await self._finish(*await self._begin("GET", path))

    async def post(
        self, path: str, headers: dict[str, str] | None = None, /, **data: object
    ) -> Response:
        body = urlencode(data).encode()
        return await self._finish(*await self._begin("POST", path, body, headers))

    async def events(self, path: str) -> AsyncGenerator[str, None]:
        connection, _ = await self._begin("GET", path)
        pending = b""
        try:
            while isinstance(piece := await connection.next(), h11.Data):
                *whole, pending = (pending + piece.data).split(b"\n\n")
                for event in whole:
                    yield event.decode()
        finally:
            connection.writer.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().writer.close()

    async def _begin(
        self, method: str, path: str, body: bytes = b"", more: dict[str, str] | None = None
    ) -> tuple[Connection, h11.Response]:
        self._idle = [each for each in self._idle if not each.reader.at_eof()]
        if self._idle:
            connection = self._idle.pop()
        else:
            connection = Connection(*await asyncio.open_connection("127.0.0.1", self.port))
        headers = [*self._headers(method, body), *(more or {}).items()]
        request = h11.Request(method=method, target=path, headers=headers)
        parts = (request, h11.Data(data=body), h11.EndOfMessage())
        connection.writer.write(b"".join(connection.http.send(part) or b"" for part in parts))
        head = await connection.next()
        allowed = (200, 204, 302) if path == "/accounts/login/" else (200, 204)
        if not isinstance(head, h11.Response) or head.status_code not in allowed:
            raise RuntimeError(f"{method} {path} got {head}.")
        for name, value in head.headers:
            if name == b"set-cookie":
                self.cookies |= {k: v.value for k, v in SimpleCookie(value.decode()).items()}
        return connection, head

    async def _finish(self, connection: Connection, head: h11.Response) -> Response:
        body = b""
        while isinstance(piece := await connection.next(), h11.Data):
            body += piece.data
        unpack = _UNPACK[dict(head.headers).get(b"content-encoding")]
        response = Response(unpack(body), connection.received)
        connection.received = 0
        connection.http.start_next_cycle()
        self._idle.append(connection)
        return response

    def _headers(self, method: str, body: bytes) -> list[tuple[str, str]]:
        headers = {
            "Host": f"127.0.0.1:{self.port}",
            "Accept-Encoding": self.encodings,
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        if method == "POST":
            headers |= {
                "Content-Type": "application/x-www-form-urlencoded",
                "Content-Length": str(len(body)),
                "X-CSRFToken": self.cookies["csrftoken"],
                "HX-Request": "true",
                "Idempotency-Key": uuid.uuid4().hex,
            }
        return list(headers.items())
