import json

import pytest

from itn_jax.data.augment.recipe import augment
from itn_jax.data.examples import label, write_examples
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.seq2seq.model import END, FIRST_BYTE, Seq2seqModel
from itn_jax.languages.language import load
from itn_jax.networks.t5.network import T5Config
from itn_jax.training.itn_sources import ItnSource


@pytest.mark.parametrize(
    ("split_long", "targets"),
    [
        (False, {"{ten} [NUMBER|10|10]#"}),
        (
            True,
            {"{ten} [NUMBER|10|10]#", "we will pay {forty two} [NUMBER|42|42]# of", "the bills next door"},
        ),
    ],
)
def test_a_long_sentence_is_left_out_or_split_and_never_truncated(tmp_path, split_long, targets):
    texts = "ten", "we will pay forty two of the bills next door"
    write_examples(tmp_path / "a.jsonl", (label(text, lexicon_finder("ta")) for text in texts))
    source = ItnSource([tmp_path / "a.jsonl"], Seq2seqModel(T5Config(), 40, 48), 4, split_long=split_long)
    tokens = source.batch(0, 1)["targets"].ravel()
    lines = bytes(10 if token == END else token - FIRST_BYTE for token in tokens if token).decode()
    assert set(lines.splitlines()) == targets


@pytest.mark.slow
@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("tagger/compact.gin", ["STEPS=400", "ROWS=2"]),
        ("editor/compact.gin", ["STEPS=800", "ROWS=4"]),
        ("editor/units.gin", ["STEPS=400", "ROWS=4"]),
        ("seq2seq/units.gin", ["STEPS=300", "ROWS=3"]),
        ("seq2seq/values.gin", ["STEPS=400", "ROWS=3"]),
        ("seq2seq/small.gin", ["STEPS=1200", "ROWS=4", "EXCERPT_SHARE=0.0"]),
    ],
)
def test_each_model_overfits_64_examples_through_its_real_decoding(cli, tmp_path, recipe, settings):
    rules = lexicon_finder("ta")
    short = (
        e
        for e in augment([], None, language=load("ta"), count=1500)
        if e.entities and len(e.text.encode()) < 80
    )
    write_examples(path := tmp_path / "a.jsonl", [e for e in short if e == label(e.text, rules)][:64])
    options = [word for setting in (*settings, "DEV_FILES=[]") for word in ("--set", setting)]
    done = cli("train", recipe, "--file", path, "-o", tmp_path / "run", *options)
    assert done.returncode == 0, done.stderr
    report = json.loads(cli("evaluate", path, "--lang", "ta", "--model", tmp_path / "run", "--json").stdout)
    assert (report["sentences"], report["models"][0]["all"]["f1"]) == (64, 100)
