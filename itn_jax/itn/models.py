"""From the name or folder of a model to its recognizer."""

import functools
import importlib

from itn_jax.errors import InputError
from itn_jax.itn.blocks.recognizer import BlockRecognizer
from itn_jax.itn.recognizer import Recognizer
from itn_jax.itn.tagger.combined import CombinedRecognizer
from itn_jax.itn.tagger.recognizer import TaggerRecognizer
from itn_jax.languages.entries import Entry
from itn_jax.networks import model_folder

# Imported only when a model names one, since they need JAX.
_WRITERS = {
    "editor": ("itn_jax.itn.editor.writer", "EditorWriter"),
    "seq2seq": ("itn_jax.itn.seq2seq.search", "Seq2seqWriter"),
}


def load_recognizer(model: str | None, additions: tuple[Entry, ...]) -> Recognizer:
    if model is None or model in ("default", "tagger"):
        return _shipped(model != "tagger", additions)
    return network_recognizer(model_folder.load(model), additions)


def network_recognizer(stored: model_folder.StoredModel, additions: tuple[Entry, ...] = ()) -> Recognizer:
    if stored.kind == "tagger":
        return TaggerRecognizer(stored, additions)
    if stored.kind not in _WRITERS:
        raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")
    module, name = _WRITERS[stored.kind]
    try:
        writer = getattr(importlib.import_module(module), name)(stored)
        writer.write("a")
    except InputError:
        raise
    except Exception as error:  # Flax has a kind for each way in which parameters can be wrong.
        raise stored.damaged(f"its weights and its description disagree: {error!r}") from None
    return BlockRecognizer(writer, additions)


@functools.lru_cache(maxsize=8)
def _shipped(combined: bool, additions: tuple[Entry, ...]) -> Recognizer:
    return (CombinedRecognizer if combined else TaggerRecognizer)(model_folder.load("tagger"), additions)
