"""The tagger as a finder by itself.

The network only proposes morphs, word by word. The grammar composes them or leaves them spoken.
"""

import itertools
from collections.abc import Sequence

from itn_jax.itn.finder import LexiconFinder
from itn_jax.itn.tagger.calibration import Curve
from itn_jax.itn.tagger.decoding import decode
from itn_jax.itn.tagger.scoring import LetterScorer, LetterScores
from itn_jax.itn.tagger.words import group_words, is_context, is_figure, overlay, users_words, whole_words
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span
from itn_jax.text.units import Morph


class TaggerFinder:
    """The paper's tagger with rules. It uses only the lexicon's trigger words and the user's additions."""

    def __init__(self, stored: StoredModel, rules: LexiconFinder) -> None:
        self._scorer, self._rules = LetterScorer(stored), rules
        self._calibrate = Curve.of(stored)

    def recognize(self, docs: Sequence[Doc]) -> list[list[Span]]:
        scored = self._scorer.score_lines([doc.text for doc in docs])
        found = (read_scores(*line, self._scorer.labels, self._rules) for line in scored)
        return [[self._calibrate(span) for span in spans] for spans in found]


def read_scores(
    text: str, letters: Sequence[str], scores: LetterScores, labels: Sequence[str], rules: LexiconFinder
) -> list[Span]:
    """Returns the entities that the network's `scores` for a line's `letters` give."""
    return compose_morphs(text, list(decode(letters, scores, labels, rules.language.spelling)), rules)


def compose_morphs(text: str, morphs: list[Morph], rules: LexiconFinder) -> list[Span]:
    """Returns the entities of a network's morphs, with the lexicon's trigger words and the user's words."""
    triggers = [word for word in group_words(rules.scan(text)) if is_context(word) or is_figure(word)]
    words = overlay(users_words(text, rules.users_scanner), overlay(whole_words(text, morphs), triggers))
    return rules.compose(text, list(itertools.chain.from_iterable(words)))
