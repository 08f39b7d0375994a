"""`itn-jax serve`"""

import ipaddress
from pathlib import Path
from typing import Annotated, Any

import typer

from itn_jax.cli._normalizer import build, with_normalizer_options
from itn_jax.errors import InputError, needs_extra
from itn_jax.files import read_lines

_SHORTEST_TOKEN = 8


@with_normalizer_options
def command(
    options: dict[str, Any],
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8000,
    token_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="It holds the token that each request must bring.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, max=256, metavar="N", help="Processes that answer.")] = 1,
) -> None:
    """Answer requests over HTTP and WebSocket."""
    with needs_extra("serve", "serve"):
        from itn_jax.service import running

    token = _read_token(token_file) if token_file else None
    family, address = running.find_address(host, port)
    if token is None and not ipaddress.ip_address(address[0]).is_loopback:
        raise InputError(f"other machines could reach {host}; give --token-file, or leave out --host")
    running.serve(build(options), family, address, token, jobs)


def _read_token(path: Path) -> str:
    words = [word for line in read_lines(path) for word in line.text.split()]
    if len(words) != 1 or len(words[0]) < _SHORTEST_TOKEN or not words[0].isascii():
        raise InputError(
            f"{path}: expected one token of {_SHORTEST_TOKEN} or more ASCII characters, with no space"
        )
    return words[0]
