"""The tagger of `casing/tagger.py` in Flax. Arrays here are time-major: [time, rows, ...]."""

from typing import Any

import flax.linen as nn
import jax
import jax.numpy as jnp

from itn_jax.casing.tagger import START, TaggerConfig
from itn_jax.training.casing.beam import beam_search
from itn_jax.training.casing.cells import CellWeights


class CaseTaggerNetwork(nn.Module):
    """Gives each step of packed sequences a yes-or-no label."""

    config: TaggerConfig

    @nn.compact
    def __call__(
        self, inputs: jax.Array, starts: jax.Array, given: jax.Array, *, search: bool
    ) -> tuple[jax.Array, jax.Array]:
        """Returns [time, rows] results, and the [time, rows, features] context that the decoder read.

        In training, `given` holds the right labels, and the results are each step's logit after
        those before it. With `search`, it flags where a label may be yes, and they are the best labels.
        """
        config = self.config
        drop = nn.Dropout(config.dropout, deterministic=search)
        context = inputs
        if config.encoder_layers:
            ends = jnp.roll(starts, -1, axis=0)
            directions = []
            for name, resets in ("forward", starts), ("backward", ends):
                hidden = inputs
                for layer in range(config.encoder_layers):
                    cell = CellWeights(config.cell, config.encoder_cells, name=f"{name}_{layer}")(
                        hidden.shape[-1]
                    )
                    hidden = cell.run(cell.project(drop(hidden)), resets, reverse=name == "backward")
                directions.append(hidden)
            context = jnp.concatenate(directions + [inputs] * config.shortcut, axis=-1)

        sizes = [context.shape[-1]] + [config.decoder_cells] * (config.decoder_layers - 1)
        cells = [
            CellWeights(config.cell, config.decoder_cells, name=f"decoder_{layer}")(size)
            for layer, size in enumerate(sizes)
        ]
        label_embedding = self.param("labels", nn.initializers.normal(1.0), (3, config.output_embedding))
        # [3, gates]: what each possible last label adds to the first cell's input.
        from_label = nn.Dense(len(cells[0].bias), use_bias=False, name="from_label")(label_embedding)
        output = self.param("output", nn.initializers.normal(0.1), (config.decoder_cells,))
        output_bias = self.param("output_bias", nn.initializers.zeros, ())
        projected = cells[0].project(drop(context))

        if not search:
            previous = jnp.where(starts, START, jnp.roll(given, 1, axis=0))
            hidden = cells[0].run(projected + jax.nn.one_hot(previous, 3) @ from_label, starts)
            for cell in cells[1:]:
                hidden = cell.run(cell.project(drop(hidden)), starts)
            return hidden @ output + output_bias, context

        def step(states: Any, step_inputs: jax.Array, previous: jax.Array) -> tuple[Any, jax.Array]:
            states = [cells[0].step(states[0], step_inputs + from_label[previous]), *states[1:]]
            for layer, cell in enumerate(cells[1:], 1):
                states[layer] = cell.step(states[layer], cell.project(states[layer - 1][0]))
            return states, states[-1][0] @ output + output_bias

        states = [cell.zeros(starts.shape[1]) for cell in cells]
        return beam_search(step, states, projected, starts, given, beam=config.beam), context
