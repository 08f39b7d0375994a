"""Transcript files: each format is read, and written back with only its text changed."""
