"""The SeqIO caches and the models of earlier versions, after the vocabularies have grown."""

import runpy
from pathlib import Path

import pytest

seqio = pytest.importorskip("seqio")

import jax  # noqa: E402
import numpy as np  # noqa: E402
from itn_jax.tasks import pipeline, sources  # noqa: E402

from itn_jax.data.examples import label  # noqa: E402
from itn_jax.itn.editor.network import EditorModel  # noqa: E402
from itn_jax.itn.finder import lexicon_finder  # noqa: E402
from itn_jax.itn.tagger.network import TaggerModel  # noqa: E402
from itn_jax.networks import model_folder  # noqa: E402
from itn_jax.training.itn_sources import example_features  # noqa: E402
from itn_jax.training.t5x.converter import Converter  # noqa: E402
from itn_jax.training.t5x.editor import EditorFeaturizer  # noqa: E402
from itn_jax.training.t5x.tagger import TaggerFeaturizer  # noqa: E402

pytest_plugins = ["tests.growth"]
pytestmark = pytest.mark.filterwarnings("ignore:.*found in sys.modules")  # It is run again on purpose.
KINDS = {"tagger": (TaggerModel, TaggerFeaturizer), "editor": (EditorModel, EditorFeaturizer)}


@pytest.fixture(params=KINDS)
def stored(request):
    return model_folder.load(Path(__file__).parents[1] / "networks/format_1" / request.param)


@pytest.fixture
def task(stored, released, grow):
    """A task of the grown project, on the released cache."""
    grow()
    form = runpy.run_module("itn_jax.tasks.itn_forms")["forms"]("ta")[stored.kind]
    assert {"dozen", "COLOUR"} & set(form.numbering)
    pipeline.add_task("grown", sources.RecordSource({"train": sources.Split(list, list)}), form)
    task = seqio.TaskRegistry.get("grown")
    task._cache_dir = str(released("cache") / f"cache/itn.{stored.kind}.augmented")
    yield task
    seqio.TaskRegistry.remove("grown")


def reordered(stored):
    """Returns the same model and weights, with all but the first two labels or symbols in reverse."""
    key = "labels" if stored.kind == "tagger" else "symbols"
    order = np.array([0, 1, *range(len(stored.config[key]) - 1, 1, -1)])
    model = KINDS[stored.kind][0].from_stored(stored)
    model = model.with_vocabularies(stored.config | {key: [stored.config[key][index] for index in order]})
    return model, jax.tree.map(lambda x: x[..., order] if x.shape[-1] == len(order) else x, stored.params)


def test_a_released_cache_gives_a_model_the_targets_of_its_own_vocabularies(stored, task, sentences):
    model, _ = reordered(stored)
    dataset = task.get_dataset(None, "train", use_cached=True, shuffle=False)
    cached = [example["text"].decode() for example in dataset.as_numpy_iterator()]
    assert sorted(cached) == sorted(sentences)
    (row,) = Converter(KINDS[stored.kind][1](model), pack=True)(dataset, None).as_numpy_iterator()
    made = [example_features(label(text, lexicon_finder("ta")), model) for text in cached]
    for name in made[0]:
        expected = np.concatenate([features[name] for features in made])
        np.testing.assert_array_equal(row[name][: len(expected)], expected)


def test_a_task_reads_the_predictions_of_a_model_with_its_own_vocabularies(stored, task, sentences):
    model, params = reordered(stored)
    featurizer, text = KINDS[stored.kind][1](model), sentences[1]
    batch = {name: np.pad(array, (0, 64 - len(array)))[None] for name, array in featurizer.line(text).items()}
    (output,) = np.asarray(jax.jit(featurizer.predict)(params, batch))
    record = task.postprocess_fn(output, example={"text": text.encode(), "labels": "[]"})
    assert [entity["value"] for entity in record["entities"]] == ["tomorrow", "10 INR"]


def test_a_released_cache_of_punctuated_text_opens_whole(released, monkeypatch):
    task = seqio.TaskRegistry.get("punctuate.en")
    monkeypatch.setattr(task, "_cache_dir", str(released("cache", "0.2.0") / "cache/punctuate.en"))
    examples = task.get_dataset(None, "train", use_cached=True, shuffle=False).as_numpy_iterator()
    written = {pipeline.BYTES.decode(example["targets"].tolist()) for example in examples}
    assert written == {"Well, it works! Does it?", "Yes: it does."}
