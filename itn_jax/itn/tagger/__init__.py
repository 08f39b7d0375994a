"""The tagger with rules (Singhal et al., section 2.1): a network finds units, and the grammar composes them."""
