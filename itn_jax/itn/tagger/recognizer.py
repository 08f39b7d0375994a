"""The tagger as a recognizer: by itself, or filling in for the lexicon.

Either way the network only proposes morphs, word by word. The grammar composes them or leaves them spoken.
"""

import itertools
from collections.abc import Sequence

from itn_jax.itn.recognizer import lexicon_recognizer
from itn_jax.itn.scanner import scan, with_gaps
from itn_jax.itn.tagger.decoding import decode, letter_offsets
from itn_jax.itn.tagger.labels import split_letters
from itn_jax.itn.tagger.scoring import Scorer, Scores
from itn_jax.itn.tagger.words import group_words, is_context, overlay, whole_words
from itn_jax.languages.entries import Entry
from itn_jax.languages.lexicon import Lexicon
from itn_jax.networks.model_folder import StoredModel
from itn_jax.semiotics.entities import Match
from itn_jax.semiotics.grammar import compose
from itn_jax.semiotics.units import CATEGORIES


class TaggerRecognizer:
    """The paper's tagger with rules. Of the lexicon it uses only the cues, and the user's `additions`."""

    def __init__(self, stored: StoredModel, additions: tuple[Entry, ...] = ()) -> None:
        self._scorer = Scorer(stored)
        self._rules = lexicon_recognizer("ta", additions)
        self._additions = Lexicon(additions) if additions else None

    def recognize(self, lines: Sequence[str]) -> list[list[Match]]:
        letters = [split_letters(text) for text in lines]
        return list(map(self._recognize, lines, letters, self._scorer.score(letters)))

    def _recognize(self, text: str, letters: list[str], scores: Scores) -> list[Match]:
        tagged = whole_words(
            text, list(decode(letters, letter_offsets(letters), scores, self._scorer.labels))
        )
        cues = [word for word in group_words(self._rules.scan(text)) if is_context(word)]
        words = overlay(tagged, cues)
        if self._additions:
            own = group_words(scan(text, self._additions))
            words = overlay([word for word in own if CATEGORIES[word[0].units[0]] != "suffix"], words)
        return compose(with_gaps(text, itertools.chain.from_iterable(words)), len(text))
