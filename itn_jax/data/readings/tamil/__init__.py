"""Tamil sentences for the chooser, labelled by their digits, by their translation, or by a reader."""

from itn_jax.data.readings.tamil.aligned import aligned_pairs
from itn_jax.data.readings.tamil.judgements import judged
from itn_jax.data.readings.tamil.spoken import spoken_text

__all__ = ["aligned_pairs", "judged", "spoken_text"]
