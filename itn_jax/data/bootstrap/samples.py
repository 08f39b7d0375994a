"""What the classifier learns from: words in their places, each with a kind of unit that it is or is not.

Every candidate looks like a known word, so looks alone must not satisfy the classifier. Positives and
look-alike negatives are misspelled in the same way, and differ only in where they stand.
"""

import collections
import itertools
import random
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from itn_jax.data.bootstrap.candidates import is_read
from itn_jax.data.bootstrap.generated import phrases
from itn_jax.data.bootstrap.transcripts import Occurrence, Transcripts
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.language import Language
from itn_jax.languages.spelling import Spelling

_GENERATED_PHRASES = 600
_SEARCHED_WORDS = 30_000


class SampledLine(NamedTuple):
    occurrence: Occurrence
    category: str
    is_valid: bool = True


def make_samples(
    transcripts: Transcripts, finder: LexiconFinder, doubtful: Container[str], count: int
) -> list[SampledLine]:
    """Returns `count` samples, half of them valid by what `finder` knows. None is a `doubtful` word."""
    rng = random.Random(0)
    common = [word for word, _ in transcripts.counts.most_common(_SEARCHED_WORDS) if word not in doubtful]
    known = dict.fromkeys(word for word in common if is_read(word, finder.scanner.lexicon))
    others = [word for word in common if word not in known]
    drawn = rng.choices(others, [transcripts.counts[word] for word in others], k=count) if others else []
    elsewhere = [rng.choice(transcripts.occurrences(word)) for word in drawn] or [Occurrence("", "", "")]

    real = (occurrence for word in known for occurrence in transcripts.occurrences(word))
    by_category = collections.defaultdict(list)
    for sample in _in_entities(itertools.chain(real, _generated(finder.language, elsewhere, rng)), finder):
        by_category[sample.category].append(sample)
    numerals = [sample.occurrence.word for sample in by_category["number"]]
    # The square root gives rare kinds, such as months, a share that can be learned.
    shares = [len(members) ** 0.5 for members in by_category.values()]

    samples: list[SampledLine] = []
    for members in rng.choices(list(by_category.values()), shares, k=count // 2):
        place, category, _ = rng.choice(members)
        word = _misspell(place.word, finder.language.spelling, rng) if rng.random() < 0.8 else place.word
        wrong, chance = rng.choice(elsewhere), rng.random()
        if chance < 0.6:
            wrong = wrong._replace(word=word)
        elif chance < 0.7 and category == "number":
            wrong = place._replace(word=_invalid_numeral(numerals, finder, rng) or wrong.word)
        samples += SampledLine(place._replace(word=word), category), SampledLine(wrong, category, False)
    return samples


def _generated(language: Language, elsewhere: list[Occurrence], rng: random.Random) -> Iterator[Occurrence]:
    for phrase, _ in itertools.islice(phrases(language, rng), _GENERATED_PHRASES):
        place = rng.choice(elsewhere)
        words = [place.before, *phrase.split(), place.after]
        yield from map(Occurrence, words, words[1:], words[2:])


def _in_entities(occurrences: Iterable[Occurrence], finder: LexiconFinder) -> Iterator[SampledLine]:
    for occurrence in occurrences:
        text, start = " ".join(occurrence), len(occurrence.before) + 1
        morphs = finder.scan(text)
        first = next((morph for morph in morphs if morph.start == start), None)
        if first and any(match.start <= start < match.end for match in finder.compose(text, morphs)):
            yield SampledLine(occurrence, first.category.name)


def _misspell(word: str, spelling: Spelling, rng: random.Random) -> str:
    """Drops, doubles or replaces one sound after the first."""
    sounds = spelling.to_sounds(word)
    if len(sounds) < 4:
        return word
    at = rng.randrange(1, len(sounds))
    is_vowel = sounds[at] in spelling.vowels
    own = "" if word.isascii() else spelling.vowels if is_vowel else spelling.consonants
    other = rng.choice(own or "aeioulnrst")
    changes = [other] if is_vowel else ["", sounds[at] * 2, other]
    return spelling.to_letters(sounds[:at] + rng.choice(changes) + sounds[at + 1 :])


def _invalid_numeral(numerals: list[str], finder: LexiconFinder, rng: random.Random) -> str | None:
    """Fuses two numerals that make no one number, such as "five" and "thirty"."""
    word = finder.language.spelling.fuse(rng.choice(numerals), rng.choice(numerals))
    matches = finder.read(word)
    return None if [(match.start, match.end) for match in matches] == [(0, len(word))] else word
