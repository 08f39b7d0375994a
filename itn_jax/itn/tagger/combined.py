"""The default recognizer: the lexicon reads the words that it knows, and the tagger the rest.

The lexicon is never wrong about the value of a word that it knows, and knows no misheard word. The tagger
reads those from their letters and their neighbours. It also gives every entity its confidence.
"""

import bisect
import itertools
from collections.abc import Sequence

from itn_jax.itn.recognizer import LexiconRecognizer
from itn_jax.itn.tagger.calibration import Calibration
from itn_jax.itn.tagger.decoding import ALMOST_CERTAIN, decode, letter_offsets, letter_probabilities
from itn_jax.itn.tagger.scoring import Scorer, Scores
from itn_jax.itn.tagger.words import (
    Morphs,
    group_words,
    is_context,
    overlay,
    touches,
    uncovered,
    users_words,
    whole_words,
)
from itn_jax.networks.model_folder import StoredModel
from itn_jax.semiotics.matches import Match
from itn_jax.semiotics.units import WORDS, Morph
from itn_jax.text.tokeniser import FORM, clean
from itn_jax.text.words import Passage

# The words that the training text has outside entities. Beside a numeral the network takes many a short one
# for a misheard digit, and would make 4,000 of நான் ஆயிரம் ("I, a thousand").
ORDINARY = "ordinary.txt"
# How sure the network must be of a word that the lexicon does not know. Chosen on the dev sets.
_TO_PROPOSE = 0.4  # If it is one sound from a known spelling of what the network takes it for.
_TO_PROPOSE_FAR = 0.9
_TO_STAND_ALONE = 0.6  # For an entity of no other words.
_TO_GARBLE = 0.15  # Above this, a numeral that is not believed still keeps its neighbours spoken.
_SHORTEST_LATIN = 6  # Letters. "line" and "even" are words, and no misheard nine or seven.


class CombinedRecognizer:
    def __init__(self, stored: StoredModel, rules: LexiconRecognizer) -> None:
        self._scorer = Scorer(stored)
        self._labels = {tuple(label.split()): index for index, label in enumerate(self._scorer.labels)}
        self._calibration = Calibration.of(stored)
        self._ordinary = frozenset(stored.files.get(ORDINARY, b"").decode().split())
        self._rules = rules

    def recognize(self, passages: Sequence[Passage]) -> list[list[Match]]:
        lines = [passage.text for passage in passages]
        curves = {False: self._calibration.known, True: self._calibration.proposed}
        return [[curves[is_proposed](match) for match, is_proposed in found] for found in self.find(lines)]

    def find(self, lines: Sequence[str]) -> list[list[tuple[Match, bool]]]:
        """Returns each entity before calibration, with whether the network proposed a word of it."""
        return list(itertools.starmap(self._find, self._scorer.score_lines(lines)))

    def _find(self, text: str, letters: list[str], scores: Scores) -> list[tuple[Match, bool]]:
        offsets = letter_offsets(letters)
        known = group_words(self._rules.scan(text))
        firm = [[self._rate(m, offsets, scores) for m in word] for word in known if _is_firm(word)]
        firm = overlay(users_words(text, self._rules.users_scanner), firm)
        tagged = whole_words(
            text, list(decode(letters, offsets, scores, self._scorer.labels, self._rules.language.spelling))
        )
        proposals = [believed for word in uncovered(firm, tagged) if (believed := self._believe(text, word))]
        words = overlay(overlay(firm, proposals), known)

        found = []
        for match in self._rules.compose(text, list(itertools.chain.from_iterable(words))):
            is_proposed, is_known = (touches(some, match.start, match.end) for some in (proposals, firm))
            if is_known or not is_proposed or (match.confidence or 0) >= _TO_STAND_ALONE:
                found.append((match, is_proposed))
        return found

    def _believe(self, text: str, word: Morphs) -> Morphs | None:
        stems = [morph for morph in word if morph.category.name not in ("suffix", "gap")]
        confidence = min((morph.confidence or 0 for morph in stems), default=0)
        if confidence < _TO_GARBLE or self._is_ordinary(text, word[0].start, word[-1].end):
            return None
        slips = max(self._rules.scanner.lexicon.distance(morph.text, morph.units) for morph in stems)
        if confidence >= (_TO_PROPOSE if slips <= 1 else _TO_PROPOSE_FAR):
            return list(self._rules.scanner.with_doubt(text, word[0].start, word[-1].end, tuple(word)))
        is_numeral = any(morph.category.name == "number" for morph in stems)
        return [Morph(("garbled",), word[0].start, word[-1].end)] if is_numeral else None

    def _is_ordinary(self, text: str, start: int, end: int) -> bool:
        word = clean(text[start:end])
        is_short_english = word.isascii() and len(word) < _SHORTEST_LATIN
        if is_short_english or not self._ordinary.isdisjoint(FORM.findall(word)):
            return True
        return self._rules.scanner.homographs.rejects(text, start, end, alone=False)

    def _rate(self, morph: Morph, offsets: list[int], scores: Scores) -> Morph:
        """Gives a morph of the lexicon's the probability that the network has for it."""
        first, stop = bisect.bisect_left(offsets, morph.start), bisect.bisect_left(offsets, morph.end)
        label = self._labels.get(morph.units)
        if first == stop or label is None or morph.category.name == "suffix":
            return morph
        agreement = sum(p for found, p in letter_probabilities(scores, first, stop) if found == label)
        return morph._replace(confidence=min(agreement / (stop - first), ALMOST_CERTAIN))


def _is_firm(word: Morphs) -> bool:
    """Whether the lexicon has read the word as more than a cue, and to its end if it is a numeral."""
    if word[-1].units == (WORDS,):
        return word[0].category.name != "number"
    return not is_context(word) or word[0].category.name == "period"
