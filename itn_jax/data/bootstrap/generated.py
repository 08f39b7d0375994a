"""Generated speech: the warm start's entries, and phrases for the classifier to learn from."""

import contextlib
import itertools
import random
from collections.abc import Iterator, Sequence

from itn_jax.errors import InputError
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.entries import Entry
from itn_jax.languages.language import Language
from itn_jax.languages.lexicon import Lexicon
from itn_jax.languages.spelling import read_suffixes
from itn_jax.languages.spoken_words import registers_of
from itn_jax.languages.verbalizer import NoWordError, Verbalizer
from itn_jax.text import units
from itn_jax.text.entities import Kind
from itn_jax.text.tokeniser import clean
from itn_jax.text.units import CATEGORIES, Morph

WARM_ENTRIES = 10_000
_GLOSSES = (
    *(day.replace("-", " ") for day in units.DAYS),
    *units.DAYPARTS,
    *units.WEEKDAYS,
    *units.MONTHS,
    *(f"{modifier} {period}" for modifier in units.MODIFIERS for period in units.PERIODS),
    *(f"{edge} of month" for edge in units.EDGES),
)


def phrases(language: Language, rng: random.Random, inflected: float = 0.4) -> Iterator[tuple[str, str]]:
    """Yields, without end, an entity said in some register, and its value. A share of them have a suffix."""
    speakers = [Verbalizer(language, register, rng) for register in registers_of(language)]
    if "formal" not in registers_of(language):
        raise InputError(f"{language.folder}: its lexicon has no numerals of its own; list at least 1 to 10")
    suffixes = [
        s.written or s.spelling
        for s in read_suffixes(language.folder)
        if s.slot in ("inflection", "case") or s.unit == "+link"
    ]
    while True:
        number = rng.randrange(1, 10 ** rng.randint(1, 3)) * 10 ** rng.choice((0, 0, 0, 1, 2, 3, 3, 5))
        choices: tuple[tuple[Kind, str], ...] = (
            ("NUMBER", str(number)),
            ("NUMBER", f"{number % 100}{rng.choice(('', '', '.5'))}"),
            ("MONEY", f"{number} {rng.choice(('INR', 'INR', 'INR', 'USD', 'EUR', 'GBP'))}"),
            (
                "DATETIME",
                f"{rng.randint(1, 12)}:{rng.choice(('00', '00', '15', '30', '45', '00 am', '00 pm'))}",
            ),
            ("DATETIME", f"--{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"),
            ("TEMPORAL", rng.choice(_GLOSSES)),
        )
        kind, value = rng.choice(choices)
        suffix = rng.choice(suffixes) if suffixes and rng.random() < inflected else ""
        with contextlib.suppress(NoWordError):
            yield clean(rng.choice(speakers).say(kind, value, suffix)), value


def warm_entries(language: Language, count: int = WARM_ENTRIES) -> list[Entry]:
    """Returns generated words, whole and with their suffixes, as a dictionary of numerals would list them.

    The built-in lexicon gives each word its units, in phrases that it reads as the value that was said.
    """
    finder = LexiconFinder.of(language.code, language.entries())
    entries: dict[str, Entry] = {}
    for text, value in itertools.islice(phrases(language, random.Random(0), 0.9), 50 * count):
        if all(word in entries for word in text.split()):
            continue
        morphs = finder.scan(text)
        if [str(match.value) for match in finder.compose(text, morphs)] == [value]:
            for entry in _words(text, morphs):
                entries.setdefault(entry.spelling, entry)
        if len(entries) >= count:
            break
    return list(entries.values())[:count]


def _words(text: str, morphs: list[Morph]) -> Iterator[Entry]:
    starts = [index for index, morph in enumerate(morphs) if not morph.fused]
    for first, stop in itertools.pairwise([*starts, len(morphs)]):
        word = morphs[first:stop]
        meaning = tuple(unit for morph in word for unit in morph.units)
        spelling = text[word[0].start : word[-1].end]
        # A phrase such as "day after tomorrow" is one entry, but "four o'clock" is two words.
        is_whole = word[0].category.name != "suffix" and (" " not in spelling or len(word) == 1)
        if is_whole and not any(m.category.is_context and m.category.name != "suffix" for m in word):
            yield Entry(spelling, meaning, word[0].english, word[-1].bound)


def new_stems(language: Language, base: Sequence[Entry], words: Sequence[Entry]) -> list[Entry]:
    """Returns the few of `words` that `base` and the sound rules cannot spell from shorter ones."""
    stems: list[Entry] = []
    bare = (word for word in words if not any(CATEGORIES[unit].name == "suffix" for unit in word.units))

    def size(entry: Entry) -> tuple[int, int]:
        return len(entry.units), len(entry.spelling) if len(entry.units) == 1 else 0

    for _, group in itertools.groupby(sorted(bare, key=size), size):
        lexicon = Lexicon(language, [*base, *stems])
        stems += [
            entry
            for entry in group
            if tuple(unit for morph in lexicon.analyse(entry.spelling).morphs for unit in morph.units)
            != entry.units
        ]
    return stems
