"""Writes the tables by which `itn-jax corpus` rebuilds the held-out sets, from a corpus folder that has them.

    python tools/pin_sets.py CORPUS_FOLDER DOWNLOADS

It prints how many lines of each set come back letter for letter.
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from itn_jax.data.public import held_out, sources, speech
from itn_jax.data.public.held_out import Documents
from itn_jax.data.public.texts import Fetch
from itn_jax.data.readings.judgements import sentence_hash
from itn_jax.files import read_lines

_OURS = ("calls_dev", "calls_all_dev")  # The model-written sets.
_EDGE = 12  # Words by which a line's start, and its end, are found.


def _key(word: str) -> str:
    return re.sub(r"\W", "", word.lower()) or "_"


class Finder:
    """Finds lines in documents, whatever their case and marks."""

    def __init__(self, documents: Documents) -> None:
        self._texts = {
            name: f" {' '.join(_key(w.written) for w in words)} " for name, words in documents.items()
        }
        self._documents = documents

    def find(self, line: str) -> tuple[str, int, int] | None:
        keys = [_key(word) for word in line.split()]
        found = [*self._places(keys, len(keys))] or [*self._places(keys, _EDGE)]

        def distance(place: tuple[str, int, int]) -> int:
            name, first, count = place
            return Levenshtein.distance(
                [w.written for w in self._documents[name][first:][:count]], line.split()
            )

        return min(found, key=distance, default=None)

    def _places(self, keys: Sequence[str], edge: int) -> Iterator[tuple[str, int, int]]:
        head, tail = f" {' '.join(keys[:edge])} ", f" {' '.join(keys[-edge:])} "
        for name, text in self._texts.items():
            for start in (found.start() for found in re.finditer(re.escape(head), text)):
                least = start + int(0.9 * len(" ".join(keys))) - len(tail) if edge < len(keys) else start
                if (end := text.find(tail, max(start, least))) >= 0:
                    yield name, text.count(" ", 0, start), text.count(" ", start, end + len(tail)) - 1


def choices(ways: Sequence[list[str]], spoken: str) -> str | None:
    """Returns the numbers of the ways that give `spoken`."""
    pattern = " ".join(f"({'|'.join(map(re.escape, each))})" for each in ways)
    if not (found := re.fullmatch(pattern, spoken)):
        return None
    pairs = zip(ways, found.groups(), strict=True)
    return " ".join(str(each.index(way)) for each, way in pairs if len(each) > 1)


def pin_excerpts(corpus: Path, fetch: Fetch) -> None:
    forms = held_out.spoken_forms(fetch)
    for name, documents in held_out.documents(fetch).items():
        finder, rows = Finder(documents), []
        for line in read_lines(corpus / "en" / name):
            *spoken, written = line.text.split("\t")
            if place := finder.find(written):
                document, first, count = place
                words = documents[document][first : first + count]
                chosen = [
                    choices(list(speech.ways_to_say(words, forms.get(document, {}))), it) for it in spoken
                ]
                rows += [] if None in chosen else ["\t".join(map(str, (*place, *chosen))).rstrip()]
        held_out.table_of(name).parent.mkdir(parents=True, exist_ok=True)
        held_out.table_of(name).write_text("".join(f"{row}\n" for row in rows))
    for name, lines in held_out.excerpts(fetch):
        given, made = [line.text for line in read_lines(corpus / name)], list(lines)
        print(
            f"{name}: {len(made)} of {len(given)} lines, {sum(map(set(given).__contains__, made))} the same"
        )


def pin_labels(corpus: Path) -> None:
    for path in corpus.glob("*/labelled/*.jsonl"):
        (out := held_out.SETS / path.relative_to(corpus)).parent.mkdir(parents=True, exist_ok=True)
        with out.open("w", encoding="utf-8") as file:
            for record in (json.loads(line.text) for line in read_lines(path)):
                known = (
                    {"text": record["text"]}
                    if path.stem in _OURS
                    else {"hash": sentence_hash(record["text"])}
                )
                labels = [{key: it[key] for key in it if key != "spoken"} for it in record["entities"]]
                print(
                    json.dumps({"id": record["id"], **known, "entities": labels}, ensure_ascii=False),
                    file=file,
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("downloads", type=Path, help="where the sources' files are, or are to be put")
    arguments = parser.parse_args()
    pin_labels(arguments.corpus)
    pin_excerpts(arguments.corpus, lambda name: sources.download(name, arguments.downloads, sources.GITHUB))


if __name__ == "__main__":
    main()
