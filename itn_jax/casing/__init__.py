"""Truecasing with the hierarchical recurrent network of Zhang et al. (2021), served with NumPy alone."""

import sys

from itn_jax.casing._moved import FormerNames

# Ahead of Python's own finder, which would load a second copy of the modules inside `baselines`.
sys.meta_path.insert(0, FormerNames())
