"""English sentences for the chooser, labelled by how someone wrote their numbers."""

from itn_jax.data.readings.english.aligned import aligned_pairs
from itn_jax.data.readings.english.spoken import spoken_text

__all__ = ["aligned_pairs", "spoken_text"]
