"""Inverse text normalization: finders find entities, and one renderer writes them."""
