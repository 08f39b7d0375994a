"""Turns speech transcripts into readable text and structured entities."""
