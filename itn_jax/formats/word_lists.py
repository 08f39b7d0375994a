"""A list of `Word`s, as a program has them from its recogniser."""

import dataclasses
from collections.abc import Iterable, Sequence

from itn_jax.formats.chunks import Converted, Converter
from itn_jax.formats.parts import Origin, Part
from itn_jax.text import write
from itn_jax.text.doc import Doc
from itn_jax.text.results import Result
from itn_jax.text.words import Word


def convert_words(words: Iterable[Word], convert: Converter) -> Result:
    """Returns one result for all `words`, whose text has a space between each two."""
    spoken = [word for word in map(checked, words) if word.text.strip()]
    doc = Converted(list(map(word_part, spoken)), convert).whole()
    return dataclasses.replace(write.result(doc), words=written_words(doc, spoken))


def checked(word: Word) -> Word:
    if not isinstance(word, Word):
        example = 'Word("five", 1.0, 1.2)'
        raise TypeError(f"it takes Words, such as {example}, not {type(word).__name__}")
    return word


def word_part(word: Word) -> Part:
    origin = Origin(speaker="" if word.speaker is None else str(word.speaker))
    return Part(word.text.strip(), " ", word.start, word.end, word.confidence, origin)


def written_words(doc: Doc, spoken: Sequence[Word]) -> tuple[Word, ...]:
    """`spoken` are the words of the doc's sources."""
    found = write.timed_words(doc) if spoken else ()
    return tuple([_written_word(word, spoken[word.first : word.last + 1]) for word in found])


def _written_word(merged: write.TimedWord, spoken: Sequence[Word]) -> Word:
    if len(spoken) == 1 and merged.text == spoken[0].text:
        return spoken[0]
    start, end = spoken[0].start, spoken[-1].end
    if merged.share != (0, 1) and start is not None and end is not None:
        start, end = (start + (end - start) * share for share in merged.share)
    confidences = [word.confidence for word in spoken if word.confidence is not None]
    return Word(merged.text, start, end, spoken[0].speaker, min(confidences, default=None))
