"""Truecasing with the hierarchical recurrent network of Zhang et al. (2021), served with NumPy alone."""
