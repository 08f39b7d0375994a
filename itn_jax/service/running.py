"""Starts and stops the service: in this process, or in several that share one socket."""

import contextlib
import multiprocessing
import os
import signal
import socket
import sys
import threading
from typing import Any

import uvicorn
import websockets  # noqa: F401  Without it, uvicorn would refuse /live only when it is asked.

from itn_jax.errors import InputError
from itn_jax.languages import language
from itn_jax.pipeline import Normalizer, preset
from itn_jax.service.app import application
from itn_jax.service.limits import Limits

_SAMPLE = "Um, the the code is b twelve comma call 9876543210 by five tomorrow period"
_GRACE_SECONDS = 60  # For the requests that are under way at a SIGTERM.
_STOPS = signal.SIGINT, signal.SIGTERM


def find_address(host: str, port: int) -> tuple[socket.AddressFamily, tuple[Any, ...]]:
    try:
        family, *_, address = min(
            socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        )
    except (OSError, UnicodeError):
        raise InputError(f"{host!r:.80} is no address of this machine") from None
    return family, address


def serve(
    normalizer: Normalizer,
    family: socket.AddressFamily,
    address: tuple[Any, ...],
    token: str | None,
    jobs: int,
) -> None:
    load_models(normalizer)
    try:
        listener = socket.create_server(address, family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            f"cannot listen on port {address[1]} of {address[0]}: {os.strerror(error.errno or 0)}"
        ) from None
    host, port = listener.getsockname()[:2]
    with listener:
        for stop in _STOPS:  # Uvicorn answers these, and raises each again once it has stopped.
            signal.signal(stop, lambda *_: sys.exit())
        spawn = multiprocessing.get_context(
            "spawn"
        )  # Not forked: that is unsafe once JAX has loaded a model.
        others = [spawn.Process(target=_work, args=(normalizer, token, listener)) for _ in range(jobs - 1)]
        try:
            for process in others:
                process.start()
            print(
                f"itn-jax: serving on http://{f'[{host}]' if ':' in host else host}:{port}",
                file=sys.stderr,
                flush=True,
            )
            server(normalizer, token, Limits()).run([listener])
        finally:
            for process in others:
                process.terminate()
            for process in others:
                process.join()


def load_models(normalizer: Normalizer) -> None:
    for code in language.codes():
        normalizer.within(preset(lang=code))(_SAMPLE)


def server(normalizer: Normalizer, token: str | None, limits: Limits) -> uvicorn.Server:
    config = uvicorn.Config(
        application(normalizer, token, limits),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=limits.message_bytes,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    return uvicorn.Server(config)


def _work(normalizer: Normalizer, token: str | None, listener: socket.socket) -> None:
    load_models(normalizer)
    own = server(normalizer, token, Limits())

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            own.should_exit = True

    threading.Thread(target=end_with_parent, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        own.run([listener])
