"""The networks that either launcher trains, by the kind that their model folders name."""

from typing import Protocol, Self

from itn_jax.itn.editor.network import EditorModel
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.itn.transducer.network import TransducerModel
from itn_jax.networks.model_folder import StoredModel
from itn_jax.training.casing.model import TruecaserModel
from itn_jax.training.encoder.model import EncoderModel
from itn_jax.training.protocols import Model
from itn_jax.training.punctuation.model import PunctuatorModel


class SelfContained(Model, Protocol):
    """A model that needs nothing of its training data to be served."""

    @classmethod
    def from_stored(cls, stored: StoredModel) -> Self: ...

    def files(self) -> dict[str, bytes]:
        """Returns what its folder has beside the weights, by name."""


_MODELS = (
    EditorModel,
    EncoderModel,
    PunctuatorModel,
    Seq2seqModel,
    TaggerModel,
    TransducerModel,
    TruecaserModel,
)
KINDS: dict[str, type[SelfContained]] = {model.kind: model for model in _MODELS}
