"""Constrained beam search: the text can only be copied, so the network chooses no more than this.

    where a block opens     at the start of a word
    where it closes         after any letter of a word
    its annotation          byte by byte, greedily

All hypotheses advance a word at a time, so they are compared on the same text. A word's bytes are known
beforehand, and go through the network together. Their likelihood still counts: a numeral is likelier
inside a block than outside, even to a decoder that did not see it coming.
"""

import itertools
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from itn_jax.itn.blocks.annotation import Block
from itn_jax.itn.seq2seq.decoder import Prefix, StepDecoder
from itn_jax.itn.seq2seq.model import END, FIRST_BYTE, Seq2seqModel, byte_ids
from itn_jax.networks.model_folder import StoredModel
from itn_jax.text.markup import write_markup
from itn_jax.text.tokeniser import FORM, split_letters

_BEAM = 3
_BEHIND = 5.0  # A choice or a hypothesis whose log-probability is this far behind is not followed.
_LONGEST_ANNOTATION = 160
_GUESSING = -5.0  # An annotation whose log-probability falls below this is given up, and stays spoken.
_OPEN, _CLOSE, _BRACKET, _HASH = byte_ids("{}]#")
_ANNOTATION = re.compile(r"\}#? \[(.*)\]")


class _Hypothesis(NamedTuple):
    prefix: Prefix
    blocks: tuple[Block, ...] = ()
    opened: int | None = None  # Where the block that is still open starts.
    closed: int | None = None  # Where it is to close. Only the ways that stay in the beam pay for annotating.


class Seq2seqWriter:
    def __init__(self, stored: StoredModel, chunk: int = 32) -> None:
        model = Seq2seqModel.from_json(stored.config)
        self._decoder = StepDecoder(model, stored.params, chunk)
        self.window = model.input_length - 1

    def write(self, text: str) -> list[Block]:
        words = [word.span() for word in FORM.finditer(text)]
        if not words:
            return []
        start = self._decoder.start([*byte_ids(text), END])
        beam = [_Hypothesis(self._decoder.read(start, _copy(text[: words[0][0]]))[-1])]
        for (start_at, end), (following, _) in itertools.pairwise([*words, (len(text), 0)]):
            starts = [begun for hypothesis in beam for begun in self._open(hypothesis, start_at)]
            ways = [way for begun in starts for way in self._cross(begun, text, start_at, end, following)]
            ways.sort(key=lambda way: -way.prefix.score)
            best = [way for way in ways[:_BEAM] if way.prefix.score >= ways[0].prefix.score - _BEHIND]
            beam = [way if way.closed is None else self._close(way, text, following) for way in best]
        return list(max(beam, key=lambda way: way.prefix.score + way.prefix.following[END]).blocks)

    def _open(self, hypothesis: _Hypothesis, at: int) -> Iterator[tuple[_Hypothesis, list[int]]]:
        """Yields the ways to begin a word, each with the tokens that go before it."""
        yield hypothesis, []
        if hypothesis.opened is None and hypothesis.prefix.following[_OPEN] > -_BEHIND:
            yield hypothesis._replace(opened=at), [_OPEN]

    def _cross(
        self, begun: tuple[_Hypothesis, list[int]], text: str, start: int, end: int, following: int
    ) -> Iterator[_Hypothesis]:
        """Yields the ways to get from the word at `start`:`end` to the one at `following`."""
        hypothesis, before = begun
        prefixes = self._decoder.read(hypothesis.prefix, before + _copy(text[start:following]))
        if hypothesis.opened is None or following < len(text):
            yield hypothesis._replace(prefix=prefixes[-1])
        if hypothesis.opened is None:
            return
        places = itertools.accumulate(map(len, split_letters(text[start:end])), initial=start)
        stops = {at: prefixes[len(before) + len(_copy(text[start:at]))] for at in places if at > start}
        for at, prefix in stops.items():
            if at == end or prefix.following[_CLOSE] > -1:
                closing = prefix._replace(score=prefix.score + float(prefix.following[_CLOSE]))
                yield hypothesis._replace(prefix=closing, closed=at)

    def _close(self, way: _Hypothesis, text: str, following: int) -> _Hypothesis:
        """Writes the open block's annotation, and reads on to the word at `following`."""
        assert way.opened is not None and way.closed is not None
        prefix, annotation, ending = self._annotate(way.prefix._replace(score=0.0))
        block = Block(way.opened, way.closed, annotation, math.exp(prefix.score))
        # Doubt about the value is no doubt that there is an entity, so it lowers only the confidence.
        prefix = prefix._replace(score=way.prefix.score if prefix.score > -math.inf else prefix.score)
        prefix = self._decoder.read(prefix, ending + _copy(text[way.closed : following]))[-1]
        return _Hypothesis(prefix, (*way.blocks, block))

    def _annotate(self, prefix: Prefix) -> tuple[Prefix, str, list[int]]:
        """Closes a block. Returns its annotation, and the last tokens, which are yet to be read."""
        tokens = [_CLOSE]
        while tokens[-1] != _BRACKET and len(tokens) < _LONGEST_ANNOTATION and prefix.score > _GUESSING:
            prefix = self._decoder.read(prefix, tokens[-1:])[-1]
            tokens.append(FIRST_BYTE + int(prefix.following[FIRST_BYTE : FIRST_BYTE + 256].argmax()))
        written = _ANNOTATION.fullmatch(
            bytes(token - FIRST_BYTE for token in tokens).decode(errors="replace")
        )
        return prefix, written[1] if written else "", [_BRACKET] + [_HASH] * (_HASH not in tokens[:2])


def _copy(text: str) -> list[int]:
    return byte_ids(write_markup(text, ()))
