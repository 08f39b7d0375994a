"""A list of `Word`s, as a program has them from its recogniser."""

import dataclasses
from collections.abc import Iterable, Sequence

from itn_jax.formats.chunks import Converted, Converter
from itn_jax.formats.parts import Origin, Part
from itn_jax.formats.timed_words import Merged, merge_words
from itn_jax.text.results import Result
from itn_jax.text.words import Word


def convert_words(words: Iterable[Word], convert: Converter) -> Result:
    """Returns one result for all `words`, whose text has a space between each two."""
    spoken = [word for word in map(checked, words) if word.text.strip()]
    converted = Converted(list(map(word_part, spoken)), convert)
    return dataclasses.replace(converted.whole(), words=written_words(spoken, converted.texts()))


def checked(word: Word) -> Word:
    if not isinstance(word, Word):
        example = 'Word("five", 1.0, 1.2)'
        raise TypeError(f"it takes Words, such as {example}, not the {type(word).__name__} {word!r:.60}")
    return word


def word_part(word: Word) -> Part:
    origin = Origin(speaker="" if word.speaker is None else str(word.speaker))
    return Part(word.text.strip(), " ", word.start, word.end, word.confidence, origin)


def written_words(spoken: Sequence[Word], texts: Sequence[str]) -> tuple[Word, ...]:
    """`texts` has each spoken word's new text."""
    merged = merge_words([word.text.strip() for word in spoken], texts)
    return tuple(_written_word(word, spoken[word.first : word.last + 1]) for word in merged)


def _written_word(merged: Merged, spoken: Sequence[Word]) -> Word:
    start, end = spoken[0].start, spoken[-1].end
    if merged.share != (0, 1) and start is not None and end is not None:
        start, end = (start + (end - start) * share for share in merged.share)
    confidences = [word.confidence for word in spoken if word.confidence is not None]
    return Word(merged.text, start, end, spoken[0].speaker, min(confidences, default=None))
