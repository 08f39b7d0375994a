"""From the files of each public source, given by their paths, to lines of text."""

import collections
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from itn_jax.languages.brahmic.script import letters_of

Files = Mapping[str, str]
Fetch = Callable[[str], Files]  # By the source's name.
Parts = Iterator[tuple[str, Iterable[str]]]  # Files of the corpus folder: each one's path, and its lines.
Document = list[str]  # Its paragraphs or turns.

_FEWEST_WORDS = 4
_TAMIL = re.compile(letters_of("tamil"))
_PROSE = re.compile(r"[.?!][\"'”’]?$")
_NOTICE_FROM = 5  # A paragraph in this many books is one of Wikisource's own notices.
_SPEAKER = re.compile(r"\*\*([^*]+):\*\*\s*")
_ASIDE = re.compile(r"\\\[[^\]]*\]\s*")  # A time, or a sound: \[laughter\]
_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
_TOKENISED = re.compile(r" (?=[,.;:?!%)]|'s\b|n't\b)|(?<=[($]) |'' ?")


def _spaced(text: str) -> str:
    return " ".join(text.replace("\ufeff", "").replace("\u2060", "").split())


def books(files: Files) -> Iterator[Document]:
    """Keeps the paragraphs of prose. Headings, verse and lists of contributors end in no mark."""
    prose = [
        [line for line in map(_spaced, text.splitlines()) if _PROSE.search(line) and _TAMIL.search(line)]
        for text in files.values()
    ]
    seen = collections.Counter(line for book in prose for line in set(book))
    return ([line for line in book if seen[line] < _NOTICE_FROM] for book in prose)


def sentences(documents: list[Document]) -> Iterator[str]:
    found = (s for document in documents for line in document for s in re.split(r"(?<=[.?!]) ", line))
    return (sentence for sentence in found if sentence.count(" ") >= _FEWEST_WORDS - 1)


def pairs(files: Files) -> Iterator[str]:
    """Yields English, a tab and its translation. The files are listed in twos, the English one first."""
    texts = [text.removesuffix("\n").split("\n") for text in files.values()]
    for english, translation in zip(texts[::2], texts[1::2], strict=True):
        rows = zip(map(_spaced, english), map(_spaced, translation), strict=True)
        yield from ("\t".join(row) for row in rows if all(row))


def wikisplit(files: Files) -> Iterator[str]:
    """The first column has a sentence as Wikipedia had it, with spaces around its marks."""
    for text in files.values():
        yield from (_spaced(_TOKENISED.sub("", row.split("\t")[0])) for row in text.splitlines())


def gap(files: Files) -> Iterator[str]:
    for text in files.values():
        yield from (
            _spaced(row.split("\t")[1].replace("``", '"').replace("''", '"')) for row in text.splitlines()[1:]
        )


def dialogues(files: Files) -> Iterator[Document]:
    for text in files.values():
        yield from ([_spaced(turn["utterance"]) for turn in talk["turns"]] for talk in json.loads(text))


def podcasts(files: Files) -> Iterator[Document]:
    """A paragraph without a speaker's name goes on with the turn before it."""
    for text in files.values():
        turns: list[str] = []
        for line in text.splitlines():
            speaker = _SPEAKER.match(line)
            said = _LINK.sub(r"\1", _ASIDE.sub("", line[speaker.end() if speaker else 0 :]))
            said = re.sub(r"[\\*`]", "", said)
            if speaker or not turns:
                turns.append(said)
            else:
                turns[-1] += f" {said}"
        yield [turn for turn in map(_spaced, turns) if turn]
