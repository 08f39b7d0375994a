"""The seq2seq model under T5X: its own network, loss, packing and decoding, on byT5's vocabulary."""

import dataclasses
from typing import Any

import flax
import jax
import optax
import seqio
from t5x import models, optimizers
from t5x.examples.t5 import network

from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.training import starting
from itn_jax.training.protocols import Params


class Seq2seqAdapter(models.EncoderDecoderModel):
    """Takes the arguments of `adapter.adapt`."""

    TASKS = "itn.seq2seq."

    def __init__(
        self,
        model: Seq2seqModel,
        optimizer: optax.GradientTransformation | None,
        init_from: str | None,
        dtype: str,
    ) -> None:
        config = network.T5Config(
            **dataclasses.asdict(model.config), dtype=dtype, mlp_activations=("gelu", "linear")
        )
        super().__init__(
            network.Transformer(config),
            seqio.ByteVocabulary(),
            seqio.ByteVocabulary(),
            optimizer and optimizers.OptaxWrapper(optimizer),
            loss_normalizing_factor="NUM_REAL_TARGET_TOKENS",
        )
        self._model, self._init_from = model, init_from

    def first_params(self, rng: jax.Array) -> Params:
        return starting.first_params(self._model, rng, {}, self._init_from)

    def variables(self, params: Params) -> Any:
        shapes = dict.fromkeys(("encoder_input_tokens", "decoder_input_tokens"), (1, 1))
        axes = jax.eval_shape(lambda: self.get_initial_variables(jax.random.key(0), shapes))["params_axes"]
        return flax.core.freeze({"params": params, "params_axes": axes})
