"""The default recognizer: the lexicon and the tagger find morphs, and the learned chooser their entities."""

from collections.abc import Callable, Sequence

from itn_jax.itn.chooser.decoding import decode
from itn_jax.itn.chooser.scoring import Scorer
from itn_jax.itn.recognizer import LexiconRecognizer, without_overlap
from itn_jax.semiotics.matches import Match
from itn_jax.semiotics.units import Morph
from itn_jax.text.words import Passage

Scan = Callable[[Sequence[str]], list[list[Morph]]]


class ChooserRecognizer:
    """`scan` gives the morphs of each line. By default they are the lexicon's alone."""

    def __init__(self, scorer: Scorer, rules: LexiconRecognizer, scan: Scan | None = None) -> None:
        self._scorer, self._rules, self._scan = scorer, rules, scan or self._known_morphs

    def recognize(self, passages: Sequence[Passage]) -> list[list[Match]]:
        texts = [passage.text for passage in passages]
        offers = [
            self._rules.offer(*line) if line[1] else [] for line in zip(texts, self._scan(texts), strict=True)
        ]
        scores = iter(self._scorer.score(passages, offers))
        return [
            without_overlap([match for run in runs for match in decode(passage, run, next(scores))])
            for passage, runs in zip(passages, offers, strict=True)
        ]

    def _known_morphs(self, texts: Sequence[str]) -> list[list[Morph]]:
        return list(map(self._rules.scanner.scan_for_entities, texts))
