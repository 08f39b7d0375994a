"""The markup of Singhal et al., Table 2, and its parser.

`{spoken} [written]#` is a rewritten entity and `{spoken}# [gloss]` one that stays as spoken: the block
marked # is what the readable text shows. A backslash goes before each of `{ } [ ] # \\` that is text.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from itn_jax.errors import InputError
from itn_jax.text.entities import Entity

_SPECIAL = re.compile(r"[{}\[\]#\\]")
_TEXT = r"(?:[^{}\[\]#\\]|\\.)*+"
_PLAIN = re.compile(_TEXT, re.DOTALL)
_BLOCK = re.compile(rf"\{{({_TEXT})\}}(?:# \[({_TEXT})\]| \[({_TEXT})\]#)", re.DOTALL)


class MarkedEntity(NamedTuple):
    """An entity of parsed markup. `start` and `end` are offsets into the spoken text."""

    start: int
    end: int
    annotation: str  # The written form if `rewritten`, else the value.
    rewritten: bool


class Parsed(NamedTuple):
    text: str
    written: str
    blocks: list[MarkedEntity]


def write_markup(written: str, entities: Iterable[Entity]) -> str:
    """Returns the markup of a written line."""
    parts, position = [], 0
    for entity in entities:
        parts.append(_escape(written[position : entity.written_start]))
        if entity.written.casefold() == entity.spoken.casefold():
            parts.append(f"{{{_escape(entity.written)}}}# [{_escape(entity.value)}]")
        else:
            parts.append(f"{{{_escape(entity.spoken)}}} [{_escape(entity.written)}]#")
        position = entity.written_end
    return "".join(parts) + _escape(written[position:])


def parse_markup(markup: str) -> Parsed:
    """Returns the spoken text, the readable text and the blocks of `markup`."""
    spoken_parts, written_parts, blocks = [], [], []
    position = length = 0
    while position < len(markup):
        if block := _BLOCK.match(markup, position):
            spoken, rewritten = _unescape(block[1]), block[3] is not None
            annotation = _unescape(block[3] if rewritten else block[2])
            blocks.append(MarkedEntity(length, length + len(spoken), annotation, rewritten))
            written, position = annotation if rewritten else spoken, block.end()
        elif (plain := _PLAIN.match(markup, position)) and plain[0]:
            spoken = written = _unescape(plain[0])
            position = plain.end()
        else:
            cause = f"{markup[position]!r} opens no whole block; as text it needs a backslash"
            raise InputError(f"column {position + 1}: {cause}")
        spoken_parts.append(spoken)
        written_parts.append(written)
        length += len(spoken)
    return Parsed("".join(spoken_parts), "".join(written_parts), blocks)


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text, flags=re.DOTALL)
