"""The service under load, from a client on the same machine: requests, live channels, and its memory."""

import asyncio
import contextlib
import itertools
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from bench import Bench
from tables import row, slow_milliseconds, table
from websockets.asyncio.client import connect

_TURN_WORDS, _CLIENTS = 20, 32
_CHANNELS, _UPDATES_A_SECOND = 100, 3
_SECONDS, _MINUTES = 15, 10


@contextlib.contextmanager
def _service(*options: str) -> Iterator[tuple[int, int]]:
    """Yields its port and its process."""
    command = [sys.executable, "-m", "itn_jax", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        try:
            port = int(process.stderr.readline().rpartition(":")[2])
            time.sleep(5 * ("--jobs" in options))  # The other processes load their models.
            yield port, process.pid
        finally:
            process.terminate()


def _turns(bench: Bench) -> list[str]:
    text = (bench.data_dir / "en/marks/earnings_recognised_dev.txt").read_text("utf-8")
    words = [word.strip(",.?") for word in text.lower().split()]
    return [" ".join(words[at : at + _TURN_WORDS]) for at in range(0, len(words), _TURN_WORDS)]


async def _ask(port: int, turns: Iterator[str], until: float, pause: float = 0) -> list[float]:
    """It writes HTTP itself, as a client library would take more of the machine than the service does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    waits = []
    while (started := time.perf_counter()) < until:
        body = json.dumps({"text": next(turns)}).encode()
        writer.write(
            b"POST /normalize HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(head.lower().partition(b"content-length:")[2].split()[0]))
        waits.append(time.perf_counter() - started)
        await asyncio.sleep(pause)
    writer.close()
    return waits


async def _speak(port: int, turns: Iterator[str], until: float) -> list[float]:
    """A wait counts from when its update was due, so a service that falls behind shows it."""
    waits = []
    async with connect(f"ws://127.0.0.1:{port}/live", proxy=None) as live:
        due = time.perf_counter() + 1 + random.random()
        while due < until:
            words = next(turns).split()
            for count in range(1, len(words) + 1):
                await asyncio.sleep(due - time.perf_counter())
                await live.send(json.dumps({"text": " ".join(words[:count]), "final": count == len(words)}))
                assert "settled" in json.loads(await live.recv())
                waits.append(time.perf_counter() - due)
                due += 1 / _UPDATES_A_SECOND
    return waits


async def _load(
    port: int, turns: Iterator[str], seconds: float, clients: int, channels: int, pause: float = 0
) -> list[float]:
    until = time.perf_counter() + seconds
    askers = [_ask(port, turns, until, pause) for _ in range(clients)]
    each = await asyncio.gather(*askers, *(_speak(port, turns, until) for _ in range(channels)))
    return list(itertools.chain(*each))


def service(bench: Bench) -> None:
    header = f"options | requests/s | their 95th percentile, ms | that of {_CHANNELS} live channels, ms"
    print(table("The service", header))
    for options in [], ["--readable"], ["--readable", "--jobs", "2"]:
        with _service(*options) as (port, _):
            asked = asyncio.run(_load(port, itertools.cycle(_turns(bench)), _SECONDS, _CLIENTS, 0))
            live = asyncio.run(_load(port, itertools.cycle(_turns(bench)), _SECONDS, 0, _CHANNELS))
        print(
            row(
                f"`{' '.join(options)}`" if options else "none",
                f"{len(asked) / _SECONDS:,.0f}",
                slow_milliseconds(asked),
                slow_milliseconds(live),
            ),
            flush=True,
        )


def memory(bench: Bench) -> None:
    """Each minute has new connections: ten live channels, and about 40 requests a second."""
    turns, megabytes = itertools.cycle(_turns(bench)), []
    with _service("--readable") as (port, process):
        for _ in range(_MINUTES):
            asyncio.run(_load(port, turns, 60, clients=4, channels=10, pause=0.1))
            status = Path(f"/proc/{process}/status").read_text()
            megabytes.append(f"{int(status.partition('VmRSS:')[2].split()[0]) / 1000:.0f}")
    print(table("The service's memory", "MB after each minute", [", ".join(megabytes)]))
