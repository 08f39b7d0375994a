import io
from pathlib import Path

import itn_jax
from itn_jax.formats.outputs import convert_file

CASES = Path(__file__).with_name("cases")


def convert(name, text, output=None, field="text", converter=None, **options):
    converter = converter or itn_jax.Normalizer(model="lexicon").convert
    return "".join(convert_file(io.BytesIO(text.encode()), name, converter, None, field, output, **options))


def case(name, **options):
    return convert(name, (CASES / name).read_text("utf-8"), **options)


def ctm(text, pace=0.3, start=0.0, channel="A"):
    rows = (
        f"call {channel} {start + n * pace:.2f} {pace:.2f} {word}\n" for n, word in enumerate(text.split())
    )
    return "".join(rows)
