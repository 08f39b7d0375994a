"""Masks phone numbers, addresses and codes."""

from collections.abc import Sequence

from itn_jax.semiotics.compounds.code import Code
from itn_jax.text.doc import Doc
from itn_jax.text.spans import Span


class Redact:
    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            doc.spans = [
                span._replace(masked=True, pieces=()) if _is_secret(span) else span for span in doc.spans
            ]


def _is_secret(span: Span) -> bool:
    return span.kind in ("PHONE", "ADDRESS") or (isinstance(span.value, Code) and span.value.is_secret)
