"""T5 1.1, the architecture of byT5, with the parameter names of T5X."""
