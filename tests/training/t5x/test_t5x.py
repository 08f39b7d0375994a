"""Unmodified T5X, run as its users run it. These skip where it is not installed."""

import csv
import dataclasses
import importlib.util
import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jax
import numpy as np
import pytest

from itn_jax import Normalizer, Truecaser
from itn_jax.data.examples import label, write_examples
from itn_jax.encoder.predictor import EncoderPredictor
from itn_jax.evaluation.restored import unmarked
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.seq2seq.decoder import StepDecoder
from itn_jax.itn.seq2seq.model import END, Seq2seqModel, byte_ids, pretrained
from itn_jax.networks import checkpoints, model_folder
from itn_jax.networks.t5 import hub as t5_hub
from itn_jax.punctuation.punctuator import SmallMarkModel
from itn_jax.training.configuration import gin_folder
from itn_jax.training.export import export
from itn_jax.training.punctuation import scoring

pytest_plugins = ["tests.tiny_xlmr", "tests.tiny_t5"]
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not importlib.util.find_spec("t5x"), reason="needs T5X")]

# So that nothing looks for a cloud.
LOCAL = {"JAX_PLATFORMS": "cpu", "NO_GCE_CHECK": "true", "TPU_SKIP_MDS_QUERY": "1"}


def python(*arguments, devices=1, corpus="", host=None):
    environment = os.environ | LOCAL | {"JAX_NUM_CPU_DEVICES": str(devices), "ITN_JAX_DATA": str(corpus)}
    environment |= host or {}
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr[-5000:]
    return done


def t5x(command, *gin_files, devices=1, corpus="", host=None, **macros):
    flags = [f"--gin_search_paths={gin_folder()}", *(f"--gin_file={name}" for name in gin_files)]
    flags += [f"--gin.{name}={str(x) if isinstance(x, Path) else x!r}" for name, x in macros.items()]
    python("-m", f"t5x.{command}", *flags, devices=devices, corpus=corpus, host=host)


def mesh_shape(checkpoint):
    """The devices along the data and the model axis, as the checkpoint recorded them."""
    first, *_ = json.loads((checkpoint / "state/_sharding").read_text()).values()
    return json.loads(first)["shape"]


def records(folder, pattern):
    (path,) = folder.glob(pattern)
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


