"""Written text as it would be dictated. Each mark is a command, and no phrase that was written out is."""

import random
import re
from collections.abc import Iterator, Sequence

from itn_jax.editing import keys
from itn_jax.editing.commands import commands, find_commands
from itn_jax.editing.judge import Question

_PIECE = re.compile(r"[^\W_]+(?:['’.,:][^\W_]+)*%?|\.\.\.|--|[^\w\s$£]")
_SAME_SIGN = {"¶": "\n", "§": "\n\n", "“": '"', "”": '"', "--": "\u2013", "\u2014": "\u2013", "…": "..."}
_TITLES = ("mr", "mrs", "ms", "dr", "st")
# A name of a mark is a noun like these, whose sentences are many.
_NOUNS = (
    "word",
    "sign",
    "mark",
    "line",
    "symbol",
    "letter",
    "section",
    "sentence",
    "heading",
    "character",
    "tag",
    "space",
)
NOUN = re.compile(rf"\b(?:{'|'.join(_NOUNS)})\b")
_BREAK_RATE, _UNENDED_RATE, _SCRATCH_RATE = 0.12, 0.15, 0.03


def questions(
    text: str, rng: random.Random, *, renames: bool = False
) -> Iterator[tuple[str, Question, bool]]:
    """Yields the name of each command that is said, its question, and whether it is meant.

    With `renames`, a phrase takes the place of each of some nouns, and only those are yielded.
    """
    said: list[str] = []
    meant, renamed = set(), set()
    for words, is_command in _dictate(text, rng):
        if renames and words[0] in _NOUNS and not is_command:
            words = rng.choice([p for p, command in commands("en").items() if command.place != "scratch"])
            renamed.add(len(said))
        meant.update([len(said)] * is_command)
        said += words
    for first, _, command, question in find_commands("en", said):
        if first in renamed or not renames:
            yield command.name, question, first in meant


def _dictate(text: str, rng: random.Random) -> Iterator[tuple[Sequence[str], bool]]:
    def phrase(sign: str, *places: str) -> Sequence[str] | None:
        fitting = [
            p for p, it in commands("en").items() if it.text == sign and (not places or it.place in places)
        ]
        return rng.choices(fitting, [1 / (n + 1) for n in range(len(fitting))])[0] if fitting else None

    pieces = list(_PIECE.finditer(text))
    if pieces and pieces[-1][0] == "." and rng.random() < _UNENDED_RATE:
        pieces.pop()
    has_breaks = "¶" in text or "§" in text
    for last, piece in zip([None, *pieces], pieces, strict=False):
        sign = _SAME_SIGN.get(piece[0], piece[0])
        if rng.random() < _SCRATCH_RATE * (1 if sign == "." else 0.1) and last:
            yield from [(phrase(".") or (), True)] * (sign == "." and rng.random() < 0.5)
            yield phrase("", "scratch") or (), True
        elif sign[0].isalnum():
            yield (keys.key(sign),), False
        elif sign == "." and last and (last[0].lower() in _TITLES or len(last[0]) == 1):
            continue
        elif words := phrase(sign, *_places(text, piece, sign)):
            yield words, True
            if (
                sign in ".?!,:"
                and not has_breaks
                and rng.random() < _BREAK_RATE * (0.2 if sign == "," else 1)
            ):
                yield phrase(rng.choice(("\n", "\n\n"))) or (), True


def _places(text: str, piece: re.Match[str], sign: str) -> tuple[str, ...]:
    is_opening = not text[: piece.start()][-1:].strip(" (")
    if sign == "'":
        return ("never",)  # An apostrophe.
    return (("before",) if is_opening else ("after",)) if sign == '"' else ()
