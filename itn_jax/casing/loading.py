"""From a model folder to the predictor of its kind."""

import os

from itn_jax.casing import character_predictor, predictor
from itn_jax.casing.restore import Predicts
from itn_jax.errors import InputError
from itn_jax.networks import model_folder


def predictor_of(model: model_folder.StoredModel) -> Predicts:
    if model.kind == predictor.KIND:
        return predictor.CasePredictor(model)
    if model.kind == character_predictor.KIND:
        return character_predictor.CharacterPredictor(model)
    raise InputError(f"{model.path}: this model is of the kind {model.kind!r}, and does not restore case")


def load(model: str | os.PathLike[str]) -> Predicts:
    return predictor_of(model_folder.load(model))
