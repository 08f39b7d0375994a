"""Runs a command, and says what it cost.

A child's peak memory starts out as its parent's, so this file runs as a small process between the two.
"""

import json
import resource
import subprocess
import sys
import time
from typing import NamedTuple


class Finished(NamedTuple):
    last_line: str
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(*command: object) -> Finished:
    done = subprocess.run([sys.executable, __file__, *map(str, command)], capture_output=True, check=False)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr.decode()}")
    *_, last_line, costs = ["", *done.stdout.decode().splitlines()]
    return Finished(last_line, *json.loads(costs))


if __name__ == "__main__":
    started = time.perf_counter()
    status = subprocess.call(sys.argv[1:])
    seconds, usage = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(json.dumps([seconds, usage.ru_utime + usage.ru_stime, megabytes]))
    sys.exit(status)
