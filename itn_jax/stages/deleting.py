"""Takes words out of a doc, and leaves its marks and capitals as if they had never been said.

Um, the order is late.      →  The order is late.
We should, uh, leave now.   →  We should leave now.
Yes, um, it is, uh.         →  Yes, it is.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.punctuation.words import ends_sentence
from itn_jax.text.doc import Doc, Rewrite, touched
from itn_jax.text.entities import KINDS
from itn_jax.text.tokeniser import SENTENCE_ENDS

_CONTEXT = 12  # Words on either side, by which a comma is judged.


class Deletion(NamedTuple):
    """The words `first:stop` of a doc."""

    first: int
    stop: int
    is_filler: bool = False  # It may go from inside a number that is left in words.


def delete(doc: Doc, deletions: Sequence[Deletion]) -> None:
    """`deletions` are in order. One that touches an entity is not made."""
    runs: list[Deletion] = []
    for deletion in deletions:
        start, end = _start(doc, deletion.first), _end(doc, deletion.stop - 1)
        if _is_free(doc, start, end) or (deletion.is_filler and _is_inside_words(doc, start, end)):
            is_next = runs and runs[-1].stop >= deletion.first
            runs.append(
                Deletion(runs[-1].first, max(runs.pop().stop, deletion.stop)) if is_next else deletion
            )
    doc.rewrite([rewrite for run in runs for rewrite in _rewrites(doc, run)])


def is_free(doc: Doc, index: int) -> bool:
    return _is_free(doc, _start(doc, index), _end(doc, index))


def _start(doc: Doc, index: int) -> int:
    return doc.words[index][0]


def _end(doc: Doc, index: int) -> int:
    return doc.words[index][0] + len(doc.words[index][1])


def _is_free(doc: Doc, start: int, end: int) -> bool:
    """Whether no entity and no rewrite touches some characters."""
    return not (touched(doc.spans, start, end) or touched(doc.rewrites, start, end))


def _is_inside_words(doc: Doc, start: int, end: int) -> bool:
    around = [doc.spans[index] for index in touched(doc.spans, start, end)]
    is_inside = all(span.start < start and end < span.end and span.kind in KINDS for span in around)
    return is_inside and not touched(doc.rewrites, start, end)


def _rewrites(doc: Doc, run: Deletion) -> Iterator[Rewrite]:
    words, (first, stop, _) = doc.spoken, run
    before, last = words[first - 1] if first else "", words[stop - 1]
    starts_sentence = not before or ends_sentence(before)
    end_mark = (
        last[-1] if last[-1] in SENTENCE_ENDS and not last.endswith("..") and not starts_sentence else ""
    )
    is_last = stop == len(words)
    if before.endswith(",") and (end_mark or is_last or (last.endswith(",") and not _needs_comma(doc, run))):
        at = _end(doc, first - 1)
        yield from [Rewrite(at - 1, at, "")] if _is_free(doc, at - 1, at) else ()
    if end_mark and before[-1] not in ";:":
        yield Rewrite(_end(doc, first - 1), _end(doc, first - 1), end_mark)
    if is_last:  # The space before the last words goes with them.
        yield Rewrite(_end(doc, first - 1) if first else _start(doc, first), _end(doc, stop - 1), "")
        return
    following = _start(doc, stop)
    yield Rewrite(_start(doc, first), following, "")
    is_capital = starts_sentence and words[first].istitle()
    if (
        is_capital
        and words[stop].islower()
        and words[stop][0].isalpha()
        and _is_free(doc, following, following + 1)
    ):
        yield Rewrite(following, following + 1, words[stop][0].title())


def _needs_comma(doc: Doc, run: Deletion) -> bool:
    """Whether the punctuator would part the words on either side of a run. Two numbers are always parted."""
    from itn_jax.punctuation.punctuator import parts_words  # It imports NumPy.

    before = doc.spoken[max(run.first - _CONTEXT, 0) : run.first]
    after = doc.spoken[run.stop : run.stop + _CONTEXT]
    are_numbers = not any(
        _is_free(doc, _start(doc, at), _start(doc, at) + 1) for at in (run.first - 1, run.stop)
    )
    return are_numbers or parts_words(doc.lang, before, after)
