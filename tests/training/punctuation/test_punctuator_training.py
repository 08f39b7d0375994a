import dataclasses
import json
import random
from pathlib import Path

import jax
import numpy as np
import pytest
import safetensors.numpy

from itn_jax.errors import InputError
from itn_jax.networks import model_folder
from itn_jax.punctuation import network
from itn_jax.punctuation.config import Config
from itn_jax.punctuation.punctuator import SmallMarkModel
from itn_jax.training.launch import launch
from itn_jax.training.punctuation import examples, model, scoring
from itn_jax.training.punctuation.noise import Noise

STORED = Path(__file__).parents[2] / "punctuation/format_1"
TINY = Config(width=8, hidden=12, pooled=4, reaches=(3, -7), buckets=64, pair_buckets=16, pair_width=4)
QUIET = Noise(**{field.name: 0 for field in dataclasses.fields(Noise) if field.name != "lang"})


def noised(text, **shares):
    """Each passage with its right marks, after ^ if it opens and before $ if it closes."""
    return [
        "^" * passage.opens
        + " ".join(key + mark.text for key, mark in zip(passage.keys, marks, strict=True))
        + "$" * passage.closes
        for passage, marks in dataclasses.replace(QUIET, **shares).passages(text, random.Random(0))
    ]


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("Mr. J. Rao -- he left; why ?", "mr j rao, he left. why?"),
        ("So... we went... Then: rain!", "so, we went. then, rain."),
        ("“Yes,” said I. Fine.", "yes, said i. fine."),
    ],
)
def test_other_marks_are_read_as_the_three(line, plain):
    assert scoring.plain(line) == plain


def test_only_the_true_ends_of_turns_are_shown_as_ends():
    piece = "of it \n Yes, sir -- \n Why do"
    assert noised(piece) == ["of it.$", "^yes, sir.$", "^why do"]
    assert noised(piece, run_on=1) == ["of it. yes, sir. why do"]


def test_spoken_numbers_keep_their_marks():
    (said,) = noised("In 1995, long-term debt was 5%.", spoken=1)
    assert "0" not in said and ", long term debt was " in said and said.endswith(" percent.")


def test_written_tamil_is_made_colloquial():
    # To do it: must come. "Must" joins its verb, and the object loses its doubled consonant.
    (said,) = noised("அதைச் செய்ய வர வேண்டும்.", lang="ta", colloquial=1)
    assert said.split()[0] in ("அத", "அதை") and said.endswith("ும்.") and "வேண்டும்" not in said


def test_pieces_hold_every_word_once():
    turns = [" ".join(f"w{turn}_{n}" for n in range(size)) for turn, size in enumerate([3, 700, 1, 246, 20])]
    found = list(examples.pieces(turns, model.PunctuatorModel.piece_words))
    assert [line.split() for line in " ".join(found).strip().split("\n")] == [turn.split() for turn in turns]
    assert max(len(piece.split(" ")) for piece in found) < model.ROW


def test_a_mark_that_is_given_is_not_asked_for():
    tiny = model.PunctuatorModel(TINY, noise=dataclasses.replace(QUIET, all_marks=1))
    row = tiny.row("\n Yes, we can. \n", random.Random(0))
    assert row["weights"].nonzero()[0].tolist() == [1]


def test_batches_depend_only_on_the_step_and_follow_the_repeats(tmp_path):
    for name, line in ("a", "One, two.\n"), ("b", "Who? Me?\n"):
        (tmp_path / name).write_text(line * 4000)
    tiny = model.PunctuatorModel(TINY, noise=QUIET)
    first, second = (examples.Examples(tiny, [("a", 1.5), ("b", 0.5)], tmp_path, rows=95) for _ in range(2))
    second.batch(3, 2)
    jax.tree.map(np.testing.assert_array_equal, first.batch(0, 2), second.batch(0, 2))
    assert first.batch(0, 2)["labels"][..., 3].any(axis=1).sum() == 24


def test_numpy_serves_each_row_as_flax_trains_the_batch():
    tiny, rng = model.PunctuatorModel(TINY, ["yes"]), random.Random(0)
    rows = [tiny.row("Yes, we can. \n Can you? " * count, rng) for count in (60, 5)]
    batch = jax.tree.map(lambda *arrays: np.stack(arrays), *rows)
    params = jax.tree.map(np.array, tiny.init(jax.random.key(0), batch))
    trained = jax.jit(tiny.network.apply)({"params": params}, batch)
    for row, logits in zip(rows, trained, strict=True):
        served, present = network.scores(network.NUMPY, TINY, params, row), row["states"] > 0
        np.testing.assert_allclose(served[present], logits[present], atol=1e-4)


def test_listed_words_start_from_a_berts_vectors(tmp_path):
    (tmp_path / "vocab.txt").write_text("[PAD]\ncat\n##s\nkitten\ntax\n")
    table = np.random.default_rng(0).normal(size=(5, 16))
    table[3] = table[1]
    safetensors.numpy.save_file({"embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors")
    built = model.build(TINY, QUIET, str(tmp_path))
    batch = {name: row[None] for name, row in built.row("Cat.", random.Random(0)).items()}
    cat, kitten, tax = built.init(jax.random.key(0), batch)["words"][1:4]
    assert built.words == ["cat", "kitten", "tax"]
    assert np.allclose(cat, kitten, atol=1e-5) and not np.allclose(cat, tax, atol=0.1)


def test_a_wrong_kind_of_end_counts_only_as_an_end():
    scores = scoring.score(["a, b. c d?"], ["a, b? c, d?"])
    expected = {"f1": 400 / 7, "f1/ends": 100, "f1/comma": 200 / 3, "f1/period": 0, "f1/question": 200 / 3}
    assert scores == pytest.approx(expected)


def test_a_file_without_text_is_refused(tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    with pytest.raises(InputError, match="no text to train on"):
        examples.Examples(model.PunctuatorModel(TINY), [tmp_path / "empty.txt"])


def test_fine_tuning_learns_a_users_text(tmp_path):
    line = "roger, wilco, tower. say again?"
    (tmp_path / "radio.txt").write_text(f"{line}\n" * 200)
    macros = {"FILES": [str(tmp_path / "radio.txt")], "INIT_FROM": str(STORED)}
    settings = ["STEPS = 40", "ROWS = 2", "LEARNING_RATE = 1e-2"]
    launch(["punctuator/fine_tune_en.gin"], tmp_path / "run", macros, settings)
    before, after = (
        scoring.restore(SmallMarkModel(model_folder.load(m)), [line]) for m in (STORED, tmp_path / "run")
    )
    assert before != after == [line]
    assert json.loads((tmp_path / "run/metrics.jsonl").read_text())["f1/held_out"] == 100
