"""The speed of a seq2seq model, of one whole round of `itn-jax bootstrap`, and of the batches for T5X."""

import functools
import itertools
import random
import statistics
import sys
import time
from collections.abc import Iterator

from bench import Bench
from measuring import run
from tables import row, table

from itn_jax.data import corpora
from itn_jax.evaluation.labelled import read_labelled
from itn_jax.itn.blocks.finder import BlockFinder
from itn_jax.itn.finder import lexicon_finder
from itn_jax.languages.language import load
from itn_jax.networks import model_folder
from itn_jax.text.doc import Doc

_SENTENCES = 100
_FED = 10_000  # Sentences in an epoch.
_TRANSCRIPTS = 20_000, 200_000, 2_000_000


def seq2seq(bench: Bench) -> None:
    """Times one sentence at a time: with copied bytes read in chunks, and one by one."""
    from itn_jax.itn.seq2seq.search import Seq2seqWriter  # It imports JAX, which the other parts do without.

    if bench.model is None:
        raise SystemExit("name a seq2seq model with --model")
    docs = [Doc(one.text) for one in read_labelled(bench.data_dir / "ta/labelled/dev.jsonl")[:_SENTENCES]]
    print(table("Seq2seq", "bytes read at once | median seconds | mean seconds"))
    for chunk in 32, 1:
        writer = Seq2seqWriter(model_folder.load(bench.model), chunk)
        finder, seconds = BlockFinder(writer, lexicon_finder("ta")), []
        finder.recognize(docs[:3])  # This compiles.
        for doc in docs:
            started = time.perf_counter()
            finder.recognize([doc])
            seconds.append(time.perf_counter() - started)
        print(row(chunk, f"{statistics.median(seconds):.3f}", f"{statistics.mean(seconds):.3f}"), flush=True)


def transcripts(real: list[str], count: int) -> list[str]:
    """Returns distinct lines. Up to a third are real, and the rest have a generated entity put in.

    One in ten of those has a letter left out, so that the vocabulary keeps growing as that of real text does.
    """
    from itn_jax.data.bootstrap.generated import phrases

    rng = random.Random(0)
    lines = dict.fromkeys(rng.sample(real, min(len(real), count // 3)))
    entities = phrases(load("ta"), rng)
    while len(lines) < count:
        words = rng.choice(real).split()
        words.insert(rng.randint(0, len(words)), next(entities)[0])
        line = " ".join(words)
        misspelling = rng.randrange(len(line)) if rng.random() < 0.1 else len(line)
        lines[line[:misspelling] + line[misspelling + 1 :]] = None
    return list(lines)


def bootstrap(bench: Bench) -> None:
    paths = corpora.corpus_files(bench.data_dir, "ta/pool")
    real = [sentence for path in paths for sentence in corpora.read_sentences(path)]
    print(table("Bootstrapping", "transcripts | CPU seconds | wall seconds | peak MB"))
    for count in _TRANSCRIPTS:
        command = sys.executable, "-m", "itn_jax", "bootstrap", bench.write(transcripts(real, count))
        options = "--start", "cold", "--rounds", "1", "--data-dir", bench.data_dir
        _, wall, cpu, megabytes = run(*command, *options, "-o", bench.folder / f"run{count}")
        print(row(f"{count:,}", f"{cpu:.0f}", f"{wall:.0f}", f"{megabytes:,.0f}"), flush=True)


def feeding(bench: Bench) -> None:
    """Counts what T5X's own input function and ours give in a CPU second, with no model to wait for."""
    import gin
    from t5x import utils

    from itn_jax import tasks
    from itn_jax.data.augment.recipe import augment
    from itn_jax.data.examples import write_examples
    from itn_jax.training import configuration
    from itn_jax.training.t5x import adapter, feeding

    write_examples(examples := bench.folder / "examples", augment([], None, language=load("ta"), count=_FED))
    (wiki, *_) = corpora.corpus_files(bench.data_dir, "en/wiki")
    cased = bench.write(list(itertools.islice(corpora.read_sentences(wiki), _FED)))
    print(table("Feeding T5X", "model | sentences/s, by T5X's function | ours: first epoch | later ones"))
    for recipe, like, path in [
        ("tagger/xlmr.gin", "itn.tagger.demo", examples),
        ("truecaser/teacher.gin", "truecase.demo", cased),
    ]:
        configuration.parse([recipe], {}, [])
        converter = adapter.adapt(
            gin.query_parameter("%MODEL").scoped_configurable_fn()
        ).FEATURE_CONVERTER_CLS
        cfg = utils.DatasetConfig(tasks.trained_on(like, [str(path)]), None, "train", 8, True, 0, pack=True)
        batches = sum(1 for _ in utils.get_dataset(cfg, 0, 1, converter, num_epochs=1))
        rate = functools.partial(_sentences_per_second, batches=batches)
        ours = iter(feeding.get_dataset(cfg, 0, 1, converter))
        rates = rate(iter(utils.get_dataset(cfg, 0, 1, converter)), 3), rate(ours, 1), rate(ours, 10)
        print(row(f"`{recipe}`", *(f"{rate:,.0f}" for rate in rates)), flush=True)


def _sentences_per_second(stream: Iterator[object], epochs: int, batches: int) -> float:
    started = time.process_time()
    for _ in range(epochs * batches):
        next(stream)
    return epochs * _FED / (time.process_time() - started)
