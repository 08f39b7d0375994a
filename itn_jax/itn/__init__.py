"""Inverse text normalization: recognizers find entities, and one renderer writes them."""
