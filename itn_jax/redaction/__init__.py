"""Finds what `--redact` masks: by its shape, by what leads to it, and where it comes again."""
