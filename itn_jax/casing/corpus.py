"""Cased text held as arrays of token numbers: four bytes a token."""

import array
import collections
import dataclasses
import itertools
from collections.abc import Iterable

import numpy as np

from itn_jax.casing import tokens
from itn_jax.casing.features import Vocabulary, ranges
from itn_jax.casing.sentences import split_sentences


@dataclasses.dataclass(frozen=True)
class Corpus:
    """Sentences of forms. Sentence `i` is `form_ids[offsets[i] : offsets[i + 1]]`."""

    forms: list[str]
    vocabulary: Vocabulary  # [forms]
    shapes: np.ndarray  # [forms]
    form_ids: np.ndarray  # [tokens]
    offsets: np.ndarray  # [sentences + 1]
    text_ids: np.ndarray  # [sentences]: which of the texts each came from.

    def __len__(self) -> int:
        return len(self.text_ids)

    def first_words(self) -> np.ndarray:
        """Returns where each sentence's first word is, after any opening marks."""
        places = np.flatnonzero(~self.vocabulary.marks[self.form_ids])
        following = np.append(places, len(self.form_ids))[np.searchsorted(places, self.offsets[:-1])]
        return np.minimum(following, self.offsets[1:] - 1)


def _numbering() -> collections.defaultdict[str, int]:
    return collections.defaultdict(itertools.count().__next__)


def read_corpus(texts: Iterable[Iterable[str]]) -> Corpus:
    """Tokenizes the lines of each text. Form 0 is a word in another script."""
    # No token holds a space, so each distinct stretch between spaces is tokenized only once.
    stretches, stretch_ids = _numbering(), array.array("i")
    ends, text_ids = array.array("q", [0]), array.array("i")
    for text_id, lines in enumerate(texts):
        for line in lines:
            for sentence in split_sentences(line) if line.strip() else ():
                stretch_ids.extend(map(stretches.__getitem__, sentence.split()))
                ends.append(len(stretch_ids))
                text_ids.append(text_id)

    forms, parts, sizes = _numbering(), array.array("i"), array.array("i")
    forms["அ"]  # The first letter of Tamil.
    for found in map(tokens.tokenize, stretches):
        parts.extend(map(forms.__getitem__, found))
        sizes.append(len(found))
    lengths = np.asarray(sizes)[stretch_ids]
    starts = (np.cumsum(sizes, dtype=np.int64) - sizes)[stretch_ids]
    vocabulary = Vocabulary.of([tokens.lower(form) for form in forms])
    return Corpus(
        forms=list(forms),
        vocabulary=vocabulary,
        shapes=np.fromiter(map(tokens.shape, forms), np.uint8) * vocabulary.caseable,
        form_ids=np.asarray(parts)[ranges(starts, lengths)],
        offsets=np.append(0, np.cumsum(lengths))[ends],
        text_ids=np.asarray(text_ids),
    )
