"""Whether a word keeps the company of a number: beside another, or before what is counted.

A few hundred calls are too few for the classifier to learn this well, and it needs no learning.
"""

import functools
import math
from collections.abc import Iterable

from itn_jax.data.bootstrap.candidates import is_read
from itn_jax.data.bootstrap.transcripts import Occurrence, Transcripts
from itn_jax.languages.lexicon import Lexicon

# The share of a numeral's occurrences that are in such company, and of any other word's.
_OF_A_NUMERAL, _OF_ANOTHER = 0.6, 0.08
_MOST_WORDS = 3000


class Company:
    def __init__(self, transcripts: Transcripts, lexicon: Lexicon) -> None:
        self._transcripts, self._lexicon = transcripts, lexicon
        self._kinds = functools.cache(self._look_up)

    def evidence(self, words: Iterable[str]) -> float:
        """Returns the log of how much likelier the places of `words` are for a numeral than for another word.

        A phrase counts once however often it is said: அஞ்சல் எண் (postal code) is no evidence for five.
        """
        places = {place for word in words for place in self._transcripts.occurrences(word)}
        fitting = sum(map(self._fits, places))
        for_it, against = _OF_A_NUMERAL / _OF_ANOTHER, (1 - _OF_A_NUMERAL) / (1 - _OF_ANOTHER)
        return fitting * math.log(for_it) + (len(places) - fitting) * math.log(against)

    def unknown_words(self, least: float) -> list[str]:
        """Returns the common unknown words with more than `least` evidence, the likeliest numerals first."""
        common = (word for word, _ in self._transcripts.counts.most_common(_MOST_WORDS))
        weighed = {word: self._before_counted(word) for word in common if not is_read(word, self._lexicon)}
        return sorted((word for word in weighed if weighed[word] > least), key=lambda word: -weighed[word])

    def _before_counted(self, word: str) -> float:
        """Nouns too stand after numbers, so here a word must often stand before what is counted."""
        places = self._transcripts.occurrences(word)
        counted = {place.after for place in places if "counted" in self._kinds(place.after)}
        return self.evidence([word]) if len(counted) > 1 and word[0].isalpha() else -math.inf

    def _fits(self, place: Occurrence) -> bool:
        return "number" in self._kinds(place.before) or bool(self._kinds(place.after))

    def _look_up(self, word: str) -> frozenset[str]:
        morphs = self._lexicon.analyse(word).morphs if is_read(word, self._lexicon) else ()
        if not morphs or morphs[0].units == ("a",):
            return frozenset()
        category = morphs[0].category
        if category.is_counted or morphs[0].units in (("o'clock",), ("date",)):
            return frozenset({"counted"})
        return frozenset({"number"} & {category.name})
