import io
from pathlib import Path

import itn_jax
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.outputs import Conversion

CASES = Path(__file__).with_name("cases")
FAULTS = Path(__file__).with_name("faults")


def convert(name, text, output=None, field="text", converter=None, **options):
    converter = converter or itn_jax.Normalizer(model="lexicon").convert
    data = text.encode() if isinstance(text, str) else text
    return "".join(
        Conversion(io.BytesIO(data), name, converter, FileOptions(field=field, output=output, **options))
    )


def case(name, **options):
    return convert(name, (CASES / name).read_text("utf-8"), **options)


def fault(name, output=None, field="text", **options):
    """Converts a file of `FAULTS`. The options are those of the `Normalizer`."""
    converter = itn_jax.Normalizer(**{"model": "lexicon"} | options).convert
    return convert(name, (FAULTS / name).read_bytes(), output, field, converter, redact="redact" in options)


def ctm(text, pace=0.3, start=0.0, channel="A"):
    rows = (
        f"call {channel} {start + n * pace:.2f} {pace:.2f} {word}\n" for n, word in enumerate(text.split())
    )
    return "".join(rows)
