"""Adapters with which unmodified T5X trains and runs the same models as `itn-jax train`."""
