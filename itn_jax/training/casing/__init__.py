"""Training the truecaser, and the models that it is compared with. `itn_jax.casing` serves them."""
