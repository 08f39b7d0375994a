"""From the scores of letters to morphs, under the constraints of B/I/L/U tags."""

import collections
import itertools
import re
from collections.abc import Iterator, Sequence

import numpy as np

from itn_jax.itn.spans.morphs import MARKS, UnitSpan, morphs_of
from itn_jax.itn.tagger.labels import TAGS
from itn_jax.itn.tagger.scoring import LetterScores
from itn_jax.languages.spelling import Spelling
from itn_jax.text.units import Morph

ALMOST_CERTAIN = 1 - 1e-6
_MORPH = re.compile("U|B(?:I+L?|L)")
_VALID = re.compile(f"(?:O|{_MORPH.pattern})*+")
# A stretch that can be mended by itself: between two Os, any tags may stand.
_STRETCH = re.compile("[^O]+(?:O{1,2}[^O]+)*O?")
_FOLLOWERS = {"O": "OBU", "B": "IL", "I": "OBILU", "L": "OBU", "U": "OBU"}
_TRANSITIONS = np.array(
    [[0 if after in _FOLLOWERS[before] else -np.inf for after in TAGS] for before in TAGS]
)
_TAG_CODES = np.frombuffer(TAGS.encode(), np.uint8)


def best_tags(probabilities: np.ndarray) -> str:
    """Returns the likeliest tags in which I and L only continue a morph, and B is always continued."""
    tags = _TAG_CODES[probabilities.argmax(axis=1)].tobytes().decode()
    if _VALID.fullmatch(tags):
        return tags
    mended = list(tags)
    for stretch in _STRETCH.finditer(tags):
        if not _VALID.fullmatch(stretch[0]):
            start, end = max(stretch.start() - 1, 0), stretch.end()
            mended[start:end] = _viterbi(np.log(np.maximum(probabilities[start:end], 1e-30)))
    return "".join(mended)


def _viterbi(log_probabilities: np.ndarray) -> list[str]:
    totals, sources = _TRANSITIONS[0] + log_probabilities[0], []
    for scores in log_probabilities[1:]:
        paths = totals[:, None] + _TRANSITIONS
        sources.append(paths.argmax(axis=0))
        totals = paths.max(axis=0) + scores
    path = [int((totals + _TRANSITIONS[:, 0]).argmax())]
    for source in reversed(sources):
        path.append(source[path[-1]])
    return [TAGS[tag] for tag in reversed(path)]


def decode(
    letters: Sequence[str], scores: LetterScores, labels: Sequence[str], spelling: Spelling
) -> Iterator[Morph]:
    """Yields the morphs of a line, each with the network's probability."""
    found = _MORPH.finditer(best_tags(scores.tags)) if letters else ()
    return morphs_of(letters, [_span(scores, labels, *morph.span()) for morph in found], spelling)


def _span(scores: LetterScores, labels: Sequence[str], first: int, stop: int) -> UnitSpan:
    """The letters vote for a label."""
    votes: dict[int, float] = collections.defaultdict(float)
    for label, probability in letter_probabilities(scores, first, stop):
        votes[label] += probability
    label = max(votes, key=votes.__getitem__)
    marks = tuple(itertools.compress(MARKS, scores.marks[first:stop].sum(axis=0) > 0))
    confidence = min(votes[label] / (stop - first), ALMOST_CERTAIN)
    return UnitSpan(first, stop, tuple(labels[label].split()), marks, confidence)


def letter_probabilities(scores: LetterScores, first: int, stop: int) -> Iterator[tuple[int, float]]:
    """Yields each letter's likeliest label, and the probability that the letter is in a morph of it."""
    probabilities = scores.unit_probabilities[first:stop] * (1 - scores.tags[first:stop, 0])
    return zip(scores.units[first:stop].tolist(), probabilities.tolist(), strict=True)
