"""What the transducer writes: *actions*, which move a cursor along a line's letters or say what it passed.

    அது ஐநூறு ரூபா கட்டு          (that, five hundred, rupees, pay)

    <copy>  <3> 5 1C  <copy>  <2> INR  MONEY 5 0 0 ␣ INR  <copy>  <copy>

`<copy>` goes to the next word, and ends the line where there is none. `<3>` takes three letters, and the
units and marks after it are theirs. A class closes an entity, and its value follows. A model that leaves
values to the grammar writes no class.
"""

import itertools
import re
import string
from collections.abc import Container, Iterable, Iterator, Sequence

import numpy as np

from itn_jax.itn.spans.finder import Claim, Output
from itn_jax.itn.spans.morphs import MARKS, UNITS, UnitSpan, letter_offsets, writable_spans
from itn_jax.networks.vocabularies import indices
from itn_jax.text.entities import KINDS, Entity
from itn_jax.text.tokeniser import FORM, split_letters
from itn_jax.text.units import UNJUDGED, Morph

LONGEST = 32  # The most letters that one action takes.
# Every model has these ids: 0 to start and to pad, 1 to LONGEST to take that many letters, and COPY.
COPY = LONGEST + 1
_MOVES = ("", *(f"<{count}>" for count in range(1, COPY)), "<copy>")
SYMBOLS = tuple(dict.fromkeys([*_MOVES, "\ufffd", *KINDS, *MARKS, *UNITS, *string.ascii_letters, *" .:-/'"]))
_OTHER = COPY + 1
_VALUE_PIECE = re.compile(r"[A-Za-z][A-Za-z'-]*|.")


def action_ids(wanted: Iterable[str], symbols: tuple[str, ...] = SYMBOLS) -> list[int]:
    ids = indices(symbols)
    return [ids.get(symbol, _OTHER) for symbol in wanted]


def word_steps(letters: Sequence[str]) -> np.ndarray:
    """Returns how far `<copy>` goes from each letter."""
    offsets = letter_offsets(letters)
    starts = np.searchsorted(
        offsets, [*(word.start() for word in FORM.finditer("".join(letters))), offsets[-1]]
    )
    places = np.arange(len(letters))
    return (starts[np.searchsorted(starts, places, side="right")] - places).astype(np.int32)


def closed(letters: Sequence[str]) -> list[str]:
    """Adds a space, so that the cursor has a letter to rest on after the last morph."""
    return [*letters, " "]


def action_targets(
    text: str, morphs: Sequence[Morph], entities: Sequence[Entity], symbols: tuple[str, ...], language: str
) -> dict[str, np.ndarray]:
    """Returns the `actions` of a line, with the cursor at each and where it stood before its last move."""
    letters = closed(split_letters(text))
    steps, offsets = word_steps(letters), letter_offsets(letters)
    spans = [span for span in writable_spans(text, morphs, language) if span.stop - span.first <= LONGEST]
    closing = {
        inside[-1].stop: entity
        for entity in entities
        if (inside := [span for span in spans if entity.start <= offsets[span.first] < entity.end])
    }
    rows: list[tuple[int, int, int]] = []
    cursor = behind = 0

    def act(action: int) -> None:
        nonlocal cursor, behind
        rows.append((action, cursor, behind))
        if action <= COPY:
            behind, cursor = cursor, cursor + (steps[cursor] if action == COPY else action)

    def go_to(place: int) -> None:
        while cursor < place:
            act(COPY if cursor + steps[cursor] <= place else min(place - cursor, LONGEST))

    for span in spans:
        go_to(span.first)
        act(span.stop - span.first)
        value = _value_symbols(closing.get(span.stop), indices(symbols))
        for action in action_ids((*span.units, *span.marks, *value), symbols):
            act(action)
    go_to(len(letters))
    return dict(zip(("actions", "cursors", "behind"), np.array(rows, np.int32).T, strict=True))


def _value_symbols(entity: Entity | None, known: Container[str]) -> Iterator[str]:
    """Yields a class and a value. A word of the value, such as "tomorrow", is one symbol if it can be."""
    if entity:
        yield entity.kind
        for piece in _VALUE_PIECE.findall(entity.value):
            yield from [piece] if piece in known else piece


def read_actions(
    letters: Sequence[str], written: np.ndarray, symbols: Sequence[str], *, has_values: bool
) -> Output:
    """Replays `written`, which has a row for each action: its id and its probability."""
    steps, cursor = word_steps(closed(letters)), 0
    spans: list[UnitSpan] = []
    claims: list[Claim] = []
    unclaimed = 0  # The first span that is in no entity yet.
    moves = [at for at, action in enumerate(written[:, 0]) if action <= COPY]
    for at, following in itertools.pairwise([*moves, len(written)]):
        if not (action := int(written[at, 0])):
            break
        first, cursor = cursor, cursor + int(steps[cursor] if action == COPY else action)
        said = [symbols[int(index)] for index in written[at + 1 : following, 0]]
        of_span = list(itertools.takewhile(lambda symbol: symbol not in KINDS, said))
        units = tuple(symbol for symbol in of_span if symbol in UNITS)
        if units and action != COPY:
            marks = tuple(mark for mark in MARKS if mark in of_span)
            spans.append(
                UnitSpan(first, cursor, units, marks, float(written[at : at + 1 + len(of_span), 1].min()))
            )
        if len(of_span) < len(said) and spans[unclaimed:]:
            kind, *value = said[len(of_span) :]
            confidence = float(written[at:following, 1].min())
            claims.append(Claim(spans[unclaimed].first, spans[-1].stop, kind, "".join(value), confidence))
            unclaimed = len(spans)
    if cursor <= len(letters) and spans:  # It ran out of actions, so the last number may have gone on.
        spans[-1] = spans[-1]._replace(units=UNJUDGED)
        claims = claims[:-1]
    return Output(spans, claims if has_values else None)
