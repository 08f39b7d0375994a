"""Importing this registers the SeqIO tasks and mixtures. docs/t5x.md lists them.

Nothing is read until a task is used. The corpus folder is the one that ITN_JAX_DATA names then.
"""

try:
    from . import itn, punctuation, truecasing
    from .itn import add_language
    from .pipeline import for_files, language_of_task, trained_on
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the SeqIO tasks need {error.name}; run pip install 'itn-jax[seqio]'", name=error.name
    ) from None

__all__ = ["add_language", "for_files", "language_of_task", "trained_on"]

itn.register()
truecasing.register()
punctuation.register()
