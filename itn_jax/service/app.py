"""The routes. Nothing here writes a transcript to a log, or quotes one in an error."""

import asyncio
import dataclasses
import io
import logging
import traceback
from collections.abc import Sequence
from typing import Annotated, Any

import fastapi
import pydantic
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

import itn_jax
from itn_jax.errors import InputError
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.outputs import Conversion
from itn_jax.live import Live, Update
from itn_jax.pipeline import Normalizer
from itn_jax.service import messages
from itn_jax.service.batching import Batcher, Request
from itn_jax.service.guard import Guard, as_json, json_response
from itn_jax.service.limits import Limits

_MEDIA_TYPES = {
    "html": "text/html",
    "vtt": "text/vtt",
    "json": "application/json",
    "jsonl": "application/jsonl",
}
_POLICY_VIOLATION = 1008  # Of a WebSocket that is closed.
_FAULT = "the service failed on this request; its log says where"


def application(normalizer: Normalizer, token: str | None, limits: Limits) -> ASGIApp:
    refusal: dict[int | str, dict[str, Any]] = {"4XX": {"model": messages.Refusal}}
    app = fastapi.FastAPI(
        title="itn-jax", version=itn_jax.__version__, docs_url=None, redoc_url=None, responses=refusal
    )
    batcher = Batcher(normalizer)
    for kind in InputError, pydantic.ValidationError, RequestValidationError, HTTPException:
        app.add_exception_handler(kind, _refuse)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "version": itn_jax.__version__}

    # The body is read as JSON whatever its Content-Type, as curl calls any body a form.
    @app.post("/normalize", openapi_extra=_body("application/json", _schema(messages.Turns)))
    async def normalize(request: fastapi.Request) -> fastapi.Response:
        """Gives the object of `--output jsonl`, or a list of them for `texts`."""
        if request.query_params:
            raise InputError("this route takes no query; put now, expect and lang in the body")
        turns = messages.Turns.model_validate_json((await request.body()).removeprefix(b"\xef\xbb\xbf"))
        if turns.words is not None:
            result = await asyncio.to_thread(normalizer.within(turns.preset()).words, turns.timed())
            return json_response(result.to_dict() | {"words": list(map(dataclasses.asdict, result.words))})
        texts = [turns.text] if turns.text is not None else turns.texts or []
        found = [result.to_dict() for result in await batcher.convert(Request(texts, turns.preset()))]
        return json_response(found if turns.text is None else found[0])

    @app.post(
        "/file", openapi_extra=_body("application/octet-stream", {"type": "string", "format": "binary"})
    )
    async def file(
        request: fastapi.Request, query: Annotated[messages.FileQuery, fastapi.Query()]
    ) -> fastapi.Response:
        """Gives what `itn-jax normalize` would write for the transcript that the body is."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise InputError("send the file itself as the body, not a form: curl --data-binary @FILE")
        return await asyncio.to_thread(_convert_file, normalizer, await request.body(), query)

    @app.websocket("/live")
    async def live(socket: fastapi.WebSocket) -> None:
        try:
            settings = messages.Settings.model_validate(dict(socket.query_params)).preset()
        except ValueError as error:
            return await socket.send_denial_response(await _refuse(socket, error))
        await socket.accept()
        return await _follow(socket, normalizer.within(settings).live(), limits.idle_seconds)

    app.add_middleware(_Faults)
    return Guard(app, token, limits)


def _schema(model: type[pydantic.BaseModel]) -> dict[str, Any]:
    """The schema of a body stands in its route, so what it refers to is named from there."""
    where = "#/paths/~1normalize/post/requestBody/content/application~1json/schema/$defs/{model}"
    return model.model_json_schema(ref_template=where)


def _body(media_type: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}}


def _convert_file(normalizer: Normalizer, body: bytes, query: messages.FileQuery) -> fastapi.Response:
    options = FileOptions(
        **query.model_dump(exclude=set(messages.Settings.model_fields)), redact=normalizer.redacts
    )
    conversion = Conversion(io.BytesIO(body), "the body", normalizer.within(query.preset()).convert, options)
    written = "".join(conversion).encode("utf-8", "backslashreplace")
    media_type = _MEDIA_TYPES.get(query.output or conversion.format, "text/plain")
    return fastapi.Response(written, media_type=media_type, headers={"x-content-type-options": "nosniff"})


async def _follow(socket: fastapi.WebSocket, live: Live, idle_seconds: float) -> None:
    """A bad message gets an error, and the channel goes on."""
    while True:
        try:
            message = await asyncio.wait_for(socket.receive(), idle_seconds)
        except TimeoutError:
            return await socket.close(_POLICY_VIOLATION, f"no update came for {idle_seconds:g} seconds")
        if message["type"] == "websocket.disconnect":
            return None
        try:
            said = messages.LiveUpdate.model_validate_json(message.get("text") or message.get("bytes") or "")
            reply = _captions(await asyncio.to_thread(_update, live, said))
        except (InputError, pydantic.ValidationError) as error:
            reply = {"error": _cause(error)}
        await socket.send_text(as_json(reply).decode())


def _update(live: Live, said: messages.LiveUpdate) -> Update:
    return live.finish() if said.finish else live.update(said.text or said.timed(), final=said.final)


def _captions(update: Update) -> dict[str, Any]:
    settled, provisional = update
    return {
        "settled": str(settled),
        "provisional": str(provisional),
        "entities": [entity.to_dict() for entity in settled.entities],
        "provisional_entities": [entity.to_dict() for entity in provisional.entities],
    } | ({"revised": update.revised._asdict()} if update.revised else {})


async def _refuse(_: object, error: Exception) -> fastapi.Response:
    if isinstance(error, HTTPException):
        return json_response({"error": error.detail}, error.status_code)
    return json_response({"error": _cause(error)}, 400)


def _cause(error: Exception) -> str:
    if not isinstance(error, pydantic.ValidationError | RequestValidationError):
        return str(error)
    first, *_ = error.errors()
    place: Sequence[object] = first["loc"]
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] == "json_invalid":
        return f'{cause}; send an object such as {{"text": "ten dollars"}}'
    return f"{'.'.join(map(str, place)):.80}: {cause}" if place else cause


class _Faults:
    """Logs where an unforeseen error arose, and not its message, which may quote a transcript."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except fastapi.WebSocketDisconnect:
            pass
        except Exception as error:
            where = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger("uvicorn.error").error("%s at\n%s", type(error).__name__, where)
            if scope["type"] == "http":
                await json_response({"error": _FAULT}, 500)(scope, receive, send)
