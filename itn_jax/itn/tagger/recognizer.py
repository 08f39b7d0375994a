"""The tagger as a recognizer by itself.

The network only proposes morphs, word by word. The grammar composes them or leaves them spoken.
"""

import itertools
from collections.abc import Sequence

from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.itn.scanner import with_gaps
from itn_jax.itn.tagger.calibration import Calibration
from itn_jax.itn.tagger.decoding import decode, letter_offsets
from itn_jax.itn.tagger.scoring import Scorer, Scores
from itn_jax.itn.tagger.words import group_words, is_context, overlay, users_words, whole_words
from itn_jax.languages.entries import Entry
from itn_jax.languages.lexicon import Lexicon
from itn_jax.networks.model_folder import StoredModel
from itn_jax.semiotics.entities import Match
from itn_jax.semiotics.grammar import compose


class TaggerRecognizer:
    """The paper's tagger with rules. Of the lexicon it uses only the cues, and the user's `additions`."""

    def __init__(self, stored: StoredModel, additions: tuple[Entry, ...] = ()) -> None:
        self._scorer = Scorer(stored)
        self._additions = Lexicon(additions) if additions else None
        self._calibrate = Calibration.of(stored).alone

    def recognize(self, lines: Sequence[str]) -> list[list[Match]]:
        scored = self._scorer.score_lines(lines)
        found = (
            read_scores(*line, self._scorer.labels, self._scorer.language, self._additions) for line in scored
        )
        return [[self._calibrate(match) for match in matches] for matches in found]


def read_scores(
    text: str,
    letters: Sequence[str],
    scores: Scores,
    labels: Sequence[str],
    language: str,
    additions: Lexicon | None = None,
) -> list[Match]:
    """Returns the entities that the network's `scores` for a line's `letters` give."""
    tagged = whole_words(text, list(decode(letters, letter_offsets(letters), scores, labels)))
    cues = [word for word in group_words(lexicon_recognizer(language).scan(text)) if is_context(word)]
    words = overlay(tagged, cues)
    words = overlay(users_words(text, additions), words)
    return compose(with_gaps(text, itertools.chain.from_iterable(words)), len(text))
