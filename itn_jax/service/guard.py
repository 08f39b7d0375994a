"""What every request passes first: who may ask, how much, and for how long."""

import asyncio
import collections
import hmac
import ipaddress
import json
import urllib.parse
from typing import Any

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from itn_jax.service.limits import Limits


def as_json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace")


def json_response(value: Any, status: int = 200) -> Response:
    return Response(as_json(value), status, media_type="application/json")


class _Refused(Exception):
    def __init__(self, status: int, cause: str) -> None:
        self.response = json_response({"error": cause}, status)
        self.response.headers["connection"] = "close"
        if status == 401:
            self.response.headers["www-authenticate"] = "Bearer"


class Guard:
    """With no token it answers only what names this machine, so that no web page can use it."""

    def __init__(self, app: ASGIApp, token: str | None, limits: Limits) -> None:
        self._app, self._token, self._limits = app, token, limits
        self._under_way = collections.Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] == "/health":
            return await self._app(scope, receive, send)
        is_live, is_file = scope["type"] == "websocket", scope["path"] == "/file"
        kind, headers = "channels" if is_live else "files" if is_file else "requests", Headers(scope=scope)
        self._under_way[kind] += 1
        try:
            self._admit(headers, kind)
            if not is_live:
                most = self._limits.file_bytes if is_file else self._limits.body_bytes
                receive = _replaying(await self._body(headers, receive, most), receive)
            return await self._app(scope, receive, send)
        except _Refused as refused:
            if is_live:
                return await WebSocket(scope, receive, send).send_denial_response(refused.response)
            return await refused.response(scope, receive, send)
        finally:
            self._under_way[kind] -= 1

    def _admit(self, headers: Headers, kind: str) -> None:
        if self._token is not None:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(
                given.strip().encode(), self._token.encode()
            ):
                raise _Refused(401, "send the service's token, as the header Authorization: Bearer TOKEN")
        elif not all(
            map(_is_loopback, (f"//{headers.get('host', 'localhost')}", *headers.getlist("origin")))
        ):
            raise _Refused(403, "with no --token-file, the Host and Origin of a request must be this machine")
        if self._under_way[kind] > (most := getattr(self._limits, kind)):
            raise _Refused(429, f"{most} {kind} are under way, which is the limit; try again shortly")

    async def _body(self, headers: Headers, receive: Receive, most: int) -> bytes:
        too_large = _Refused(413, f"the body is over {most:,} bytes; split it")
        if int(headers.get("content-length", 0)) > most:
            raise too_large
        body = bytearray()
        try:
            async with asyncio.timeout(self._limits.body_seconds):
                while True:
                    message = await receive()
                    if message["type"] != "http.request":
                        raise _Refused(400, "the body broke off")
                    body += message.get("body", b"")
                    if len(body) > most:
                        raise too_large
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            raise _Refused(
                408, f"the body took over {self._limits.body_seconds:g} seconds to arrive"
            ) from None


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _is_loopback(url: str) -> bool:
    try:
        name = urllib.parse.urlsplit(url).hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
