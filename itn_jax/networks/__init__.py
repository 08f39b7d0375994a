"""Flax building blocks, and the folders that trained models are kept in."""
