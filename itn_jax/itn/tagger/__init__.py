"""The tagger with rules (Singhal et al., section 2.1): a network finds units for the grammar."""
