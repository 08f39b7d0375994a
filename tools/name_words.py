"""Sorts the words of the corpus into names and others, for `--redact`.

    python tools/name_words.py -o itn_jax/pretrained/names

English words are sorted by how they are capitalised. A surname is a capitalised word that often follows a
given name, and a further given name is one that often goes before a surname. The first given names are those
of languages/en/names.tsv. A language without case gets only its common words.
"""

import argparse
import collections
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import regex

from itn_jax.data.corpora import corpus_files, find_data_dir, read_sentences
from itn_jax.files import write_whole
from itn_jax.languages import language
from itn_jax.redaction.vocabulary import listed_names
from itn_jax.text.tokeniser import clean

Counts = collections.Counter[str]
_WORD_OR_MARK = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\S")
_CASELESS_WORD = regex.compile(r"[\p{Lo}\p{M}]+")
_COMMON, _ORDINARY, _PROPER, _CASELESS = 1500, 12, 25, 3  # The fewest uses of such a word.
_WIKI_FILES = 4


def count_cases(lines: Iterable[str]) -> tuple[Counts, Counts, collections.Counter[tuple[str, str]]]:
    """Returns the uses of each word in lower case, with a capital inside a sentence, and of such pairs."""
    lower, capital, pairs = Counts(), Counts(), collections.Counter[tuple[str, str]]()
    for line in lines:
        words = _WORD_OR_MARK.findall(line.replace("’", "'"))
        lower.update(filter(str.islower, words))
        inner = [
            word.lower().removesuffix("'s") if word[0].isupper() and (last.isalpha() or last == ",") else ""
            for last, word in itertools.pairwise(words)
        ]
        capital.update(filter(None, inner))
        first = words[0].lower() if words[0].istitle() else ""
        pairs.update(filter(all, itertools.pairwise([first, *inner])))
        pairs.update(("in", name) for word, name in zip(words, inner, strict=False) if name and word == "in")
    return lower, capital, pairs


def partners(
    pairs: Iterable[tuple[tuple[str, str], int]], known: set[str], capital: Counts, share: float
) -> set[str]:
    """Returns the second words of which at least `share` of the uses are beside two or more of `known`."""
    uses, kinds = Counts(), Counts()
    for (first, second), count in pairs:
        if first in known:
            uses[second] += count
            kinds[second] += 1
    return {word for word in uses if kinds[word] > 1 and uses[word] >= share * capital[word]}


def english_classes(data_dir: Path | None) -> Iterator[tuple[str, set[str]]]:
    paths = corpus_files(data_dir, "en/wiki")[:_WIKI_FILES] + corpus_files(data_dir, "en/running")
    lower, capital, pairs = count_cases(line for path in paths for line in read_sentences(path))
    proper = {word for word, count in capital.items() if len(word) > 1 and lower[word] * 4 < count}
    seeds = {name for name, role in listed_names(language.load("en")).items() if role in ("given", "indian")}
    surnames = partners(pairs.items(), seeds, capital, 0.1) & proper
    backwards = (((second, first), count) for (first, second), count in pairs.items())
    given = partners(backwards, surnames, capital, 0.5) & proper
    given = {word for word in given if len(word) > 3 and lower[word] * 20 < capital[word]}
    ordinary = {word for word, count in lower.items() if count >= _ORDINARY} - proper
    yield "common", (common := {word for word in ordinary if lower[word] >= _COMMON})
    yield "ordinary", ordinary - common
    places = {word for word in proper if pairs["in", word] >= max(0.1 * capital[word], 2)} - given
    backwards = (((second, first), count) for (first, second), count in pairs.items())
    surnames |= (
        partners(backwards, surnames, capital, 0.1) & proper
    )  # Those that are less surely given names.
    yield "given", given
    yield "surname", surnames - given - places
    yield "place", places
    yield "proper", {word for word in proper if capital[word] >= _PROPER} - given - surnames - places


def caseless_classes(data_dir: Path | None, lang: str) -> Iterator[tuple[str, set[str]]]:
    """Only transcripts are read, as books are full of names."""
    paths = [path for path in corpus_files(data_dir, f"{lang}/pool") if not path.name.startswith("stories.")]
    lines = (line for path in paths for line in read_sentences(path))
    counts = Counts(word for line in lines for word in _CASELESS_WORD.findall(clean(line)))
    yield "ordinary", {word for word, count in counts.items() if count >= _CASELESS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--out", type=Path, required=True)
    parser.add_argument("--data-dir")
    parser.add_argument("--lang", nargs="+", default=language.codes())
    arguments = parser.parse_args()
    data_dir = find_data_dir(arguments.data_dir)
    for lang in arguments.lang:
        classes = english_classes(data_dir) if lang == "en" else caseless_classes(data_dir, lang)
        with write_whole(arguments.out / f"{lang}.txt") as sink:
            for name, words in classes:
                sink.write(f"{name} {' '.join(sorted(words))}\n")


if __name__ == "__main__":
    main()
