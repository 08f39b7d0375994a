"""`itn-jax gin-path`"""

from itn_jax.training.configuration import gin_folder


def command() -> None:
    """Print the folder of the gin files."""
    print(gin_folder())
