"""The shipped tagger, by itself and beside the lexicon."""

import dataclasses
import json

import jax
import numpy as np
import pytest

import itn_jax
from itn_jax.data.augment.recipe import augment
from itn_jax.data.examples import write_examples
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.tagger.calibration import Curve
from itn_jax.itn.tagger.encoders import CompactEncoder
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.itn.tagger.proposals import ORDINARY, Proposer
from itn_jax.itn.tagger.scoring import LetterScorer
from itn_jax.languages.language import load
from itn_jax.networks import model_folder
from itn_jax.text.doc import Doc
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.itn_sources import example_features
from itn_jax.training.rows import pack_rows

MISHEARD = [
    ("ரெண்டாயிறத்தி ஐநூறு ரூபாய் கட்டுங்க", "₹2,500 கட்டுங்க"),  # Pay ₹2,500.
    ("முப்பத்தி அஞ்ஷு பேர் வந்தாங்க", "35 பேர் வந்தாங்க"),  # 35 people came.
    ("பில் எழுநூத்தி அம்பது ரூபய்க்கு வந்துச்சு", "பில் ₹750க்கு வந்துச்சு"),  # The bill came to ₹750.
]

EVERYDAY = [
    "கொஞ்சம் வெய்ட் பண்ணுங்க",  # Please wait a little.
    "எல்லாம் சரியா ஆயிரும்",  # It will all come right.
    "நெல்லு அறுப்பாங்கோ",  # They reap the paddy.
    "அவன் எழுப்பிருவான்",  # He will wake them.
    "டிரைவிங் லைசன்ஸ் ஃபைன் கட்டணும்",  # The driving licence fine must be paid.
]


@pytest.fixture(scope="module")
def examples():
    return list(augment([], None, language=load("ta"), count=64))


@pytest.mark.parametrize("model", ["default", "tagger"])
@pytest.mark.parametrize(("spoken", "written"), MISHEARD)
def test_misheard_words_are_read(spoken, written, model):
    assert itn_jax.normalize(spoken, model="lexicon").written != written
    assert itn_jax.normalize(spoken, model=model).written == written


@pytest.mark.parametrize("line", EVERYDAY)
def test_everyday_words_are_no_numbers(line):
    assert itn_jax.normalize(line).written == line


def test_the_network_sees_only_the_words_around_an_unknown_one(monkeypatch):
    proposer, seen = Proposer(model_folder.load("tagger"), lexicon_finder("ta")), []
    score = proposer._scorer.score
    monkeypatch.setattr(
        proposer._scorer, "score", lambda lines: seen.extend(map("".join, lines)) or score(lines)
    )
    # I gave ₹500 here.
    clean, misheard = (
        "நான் இந்த கடையில் ஐநூறு ரூபாய் கொடுத்தேன்",
        "நான் இந்த கடையில் மொத்தம் ஐநூஜு ரூபாய்",
    )
    found = proposer.scan([Doc(clean), Doc(misheard)])
    assert seen == ["கடையில் மொத்தம் ஐநூஜு ரூபாய்"]
    assert [morph.units for morph in found[1] if morph.confidence] == [("5", "1C")]
    rules, scanned_whole = lexicon_finder("ta"), Doc(clean)
    assert found[0] == rules.near_entities(Doc(clean)) != []
    rules.morphs(scanned_whole)
    assert proposer.scan([scanned_whole]) == [rules.scan(clean)]


def test_a_released_calibration_opens():
    released = b'{"alone": [0.3556, 1.6267], "known": [0.2155, 1.4961], "proposed": [0.21, 4.141]}'
    stored = dataclasses.replace(model_folder.load("tagger"), files={"calibration.json": released})
    assert Curve.of(stored) == (0.3556, 1.6267)


def test_a_fine_tuned_tagger_works_inside_the_default(examples, cli, tmp_path):
    write_examples(tmp_path / "train.jsonl", examples[:16])
    options = (
        "--file",
        tmp_path / "train.jsonl",
        "--set",
        "STEPS=5",
        "--set",
        "ROWS=1",
        "--set",
        "DEV_FILES=[]",
    )
    done = cli("train", "tagger/fine_tune.gin", "-o", tmp_path / "run", *options)
    assert done.returncode == 0, done.stderr
    tuned, shipped = model_folder.load(tmp_path / "run"), model_folder.load("tagger")
    assert Curve.of(tuned) == Curve.of(shipped)
    assert len(tuned.files[ORDINARY]) > 0.99 * len(shipped.files[ORDINARY])
    normalizer = itn_jax.Normalizer("ta", model=tmp_path / "run")
    # Only the lexicon reads Latin letters as Tamil, and only a tagger reads the misheard word.
    assert normalizer("ainooru rooba").written == "₹500"
    assert normalizer(MISHEARD[0][0]).written == MISHEARD[0][1]


