"""The two launchers, side by side. These need SeqIO, and not T5X."""

import collections

import pytest

seqio = pytest.importorskip("seqio")

import jax  # noqa: E402
import numpy as np  # noqa: E402
from itn_jax.tasks import demo, for_files  # noqa: E402

from itn_jax.casing import loading, pieces  # noqa: E402
from itn_jax.casing.network import Config  # noqa: E402
from itn_jax.casing.restore import restore  # noqa: E402
from itn_jax.casing.tagger import TaggerConfig  # noqa: E402
from itn_jax.data.examples import write_examples  # noqa: E402
from itn_jax.errors import InputError  # noqa: E402
from itn_jax.itn.tagger.encoders import CompactEncoder  # noqa: E402
from itn_jax.itn.tagger.labels import split_letters  # noqa: E402
from itn_jax.itn.tagger.network import TaggerModel  # noqa: E402
from itn_jax.itn.tagger.scoring import LetterScorer  # noqa: E402
from itn_jax.networks.model_folder import StoredModel  # noqa: E402
from itn_jax.training.casing.examples import Examples  # noqa: E402
from itn_jax.training.casing.model import TruecaserModel  # noqa: E402
from itn_jax.training.itn_sources import ItnSource  # noqa: E402
from itn_jax.training.t5x.converter import Converter  # noqa: E402
from itn_jax.training.t5x.tagger import TaggerFeaturizer  # noqa: E402
from itn_jax.training.t5x.truecaser import TruecaserFeaturizer  # noqa: E402

SMALL = TaggerConfig(8, 8, 1, 8, 1, 8)
TRUECASER = TruecaserModel(Config(SMALL, SMALL, positional=True))
TAGGER = TaggerModel(CompactEncoder(width=8, dilations=(1, 2), buckets=64, length=48))


def rows(task, featurizer, split="train", *, pack):
    dataset = seqio.get_dataset(task, None, Converter(featurizer, pack=pack), split, verbose=False)
    return list(dataset.as_numpy_iterator())


def loop_rows(source, steps):
    return [{name: array[0] for name, array in source.batch(step, 1).items()} for step in range(steps)]


def predictions(tmp_path, like, model, featurizer, lines):
    """Returns the outputs of random weights under T5X's features, and those weights as serving loads them."""
    (tmp_path / "lines.txt").write_text("".join(f"{line}\n" for line in lines))
    found = rows(for_files(like, [str(tmp_path / "lines.txt")]), featurizer, "test", pack=False)
    rng = np.random.default_rng(0)
    shapes = jax.eval_shape(featurizer.random_params, jax.random.key(0))
    params = jax.tree.map(lambda leaf: np.float32(rng.normal(0, 0.5 * (leaf.ndim > 0), leaf.shape)), shapes)
    outputs = jax.jit(featurizer.predict)(params, jax.tree.map(lambda *lines: np.stack(lines), *found))
    return np.asarray(outputs), StoredModel(tmp_path, model.kind, model.describe(), {}, params)


def test_both_launchers_give_the_tagger_the_same_sentences(tmp_path, monkeypatch):
    def sentences(some_rows):
        return {
            tuple(
                tuple(row[name][row["segments"] == segment]) for name in ("letters", "tags", "units", "marks")
            )
            for row in some_rows
            for segment in range(1, row["segments"].max() + 1)
        }

    (path := tmp_path / "ta/augmented/examples.jsonl").parent.mkdir(parents=True)
    write_examples(path, examples := demo.itn_examples()["train"][:200])
    monkeypatch.setenv("ITN_JAX_DATA", str(tmp_path))
    by_t5x = sentences(rows("itn.tagger.augmented", TaggerFeaturizer(TAGGER), pack=True))
    assert by_t5x == sentences(loop_rows(ItnSource([path], TAGGER, rows=1), 200))
    assert 50 < len(by_t5x) == sum(len(split_letters(example.text)) <= 48 for example in examples) < 200


def test_both_launchers_give_the_truecaser_the_same_sentences(tmp_path, monkeypatch):
    def sentences(blocks):
        found = set()
        for block in blocks:
            ngrams, capitals = collections.defaultdict(tuple), collections.defaultdict(tuple)
            for ngram, word in zip(block["ngrams"].tolist(), block["ngram_words"].tolist(), strict=True):
                ngrams[word] += (ngram,)
            learned = block["character_weights"] > 0
            for place, capital in zip(
                block["character_places"][learned], block["capitals"][learned], strict=True
            ):
                capitals[place] += (capital,)
            words, other, starts = (block[name].ravel() for name in ("words", "other", "starts"))
            for places in np.split(np.arange(len(words)), np.flatnonzero(starts)):
                if len(places) > 1:
                    found.add(tuple((ngrams[words[at]], other[at], capitals[at]) for at in places))
        return found

    (path := tmp_path / "en/wiki/cased.txt").parent.mkdir(parents=True)
    path.write_text("\n".join(demo.cased_lines()["train"][:150]))
    monkeypatch.setenv("ITN_JAX_DATA", str(tmp_path))
    by_t5x = sentences(rows("truecase.wiki", TruecaserFeaturizer(TRUECASER), pack=True))
    assert len(by_t5x) > 150
    source = Examples(TRUECASER.config, [path], rows=8, characters_per_token=3)
    assert by_t5x == sentences(loop_rows(source, 40))


def test_the_tagger_scores_letters_as_it_does_when_served(tmp_path):
    lines = ["அது ஐந்து", "", "ஐநூறு ரூபாய் and more " * 5]  # That is five. Five hundred rupees.
    outputs, stored = predictions(tmp_path, "itn.tagger.demo", TAGGER, TaggerFeaturizer(TAGGER), lines)
    for output, served in zip(
        outputs, LetterScorer(stored).score(list(map(split_letters, lines))), strict=True
    ):
        columns = output.reshape(-1, 10)[: len(served.tags)]
        np.testing.assert_allclose(columns[:, :5], served.tags, atol=1e-3)
        np.testing.assert_array_equal(columns[:, 5], served.units)
        np.testing.assert_allclose(columns[:, 7:], served.marks, atol=1e-3)


def test_the_truecaser_cases_lines_as_it_does_when_served(tmp_path):
    lines = [*demo.cased_lines()["test"][:8], "", "  émile's சென்னை,  www.a.com " + "long" * 10, "ⱥ b"]
    outputs, stored = predictions(tmp_path, "truecase.demo", TRUECASER, TruecaserFeaturizer(TRUECASER), lines)
    found = list(map(seqio.ByteVocabulary().decode, outputs))
    assert found[:-1] == restore(loading.predictor_of(stored), lines[:-1])
    assert {pieces.shape(word) for word in " ".join(found).split()} == set(pieces.CaseShape)
    assert found[-1].lower() == lines[-1]  # That letter's capital has fewer bytes.


def test_a_task_of_another_model_is_refused():
    with pytest.raises(InputError, match=r"needs one of itn\.tagger\.\*"):
        rows("truecase.demo", TaggerFeaturizer(TAGGER), pack=True)
