"""Puts tasks/ and gin/ inside the package, which setup.cfg cannot do while it finds the rest by itself."""

import setuptools

MOVED = {"itn_jax.tasks": "tasks", "itn_jax.gin": "gin"}

setuptools.setup(
    packages=[*setuptools.find_packages(include=["itn_jax*"]), *MOVED],
    package_dir={"itn_jax": "itn_jax", **MOVED},
)
