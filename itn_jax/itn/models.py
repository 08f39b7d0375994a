"""From the name or folder of a model to its recognizer."""

import functools

from itn_jax.errors import InputError
from itn_jax.itn.recognizer import Recognizer
from itn_jax.itn.tagger.combined import CombinedRecognizer
from itn_jax.itn.tagger.recognizer import TaggerRecognizer
from itn_jax.languages.entries import Entry
from itn_jax.networks import model_folder


def load_recognizer(model: str | None, additions: tuple[Entry, ...]) -> Recognizer:
    if model is None or model in ("default", "tagger"):
        return _shipped(model != "tagger", additions)
    return network_recognizer(model_folder.load(model), additions)


def network_recognizer(stored: model_folder.StoredModel, additions: tuple[Entry, ...] = ()) -> Recognizer:
    if stored.kind == "tagger":
        return TaggerRecognizer(stored, additions)
    raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")


@functools.lru_cache(maxsize=8)
def _shipped(combined: bool, additions: tuple[Entry, ...]) -> Recognizer:
    return (CombinedRecognizer if combined else TaggerRecognizer)(model_folder.load("tagger"), additions)
