"""The encoder-decoder that both levels of the truecaser are made of (Zhang et al., section 3), in NumPy.

It gives each step of a sequence a yes-or-no label. Input and output are aligned one to one, so there is no
attention: the decoder reads the encoder's output at the same step, and its own last label.
`training/casing/tagger_network.py` has the same network in Flax, and a test holds the two to one result.

Sequences are run together, longest first, so those that reach a step are always the first few. The
sequences "ab", "cde" and "f" are laid out as c a f | d b | e: three steps, of three, two and one rows.
"""

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

GATES = {"gru": 3, "lstm": 4}
START = 2  # Stands for the label before a sequence's first.
NEVER = -1e30  # The score of what cannot be.
_AGAINST = np.array([1, -1], np.float32)  # Turns the logit of yes into those against no and against yes.
# NumPy takes arrays sooner than Python's numbers, which counts when there is one row.
_ZERO, _ONE = np.zeros((), np.float32), np.ones((), np.float32)
_PLACES_AT_ONCE = 256
_State = list[np.ndarray]  # [cells, rows, size] arrays: the output, and after it an LSTM's memory.


@dataclasses.dataclass(frozen=True)
class TaggerConfig:
    """The rows of the paper's Table 1. The defaults are its student's."""

    input_embedding: int = 128
    output_embedding: int = 128
    encoder_layers: int = 1  # In each direction. With none, the decoder reads the input itself.
    encoder_cells: int = 128
    decoder_layers: int = 1
    decoder_cells: int = 128
    cell: str = "gru"
    dropout: float = 0.0  # On the input of every cell.
    beam: int = 2
    shortcut: bool = False  # Beyond the paper: the decoder reads the input beside the encoder's output.

    def __post_init__(self) -> None:
        if self.cell not in GATES:
            raise ValueError(f"the cell {self.cell!r} is not one of {', '.join(GATES)}")


def shaped(weights: np.ndarray, *shape: int) -> np.ndarray:
    """Returns `weights`, having checked that they have the `shape` that the config gives them."""
    if weights.shape != shape:
        raise ValueError(f"an array has the shape {weights.shape} in place of {shape}")
    return np.asarray(weights, np.float32)


class _Steps(NamedTuple):
    """How the items of some sequences are laid out, step by step."""

    bounds: list[tuple[int, int]]  # The places of each step.
    rows: int  # Of the first step.
    items: np.ndarray  # [places]: which item lies at each.
    places: np.ndarray  # [items]: where each lies.
    mirror: np.ndarray  # [places]: where the item lies that is as far from its sequence's other end.

    @classmethod
    def of(cls, lengths: np.ndarray) -> "_Steps":
        order = (-lengths).argsort(kind="stable")
        firsts, lengths = (lengths.cumsum() - lengths)[order], lengths[order]
        steps, rows = (np.arange(lengths[0])[:, None] < lengths).nonzero()
        edges = steps.searchsorted(np.arange(lengths[0] + 1))
        items = firsts[rows] + steps
        places = np.empty_like(items)
        places[items] = np.arange(len(items))
        mirror = edges[lengths[rows] - 1 - steps] + rows
        return cls(list(itertools.pairwise(edges.tolist())), len(lengths), items, places, mirror)


def _first_rows(state: _State, rows: int) -> _State:
    return [part[:, :rows] for part in state]


