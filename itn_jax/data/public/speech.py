"""The words of TED's talks and of Rev's earnings calls, from their files of one word a line."""

import csv
import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from itn_jax.punctuation.words import Mark, mark_of

_TED_MARKS = {"O": ""} | {mark.name: mark.text for mark in Mark}
_CLITIC = re.compile(r"'(?:s|re|m|ve|ll|d)|n't")
_NOT_SPOKEN = re.compile(r"<.*>")  # <unk>, <inaudible>.


class Word(NamedTuple):
    written: str  # With its case and marks.
    entity: str = ""  # The key, in its call's file of spoken forms, of what it is part of.


def talk_words(text: str) -> list[Word]:
    """A clitic has a line of its own: we, 're."""
    words: list[str] = []
    for token, _, label in (line.partition("\t") for line in text.splitlines()):
        token = token.rstrip(",.?")
        if words and (not token or _CLITIC.fullmatch(token)):
            last = words.pop()
            token, label = last.rstrip(",.?") + token, label if token or label != "O" else mark_of(last).name
        words.append(token + _TED_MARKS[label])
    return list(map(Word, words))


def call_words(text: str) -> list[Word]:
    rows = csv.DictReader(text.splitlines(), delimiter="|", quoting=csv.QUOTE_NONE, restval="")
    return [
        Word(
            row.get("prepunctuation", "") + row["token"] + row["punctuation"],
            "".join(re.findall(r"^\['(\d+):", row["tags"])),
        )
        for row in rows
        if row["token"] and not _NOT_SPOKEN.fullmatch(row["token"])
    ]


def with_plain_marks(words: Sequence[Word]) -> list[Word]:
    """Keeps only commas, periods and question marks, which other marks are read as."""
    return [
        Word(_bare(word.written) + mark_of(word.written[-1]).text) for word in words if _bare(word.written)
    ]


def marks_onto(heard: str, words: Sequence[Word]) -> list[Word]:
    """Gives a recogniser's words the marks of the transcriber's, by aligning the two."""
    said = [word for word in heard.split() if not _NOT_SPOKEN.fullmatch(word)]
    parts = [(part, word.written) for word in words for part in _bare(word.written).lower().split("-")]
    marks = [Mark.NONE] * len(said)
    for block in Levenshtein.opcodes([part for part, _ in parts], said):
        start, end = block.dest_start, block.dest_end
        for step, i in enumerate(range(block.src_start, block.src_end)):
            part, whole = parts[i]
            if end and _bare(whole).lower().endswith(part):
                place = min(start + step, end - 1)
                marks[place] = max(marks[place], mark_of(whole[-1]))
    return [Word(word + mark.text) for word, mark in zip(said, marks, strict=True)]


def spoken_forms(text: str) -> dict[str, list[str]]:
    """Reads a call's file of the ways in which each of its entities may have been said."""
    return {
        entity: [" ".join(candidate["verbalization"]).lower() for candidate in known["candidates"]]
        for entity, known in json.loads(text).items()
    }


def ways_to_say(words: Sequence[Word], forms: Mapping[str, list[str]]) -> Iterator[list[str]]:
    """Yields the ways to say each word, or each entity of several words. The first is as it is written."""
    for entity, group in itertools.groupby(words, lambda word: word.entity):
        own = [word.written.rstrip(",.?!;:…").lower() for word in group]
        yield from [[" ".join(own), *forms.get(entity, ())]] if entity else ([word] for word in own)


def _bare(written: str) -> str:
    return written.rstrip(",.?!;:…-")
