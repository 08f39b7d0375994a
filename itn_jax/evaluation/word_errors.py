"""I-WER and N-WER: the word error rates inside and outside entities (Singhal et al., section 4.1).

As in the paper, they compare the system's full output with the reference, in which each entity shows both
its spoken words and what it becomes. Labelled files hold values and no written forms, so the value stands
for the latter. A substitution or a deletion counts where its reference word belongs, an insertion where
the inserted word does.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from itn_jax.evaluation.entities import compare, is_unscored
from itn_jax.evaluation.labelled import Label, Sentence


class WordErrorRates(NamedTuple):
    inside: float
    outside: float


def word_error_rates(sentences: Iterable[Sentence], predictions: Iterable[Sequence[Label]]) -> WordErrorRates:
    errors, words = {True: 0, False: 0}, {True: 0, False: 0}
    for sentence, found in zip(sentences, predictions, strict=True):
        right = compare(sentence, found).right
        reference = _words(sentence.text, [label for label in sentence.labels if not label.optional])
        output = _words(sentence.text, [f for f in found if f in right or not is_unscored(sentence, f)])
        for inside, _ in reference:
            words[inside] += 1
        for edit in Levenshtein.editops(reference, output):
            inside, _ = output[edit.dest_pos] if edit.tag == "insert" else reference[edit.src_pos]
            errors[inside] += 1
    return WordErrorRates(*(100 * errors[inside] / max(words[inside], 1) for inside in (True, False)))


def _words(text: str, labels: Sequence[Label]) -> list[tuple[bool, str]]:
    """Returns each word with whether an entity touches it, since labels are loose about suffixes."""
    words = []
    for word in re.finditer(r"\S+", text):
        touching = [label for label in labels if label.start < word.end() and word.start() < label.end]
        words.append((bool(touching), word[0]))
        words += [
            (True, f"[{part}]")
            for label in touching
            if label.end <= word.end()
            for part in label.value.split()
        ]
    return words
