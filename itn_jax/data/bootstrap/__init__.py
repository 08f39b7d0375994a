"""Bootstrapping: grows a lexicon from raw transcripts, and labels them (Singhal et al., section 3.1)."""
