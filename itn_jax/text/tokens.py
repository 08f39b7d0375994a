"""Tokens: the written words that the renderer makes, and that later stages give marks and case."""

import dataclasses
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from itn_jax.text import tokeniser
from itn_jax.text.results import Edit, Result
from itn_jax.text.words import Passage


@dataclasses.dataclass(slots=True)
class Token:
    """A written word, with the marks that it came with: "sir,". It holds no space.

    "twenty five dollars, sir" has the tokens "$25," (from characters 0 to 20) and "sir" (21 to 24).
    """

    text: str
    start: int = 0  # Of the spoken words that it stands for, in the text of their passage.
    end: int = 0
    kind: str = ""  # The class of its entity, if it is in one.
    continued: bool = False  # The next token is in the same expression, so no mark may come between them.
    pause: float | None = None  # The seconds of silence after it, where times are known.
    mark: str = ""  # What the punctuator adds after it.
    space: str = " "  # What follows it and its mark.
    dropped: bool = False

    @property
    def written(self) -> str:
        return "" if self.dropped else self.text + self.mark + self.space


def tokens_of(result: Result, passage: Passage) -> list[Token]:
    """Returns the words of `result.written`, each with what is known of it."""
    words = list(tokeniser.words(result.written))
    bounds = [offset for offset, _ in words[1:]] + [len(result.written)]
    edits, entities = iter(result.edits), iter(result.entities)
    edit, entity, shift = next(edits, None), next(entities, None), 0
    tokens = []
    for (at, word), following in zip(words, bounds, strict=False):
        stop = at + len(word)
        while edit and edit.written_end <= at:
            shift, edit = edit.end - edit.written_end, next(edits, None)
        start = edit.start if edit and edit.written_start <= at else at + shift
        while edit and edit.written_end <= stop:
            shift, edit = edit.end - edit.written_end, next(edits, None)
        is_inside_edit = edit is not None and edit.written_start < stop
        end = edit.end if edit and is_inside_edit else stop + shift
        is_joined = edit is not None and edit.written_start <= stop  # The renderer wrote the space after it.
        token = Token(word, start, end, continued=is_joined, space=result.written[stop:following])
        while entity and entity.written_start < stop:
            token.kind = entity.kind
            if entity.written_end > stop:
                token.continued = True
                break
            entity = next(entities, None)
        tokens.append(token)
    for token, after in itertools.pairwise(tokens) if passage.words else ():
        token.pause = passage.pause_before(after.start)
    return tokens


def take_case(tokens: Sequence[Token], cased: str) -> None:
    """Gives `tokens` the case of `cased`, which is their written form but for its case."""
    at = 0
    for token in tokens:
        if not token.dropped:
            token.text = cased[at : at + len(token.text)]
            at += len(token.written)


class _Change(NamedTuple):
    """An edit that a stage made, outside those of the renderer, and the length that it adds."""

    start: int
    end: int
    at: int  # In the line as the renderer wrote it.
    growth: int


def with_tokens(result: Result, tokens: Sequence[Token]) -> Result:
    """Returns `result` as its `tokens` now read. What the renderer wrote keeps its case: 5 PM, 35th."""
    at = len(result.written) - len(result.written.lstrip())
    lead, changes = result.written[:at], []
    for token in tokens:
        size = len(token.text) + len(token.space)
        if token.dropped:
            changes.append(_Change(token.start, token.start + size, at, -size))
        elif token.mark:
            changes.append(_Change(token.end, token.end, at + len(token.text), len(token.mark)))
        at += size

    letters = list(lead + "".join([token.written for token in tokens]))
    edits = []
    for edit, start in zip(
        result.edits, _moved((e.written_start for e in result.edits), changes), strict=True
    ):
        figure = result.written[edit.written_start : edit.written_end].partition(" ")[0]
        letters[start : start + len(figure)] = figure
        edits.append(
            edit._replace(written_start=start, written_end=start + edit.written_end - edit.written_start)
        )
    growth = 0
    for change in changes:
        start = change.at + growth
        edits.append(Edit(change.start, change.end, start, start + max(change.growth, 0)))
        growth += change.growth

    written, entities = "".join(letters), []
    starts = _moved((entity.written_start for entity in result.entities), changes)
    for entity, start in zip(result.entities, starts, strict=True):
        end = start + len(entity.written)
        entities.append(
            dataclasses.replace(entity, written=written[start:end], written_start=start, written_end=end)
        )
    return Result(result.text, written, tuple(entities), tuple(sorted(edits)))


def _moved(offsets: Iterable[int], changes: Sequence[_Change]) -> Iterable[int]:
    """Yields where each of the rising `offsets` is once `changes` are made."""
    done = growth = 0
    for offset in offsets:
        while done < len(changes) and changes[done].at < offset:
            done, growth = done + 1, growth + changes[done].growth
        yield offset + growth