def test_doubtful_entities_can_be_left_spoken():
    spoken = MISHEARD[0][0]
    (entity,) = itn_jax.normalize(spoken).entities
    assert 0.5 < entity.confidence < 1
    assert itn_jax.normalize(spoken, min_confidence=entity.confidence + 0.001).written == spoken


@pytest.mark.parametrize("model", ["default", "tagger"])
def test_results_do_not_depend_on_the_batch(examples, model):
    normalizer, lines = itn_jax.Normalizer("ta", model=model), ["", *(example.text for example in examples)]
    assert (
        list(normalizer.batch(lines))
        == list(map(normalizer, lines))
        == list(normalizer.batch(lines[::-1]))[::-1]
    )


def test_a_long_line_scores_as_if_it_were_one_window(examples):
    letters = split_letters(" ".join(example.text for example in examples * 2))
    scorer = LetterScorer(model_folder.load("tagger"))
    assert len(letters) > 2 * scorer._size
    (windowed,) = scorer.score([letters])
    scorer._size = len(letters)
    np.testing.assert_allclose(windowed.tags, scorer.score([letters])[0].tags, atol=1e-5)


def test_numpy_serves_what_flax_trains(examples):
    encoder = CompactEncoder(width=16, buckets=64)
    features = [example_features(example, TaggerModel(encoder)) for example in examples[:3]]
    row = next(pack_rows(features, encoder.lengths))
    batch = {name: array[None] for name, array in row.items()}
    params = TaggerModel(encoder).init(jax.random.key(0), batch)["encoder"]
    trained = encoder.module().apply({"params": params}, batch, training=False)[0]
    served = encoder.serve(jax.tree.map(np.asarray, params))([split_letters(e.text) for e in examples[:3]])
    np.testing.assert_allclose(served, trained[: len(served)], atol=1e-4)


def test_a_tagger_trains_exports_and_serves(examples, cli, tmp_path):
    write_examples(tmp_path / "train.jsonl", examples[:16])
    settings = [
        "STEPS=300",
        "WIDTH=48",
        "ROWS=1",
        "LEARNING_RATE=1e-2",
        "DEV_FILES=[]",
        "encoders.CompactEncoder.buckets=512",
    ]
    options = [word for setting in settings for word in ("--set", setting)]
    done = cli(
        "train", "tagger/compact.gin", "--file", tmp_path / "train.jsonl", "-o", tmp_path / "run", *options
    )
    assert done.returncode == 0, done.stderr
    assert cli("export", tmp_path / "run", "-o", tmp_path / "model").returncode == 0
    report = cli(
        "evaluate", tmp_path / "train.jsonl", "--lang", "ta", "--model", tmp_path / "model", "--json"
    )
    assert json.loads(report.stdout)["models"][0]["all"]["f1"] > 90


def test_streaming_with_the_default_model_matches_whole_lines(data_dir):
    normalizer = itn_jax.Normalizer("ta")
    lines = (data_dir / "ta/labelled/calls_dev.jsonl").read_text("utf-8").splitlines()
    texts, stream = [json.loads(line)["text"] for line in lines], normalizer.stream()
    equal = [stream.feed(text) + stream.finish() == normalizer(text).written for text in texts]
    assert sum(equal) >= 0.99 * len(equal)


def test_a_phone_number_keeps_the_doubt_of_a_guessed_digit():
    # My number is 98 76 54 32 10, with the 76 and the 54 misheard.
    line = "என் நம்பர் தொண்ணூத்தெட்டு எழுவத்தறு ஐம்பதிநலு முப்பத்தி ரெண்டு பத்து"
    (phone,) = itn_jax.normalize(line, classes="all").entities
    assert phone.value == "9876543210" and phone.confidence < 0.95


@pytest.mark.parametrize("word", ["line", "even", "நான்", "ஐநூறு2"])  # I; 500 with a digit stuck to it.
def test_the_tagger_is_not_shown_short_english_ordinary_words_or_digits(word):
    proposer = Proposer(model_folder.load("tagger"), lexicon_finder("ta"))
    assert proposer._find_unknown(word) == ()
