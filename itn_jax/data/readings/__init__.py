"""Sentences whose right parse is known from outside the rules, on which the chooser is trained.

Every source yields `itn_jax.evaluation.labelled.Sentence`s. Words outside any label stay spoken. Two labels
on one span mean that either is right. An optional label may be missed, and one without a value marks a span
that the loss ignores.
"""
