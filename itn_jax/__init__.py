"""Turns speech transcripts into readable text and structured entities.

Importing this loads neither JAX nor TensorFlow; a network does so when it is first needed.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from itn_jax.errors import InputError
from itn_jax.pipeline import Normalizer, normalize, normalize_file, punctuate
from itn_jax.text.entities import Entity
from itn_jax.text.markup import parse_markup
from itn_jax.text.results import Result
from itn_jax.text.words import Word

if TYPE_CHECKING:
    from itn_jax.casing.truecaser import Truecaser, truecase
    from itn_jax.redaction.call import Call

__version__ = "0.3.0"
__all__ = [
    "Call",
    "Entity",
    "InputError",
    "Normalizer",
    "Result",
    "Truecaser",
    "Word",
    "normalize",
    "normalize_file",
    "parse_markup",
    "punctuate",
    "truecase",
]

# In a clone, `python -m t5x.train` imports this copy, which has tasks/ beside it and not inside.
if (Path(__file__).parent.parent / "tasks" / "itn_forms.py").is_file():
    __path__.append(str(Path(__file__).parent.parent))


def __getattr__(name: str) -> Any:
    # The truecaser imports NumPy, which would be a third of the lexicon's start-up time.
    if name in ("Truecaser", "truecase"):
        from itn_jax.casing import truecaser

        return getattr(truecaser, name)
    if name == "Call":
        from itn_jax.redaction.call import Call

        return Call
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
