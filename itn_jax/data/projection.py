"""Projects temporal expressions from English sentences onto their translations (Singhal et al., A.2).

The English lexicon finds an expression. SimAlign's Itermax (Jalili Sabet et al., 2020), over the eighth
layer of XLM-R, says which word of the translation stands for each of its words. It gets the same units:

    call me next week        அடுத்த வாரம் கூப்பிடு        அடுத்த = next, வாரம் = week

A sentence is kept only if the grammar composes those words into the same glosses as the English.
"""

import collections
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from itn_jax.data.examples import Example, label
from itn_jax.itn.finder import LexiconFinder, lexicon_finder
from itn_jax.networks.hub_files import NameOrFolder
from itn_jax.networks.xlmr import hub
from itn_jax.networks.xlmr.vectors import Embedder, Subwords
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import Morph

_LAYER = 8
_DISCOUNT = 0.9  # Of a pair that has one side aligned already.
_BLOCK = 256  # Pairs whose vectors are held at once.
_TEMPORAL = ("day", "daypart", "weekday", "month", "period", "modifier", "edge")


class Link(NamedTuple):
    source: tuple[int, int]  # The span of an English word.
    target: Morph | None  # The word that is aligned with it, if any, with the English word's units.


class Expression(NamedTuple):
    """A temporal expression of an English sentence, and where each of its words falls in its translation."""

    start: int
    end: int
    gloss: str
    links: tuple[Link, ...]


class Alignment(NamedTuple):
    english: str
    translation: str
    expressions: tuple[Expression, ...]


def itermax(similarity: np.ndarray) -> np.ndarray:
    """Returns which rows and columns are aligned: mutual best matches, then the same among what is left."""

    def mutual(scores: np.ndarray) -> np.ndarray:
        is_best = (scores == scores.max(axis=0)) & (scores == scores.max(axis=1, keepdims=True))
        return is_best & (scores > 0)

    aligned = mutual(similarity)
    taken = aligned.any(axis=1, keepdims=True).astype(int) + aligned.any(axis=0)
    return aligned | mutual(similarity * np.array([1, _DISCOUNT, 0])[taken])


class Projector:
    def __init__(self, model: NameOrFolder = hub.BASE) -> None:
        self._embed = Embedder(model, layers=_LAYER)
        self._english = lexicon_finder("en", ())

    def project(self, pairs: Iterable[tuple[str, str]], rules: LexiconFinder) -> list[Example]:
        """Returns the translation, labelled, of each pair whose English has a temporal expression."""
        return label_alignments(list(self.align(pairs)), rules)

    def align(self, pairs: Iterable[tuple[str, str]]) -> Iterator[Alignment]:
        """Aligns the pairs whose English has a temporal expression. The others never reach the network."""
        found = (
            (english, translation, expressions)
            for english, translation in pairs
            if not translation.isascii() and (expressions := self._find(english))
        )
        while block := list(itertools.islice(found, _BLOCK)):
            vectors = self._embed(
                [text for english, translation, _ in block for text in (english, translation)]
            )
            for index, (english, translation, expressions) in enumerate(block):
                link = _linker(translation, vectors[2 * index], vectors[2 * index + 1])
                linked = (e._replace(links=tuple(map(link, morphs))) for e, morphs in expressions)
                yield Alignment(english, translation, tuple(linked))

    def _find(self, english: str) -> list[tuple[Expression, list[Morph]]]:
        morphs = self._english.scan(english)
        temporal = [m for m in morphs if m.category.name in _TEMPORAL]
        return [
            (Expression(start, end, str(value), ()), [m for m in temporal if m.start < end and start < m.end])
            for start, end, value, *_ in self._english.compose(english, morphs)
            if value.kind == "TEMPORAL"
        ]


def _linker(translation: str, source: Subwords, target: Subwords) -> Callable[[Morph], Link]:
    """Returns a function that links an English morph to the word best aligned with its subwords."""
    left, right = (s.vectors / np.linalg.norm(s.vectors, axis=1, keepdims=True) for s in (source, target))
    similarity = (left @ right.T + 1) / 2  # [source, target], from 0 to 1.
    scores = similarity * itermax(similarity)

    def link(morph: Morph) -> Link:
        own = scores[source.within(morph.start, morph.end)]
        words = (
            (own[:, target.within(*word.span())].max(initial=0), word) for word in FORM.finditer(translation)
        )
        score, word = max(words, key=lambda pair: pair[0], default=(0, None))
        aligned = Morph(morph.units, word.start(), word.end(), word[0]) if word and score else None
        return Link((morph.start, morph.end), aligned)

    return link


def label_alignments(
    alignments: list[Alignment], finder: LexiconFinder, min_support: int = 2
) -> list[Example]:
    """Turns alignments into examples, in which the lexicon labels whatever else a sentence holds.

    A word that the lexicon does not know is believed once `min_support` different sentences agree on it.
    """
    distinct = {alignment.translation: alignment for alignment in alignments}.values()
    support = collections.Counter(key for a in distinct for key in {(t.text, t.units) for t in _targets(a)})
    examples = []
    for alignment in distinct:
        morphs = finder.scan(alignment.translation)
        new = {
            target.start: target
            for target in _targets(alignment)
            if not finder.scanner.lexicon.analyse(target.text).morphs
            and not any(m.start < target.end and target.start < m.end for m in morphs)
            and support[target.text, target.units] >= min_support
        }
        # The lexicon goes first: where it already finds every gloss, a stray alignment can only do harm.
        for added in ((), tuple(new.values())):
            example = label(alignment.translation, finder, sorted([*morphs, *added], key=lambda m: m.start))
            glosses = {entity.value for entity in example.entities if entity.kind == "TEMPORAL"}
            if glosses >= {expression.gloss for expression in alignment.expressions}:
                examples.append(example)
                break
    return examples


def _targets(alignment: Alignment) -> list[Morph]:
    return [link.target for expression in alignment.expressions for link in expression.links if link.target]
