"""Tamil sentences for the chooser, labelled by their digits or by their translation."""

from itn_jax.data.readings.tamil.aligned import aligned_pairs
from itn_jax.data.readings.tamil.spoken import spoken_text

__all__ = ["aligned_pairs", "spoken_text"]