@pytest.fixture(scope="module")
def smoke(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoke")

    def run(kind):
        if not (folder / kind).exists():
            t5x("train", f"smoke/{kind}.gin", MODEL_DIR=folder / kind)
        return folder / kind

    return run


@pytest.mark.parametrize(
    ("kind", "task", "serve", "line", "written"),
    [
        # Pay five hundred rupees.
        (
            "tagger",
            "itn.tagger.demo",
            lambda m, x: Normalizer(model=m)(x).written,
            "ஐநூறு ரூபாய் கட்டு",
            "₹500 கட்டு",
        ),
        (
            "transducer",
            "itn.transducer.demo",
            lambda m, x: Normalizer(model=m)(x).written,
            "ஐநூறு ரூபாய் கட்டு",
            "₹500 கட்டு",
        ),
        (
            "truecaser",
            "truecase.demo",
            lambda m, x: Truecaser(model=m)(x),
            "we sent the parcel to nasa in june.",
            "We sent the parcel to NASA in June.",
        ),
    ],
    ids=["tagger", "transducer", "truecaser"],
)
def test_a_smoke_run_learns_and_infers_as_it_is_served(smoke, tmp_path, kind, task, serve, line, written):
    run = smoke(kind)
    assert records(run, "inference_eval/*-metrics.jsonl")[-1]["f1"] > 70
    export(run, tmp_path / "exported")
    assert serve(run, line) == serve(tmp_path / "exported", line) == written

    (lines := tmp_path / "lines.txt").write_text(f"{line}\n\n", "utf-8")
    macros = {"CHECKPOINT_PATH": run, "MIXTURE_OR_TASK_NAME": task, "FILES": [str(lines)]}
    t5x("infer", "t5x/infer.gin", INFER_OUTPUT_DIR=tmp_path, **macros)
    assert [record["written"] for record in records(tmp_path, "*.jsonl-00000-of-00001")] == [written, ""]


def test_a_smoke_run_of_the_punctuator_learns_and_infers_as_it_is_served(smoke, tmp_path):
    run, line = smoke("punctuator"), "our bus may be late, so call NASA before Friday."
    assert records(run, "inference_eval/*-metrics.jsonl")[-1]["f1"] > 90
    assert scoring.restore(SmallMarkModel(model_folder.load(run)), [line]) == [line]

    (lines := tmp_path / "lines.txt").write_text(f"{unmarked(line)}\n\n", "utf-8")
    macros = {"CHECKPOINT_PATH": run, "MIXTURE_OR_TASK_NAME": "punctuate.demo", "FILES": [str(lines)]}
    t5x("infer", "t5x/infer.gin", INFER_OUTPUT_DIR=tmp_path, **macros)
    assert [record["written"] for record in records(tmp_path, "*.jsonl-00000-of-00001")] == [line, ""]


def test_the_large_model_learns_and_infers_as_it_is_served(tiny_xlmr, tmp_path):
    sizes = {f"config.EncoderConfig.{name}": size for name, size in (("frozen_layers", 0), ("length", 96))}
    macros = {"MIXTURE_OR_TASK_NAME": "punctuate.demo", "TRAIN_STEPS": 150, "CHECKPOINT_EVERY": 150}
    macros |= {"BASE": tiny_xlmr, "BASE_DTYPE": "float32", "LEARNING_RATE": 0.02, "EVAL_BATCH_SIZE": 8}
    (recipe := tmp_path / "tiny.gin").write_text(
        "from __gin__ import dynamic_registration\nfrom itn_jax.encoder import config\n"
        "include 't5x/encoder/en.gin'\n" + "".join(f"{name} = {size}\n" for name, size in sizes.items())
    )
    t5x("train", recipe, MODEL_DIR=(run := tmp_path / "run"), **macros)
    assert records(run, "inference_eval/*-metrics.jsonl")[-1]["f1"] > 50

    line = " ".join(["our bus may be late so call NASA before Friday"] * 6)  # It takes several rows.
    (lines := tmp_path / "lines.txt").write_text(f"{line}\n\n", "utf-8")
    macros = {"CHECKPOINT_PATH": run, "MIXTURE_OR_TASK_NAME": "punctuate.demo", "FILES": [str(lines)]}
    t5x("infer", "t5x/infer.gin", INFER_OUTPUT_DIR=tmp_path, **macros)
    served = scoring.restore(EncoderPredictor(model_folder.load(run), dtype="float32"), [line])
    assert [record["written"] for record in records(tmp_path, "*.jsonl-00000-of-00001")] == [*served, ""]


@pytest.mark.parametrize("kind", ["editor", "seq2seq"])
def test_a_smoke_run_of_a_block_writer_is_evaluated_inferred_and_served(smoke, tmp_path, kind):
    run, macros = smoke(kind), {"CHECKPOINT_PATH": smoke(kind), "MIXTURE_OR_TASK_NAME": f"itn.{kind}.demo"}
    few = {"seqio.Evaluator.num_examples": 8, "BATCH_SIZE": 8} if kind == "seq2seq" else {}
    t5x("eval", "t5x/eval.gin", EVAL_OUTPUT_DIR=tmp_path, **macros, **few)
    (evaluated,) = records(tmp_path, "inference_eval/*-metrics.jsonl")
    assert evaluated == records(run, "inference_eval/*-metrics.jsonl")[-1]

    (lines := tmp_path / "lines.txt").write_text("நாளைக்கு வாங்க\n", "utf-8")  # Come tomorrow.
    t5x("infer", "t5x/infer.gin", INFER_OUTPUT_DIR=tmp_path, FILES=[str(lines)], **macros)
    (inferred,) = records(tmp_path, "*.jsonl-00000-of-00001")
    served = Normalizer(model=run)(inferred["text"])
    assert served.text == "நாளைக்கு வாங்க"
    if kind == "editor":  # T5X decodes seq2seq without the constraints of serving.
        assert evaluated["f1"] > 0
        assert inferred["written"] == served.written


def test_the_served_t5_has_the_logits_of_t5x_on_a_trained_checkpoint(smoke):
    from itn_jax.training.t5x.adapter import adapt

    stored = model_folder.load(smoke("seq2seq"))
    model, variables = Seq2seqModel.from_json(stored.config), {"params": stored.params}
    inputs, targets = np.array([[*byte_ids("அது ஐந்து " * 6), END]]), np.array([byte_ids("அது {ஐந்து} " * 6)])
    previous = np.pad(targets[:, :-1], ((0, 0), (1, 0)))
    expected = adapt(model).module.apply(variables, inputs, previous, targets, enable_dropout=False)
    decoder = StepDecoder(model, stored.params)
    found = [prefix.following for prefix in decoder.read(decoder.start(inputs[0]), targets[0, :-1].tolist())]
    np.testing.assert_allclose(found, jax.nn.log_softmax(expected[0]), atol=1e-3)


def test_byt5_starts_from_its_weights_on_two_devices(tiny_t5, tmp_path):
    macros = {"BYT5": tiny_t5, "MIXTURE_OR_TASK_NAME": "itn.seq2seq.demo", "TRAIN_STEPS": 2, "BATCH_SIZE": 3}
    macros |= {
        "EVAL_BATCH_SIZE": 1,  # Neither batch divides by two.
        "seqio.Evaluator.num_examples": 2,
    }
    t5x("train", "t5x/seq2seq/byt5.gin", "t5x/hardware/tpu.gin", devices=2, MODEL_DIR=tmp_path, **macros)
    assert mesh_shape(tmp_path / "checkpoint_2") == [2, 1]
    first, last = (model_folder.load(tmp_path / f"checkpoint_{n}").params for n in (0, 2))
    jax.tree.map(
        np.testing.assert_array_equal, first, t5_hub.read_params(tiny_t5, t5_hub.read_config(tiny_t5))
    )
    assert 0 < np.abs(last["token_embedder"]["embedding"] - first["token_embedder"]["embedding"]).max() < 1e-2


def test_the_stock_gin_files_fine_tune_a_converted_checkpoint(tiny_t5, tmp_path):
    python("-m", "itn_jax.training.t5x.convert", tiny_t5, "-o", tmp_path / "byt5")
    config = t5_hub.read_config(tiny_t5)
    macros = {f"network.T5Config.{name}": size for name, size in dataclasses.asdict(config).items()}
    macros |= {f"train.{name}_eval_dataset_cfg": None for name in ("train", "infer")}
    macros |= {"MIXTURE_OR_TASK_MODULE": "itn_jax.tasks", "MIXTURE_OR_TASK_NAME": "itn.seq2seq.demo"}
    macros |= {"TASK_FEATURE_LENGTHS": {"inputs": 128, "targets": 192}, "USE_CACHED_TASKS": False}
    files = "t5x/examples/t5/byt5/small.gin", "t5x/configs/runs/finetune.gin"
    start = tmp_path / "byt5/checkpoint_0"
    t5x(
        "train",
        *files,
        MODEL_DIR=tmp_path / "run",
        INITIAL_CHECKPOINT_PATH=start,
        TRAIN_STEPS=2,
        BATCH_SIZE=2,
        **macros,
    )
    before = t5_hub.read_params(tiny_t5, config)["token_embedder"]["embedding"]
    after = checkpoints.read_params(tmp_path / "run/checkpoint_2")["token_embedder"]["embedding"]
    assert 0 < np.abs(after - before).max() < 0.05

    python("-m", "itn_jax.training.t5x.convert", run := tmp_path / "run", "--lengths", "128", "192")
    export(run, tmp_path / "exported")
    assert Normalizer(model=tmp_path / "exported")("அது").text == "அது"  # That.
    few = {"seqio.Evaluator.num_examples": 2, "BATCH_SIZE": 2, "MIXTURE_OR_TASK_NAME": "itn.seq2seq.demo"}
    t5x("eval", "t5x/eval.gin", CHECKPOINT_PATH=run, EVAL_OUTPUT_DIR=tmp_path / "scores", **few)
    assert records(tmp_path / "scores", "inference_eval/*-metrics.jsonl")[0]["step"] == 2


def test_a_checkpoint_in_the_format_of_the_public_ones_starts_the_byt5_recipe(tiny_t5, tmp_path):
    from t5x import adafactor, partitioning, train_state
    from t5x.checkpoints import Checkpointer

    from itn_jax.training.t5x.adapter import adapt

    params = t5_hub.read_params(tiny_t5, config := t5_hub.read_config(tiny_t5))
    optimizer = adafactor.Adafactor(logical_factor_rules=adafactor.standard_logical_factor_rules())
    variables = adapt(Seq2seqModel(config)).variables(jax.device_put(params))
    state = train_state.FlaxOptimTrainState.create(optimizer, variables)
    (public := tmp_path / "public").mkdir()
    Checkpointer(state, partitioning.PjitPartitioner(num_partitions=1), str(public)).save(state)
    assert (public / "checkpoint_0/checkpoint").is_file()

    python("-m", "itn_jax.training.t5x.convert", public / "checkpoint_0", "-o", tmp_path / "byt5")
    model = pretrained(str(tmp_path / "byt5"), 450, 450)
    assert model.config == config
    jax.tree.map(np.testing.assert_array_equal, model.init(jax.random.key(0), {}), params)


@pytest.fixture(scope="module")
def few_sentences(tmp_path_factory):
    """A corpus folder whose training and dev sentences are the same twelve."""
    folder, rules = tmp_path_factory.mktemp("corpus"), lexicon_finder("ta")
    texts = [
        f"{verb} {n} {noun}"
        for verb in ("pay", "get")
        for n in ("six", "forty", "two hundred")
        for noun in ("rupees", "cars")
    ]
    for name in "augmented/a", "labelled/dev", "labelled/test":
        (path := folder / f"ta/{name}.jsonl").parent.mkdir(parents=True, exist_ok=True)
        write_examples(path, (label(text, rules) for text in texts))
    return folder


def test_t5xs_own_t5_learns_some_sentences_and_infers_on_lines_longer_than_its_rows(few_sentences, tmp_path):
    run, task = tmp_path / "run", {"MIXTURE_OR_TASK_NAME": "itn.seq2seq.augmented", "corpus": few_sentences}
    sizes = {"INPUT_LENGTH": 48, "TARGET_LENGTH": 96, "TRAIN_STEPS": 600, "CHECKPOINT_EVERY": 200}
    t5x("train", "smoke/seq2seq.gin", MODEL_DIR=run, KEEP_CHECKPOINTS=2, **sizes, **task)
    assert records(run, "inference_eval/*-metrics.jsonl")[-1]["f1"] > 85
    assert sorted(path.name for path in run.glob("checkpoint_*")) == ["checkpoint_400", "checkpoint_600"]

    (lines := tmp_path / "lines.txt").write_text(f"pay forty rupees\n{'get cars ' * 12}\n")
    t5x(
        "infer",
        "t5x/infer.gin",
        CHECKPOINT_PATH=run,
        INFER_OUTPUT_DIR=tmp_path,
        FILES=[str(lines)],
        BATCH_SIZE=2,
        **task,
    )
    short, long = records(tmp_path, "*.jsonl-00000-of-00001")
    assert (short["written"], len(long["text"])) == ("pay ₹40", 108)


def test_the_editor_of_units_learns_some_sentences(few_sentences, tmp_path):
    sizes = {"WIDTH": 32, "BATCH_SIZE": 2, "TRAIN_STEPS": 300}
    t5x("train", "t5x/editor/units.gin", MODEL_DIR=tmp_path, corpus=few_sentences, **sizes)
    assert records(tmp_path, "inference_eval/*-metrics.jsonl")[-1]["f1"] > 85
    assert Normalizer("ta", model=tmp_path)("pay forty rupees").written == "pay ₹40"


def test_tensorflow_is_kept_off_the_gpus_before_it_starts():
    code = """
import gin, sys, tensorflow as tf, t5x.eval
from tensorflow.python.eager import context
from itn_jax.training.configuration import gin_folder
tf.config.set_visible_devices = lambda *given: print(given, context.context()._initialized)
gin.add_config_file_search_path(str(gin_folder()))
gin.parse_config_file("t5x/trained.gin")
"""
    assert python("-c", code).stdout == "([], 'GPU') False\n"


def test_a_run_in_a_bucket_keeps_its_address(tmp_path, monkeypatch, capsys):
    from etils.epath import backend, gpath

    from itn_jax.training.t5x import runs

    # Every address is now a path on this disk. With TensorFlow installed, `mock_epath` lets gs:// through.
    monkeypatch.setattr(gpath._GPath, "_backend", backend.os_backend)
    monkeypatch.chdir(tmp_path)
    run = shutil.copytree(model_folder.load("tagger").path, tmp_path / "gs:/bucket/run")
    (run / "checkpoint_0").mkdir()
    for name in model_folder.T5X_MARK, "checkpoint_0/commit_success.txt":
        (run / name).touch()
    assert runs.checkpoint("gs://bucket/run") == "gs://bucket/run/checkpoint_0"

    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "tools")
    tool = importlib.import_module("evaluate_run")
    monkeypatch.setattr(tool, "evaluate", lambda run, task, split, folder, _: [{"run": run, "to": folder}])
    monkeypatch.setattr(sys, "argv", ["evaluate_run.py", "gs://bucket/run", "--task=itn.tagger.demo"])
    tool.main()
    assert capsys.readouterr().out.endswith("gs://bucket/run\tgs://bucket/run/scores/validation\n")


