"""Cased text held as arrays of piece numbers: four bytes a piece."""

import array
import collections
import dataclasses
import itertools
from collections.abc import Iterable

import numpy as np

from itn_jax.casing import pieces
from itn_jax.casing.features import Vocabulary
from itn_jax.casing.sentences import split_sentences
from itn_jax.training.casing.packing import ranges

CHUNK = 1 << 20  # Pieces to work on at once, where a step needs many bytes for each.


@dataclasses.dataclass(frozen=True)
class Corpus:
    """Sentences of forms. Sentence `i` is `form_ids[offsets[i] : offsets[i + 1]]`."""

    forms: list[str]
    vocabulary: Vocabulary  # [forms]
    shapes: np.ndarray  # [forms]
    form_ids: np.ndarray  # [pieces]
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


def _expand(
    stretch_ids: np.ndarray, ends: np.ndarray, parts: np.ndarray, sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Turns sentences of stretches into a corpus's `form_ids` and `offsets`.

    Stretch `i` has `sizes[i]` forms, and `parts` has all stretches' forms end to end.
    """
    starts = np.cumsum(sizes, dtype=np.int64) - sizes
    chunks = np.array_split(stretch_ids, len(stretch_ids) // CHUNK + 1)
    form_ids = np.concatenate([parts[ranges(starts[chunk], sizes[chunk])] for chunk in chunks])
    return form_ids, np.append(0, np.cumsum(sizes[stretch_ids])[ends[1:] - 1])


def read_corpus(texts: Iterable[Iterable[str]]) -> Corpus:
    """Cuts the lines of each text into pieces. Form 0 is a word in another script."""
    # No piece holds a space, so each distinct stretch between spaces is cut only once.
    stretches, stretch_ids = _numbering(), array.array("i")
    ends, text_ids = array.array("q", [0]), array.array("i")
    for text_id, lines in enumerate(texts):
        for line in lines:
            if line.strip():
                for sentence in split_sentences(line):
                    stretch_ids.extend(map(stretches.__getitem__, sentence.split()))
                    ends.append(len(stretch_ids))
                    text_ids.append(text_id)

    forms, parts, sizes = _numbering(), array.array("i"), array.array("i")
    forms["א"]  # A word of a script that has no case.
    for found in map(pieces.find, stretches):
        parts.extend(map(forms.__getitem__, found))
        sizes.append(len(found))
    form_ids, offsets = _expand(*map(np.asarray, (stretch_ids, ends, parts, sizes)))
    vocabulary = Vocabulary.of([pieces.lower(form) for form in forms])
    return Corpus(
        forms=list(forms),
        vocabulary=vocabulary,
        shapes=np.fromiter(map(pieces.shape, forms), np.uint8) * vocabulary.caseable,
        form_ids=form_ids,
        offsets=offsets,
        text_ids=np.asarray(text_ids),
    )
