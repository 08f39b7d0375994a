"""Openly licensed text, fetched at pinned versions and laid out as a corpus folder."""
