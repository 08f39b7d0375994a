"""Loads each large model once, whichever stages use it."""

import functools
import os
import threading
from typing import TYPE_CHECKING

from itn_jax.errors import needs_extra
from itn_jax.languages import language
from itn_jax.networks import model_folder

if TYPE_CHECKING:
    from itn_jax.encoder.predictor import EncoderPredictor

Folder = str | os.PathLike[str]
LARGE = "large"
_LOADING = threading.Lock()  # Threads that each loaded a base would take a gigabyte each.


def predictor_class() -> "type[EncoderPredictor]":
    with needs_extra("large", "the large model"):
        import huggingface_hub  # noqa: F401
        import tokenizers  # noqa: F401

        from itn_jax.encoder.predictor import EncoderPredictor
    return EncoderPredictor


def shipped(lang: str, base: Folder | None) -> "EncoderPredictor | None":
    if name := language.load(lang).large:
        with _LOADING:
            return _shipped(name, os.fspath(base) if base else None)
    return None


def for_parses(model: Folder, lang: str, base: Folder | None) -> "EncoderPredictor | None":
    """Returns "large", or the model of a folder, if it has learned the parses of that language."""
    name = language.load(lang).large if model == LARGE else os.fspath(model)
    stored = model_folder.load(name) if name else None
    if stored is None or stored.config.get("parse_language") != lang:
        return None
    return shipped(lang, base) if model == LARGE else predictor_class()(stored, base)


@functools.cache
def _shipped(name: str, base: str | None) -> "EncoderPredictor":
    return predictor_class()(model_folder.load(name), base)
