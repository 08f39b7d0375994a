"""Each recipe's training step, at its full size, lowered for accelerators. Nothing is compiled or run."""

import json
import shutil

import gin
import jax
import optax
import pytest

from itn_jax.data.augment.recipe import augment
from itn_jax.data.examples import write_examples
from itn_jax.itn.seq2seq.model import Seq2seqModel
from itn_jax.languages.language import load
from itn_jax.training import configuration, loop
from tests.tiny_t5 import CONFIG

pytest_plugins = ["tests.tiny_xlmr"]
pytestmark = pytest.mark.slow

XLMR_BASE = {
    "vocab_size": 250_002, "hidden_size": 768, "num_hidden_layers": 12, "num_attention_heads": 12,
    "intermediate_size": 3072, "max_position_embeddings": 514,
}  # fmt: skip
BYT5_SMALL = {
    "d_model": 1472,
    "d_kv": 64,
    "d_ff": 3584,
    "num_heads": 6,
    "num_layers": 12,
    "num_decoder_layers": 4,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_xlmr):
    """Some text, and the configs of the pretrained models without their weights."""
    folder = tmp_path_factory.mktemp("full_size")
    write_examples(folder / "itn", augment([], None, language=load("ta"), count=100))
    (folder / "text").write_text("".join(f"On day {n}, Ann left NASA. Did she?\n" for n in range(300)))
    shutil.copy(tiny_xlmr / "tokenizer.json", folder)
    (folder / "config.json").write_text(
        json.dumps(json.loads((tiny_xlmr / "config.json").read_text()) | XLMR_BASE)
    )
    (folder / "byt5").mkdir()
    (folder / "byt5/config.json").write_text(json.dumps(CONFIG | BYT5_SMALL))
    return folder


def parameter_shapes(model, batch):
    key = jax.random.key(0)
    if isinstance(model, Seq2seqModel):
        return jax.eval_shape(Seq2seqModel(model.config).init, key, batch)
    if hasattr(model, "encoder"):
        return jax.eval_shape(model.network.init, key, batch)["params"]
    return jax.eval_shape(lambda: model.init(key, batch))


@pytest.mark.parametrize(
    ("recipe", "data", "millions"),
    [
        ("tagger/xlmr.gin", "itn", 277),
        ("editor/xlmr.gin", "itn", 555),
        ("seq2seq/byt5.gin", "itn", 299),
        ("tagger/compact.gin", "itn", 1),
        ("editor/units.gin", "itn", 1),
        ("seq2seq/values.gin", "itn", 1),
        ("truecaser/teacher.gin", "text", 20),
        ("truecaser/student.gin", "text", 1),
        ("punctuator/ta.gin", "text", 1),
    ],
)
def test_a_training_step_lowers_for_tpu_and_cuda(folder, recipe, data, millions):
    job, batch, params = configured(folder, recipe, data)
    assert sum(leaf.size for leaf in jax.tree.leaves(params)) > millions * 1e6
    assert "dot_general" in lowered(job.model.loss, job.optimizer, params, batch)


@pytest.mark.parametrize(
    ("recipe", "data"),
    [
        ("tagger/xlmr.gin", "itn"),
        ("editor/xlmr.gin", "itn"),
        ("seq2seq/byt5.gin", "itn"),
        ("seq2seq/values.gin", "itn"),
        ("truecaser/teacher.gin", "text"),
        ("punctuator/ta.gin", "text"),
    ],
)
def test_under_t5x_the_hardware_files_make_it_multiply_in_bfloat16(folder, recipe, data):
    adapter = pytest.importorskip("itn_jax.training.t5x.adapter", exc_type=ModuleNotFoundError)
    configuration.parse(["t5x/hardware/gpu.gin", "t5x/hardware/tpu.gin"], {}, [])
    dtype = gin.query_parameter("%DTYPE")
    job, batch, params = configured(folder, recipe, data, "float32")
    if isinstance(job.model, Seq2seqModel):
        names = "decoder_input_tokens", "decoder_target_tokens", "decoder_loss_weights"
        batch = {"encoder_input_tokens": batch["inputs"], **dict.fromkeys(names, batch["targets"])}
    losses = (adapter.adapt(job.model, dtype=it).loss_fn for it in ("float32", dtype))
    assert ["bf16" in lowered(loss, job.optimizer, params, batch) for loss in losses] == [False, True]


def configured(folder, recipe, data, dtype="bfloat16"):
    files = [str(folder / data)]
    macros = {"FILES": files, "TEXTS": files, "SCORER": None, "DTYPE": dtype}
    configuration.parse([recipe], macros | {"XLMR": str(folder), "BYT5": str(folder / "byt5")}, [])
    job = gin.get_configurable(loop.Job)()
    batch = job.source.batch(0, 8)
    return job, batch, parameter_shapes(job.model, batch)


def lowered(loss, optimizer, params, batch):
    def step(params, state, batch, key):
        gradients = jax.grad(lambda params: loss(params, batch, key)[0])(params)
        changes, state = optimizer.update(gradients, state, params)
        return optax.apply_updates(params, changes), state

    arguments = params, jax.eval_shape(optimizer.init, params), batch, jax.random.key(0)
    return jax.export.export(jax.jit(step), platforms=("tpu", "cuda"))(*arguments).mlir_module()
