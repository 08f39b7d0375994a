import json
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

seqio = pytest.importorskip("seqio")

import numpy as np  # noqa: E402
import tensorflow as tf  # noqa: E402
from itn_jax.tasks import for_files, truecasing  # noqa: E402

from itn_jax.casing import pieces  # noqa: E402
from itn_jax.data.examples import label, write_examples  # noqa: E402
from itn_jax.errors import InputError  # noqa: E402
from itn_jax.itn.editor.edits import training_masks  # noqa: E402
from itn_jax.itn.finder import lexicon_finder  # noqa: E402
from itn_jax.itn.spans.morphs import MARKS  # noqa: E402
from itn_jax.itn.tagger.labels import TAGS  # noqa: E402
from itn_jax.training.casing import shards  # noqa: E402

FORMS = ["tagger", "editor", "seq2seq"]
FIVE = "அது ஐந்து"  # That is five.
# "Give nine hundred rupees", with each ொ as two signs.
DECOMPOSED = unicodedata.normalize("NFD", "கொடு தொள்ளாயிரம் ரூபாய்")


@pytest.fixture(autouse=True)
def no_corpus(monkeypatch):
    monkeypatch.delenv("ITN_JAX_DATA", raising=False)


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    def write(name, texts):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        write_examples(tmp_path / name, (label(text, lexicon_finder("ta", ())) for text in texts))

    write("ta/bootstrap/cold/exact.jsonl", [FIVE])
    write("ta/bootstrap/cold/bootstrapped.jsonl", [FIVE, DECOMPOSED])
    for shard in "ab":
        write(f"ta/augmented/{shard}.jsonl", [f"{shard * count} {FIVE}" for count in range(1, 10)])
    gold = {"start": 6, "end": len(DECOMPOSED), "class": "MONEY", "value": "900 INR"}
    (tmp_path / "ta/labelled").mkdir()
    (tmp_path / "ta/labelled/dev.jsonl").write_text(json.dumps({"text": DECOMPOSED, "entities": [gold]}))
    monkeypatch.setenv("ITN_JAX_DATA", str(tmp_path))
    return tmp_path


def examples(name, split="train", lengths=None, **options):
    options = {"shuffle": False, "num_epochs": 1} | options
    return list(seqio.get_mixture_or_task(name).get_dataset(lengths, split, **options).as_numpy_iterator())


def texts(found, feature="inputs"):
    return [seqio.ByteVocabulary().decode(example[feature]) for example in found]


def perfect(form, example):
    """What a model that has learned the targets would emit."""
    if form == "tagger":
        bits = (example["marks"][:, None] >> np.arange(len(MARKS))) & 1
        ones = np.ones(len(bits))
        return np.column_stack(
            [np.eye(len(TAGS))[example["tags"]], example["targets"], ones, bits - 0.5]
        ).ravel()
    if form == "editor":
        masks, deleted = np.divmod(example["targets"], 2)
        counts = deleted + training_masks(masks)
        letters = np.repeat(np.arange(len(counts)), counts)
        blocks, is_mask = (1 + np.cumsum(masks > 0) - (masks > 0))[letters], np.diff(letters, prepend=-1) == 0
        return np.column_stack(
            [blocks, letters, is_mask, example["values"], example["written"], blocks > 0]
        ).ravel()
    return texts([example], "targets")[0]


def scores(name, found, outputs):
    task = seqio.get_mixture_or_task(name)
    targets = [task.postprocess_fn(texts([e], "targets")[0], example=e, is_target=True) for e in found]
    predictions = [
        task.postprocess_fn(o, example=e, is_target=False) for o, e in zip(outputs, found, strict=True)
    ]
    return task.metric_fns[0](targets, predictions)


@pytest.mark.parametrize("form", FORMS)
def test_targets_score_full_marks_and_those_of_other_lines_do_not(form):
    name = f"itn.{form}.demo"
    found = examples(name, "validation")
    outputs = [perfect(form, example) for example in found]
    # A tagger's units pass through the grammar again, without the lexicon's knowledge of misspellings.
    # A block is refused if a misspelling has made its suffix another one.
    assert scores(name, found, outputs)["f1"] >= 95
    longest = max(found, key=lambda example: len(example["targets"]))
    others = [longest | {"labels": example["labels"]} for example in found]
    assert scores(name, others, [perfect(form, longest)] * len(found))["f1"] < 50


