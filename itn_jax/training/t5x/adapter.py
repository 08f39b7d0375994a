"""A `Model` as T5X's `BaseModel`."""

import contextlib
import functools
from collections.abc import Mapping
from typing import Any

import flax
import jax
import jax.numpy as jnp
import optax
from clu import metrics
from flax import traverse_util
from flax.linen import partitioning as axes
from t5x import models, optimizers, train_state, utils

from itn_jax.errors import InputError
from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.itn.transducer.network import TransducerModel
from itn_jax.training import starting
from itn_jax.training.casing.model import TruecaserModel
from itn_jax.training.encoder.model import EncoderModel
from itn_jax.training.protocols import Model, Params
from itn_jax.training.punctuation.model import PunctuatorModel
from itn_jax.training.t5x import runs
from itn_jax.training.t5x.converter import Converter, Featurizer
from itn_jax.training.t5x.editor import EditorFeaturizer
from itn_jax.training.t5x.encoder import EncoderFeaturizer
from itn_jax.training.t5x.from_examples import TransducerFeaturizer, UnitEditorFeaturizer
from itn_jax.training.t5x.punctuator import PunctuatorFeaturizer
from itn_jax.training.t5x.seq2seq import Seq2seqAdapter
from itn_jax.training.t5x.tagger import TaggerFeaturizer
from itn_jax.training.t5x.truecaser import TruecaserFeaturizer

_FEATURIZERS: dict[str, Any] = {
    TaggerModel.kind: TaggerFeaturizer,
    EditorModel.kind: EditorFeaturizer,
    TransducerModel.kind: TransducerFeaturizer,
    TruecaserModel.kind: TruecaserFeaturizer,
    PunctuatorModel.kind: PunctuatorFeaturizer,
    EncoderModel.kind: EncoderFeaturizer,
}
# T5X's logical axes for the large matrices of XLM-R, by the ends of their names. All else is replicated.
# The table of subwords is split by width, since its 250,002 rows do not divide by four.
_AXES = {
    "xlmr/subwords": (None, "mlp"),
    **dict.fromkeys(("query/kernel", "key/kernel", "value/kernel"), ("embed", "joined_kv")),
    "attention_out/kernel": ("joined_kv", "embed"),
    "mlp_in/kernel": ("embed", "mlp"),
    "mlp_out/kernel": ("mlp", "embed"),
}


def adapt(
    model: Model,
    optimizer: optax.GradientTransformation | None = None,
    init_from: str | None = None,
    dtype: str = "float32",
    task: str | None = None,
) -> "Adapter | Seq2seqAdapter":
    """Returns T5X's model, which trains on the mean loss, as `itn-jax train` does.

    Args:
      model: what a model's gin file calls MODEL.
      optimizer: needed only to train.
      init_from: a model of either launcher, whose weights a new run starts from.
      dtype: "bfloat16" multiplies matrices in that type in training. Parameters stay float32.
      task: what it is to run on. One in another language is refused.
    """
    if task and not runs.suits(model, task):
        raise InputError(f"{task} is not in this model's language; for a new run, set LANGUAGE to the task's")
    if dtype not in ("float32", "bfloat16"):
        raise InputError(f"DTYPE is {dtype!r}; choose from 'float32' and 'bfloat16'")
    if isinstance(model, Seq2seqModel):
        return Seq2seqAdapter(model, optimizer, init_from, dtype)
    if model.kind not in _FEATURIZERS:
        raise InputError(f"T5X cannot run a {model.kind}; train it with `itn-jax train`")
    return Adapter(runs.resumed(model) if optimizer else model, optimizer, init_from, dtype)


def _featurizer(model: Model) -> Featurizer:
    if isinstance(model, EditorModel) and model.units:
        return UnitEditorFeaturizer(model)
    featurizer: Featurizer = _FEATURIZERS[model.kind](model)
    return featurizer


class Adapter(models.BaseModel):
    def __init__(
        self, model: Model, optimizer: optax.GradientTransformation | None, init_from: str | None, dtype: str
    ) -> None:
        super().__init__(optimizer and optimizers.OptaxWrapper(optimizer))
        self.featurizer = _featurizer(model)
        self.TASKS = self.featurizer.TASKS
        self.FEATURE_CONVERTER_CLS = functools.partial(Converter, self.featurizer)
        self._model, self._init_from, self._dtype = model, init_from, dtype

    def get_initial_variables(self, rng: jax.Array, input_shapes: Any, input_types: Any = None) -> Any:
        """T5X takes the shapes from this. `Initializer` gives the values."""
        return self.variables(self.featurizer.random_params(rng))

    def first_params(self, rng: jax.Array) -> Params:
        return starting.first_params(self._model, rng, self.featurizer.sample, self._init_from)

    def variables(self, params: Params) -> Any:
        names = {}
        for path, leaf in traverse_util.flatten_dict(params, sep="/").items():
            found = _AXES.get("/".join(path.split("/")[-2:]), (None,) * leaf.ndim)
            names[f"{path}_axes"] = axes.AxisMetadata(found)
        return flax.core.freeze(
            {"params": params, "params_axes": traverse_util.unflatten_dict(names, sep="/")}
        )

    def loss_fn(self, params: Params, batch: Any, dropout_rng: jax.Array | None) -> tuple[jax.Array, Any]:
        if dropout_rng is None:
            raise InputError(
                "held-out splits are scored by their metrics; leave train_eval_dataset_cfg = None"
            )
        halved = jax.default_matmul_precision("BF16_BF16_F32")
        with halved if self._dtype == "bfloat16" else contextlib.nullcontext():
            loss, weight = self._model.loss(params, batch, dropout_rng)
        return loss / jnp.maximum(weight, 1), {"loss": metrics.Average(total=loss, count=weight)}

    def predict_batch_with_aux(
        self, params: Params, batch: Any, rng: jax.Array | None = None
    ) -> tuple[jax.Array, Mapping[str, jax.Array]]:
        return self.featurizer.predict(params, batch), {}

    def score_batch(self, params: Params, batch: Any, return_intermediates: bool = False) -> jax.Array:
        raise InputError("these models give no score of a target; use mode = 'predict'")


class Initializer(utils.TrainStateInitializer):
    """Reads the first weights on the host. T5X's own would compile them into a program: 1.1 GB for XLM-R."""

    def __init__(self, optimizer_def: Any, init_fn: Any, partitioner: Any, **shapes: Any) -> None:
        super().__init__(optimizer_def=optimizer_def, init_fn=init_fn, partitioner=partitioner, **shapes)
        self._adapter: Adapter | Seq2seqAdapter = init_fn.__self__
        self._partition = partitioner.partition

    def from_scratch(self, init_rng: jax.Array) -> train_state.TrainState:
        def create(params: Params) -> train_state.TrainState:
            return train_state.FlaxOptimTrainState.create(
                self._adapter.optimizer_def, self._adapter.variables(params)
            )

        partitioned = self._partition(
            create, in_axis_resources=None, out_axis_resources=self.train_state_axes
        )
        return partitioned(jax.device_get(self._adapter.first_params(init_rng)))