def test_a_task_in_another_language_is_refused(tmp_path):
    with pytest.raises(AssertionError, match=r"itn.tagger.hi.augmented is not in this model's language"):
        t5x("train", "smoke/tagger.gin", MODEL_DIR=tmp_path, MIXTURE_OR_TASK_NAME="itn.tagger.hi.augmented")


def test_the_table_has_every_checkpoint_and_no_other_language(smoke, tmp_path):
    run, tool = smoke("tagger"), Path(__file__).parents[3] / "tools/evaluate_run.py"
    (tmp_path / "hi/labelled").mkdir(parents=True)
    shutil.copy(
        tool.parents[1] / "itn_jax/data/public/sets/hi/labelled/calls_dev.jsonl", tmp_path / "hi/labelled"
    )
    table = python(tool, run, "--hardware=cpu", corpus=tmp_path).stdout
    first, last = csv.DictReader(table.splitlines(), delimiter="\t")
    in_training = records(run, "inference_eval/*-metrics.jsonl")[-1]
    assert (first["task"], first["step"], last["step"]) == ("itn.tagger.demo", "0", str(in_training["step"]))
    assert float(first["f1"]) < 10 and float(last["f1"]) == in_training["f1"]


@pytest.mark.parametrize(
    ("kind", "submesh", "mesh"),
    [("editor", (1, 1, 1, 1), [2, 1]), ("tagger", (1, 1, 1, 2), [1, 2])],
)
def test_xlmr_starts_from_its_weights_on_two_devices(tiny_xlmr, tmp_path, kind, submesh, mesh):
    from itn_jax.networks.xlmr import hub

    macros = {
        "XLMR": tiny_xlmr,
        "MIXTURE_OR_TASK_NAME": f"itn.{kind}.demo",
        "TRAIN_STEPS": 2,
        "BATCH_SIZE": 2,
    }
    files = f"t5x/{kind}/xlmr.gin", "t5x/hardware/tpu.gin"
    t5x("train", *files, devices=2, MODEL_DIR=tmp_path, SUBMESH=submesh, LENGTH=64, **macros)
    assert mesh_shape(tmp_path / "checkpoint_2") == mesh
    weights = hub.read_params(tiny_xlmr, hub.read_config(tiny_xlmr))
    trees = (model_folder.load(tmp_path / f"checkpoint_{n}").params for n in (0, 2))
    first, last = (tree.get("insertion", tree)["encoder"]["xlmr"] for tree in trees)
    jax.tree.map(np.testing.assert_array_equal, first, weights)
    assert 0 < np.abs(last["subwords"] - first["subwords"]).max() < 1e-3
    assert Normalizer(model=tmp_path)("அது").text == "அது"  # That.


