import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200, database=None)
settings.load_profile("seeded")

# Many tests start a process, and half of its time would go on compiling JAX's and TensorFlow's sources again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_configure(config):
    """The quick tests' networks are so small that XLA takes longer to optimize them than to run them."""
    if config.option.markexpr == "not slow":
        os.environ.setdefault("JAX_DISABLE_MOST_OPTIMIZATIONS", "1")


@pytest.fixture(scope="session")
def data_dir():
    """The corpus folder. Tests that need it skip without it."""
    folder = os.environ.get("ITN_JAX_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ITN_JAX_DATA names no corpus folder")
    return Path(folder)


@pytest.fixture(scope="session")
def cli():
    """Runs `itn-jax` in a process of its own. Input is text or bytes; output is text, line ends intact."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "itn_jax", *map(str, arguments)]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(command, input=data, capture_output=True, check=False, **options)
        return subprocess.CompletedProcess(
            command, done.returncode, done.stdout.decode(), done.stderr.decode()
        )

    return run
