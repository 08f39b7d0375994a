"""Scores for ITN: precision, recall and F1 of entities, word error rates, and significance."""