class _Cells:
    """GRUs or LSTMs of one size that step side by side, as an encoder's two directions do."""

    def __init__(self, kind: str, weights: Sequence[Mapping[str, Any]], input_size: int, size: int) -> None:
        self._kind, self._size = kind, size

        def stacked(name: str, *shape: int) -> np.ndarray:
            arrays = [shaped(cell[name], *shape, GATES[kind] * size) for cell in weights]
            return np.stack([self.by_gate(np.atleast_2d(array)) for array in arrays], axis=1)

        self._input_kernel = stacked("input_kernel", input_size)
        self._kernel, self._bias = stacked("kernel", size), stacked("bias")

    def by_gate(self, matrix: np.ndarray) -> np.ndarray:
        """Parts [n, gates * size] weights into [gates, n, size], and negates those that feed a sigmoid.

        Multiplying by the sigmoid of x is then dividing by 1 + exp(-x), in two operations fewer.
        """
        parts = np.stack(np.split(matrix, GATES[self._kind], axis=1))
        parts[:-1] *= -1
        return parts

    def zeros(self, rows: int) -> _State:
        zeros = np.zeros((self._kernel.shape[1], rows, self._size), np.float32)
        return [zeros, zeros] if self._kind == "lstm" else [zeros]

    def project(self, inputs: np.ndarray) -> np.ndarray:
        """Returns what [cells, rows, input size] inputs add to the gates: [gates, cells, rows, size]."""
        projected = inputs @ self._input_kernel
        projected += self._bias
        return projected

    def project_steps(self, inputs: np.ndarray, steps: _Steps) -> Iterator[tuple[slice, np.ndarray]]:
        """Yields each step's places and `project` of them. Small steps share a product."""
        first = last = 0
        for start, end in steps.bounds:
            if end > last:
                first, last = start, start + max(_PLACES_AT_ONCE // (end - start), 1) * (end - start)
                projected = self.project(inputs[:, first:last])
            yield slice(start, end), projected[:, :, start - first : end - first]

    def step(self, state: _State, projected: np.ndarray) -> _State:
        # Most of a truecaser's time is spent here, so arrays are reused in place.
        recurrent = state[0] @ self._kernel
        divisors, candidate = recurrent[:-1], recurrent[-1]  # A divisor is 1 over its gate.
        divisors += projected[:-1]
        np.exp(divisors, divisors)
        divisors += _ONE
        if self._kind == "lstm":
            enter, keep, leave = divisors
            memory = state[1] / keep + np.tanh(candidate + projected[-1]) / enter
            return [np.tanh(memory) / leave, memory]
        candidate /= divisors[0]
        candidate += projected[-1]
        np.tanh(candidate, candidate)
        output = state[0] - candidate
        output /= divisors[1]
        output += candidate
        return [output]

    def run(self, inputs: np.ndarray, steps: _Steps) -> np.ndarray:
        """Returns the outputs for [cells, places, input size] inputs."""
        state, outputs = self.zeros(steps.rows), []
        for _, projected in self.project_steps(inputs, steps):
            if (rows := projected.shape[2]) < state[0].shape[1]:
                state = _first_rows(state, rows)
            state = self.step(state, projected)
            outputs.append(state[0])
        return np.concatenate(outputs, axis=1)


class CaseTagger:
    """A trained tagger. Weights that do not fit the config raise `KeyError` or `ValueError`."""

    def __init__(self, config: TaggerConfig, params: Mapping[str, Any], input_size: int) -> None:
        self._config = config

        def layers(names: list[str], count: int, first_size: int, size: int) -> list[_Cells]:
            return [
                _Cells(
                    config.cell, [params[f"{name}_{at}"] for name in names], size if at else first_size, size
                )
                for at in range(count)
            ]

        self.context_size = input_size
        if config.encoder_layers:
            self.context_size = 2 * config.encoder_cells + (input_size if config.shortcut else 0)
        self._encoder = layers(
            ["forward", "backward"], config.encoder_layers, input_size, config.encoder_cells
        )
        self._decoder = layers(["decoder"], config.decoder_layers, self.context_size, config.decoder_cells)
        from_label = params["labels"] @ params["from_label"]["kernel"]
        # [gates, 1, 3, size]: what each possible last label adds to the first cell's input.
        self._from_label = self._decoder[0].by_gate(
            shaped(from_label, 3, GATES[config.cell] * config.decoder_cells)
        )[:, None]
        self._output = shaped(params["output"], config.decoder_cells)
        self._output_bias = shaped(params["output_bias"])

    @np.errstate(over="ignore")  # A shut gate has an infinite divisor.
    def __call__(
        self, inputs: np.ndarray, lengths: np.ndarray, free: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Returns the best labels of [items, size] inputs, and the context of those labelled yes.

        The items are sequences of `lengths` end to end. Where `free` is false the label is no, at no cost.
        """
        steps = _Steps.of(lengths)
        context = self._encode(inputs, steps)
        biases = np.where(free, self._output_bias, np.float32(NEVER))
        logits = self._greedy(context, biases[steps.items], steps)[steps.places]
        labels = logits > 0
        if self._config.beam > 1 and (doubtful := _may_be_bettered(logits, lengths)).any():
            again = _Steps.of(lengths[doubtful])
            items = np.flatnonzero(np.repeat(doubtful, lengths))[again.items]
            labels[items] = self._search(context[steps.places[items]], biases[items], again)
        return labels, context[steps.places[labels]]

    def _encode(self, inputs: np.ndarray, steps: _Steps) -> np.ndarray:
        if not self._encoder:
            return inputs[steps.items]
        hidden = both_ways = inputs.take([steps.items, steps.items[steps.mirror]], axis=0)
        for cells in self._encoder:
            hidden = cells.run(hidden, steps)
        directions = [hidden[0], hidden[1].take(steps.mirror, axis=0)]
        return np.concatenate([*directions, both_ways[0]] if self._config.shortcut else directions, axis=1)

    def _decode(self, states: list[_State], projected: np.ndarray, previous: np.ndarray) -> np.ndarray:
        """Moves the decoder's `states` on a step, and returns its logits of yes without their bias."""
        inputs = self._from_label.take(previous, axis=2)
        inputs += projected
        for layer, cells in enumerate(self._decoder):
            states[layer] = cells.step(
                states[layer], cells.project(states[layer - 1][0]) if layer else inputs
            )
        return states[-1][0][0].dot(self._output)

    def _greedy(self, context: np.ndarray, biases: np.ndarray, steps: _Steps) -> np.ndarray:
        """Returns each place's logit of yes, where every step takes its likelier label."""
        logits, previous = biases.copy(), np.full(steps.rows, START)
        states = [cells.zeros(steps.rows) for cells in self._decoder]
        for places, projected in self._decoder[0].project_steps(context[None], steps):
            now = logits[places]
            if len(now) < len(previous):
                previous, states = previous[: len(now)], [_first_rows(state, len(now)) for state in states]
            now += self._decode(states, projected, previous)
            previous = now > _ZERO
        return logits

    def _search(self, context: np.ndarray, biases: np.ndarray, steps: _Steps) -> np.ndarray:
        """Returns each place's label by beam search. A row has `beam` hypotheses side by side, best first."""
        beam = self._config.beam
        firsts = beam * np.arange(steps.rows)
        costs = np.tile(np.where(np.arange(beam) == 0, 0, -NEVER), steps.rows)
        states = [cells.zeros(len(costs)) for cells in self._decoder]
        parents, previous, history = np.arange(len(costs)), np.full(len(costs), START), []
        for places, projected in self._decoder[0].project_steps(context[None], steps):
            rows = projected.shape[2]
            alive = slice(rows * beam)
            states = [[part.take(parents[alive], axis=1) for part in state] for state in states]
            logits = self._decode(states, projected.repeat(beam, axis=2), previous[alive])
            logits += biases[places].repeat(beam)
            # [rows * beam, 2]: the cost of each hypothesis with a no after it, and with a yes.
            candidates = costs[alive, None] + np.logaddexp(_ZERO, logits[:, None] * _AGAINST)
            ranks = candidates.reshape(rows, -1).argsort(kind="stable")
            chosen = (ranks[:, :beam] + 2 * firsts[:rows, None]).ravel()
            costs, (parents, previous) = candidates.take(chosen), np.divmod(chosen, 2)
            history.append((places, parents, previous))

        labels, best = np.empty(len(context), bool), firsts.copy()
        for places, parents, previous in reversed(history):
            hypotheses = best[: len(parents) // beam]
            labels[places], hypotheses[:] = previous[hypotheses], parents[hypotheses]
        return labels


def _may_be_bettered(logits: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Flags the few sequences in which a beam could find likelier labels than the greedy ones.

    The other label at a step costs the size of its logit more, and saves at most what the later steps cost.
    """
    margins, ends = np.abs(logits), np.cumsum(lengths)
    spent = np.cumsum(np.log1p(np.exp(-margins)), dtype=float)
    later = np.repeat(spent[ends - 1], lengths) - spent
    return np.logical_or.reduceat(margins < later, ends - lengths)
