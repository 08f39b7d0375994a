"""From a model folder to the predictor of its kind."""

import os

from itn_jax.casing import predictor
from itn_jax.casing.baselines import character_rnn
from itn_jax.errors import InputError
from itn_jax.networks import compilation, model_folder

Loaded = predictor.Predictor | character_rnn.CharacterPredictor


def predictor_of(model: model_folder.StoredModel) -> Loaded:
    if model.kind == predictor.KIND:
        return predictor.Predictor(model)
    if model.kind == character_rnn.KIND:
        return character_rnn.CharacterPredictor(model)
    raise InputError(f"{model.path}: this model is of the kind {model.kind!r}, and does not restore case")


def load(model: str | os.PathLike[str]) -> Loaded:
    compilation.use_disk_cache()
    return predictor_of(model_folder.load(model))
