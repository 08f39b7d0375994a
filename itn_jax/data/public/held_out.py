"""The sets that models are scored on, rebuilt from their public sources and the tables in sets/.

A table of excerpts has a row for each line: its document, its first word and its count of words. A row of
an ITN set also has a number for each word or entity that can be said in several ways: the way that it was.
A file of labels has each sentence's `text` if the project wrote it, and otherwise only its `hash`.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import TypeVar

import regex

from itn_jax.data.public import speech
from itn_jax.data.public.speech import Word
from itn_jax.data.public.texts import Fetch, Parts
from itn_jax.data.readings.judgements import sentence_hash
from itn_jax.files import read_lines, read_rows

T = TypeVar("T")
SETS = Path(__file__).with_name("sets")
Documents = Mapping[str, Sequence[Word]]
_SENTENCES = {"hi": "gramvaani", "ml": "indictts"}  # The pinned source that has a language's labelled lines.
_NO_WORD = regex.compile(r"<\w+>|[^\p{L}\p{M}\p{N}\u200c\u200d]")
_CHILLUS = dict(zip("ണനരലള", "ൺൻർൽൾ", strict=True))
_OLD_CHILLU = re.compile(f"([{''.join(_CHILLUS)}])്\u200d")


def documents(fetch: Fetch) -> dict[str, Documents]:
    """Returns, for each set of excerpts, the documents that it is cut from."""
    talks = _by_name(fetch("ted"), speech.talk_words)
    calls = _by_name(fetch("earnings/verbatim"), speech.call_words)
    edited = _by_name(fetch("earnings/edited"), lambda text: speech.with_plain_marks(speech.call_words(text)))
    heard = _by_name(fetch("earnings/heard"), str)
    recognised = {name: speech.marks_onto(text, calls[name]) for name, text in heard.items()}
    return {
        **{f"marks/ted_{part}.txt": talks for part in ("dev", "test", "recognised_test")},
        **{f"marks/earnings_recognised_{part}.txt": recognised for part in ("dev", "test")},
        "marks/earnings_test.txt": edited,
        **{f"case/earnings_{part}.txt": calls for part in ("dev", "test")},
        **{f"itn/earnings_{part}.tsv": calls for part in ("dev", "test")},
    }


def spoken_forms(fetch: Fetch) -> dict[str, dict[str, list[str]]]:
    return _by_name(fetch("earnings/spoken"), speech.spoken_forms)


def excerpts(fetch: Fetch) -> Parts:
    forms = spoken_forms(fetch)
    for name, own in documents(fetch).items():
        lines = []
        for _, (document, first, count, *choices) in read_rows(table_of(name), 3):
            words = own[document][int(first) : int(first) + int(count)]
            lines.append(" ".join(word.written for word in words))
            if name.startswith("itn/"):
                chosen = map(int, "".join(choices).split())
                ways = speech.ways_to_say(words, forms.get(document, {}))
                said = (each[next(chosen) if len(each) > 1 else 0] for each in ways)
                lines[-1] = f"{' '.join(said)}\t{lines[-1]}"
        yield f"en/{name}", lines


def marked(lang: str) -> Parts:
    """Yields the punctuated turns that the project wrote."""
    for path in sorted((SETS / lang / "marks").glob("*.txt")):
        yield f"{lang}/marks/{path.name}", (line.text for line in read_lines(path))


def table_of(name: str) -> Path:
    return (SETS / "en" / name).with_suffix(".tsv")


def labelled(lang: str, fetch: Fetch, own: Sequence[Path], lacking: dict[str, str]) -> Parts:
    """Yields the sets whose every sentence is found: in a pinned source, or in the user's `own` files.

    The others are noted in `lacking`, as a part of a set would give other scores under the same name.
    """
    pinned = fetch(_SENTENCES[lang]).values() if lang in _SENTENCES else ()
    lines = [line for text in pinned for line in text.splitlines()]
    lines += [line.text for path in own for line in read_lines(path)]
    known = {sentence_hash(text): text for line in lines for text in _texts_in(line)}
    for path in sorted((SETS / lang / "labelled").glob("*.jsonl")):
        name, records = f"{lang}/labelled/{path.name}", [json.loads(line.text) for line in read_lines(path)]
        texts = [record.get("text") or known.get(record["hash"]) for record in records]
        if None in texts:
            lacking[name] = f"{texts.count(None)} of its {len(texts)} sentences were not found"
        else:
            rows = (
                {"id": r["id"], "text": t, "entities": r["entities"]}
                for r, t in zip(records, texts, strict=True)
            )
            yield name, (json.dumps(row, ensure_ascii=False) for row in rows)


def _texts_in(line: str) -> Iterator[str]:
    """Yields each cell or JSON string of a line: as it is, and as the labellers saw it, without marks."""
    cells: Iterable[str] = re.split(r"[\t|]", line)
    if line.startswith("{"):
        cells = (
            json.loads(string)
            for string in re.findall(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"', line)
        )
    for cell in cells:
        yield cell.strip()
        plain = unicodedata.normalize("NFC", " ".join(_NO_WORD.sub(" ", cell).split()))
        yield plain
        yield _OLD_CHILLU.sub(lambda old: _CHILLUS[old[1]], plain).replace("\u200c", "").replace("\u200d", "")


def _by_name(files: Mapping[str, str], read: Callable[[str], T]) -> dict[str, T]:
    return {PurePosixPath(path).name.partition(".")[0]: read(text) for path, text in files.items()}
