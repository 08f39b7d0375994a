"""Damaged files are converted or refused with a cause. ITN_JAX_FUZZ sets the CPU seconds for each parser."""

import contextlib
import itertools
import json
import os
import random
import re
import time

import pytest

import itn_jax
from tests.formats.helpers import CASES, convert, ctm
from tests.formats.test_recognisers import SHAPES

SAMPLES = {
    **{
        kind: [path.read_text("utf-8") for path in CASES.glob(f"*.{kind}")]
        for kind in ("srt", "vtt", "csv", "text")
    },
    "ctm": [ctm("it is forty five dollars") + ctm("call nine one one", channel="B", start=0.5)],
    "json": [json.dumps(shape) for shape in SHAPES.values()]
    + [p.read_text("utf-8") for p in CASES.glob("*.json")],
    "jsonl": [(CASES / "manifest.json").read_text("utf-8")],
}
SCRAPS = [
    "null",
    "[]",
    "{}",
    '""',
    "-1",
    "1e999",
    "NaN",
    "true",
    "\n",
    "\n\n",
    "\r",
    " --> ",
    ",",
    '"',
    "<",
    "99:99",
    "0",
]
OUTPUTS = [None, None, "jsonl", "markup", "html", "text", "srt", "vtt"]
ROUNDS = 150


def damaged(text, rng):
    pieces = re.findall(r'"[^"]*"|[\w.]+|.', text, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        at, count = rng.randrange(len(pieces) + 1), rng.choice((0, 1, 1, 1, 4))
        pieces[at : at + count] = rng.choice(([], [rng.choice(SCRAPS)], [rng.choice(pieces or SCRAPS)]))
    return "".join(pieces)


@pytest.mark.parametrize("kind", SAMPLES)
def test_no_damage_gives_a_traceback(kind):
    rng, until = random.Random(0), time.process_time() + float(os.environ.get("ITN_JAX_FUZZ", 0))
    normalizers = {
        redact: itn_jax.Normalizer(model="lexicon", classes="all", redact=redact) for redact in (False, True)
    }
    converted = 0
    for _ in itertools.takewhile(lambda n: n < ROUNDS or time.process_time() < until, itertools.count()):
        text, redact = damaged(rng.choice(SAMPLES[kind]), rng), rng.random() < 0.2
        field = rng.choice(("text", "2")) if kind == "csv" else "text"
        with contextlib.suppress(itn_jax.InputError):
            convert(f"a.{kind}", text, rng.choice(OUTPUTS), field, normalizers[redact].convert, redact=redact)
            converted += 1
    assert converted > ROUNDS / 20
