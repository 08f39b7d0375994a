"""Sentences with a look-alike word, labelled by their English translation (`ta/translations.tsv`).

ஆறு is 6 where the English has "six", and stays spoken where it has "river".
"""

import functools
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from itn_jax.data.corpora import corpus_files, read_parallel
from itn_jax.data.overlap import HeldOut
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.tamil.words import WORD, any_of, has_role, ignore_unjudged
from itn_jax.evaluation.labelled import Sentence
from itn_jax.files import split_cell
from itn_jax.languages.tables import read_table
from itn_jax.text.units import MONTHS

# Where the English speaks of the time or of money, its "six" may be 6:00 or $6.
_TIME_OR_MONEY = re.compile(
    r"\b([ap]\. ?m|[ap]m|o'clock|alarms?|wake|morning|afternoon|evening|tonight|between"
    r"|dollars?|rupees?|euros?|pounds?|u\.? ?s\.? ?d)\b"
)


class _LookAlike(NamedTuple):
    parse: str
    entity: re.Pattern[str]
    no_entity: re.Pattern[str]


def aligned_pairs(data_dir: Path, rng: random.Random) -> Iterator[Sentence]:
    """Yields, shuffled, the sentences of `ta/parallel` in which the English settles a look-alike word."""
    held_out = HeldOut.from_corpus(data_dir, "ta")
    paths = corpus_files(data_dir, "ta/parallel", "tsv")
    pairs = list({row[1]: row[0] for path in paths for row in read_parallel(path)}.items())
    rng.shuffle(pairs)
    for tamil, english in pairs:
        if (sentence := label_pair(english, tamil)) and tamil not in held_out:
            yield sentence


def label_pair(english: str, tamil: str) -> Sentence | None:
    """Labels the look-alikes that `english` settles, and ignores all else that may be an entity.

    Returns None if it settles none.
    """
    if re.search("[{}|]", tamil):
        return None
    english, tamil = english.lower(), tamil.lower()
    found = list(WORD.finditer(tamil))
    words = ["", *(word[0] for word in found), ""]
    look_alikes = [_look_alikes().get(word[0]) for word in found]
    marked, done = "", 0
    for word, look_alike, before, after in zip(found, look_alikes, words, words[2:], strict=False):
        # Of two such words, the English does not say which is which.
        if look_alike is None or look_alikes.count(look_alike) > 1:
            continue
        is_entity = bool(look_alike.entity.search(english))
        if is_entity == bool(look_alike.no_entity.search(english)):
            continue
        if is_entity and _may_be_part_of_more(look_alike.parse, before, after, english):
            continue
        if not is_entity and has_role(after, "numeral", "continuing"):
            continue  # The morning of காலை எட்டு மணி (8 a.m.) is one, though the English has only "breakfast".
        marked += ignore_unjudged(tamil[done : word.start()])
        marked += f"{{{word[0]}|{look_alike.parse}}}" if is_entity else word[0]
        done = word.end()
    return parse_marked(marked + ignore_unjudged(tamil[done:])) if done else None


def _may_be_part_of_more(parse: str, before: str, after: str, english: str) -> bool:
    """Tells whether the entity may be longer than its word: "twenty six", "six rupees", "next friday"."""
    if parse.startswith("T"):
        return has_role(before, "joining") or has_role(after, "continuing")
    beside = any(word.isdigit() or has_role(word, "numeral", "point", *MONTHS) for word in (before, after))
    return beside or has_role(after, "classing") or bool(_TIME_OR_MONEY.search(english))


@functools.cache
def _look_alikes() -> dict[str, _LookAlike]:
    return {
        spelling: _LookAlike(parse, _phrases(entity), _phrases(no_entity))
        for spellings, parse, entity, no_entity in read_table("ta/translations.tsv", 4)
        for spelling in split_cell(spellings)
    }


def _phrases(cell: str) -> re.Pattern[str]:
    # The 6 of "6.5" or "1,6" is no six, and an empty cell matches nothing.
    return re.compile(rf"(?<![\w.,]){any_of(split_cell(cell))}(?![.,]?\w)" if cell else "(?!)")
