"""Drawing training sentences from a corpus, with the labels and the noise that serving calls for."""

import dataclasses
from typing import NamedTuple

import numpy as np

from itn_jax.casing.features import WINDOW
from itn_jax.casing.pieces import CaseShape
from itn_jax.training.casing.corpus import Corpus
from itn_jax.training.casing.packing import ranges

_BEFORE_CLAUSE = frozenset(["that", "when", "because", "although", "though", "while", "but", "where", ";"])
_VERY_COMMON = 3e-4  # The share of all pieces that only a few hundred English words reach.
_LONGEST_OPENING = 8  # A comma this early usually comes before the subject: "In May 1990, Miller left".


@dataclasses.dataclass(frozen=True)
class Noise:
    """The share of sentences or words that each change befalls. The paper uses none of them."""

    drop_punctuation: float = 0.0
    run_on: float = 0.0  # An unpunctuated sentence follows on from another.
    # A sentence starts at one of its later clauses, whose first word has its intrinsic case for certain.
    start_at_clause: float = 0.0
    code_mix: float = 0.0  # Most of a sentence's lower-case words are in another script.
    forget_rare: float = 0.0  # A rare word or n-gram has no counts, as happens in text on new subjects.


class Sample(NamedTuple):
    """Sentences end to end."""

    lengths: np.ndarray  # [sentences]
    runs_on: np.ndarray  # [sentences]
    form_ids: np.ndarray  # [pieces], as are the rest.
    other: np.ndarray  # Whether the word has a capital.
    known: np.ndarray  # Whether that is certain enough to learn from.


class Sampler:
    """Labels sentences. In those flagged `infer_first`, the first word is given its intrinsic case."""

    def __init__(self, corpus: Corpus, infer_first: np.ndarray, noise: Noise) -> None:
        self._corpus, self._infer_first, self._noise = corpus, infer_first, noise
        self._firsts = corpus.first_words()
        keys = corpus.vocabulary.keys
        self._before_clause = np.fromiter((key in _BEFORE_CLAUSE for key in keys), bool)
        self._comma, self._stop = (np.fromiter((key == mark for key in keys), bool) for mark in ",.")
        self._letter = np.fromiter((len(key) == 1 for key in keys), bool)

        # [forms]: how often each form's word has a capital away from the start of a sentence.
        seen = np.bincount(corpus.form_ids, minlength=len(keys))
        seen -= np.bincount(corpus.form_ids[self._firsts[infer_first]], minlength=len(keys))
        word_ids = np.unique(corpus.vocabulary.hashes, return_inverse=True)[1]
        capitals, total = np.bincount(word_ids, seen * (corpus.shapes > 0)), np.bincount(word_ids, seen)
        self._capital_share = ((capitals + 0.4) / (total + 0.5))[word_ids]
        self._very_common = (total > _VERY_COMMON * len(corpus.form_ids))[word_ids]

    def sample(self, sentences: np.ndarray, rng: np.random.Generator) -> Sample:
        corpus, noise = self._corpus, self._noise
        starts = corpus.offsets[sentences]
        lengths = np.minimum(corpus.offsets[sentences + 1] - starts, WINDOW)
        places = ranges(starts, lengths)
        owners = np.repeat(np.arange(len(sentences)), lengths)
        form_ids = corpus.form_ids[places]
        other, known = corpus.shapes[form_ids] > 0, corpus.vocabulary.caseable[form_ids]

        first = (places == self._firsts[sentences][owners]) & self._infer_first[sentences][owners]
        first &= (corpus.shapes[form_ids] == CaseShape.TITLE) & ~(
            self._letter[form_ids] & np.roll(self._stop[form_ids], -1)  # An initial keeps its capital.
        )
        share, before_capital = self._capital_share[form_ids[first]], np.roll(other, -1)[first]
        # "Come What May" may be a title, whatever "come" is elsewhere; "In May" is not.
        surely_lower = (share < 0.03) & (self._very_common[form_ids[first]] | ~before_capital)
        known[first] = surely_lower | (share > 0.95)
        # A doubtful label is not learned, but the next step of the decoder is still fed one.
        other[first] = share > np.where(before_capital, 0.1, 0.5)

        def chosen(chance: float) -> np.ndarray:
            return rng.random(len(sentences)) < chance

        steps = places - starts[owners]
        opens = self._before_clause[form_ids] | (self._comma[form_ids] & (steps < _LONGEST_OPENING))
        opens &= chosen(noise.start_at_clause)[owners] & (steps + 4 < lengths[owners])
        clauses = np.minimum.reduceat(np.where(opens, steps + 1, WINDOW), np.cumsum(lengths) - lengths)
        bare = chosen(noise.drop_punctuation)
        kept = (steps >= (clauses % WINDOW)[owners]) & ~(bare[owners] & corpus.vocabulary.marks[form_ids])

        foreign = chosen(noise.code_mix)[owners] & known & ~other & (rng.random(len(places)) < 0.7)
        form_ids[foreign], known[foreign] = 0, False
        lengths = np.bincount(owners[kept], minlength=len(sentences))
        runs_on = bare & chosen(noise.run_on)
        return Sample(lengths[lengths > 0], runs_on[lengths > 0], form_ids[kept], other[kept], known[kept])
