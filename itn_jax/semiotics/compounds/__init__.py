"""Compounds: the entities that are made of first-pass entities and the words around them.

The first pass finds "five hundred" and "twelve". The second, here, finds "500 mg" and "B12". It reads words
and not units, since any word may be a part of an address, and so it works after every finder.
"""

from itn_jax.semiotics.compounds.address import Address
from itn_jax.semiotics.compounds.code import Code
from itn_jax.semiotics.compounds.duration import Duration
from itn_jax.semiotics.compounds.measure import MeasureValue
from itn_jax.semiotics.compounds.phone import Phone
from itn_jax.text.spans import Value

__all__ = ["Address", "Code", "Duration", "MeasureValue", "Phone", "parse_compound"]


def parse_compound(kind: str, text: str) -> Value | None:
    """Reads a value in its canonical form, such as MEASURE "500 mg". Returns None if it is malformed."""
    return next(
        (t.parse(text) for t in (MeasureValue, Duration, Phone, Code, Address) if t.kind == kind), None
    )
