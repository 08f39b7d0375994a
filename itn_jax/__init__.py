"""Turns speech transcripts into readable text and structured entities.

Importing this loads neither JAX nor TensorFlow; a network does so when it is first needed.
"""

from itn_jax.casing.truecaser import Truecaser, truecase
from itn_jax.errors import InputError
from itn_jax.itn.normalizer import Normalizer, normalize
from itn_jax.itn.render import Result
from itn_jax.semiotics.entities import Entity
from itn_jax.semiotics.markup import parse_markup

__all__ = [
    "Entity",
    "InputError",
    "Normalizer",
    "Result",
    "Truecaser",
    "normalize",
    "parse_markup",
    "truecase",
]