@pytest.mark.parametrize("form", FORMS)
def test_held_out_labels_are_scored_in_either_unicode_form(corpus, form):
    found = examples(f"itn.{form}.cold_exact", "validation")
    metrics = scores(f"itn.{form}.cold_exact", found, [perfect(form, example) for example in found])
    assert metrics["f1"] == 100


def test_byte_models_read_composed_text(corpus):
    found = examples("itn.seq2seq.cold_bootstrapped")
    assert texts(found) == [FIVE, unicodedata.normalize("NFC", DECOMPOSED)]
    assert texts(found, "targets")[1] == "கொடு {தொள்ளாயிரம் ரூபாய்} [MONEY|900 INR|₹900]#"


def test_a_seed_decides_the_order(corpus):
    first, again, other = (texts(examples("itn.tagger.augmented", shuffle=True, seed=s)) for s in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == sorted(other) == sorted(texts(examples("itn.tagger.augmented")))


@pytest.mark.parametrize("hosts", [2, 3])
def test_hosts_share_the_examples_out(corpus, hosts):
    parts = [
        texts(examples("itn.tagger.augmented", shuffle=True, seed=1, shard_info=seqio.ShardInfo(host, hosts)))
        for host in range(hosts)
    ]
    assert sorted(text for part in parts for text in part) == sorted(texts(examples("itn.tagger.augmented")))


def test_a_mixture_weighs_tasks_by_their_sentences(corpus):
    mixture = seqio.get_mixture_or_task("itn.tagger.cold_augmented")
    rates = {task.name: mixture.get_rate(task) for task in mixture.tasks}
    assert rates == {"itn.tagger.augmented": 18, "itn.tagger.cold_bootstrapped": 2}
    drawn = mixture.get_dataset(None, seed=0).take(200).as_numpy_iterator()
    assert len(set(texts(drawn))) == 20


def test_no_example_is_ever_cut(corpus):
    assert texts(examples("itn.seq2seq.cold_bootstrapped", lengths={"inputs": 99, "targets": 60})) == [FIVE]
    with pytest.raises(tf.errors.InvalidArgumentError, match="does not fit the lengths"):
        examples("itn.seq2seq.cold_bootstrapped", "validation", {"inputs": 9, "targets": 9})


def test_without_a_corpus_every_task_but_the_demos_says_what_it_needs():
    names = [name for name in seqio.TaskRegistry.names() if name.rpartition(".")[2] not in ("demo", "files")]
    assert len(names) >= 27
    for task in map(seqio.TaskRegistry.get, names):
        for split in task.splits:
            with pytest.raises(
                InputError, match=r"^(ta|en|hi|ml)/\S+ is needed, in a corpus folder that ITN_JAX_DATA"
            ):
                task.get_dataset(None, split)


def test_a_missing_or_bad_file_is_named(corpus):
    assert seqio.TaskRegistry.get("itn.tagger.augmented").splits == ["train", "validation"]
    with pytest.raises(InputError, match=r"ta/bootstrap/warm/exact\.jsonl is missing; `itn-jax bootstrap"):
        examples("itn.tagger.warm_exact")
    with (corpus / "ta/augmented/b.jsonl").open("a") as file:
        file.write("oops\n")
    with pytest.raises(InputError, match=r"b\.jsonl, line 11: not a labelled sentence"):
        examples("itn.tagger.augmented")


@pytest.mark.parametrize("name", ["itn.seq2seq.demo", "truecase.demo"])
def test_the_splits_of_a_demo_share_no_line(name):
    train, validation, test = (set(texts(examples(name, s))) for s in ("train", "validation", "test"))
    assert len(train) > 1000
    assert not train & validation and not train & test and not validation & test


@pytest.mark.parametrize("line", ["NASA's Émile", "Straße İzmir ½ ǅ", "ΣΟΦΊΑ Москва", "சென்னை HDFC", ""])
def test_case_is_folded_as_the_truecaser_folds_it(line):
    assert truecasing.fold_case(tf.constant(line)).numpy().decode() == pieces.lower(line)


def test_first_words_get_capitals_only_in_positional_tasks(corpus):
    lines = [f"the train {number} left Salem" for number in range(100)]
    for folder in corpus / "en/distilled", corpus / "en/wiki":
        folder.mkdir(parents=True)
        shards.shard_path(folder, 0).write_text("\n".join(lines))
    shards.write_manifest(corpus / "en/distilled", {}, 1)
    assert texts(examples("truecase.distilled"), "targets") == lines[:99]
    found = examples("truecase.distilled", "validation")
    assert texts(found) == ["the train 99 left salem"]
    assert scores("truecase.distilled", found, lines[99:])["f1"] == 100
    assert scores("truecase.wiki", found, lines[99:])["precision"] == 50
    assert scores("truecase.distilled", found, ["the train left Salem"])["f1"] == 0


def test_punctuation_inputs_keep_no_mark_that_ends_a_word(corpus):
    (corpus / "en/marks").mkdir(parents=True)
    (corpus / "en/marks/ted_dev.txt").write_text("well, look: it rose 2.5 times; wow! did it?\n")
    assert texts(examples("punctuate.en", "validation")) == ["well look it rose 2.5 times wow did it"]


def test_a_task_on_files_keeps_every_line(tmp_path):
    (tmp_path / "calls.txt").write_text(f"{FIVE}\n\nb\n")
    assert texts(examples(for_files("itn.tagger.demo", [str(tmp_path / "calls.txt")]), "test")) == [
        FIVE,
        "",
        "b",
    ]
    with pytest.raises(InputError, match=r"none\.txt: no such file"):
        for_files("itn.tagger.demo", [str(tmp_path / "none.txt")])


def script(name, *flags, keys=""):
    command = [sys.executable, "-m", f"seqio.scripts.{name}", "--module_import=itn_jax.tasks", *flags]
    done = subprocess.run(command, input=keys, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_manuals_command_shows_a_whole_example_of_each_split():
    manual = (Path(__file__).parents[2] / "docs/t5x.md").read_text("utf-8")
    flags = re.search(r"inspect_tasks_main (.*?)\n\n", manual, re.DOTALL)[1].replace("\\", "").split()
    shown = script("inspect_tasks_main", *flags, keys="\n" + "c\n" * 3)
    assert re.findall(r"Split: (\w+)", shown) == ["train", "validation", "test"]
    assert max(map(int, re.findall(r"'inputs': <tf.Tensor: shape=\((\d+),", shown))) > 32


@pytest.mark.slow
def test_seqio_lists_the_tasks():
    listed = script("inspect_tasks_main", "--noinspect_task_examples")
    assert "Task: itn.editor.human_exact" in listed and "Mixture: truecase.positional" in listed


def test_a_cache_made_by_two_workers_holds_the_same_examples(corpus, monkeypatch):
    name, cache = "itn.tagger.augmented", corpus / "cache"
    beam = "--runner=FnApiRunner,--direct_num_workers=2,--direct_running_mode=multi_threading"
    script("cache_tasks_main", f"--tasks={name}", f"--output_cache_dir={cache}", f"--pipeline_options={beam}")

    def contents(**options):
        return sorted(
            sorted((k, np.asarray(v).tolist()) for k, v in e.items()) for e in examples(name, **options)
        )

    fresh = contents()
    monkeypatch.delenv("ITN_JAX_DATA")
    monkeypatch.setattr(task := seqio.TaskRegistry.get(name), "_cache_dir", str(cache / name))
    assert contents(use_cached=True) == fresh

    stale = task._get_cached_source("train").get_dataset().map(lambda e: e | {"stamp": e["stamp"] + 1})
    with pytest.raises(tf.errors.InvalidArgumentError, match="another version of itn-jax"):
        list(task.preprocess_postcache(stale, None))


def test_hosts_share_every_file_in_training(tmp_path, monkeypatch):
    (folder := tmp_path / "en/wiki").mkdir(parents=True)
    for name, count in ("small", 4), ("large", 40):
        (folder / f"{name}.txt").write_text("".join(f"A {name} line {n}\n" for n in range(count)))
    monkeypatch.setenv("ITN_JAX_DATA", str(tmp_path))
    task = seqio.get_mixture_or_task("truecase.wiki")
    datasets = (task.get_dataset(None, "train", shard_info=seqio.ShardInfo(host, 2)) for host in range(2))
    first, second = ({e["targets_pretokenized"] for e in dataset.as_numpy_iterator()} for dataset in datasets)
    assert (len(first), len(second), len(first | second)) == (22, 22, 44)
