"""Training the judge of `--clean` and `--dictation`. The corpus's own punctuation gives every label."""
