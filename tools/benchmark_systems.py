"""Runs one system on one text for benchmark.py, under whichever Python has that system.

python benchmark_systems.py SYSTEM LANG answer|single|rate TEXT
"""

import importlib
import json
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

One = Callable[[str], str]
Many = Callable[[list[str]], Iterable[str]]
PEERS = {
    "indic-itn": "indic_itn",
    "NeMo": "nemo_text_processing",
    "text2num": "text_to_num",
    "truecase": "truecase",
}
ITN_PEERS = {"ta": ["indic-itn"], "hi": ["indic-itn"], "ml": [], "en": ["NeMo", "text2num"]}
DEFAULT, TRUECASE = "itn-jax normalize", "itn-jax truecase"
LEXICON, JOBS, READABLE = f"{DEFAULT} --model lexicon", f"{DEFAULT} --jobs 2", f"{DEFAULT} --readable"
LARGE, INTRINSIC = f"{READABLE} --model large", f"{TRUECASE} --mode intrinsic"
# Each command with its options in Python.
OURS: dict[str, dict[str, Any]] = {
    DEFAULT: {},
    LEXICON: {"model": "lexicon"},
    JOBS: {},
    READABLE: {"readable": True},
    LARGE: {"readable": True, "model": "large"},
    TRUECASE: {},
    INTRINSIC: {"mode": "intrinsic"},
}
SINGLES = 100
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

    if system in (TRUECASE, INTRINSIC):
        truecaser = itn_jax.Truecaser(**OURS[system])
        return truecaser, truecaser.batch
    normalizer = itn_jax.Normalizer(lang, **OURS[system])
    return lambda line: normalizer(line).written, lambda lines: (r.written for r in normalizer.batch(lines))


def single(one: One, lines: list[str]) -> float:
    """Returns the median seconds of a line by itself. The first lines only load and compile."""
    seconds = []
    for line in lines:
        started = time.perf_counter()
        one(line)
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds[-SINGLES:])


def rate(many: Many, lines: list[str]) -> float:
    """Returns the lines of a second."""
    list(many(lines[-SINGLES:]))  # This loads and compiles.
    started, done = time.perf_counter(), 0
    for _ in many(lines[:-SINGLES]):
        done += 1
        if time.perf_counter() - started > SECONDS:
            break
    return done / (time.perf_counter() - started)


def main(system: str, lang: str, action: str, text: str) -> None:
    lines = Path(text).read_text("utf-8").splitlines()
    one, many = load(system, lang, Path(text).with_name("cache"))
    actions: dict[str, Callable[[], object]] = {
        "answer": lambda: list(many(lines)),
        "single": lambda: single(one, lines),
        "rate": lambda: rate(many, lines),
    }
    print(json.dumps(actions[action]()))


if __name__ == "__main__":
    main(*sys.argv[1:])
