"""The byT5 seq2seq model (Singhal et al., section 2.3)."""