def on_two_hosts(command, *gin_files, **macros):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    shared = {"JAX_COORDINATOR_ADDRESS": address, "JAX_COORDINATOR_BIND_ADDRESS": address}

    def run(number):
        host = shared | {"ITN_JAX_HOST": f"{number}/2"}
        t5x(command, *gin_files, "t5x/hardware/hosts.gin", host=host, **macros)

    with ThreadPoolExecutor() as pool:
        list(pool.map(run, range(2)))


def test_two_hosts_train_one_model_and_score_it_as_one_host_does(tmp_path):
    on_two_hosts("train", "smoke/tagger.gin", MODEL_DIR=(run := tmp_path / "run"))
    assert mesh_shape(run / "checkpoint_300") == [2, 1]
    macros = {"CHECKPOINT_PATH": run, "MIXTURE_OR_TASK_NAME": "itn.tagger.demo"}
    on_two_hosts("eval", "t5x/eval.gin", EVAL_OUTPUT_DIR=tmp_path / "two", **macros)
    t5x("eval", "t5x/eval.gin", EVAL_OUTPUT_DIR=tmp_path / "one", **macros)
    (one,), (two,) = (records(tmp_path / name, "inference_eval/*-metrics.jsonl") for name in ("one", "two"))
    assert one["f1"] == two["f1"] > 70


def test_a_labelled_file_teaches_a_word_with_no_corpus(tmp_path):
    # Five hundred, and a made-up word for rupees.
    entities = [{"start": 0, "end": 14, "class": "MONEY", "value": "500 INR"}]
    (own := tmp_path / "own.jsonl").write_text(json.dumps({"text": "ஐநூறு டபுக்குல", "entities": entities}))
    macros = {"MIXTURE_OR_TASK_NAME": "itn.tagger.cold_augmented", "FILES": [str(own)], "TRAIN_STEPS": 60}
    t5x("train", "smoke/tagger.gin", MODEL_DIR=(run := tmp_path / "run"), **macros)
    assert Normalizer(model=run)("ஐநூறு டபுக்குல").written == "₹500"
