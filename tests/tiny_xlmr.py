"""A two-layer XLM-R with random weights, in the hub's files. Tests get it as the fixture `tiny_xlmr`."""

import json
import string

import numpy as np
import pytest
import safetensors.numpy

_WIDTH, _HIDDEN, _POSITIONS = 16, 24, 130


def _write_tokenizer(folder):
    tokenizers = pytest.importorskip("tokenizers")
    special = ["<s>", "<pad>", "</s>", "<unk>"]
    # Five hundred in two pieces, and rupees.
    words = ["▁the", "▁week", "▁next", "▁ஐந", "ூறு", "▁ரூபாய்"]
    pieces = [*special, *words, "▁", *string.ascii_lowercase, *map(chr, range(0xB82, 0xBD8))]
    tokenizer = tokenizers.Tokenizer(tokenizers.models.Unigram([(piece, -1.0) for piece in pieces], 3))
    splitters = tokenizers.pre_tokenizers
    tokenizer.pre_tokenizer = splitters.Sequence([splitters.WhitespaceSplit(), splitters.Metaspace()])
    tokenizer.post_processor = tokenizers.processors.TemplateProcessing(
        "<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    tokenizer.add_special_tokens(special)
    tokenizer.save(str(folder / "tokenizer.json"))
    return len(pieces)


@pytest.fixture(scope="session")
def tiny_xlmr(tmp_path_factory):
    folder = tmp_path_factory.mktemp("xlmr")
    vocabulary = _write_tokenizer(folder)
    config = {
        "model_type": "xlm-roberta", "vocab_size": vocabulary, "hidden_size": _WIDTH, "num_hidden_layers": 2,
        "num_attention_heads": 2, "intermediate_size": _HIDDEN, "max_position_embeddings": _POSITIONS,
        "layer_norm_eps": 1e-5, "type_vocab_size": 1,
    }  # fmt: skip
    (folder / "config.json").write_text(json.dumps(config))

    square, vector = (_WIDTH, _WIDTH), (_WIDTH,)
    layer = {f"attention.self.{name}": square for name in ("query", "key", "value")} | {
        "attention.output.dense": square, "attention.output.LayerNorm": vector, "output.LayerNorm": vector,
        "intermediate.dense": (_HIDDEN, _WIDTH), "output.dense": (_WIDTH, _HIDDEN),
    }  # fmt: skip
    modules = {f"encoder.layer.{n}.{name}": shape for n in range(2) for name, shape in layer.items()}
    modules["embeddings.LayerNorm"] = vector
    shapes = {f"{name}.weight": shape for name, shape in modules.items()}
    shapes |= {f"{name}.bias": shape[:1] for name, shape in modules.items()}
    for name, rows in (("word", vocabulary), ("position", _POSITIONS), ("token_type", 1)):
        shapes[f"embeddings.{name}_embeddings.weight"] = rows, _WIDTH
    rng = np.random.default_rng(0)
    tensors = {
        f"roberta.{name}": np.float32(rng.normal("Norm.weight" in name, 0.2, shape))
        for name, shape in shapes.items()
    }
    safetensors.numpy.save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    return folder
