"""Runs one system on one text for benchmark.py, under whichever Python has that system.

python benchmark_systems.py SYSTEM LANG answer|measure TEXT
"""

import importlib.util
import json
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

One = Callable[[str], str]
Many = Callable[[list[str]], Iterable[str]]
PEERS = {
    "indic-itn": "indic_itn",
    "NeMo": "nemo_text_processing",
    "text2num": "text_to_num",
    "truecase": "truecase",
}
SINGLES = 200
SECONDS = 8  # A slow system gets through only the first lines.


def _peer(system: str, lang: str, cache: Path) -> One:
    if system == "NeMo":
        from nemo_text_processing.inverse_text_normalization.inverse_normalize import InverseNormalizer

        nemo = InverseNormalizer(lang=lang, cache_dir=str(cache))
        return lambda line: nemo.inverse_normalize(line, verbose=False)
    module = importlib.import_module(PEERS[system])
    if system == "indic-itn":
        return {"ta": module.TamilITN, "hi": module.HindiITN}[lang]().normalize
    if system == "text2num":
        return lambda line: module.alpha2digit(line, lang)
    # Given tokens, it needs no NLTK data. It knows words only without their punctuation and clitics.
    truecaser, token = module.get_truecaser(), re.compile(r"(?<=\w)'\w+|\w+(?:[-.]\w+)*|\S")

    def truecase(line: str) -> str:
        cased = iter(truecaser.get_true_case_from_tokens(token.findall(line)))
        return token.sub(lambda _: next(cased), line)

    return truecase


def _character_rnn() -> tuple[One, Many]:
    """The paper's small bidirectional one. Its speed does not depend on its weights, so they are random."""
    import jax
    import numpy as np

    from itn_jax.casing.character_predictor import CharacterPredictor
    from itn_jax.casing.restore import restore
    from itn_jax.casing.tagger import TaggerConfig
    from itn_jax.networks.model_folder import StoredModel
    from itn_jax.training.casing.baselines.character_rnn import CharacterModel

    model, zeros = CharacterModel(TaggerConfig()), np.zeros((1, 4), int)
    params = model.init(jax.random.key(0), {"characters": zeros, "capitals": zeros > 0, "starts": zeros > 0})
    predictor = CharacterPredictor(StoredModel(Path(), model.kind, model.describe(), {}, params))

    def many(lines: list[str]) -> Iterable[str]:
        for at in range(0, len(lines), 500):
            yield from restore(predictor, lines[at : at + 500])

    return lambda line: restore(predictor, [line])[0], many


def load(system: str, lang: str, cache: Path) -> tuple[One, Many]:
    if system in PEERS:
        one = _peer(system, lang, cache)
        return one, lambda lines: map(one, lines)
    if system == "character RNN":
        return _character_rnn()
    import itn_jax

    if system in ("sentence", "intrinsic"):
        truecaser = itn_jax.Truecaser(mode="sentence" if system == "sentence" else "intrinsic")
        return truecaser, truecaser.batch
    normalizer = itn_jax.Normalizer(lang, model=system)
    return lambda line: normalizer(line).written, lambda lines: (r.written for r in normalizer.batch(lines))


def measure(one: One, many: Many, lines: list[str]) -> dict[str, float]:
    """Times the first `SINGLES` lines one by one, and the rest in batches."""
    list(many(lines[-SINGLES:]))  # This compiles.
    latencies = []
    for line in lines[:SINGLES]:
        started = time.perf_counter()
        one(line)
        latencies.append(time.perf_counter() - started)
    started, done, words = time.perf_counter(), 0, 0
    for line, _ in zip(lines[SINGLES:-SINGLES], many(lines[SINGLES:-SINGLES]), strict=True):
        done, words = done + 1, words + line.count(" ") + 1
        if time.perf_counter() - started > SECONDS:
            break
    seconds = time.perf_counter() - started
    return {"sentences": done / seconds, "words": words / seconds, "latency": statistics.median(latencies)}


def package_bytes(system: str) -> int:
    spec = importlib.util.find_spec(PEERS.get(system, "itn_jax"))
    assert spec and spec.origin
    paths = Path(spec.origin).parent.rglob("*")
    return sum(path.stat().st_size for path in paths if path.is_file() and path.suffix != ".pyc")


def main(system: str, lang: str, action: str, text: str) -> None:
    lines = Path(text).read_text("utf-8").splitlines()
    one, many = load(system, lang, Path(text).with_name("cache"))
    if action == "answer":
        print(json.dumps(list(many(lines))))
    else:
        print(json.dumps(measure(one, many, lines) | {"bytes": package_bytes(system)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
