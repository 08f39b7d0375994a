"""Finding where the sentences of a line start, from its punctuation and without its case."""

import functools
import re
from pathlib import Path

from itn_jax import files
from itn_jax.casing.pieces import MASKS

# End marks, the quotes and brackets that close after them, and the spacing before the next sentence.
_BREAK = re.compile(r"""([.?!।](?<![.?!].)[.?!]*+)((?:["'”’)\]]|\s''(?!\S))*+)\s++(?=\S)""")
_MASK = "|".join(map(re.escape, MASKS))
# A label of a sound or a speaker, which stands before a sentence: "(sighs) ", "- [door slams] ".
_LABEL = re.compile(
    rf"[\s>–—-]{{0,4}}+(?!{_MASK})" r"(?:\([^()]{1,40}+\)|\[[^\[\]]{1,40}+\]):?\s++(?=[^\s,;:.?!])"
)
_LAST_WORD = re.compile(r"(?<![\w.&'’])[\w.&'’]*$")
_NEXT_WORD = re.compile(r"""["'“‘(\[]?(\w{0,12})""")
_INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]|\d+[ap]\.m")
_OPENED_INSIDE = re.compile(r"\w \([^()]*$")  # A bracket inside a sentence: it came (at last!) so we left.
_LONGEST_ABBREVIATION, _LONGEST_ASIDE = 12, 120


@functools.cache
def listed_words(*roles: str) -> frozenset[str]:
    rows = files.read_rows(Path(__file__).with_name("sentence_words.tsv"))
    return frozenset(word for _, (name, words) in rows if name in roles for word in words.split())


def _ends_sentence(line: str, found: re.Match[str]) -> bool:
    marks, closers = found.groups()
    if line[found.end()] in ",;:.)":
        return False
    after = _NEXT_WORD.match(line, found.end())
    following = after[1].lower() if after else ""
    if marks.startswith(".."):  # A pause.
        return False
    is_aside = marks != "." and ")" in closers
    if is_aside and _OPENED_INSIDE.search(line, max(found.start() - _LONGEST_ASIDE, 0), found.start()):
        return False
    if marks != ".":  # In `"help!" was a hit` and `"why?" she asked`, the sentence goes on.
        return not closers or following in listed_words("opener")
    before = _LAST_WORD.search(line[max(found.start() - _LONGEST_ABBREVIATION, 0) : found.start()])
    word = before[0].lower() if before else ""
    if word in listed_words("never"):
        return False
    if word in listed_words("maybe") or (_INITIALS.fullmatch(word) and word != "i"):
        return following in listed_words("opener") or following in listed_words("speaker")
    return not (word in listed_words("number") and following[:1].isdigit())


def split_sentences(line: str) -> list[str]:
    """Returns the sentences of `line`, each with the spacing after it, so that they join to `line`.

    A label in brackets at a sentence's start is a sentence of its own.
    """
    starts: list[int] = []
    for start in 0, *(found.end() for found in _BREAK.finditer(line) if _ends_sentence(line, found)):
        if not starts or start > starts[-1]:  # Else the break was inside a label, or at its end.
            starts.append(start)
            while label := _LABEL.match(line, starts[-1]):
                starts.append(label.end())
    return [line[start:end] for start, end in zip(starts, [*starts[1:], len(line)], strict=True)]
