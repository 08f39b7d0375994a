"""A list of `Word`s, as a program has them from its recogniser."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from itn_jax.formats.outputs import Converter
from itn_jax.formats.parts import Part, is_pause, joined
from itn_jax.formats.timed_words import Merged, merge_words
from itn_jax.text.entities import Entity
from itn_jax.text.results import Edit, Result
from itn_jax.text.words import Word


def convert_words(words: Iterable[Word], convert: Converter) -> Result:
    """Returns one result for all `words`, whose text has a space between each two."""
    spoken = [word for word in map(_checked, words) if word.text.strip()]
    stretches = joined(list(_parts(spoken)))
    results = convert([stretch.passage for stretch in stretches])
    texts = [
        text for stretch, result in zip(stretches, results, strict=True) for text in stretch.split(result)
    ]
    merged = merge_words([word.text.strip() for word in spoken], texts)
    written = tuple(_written_word(word, spoken[word.first : word.last + 1]) for word in merged)
    return dataclasses.replace(_one_result(results), words=written)


def _checked(word: Word) -> Word:
    if not isinstance(word, Word):
        raise TypeError(
            f'words() takes Words, such as Word("five", 1.0, 1.2), not the {type(word).__name__} {word!r:.60}'
        )
    return word


def _parts(words: Sequence[Word]) -> Iterator[Part]:
    for last, word in zip((None, *words), words, strict=False):
        runs_on = last and last.speaker == word.speaker and not is_pause(last.end, word.start)
        yield Part(word.text.strip(), " " if runs_on else None, word.start, word.end, word.confidence)


def _written_word(merged: Merged, spoken: Sequence[Word]) -> Word:
    start, end = spoken[0].start, spoken[-1].end
    if merged.share != (0, 1) and start is not None and end is not None:
        start, end = (start + (end - start) * share for share in merged.share)
    confidences = [word.confidence for word in spoken if word.confidence is not None]
    return Word(merged.text, start, end, spoken[0].speaker, min(confidences, default=None))


def _one_result(results: Sequence[Result]) -> Result:
    entities: list[Entity] = []
    edits: list[Edit] = []
    at = written_at = groups = 0
    for result in results:
        entities += (
            dataclasses.replace(
                entity,
                start=at + entity.start,
                end=at + entity.end,
                written_start=written_at + entity.written_start,
                written_end=written_at + entity.written_end,
                group=None if entity.group is None else groups + entity.group,
            )
            for entity in result.entities
        )
        edits += (Edit(at + a, at + b, written_at + c, written_at + d) for a, b, c, d in result.edits)
        groups += len({entity.group for entity in result.entities} - {None})
        at, written_at = at + len(result.text) + 1, written_at + len(result.written) + 1
    text, written = " ".join(r.text for r in results), " ".join(r.written for r in results)
    return Result(text, written, tuple(entities), tuple(edits))
