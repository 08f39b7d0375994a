"""`python -m itn_jax` is `itn-jax`."""

from itn_jax.cli import main

main()
