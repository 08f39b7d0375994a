"""The phrases that a speaker may say for a mark, and the question of whether one is meant so."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.editing.judge import Question, around
from itn_jax.files import split_cell
from itn_jax.languages import language


class Command(NamedTuple):
    name: str  # Its first phrase.
    place: str  # See dictation.tsv.
    text: str


class Said(NamedTuple):
    """The words `first:stop` may be a command."""

    first: int
    stop: int
    command: Command
    question: Question


@functools.cache
def commands(lang: str) -> dict[tuple[str, ...], Command]:
    found: dict[tuple[str, ...], Command] = {}
    for _, (cell, place, text) in language.load(lang).rows("dictation.tsv", 3):
        phrases = split_cell(cell)
        command = Command(phrases[0], place, text.encode("ascii").decode("unicode_escape"))
        found |= {tuple(phrase.split()): command for phrase in phrases}
    return found


def find_commands(lang: str, keys: Sequence[str]) -> Iterator[Said]:
    """Yields the longest phrase at each place. Among its neighbours, another phrase is one word."""
    table, found, joined = commands(lang), [], list[str]()
    longest, i = max(map(len, table), default=0), 0
    firsts = {phrase[0] for phrase in table}
    while i < len(keys):
        sizes = range(min(longest, len(keys) - i), 0, -1) if keys[i] in firsts else ()
        size = next((size for size in sizes if tuple(keys[i : i + size]) in table), 0)
        if size:
            command = table[tuple(keys[i : i + size])]
            found.append((i, i + size, command, len(joined)))
        joined.append(f"<{command.name}>" if size else keys[i])
        i += size or 1
    for first, stop, command, place in found:
        groups = "mark", f"mark {command.place}", f"mark {' '.join(keys[first:stop])}"
        yield Said(first, stop, command, around(groups, joined, place, place + 1))
