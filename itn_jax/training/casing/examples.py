"""Training batches for the truecaser.

A batch is a stack of *blocks*, one for each device. A block is a few thousand pieces packed into
rows, with the n-grams of its distinct words and the characters of those that the speller must learn.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from itn_jax.casing import counts, pieces, spelling
from itn_jax.casing.counts import CaseCounts
from itn_jax.casing.features import MAX_WORD_LENGTH, WINDOW
from itn_jax.casing.network import Config
from itn_jax.errors import InputError
from itn_jax.networks import model_folder
from itn_jax.training.casing.corpus import Corpus, read_corpus
from itn_jax.training.casing.folds import count_cases
from itn_jax.training.casing.packing import Layout
from itn_jax.training.casing.sampling import Noise, Sample, Sampler
from itn_jax.training.casing.texts import TextPattern, as_texts

Arrays = dict[str, np.ndarray]
_FOLDS = 8
_NGRAMS_PER_PIECE = 9  # English needs about 7.5 in a block of 4,096, since its words recur.
_RARE_LEVEL = 4  # About ten sightings.


class Sentences:
    """The sentences of some texts, in an order that depends on the seed and the step alone."""

    def __init__(
        self,
        patterns: Sequence[TextPattern],
        data_dir: str | Path | None,
        *,
        positional: bool,
        noise: Noise,
        seed: int,
        fold_run: int = 1,
    ) -> None:
        texts = as_texts(patterns)
        if not texts:
            raise InputError("there is no text to train on; name a file with --file")
        for text in texts:
            text.paths(data_dir)  # Fail before minutes of reading, not after.
        self.corpus = corpus = read_corpus(text.lines(data_dir) for text in texts)
        if not corpus.shapes.any():
            raise InputError(f"{', '.join(str(text.pattern) for text in texts)}: no capitals to learn from")
        self.positional = np.array([not text.is_distilled(data_dir) for text in texts])[corpus.text_ids]
        self._sampler = Sampler(corpus, self.positional & (not positional), noise)
        self._seed = seed

        rng = np.random.default_rng(seed)
        repeats = np.array([text.repeats for text in texts])[corpus.text_ids]
        order = rng.permutation(
            np.repeat(np.arange(len(corpus)), (repeats + rng.random(len(corpus))).astype(int))
        )
        self.folds = min(_FOLDS, len(corpus))
        self.fold_ids = np.arange(len(corpus)) // min(fold_run, len(corpus) // self.folds) % self.folds
        fold_ids = self.fold_ids[order]
        self._orders = {fold: order[fold_ids == fold] for fold in np.unique(fold_ids)}
        if not self._orders:
            raise InputError("the texts' `repeats` leave no sentence to learn from")
        some = np.resize(order, 2000)
        self._mean_length = max(self._sampler.sample(some, rng).lengths.sum() / len(some), 1)

    def draw(self, number: int, size: int) -> tuple[int, Sample, np.random.Generator]:
        """Returns the `number`th sample of about `size` pieces, its fold, and a generator for it."""
        turn, place = divmod(number, len(self._orders))
        fold, order = list(self._orders.items())[place]
        count = int(size / self._mean_length) + 1
        rng = np.random.default_rng([self._seed, number])
        return fold, self._sampler.sample(order[(turn * count + np.arange(count)) % len(order)], rng), rng


def stack(blocks: Sequence[Arrays]) -> Arrays:
    return {name: np.stack([block[name] for block in blocks]) for name in blocks[0]}


@dataclasses.dataclass
class Examples:
    """The hierarchical truecaser's training `BatchSource`. Making one reads and counts the texts."""

    config: Config
    texts: Sequence[TextPattern]
    data_dir: str | Path | None = None
    rows: int = 64  # Of `WINDOW` pieces, in a batch.
    characters_per_token: float = 1.25  # The speller's room for each piece. Words beyond it are left out.
    noise: Noise = dataclasses.field(default_factory=Noise)
    min_gain: float = 1.0  # How much an n-gram's counts must explain to be kept, in nats.
    base_model: str | Path | None = None  # The texts' counts are added to this model's.
    seed: int = 0
    # How many sentences in a row share a fold. A talk repeats its names, and should not see their counts.
    fold_run: int = 1

    def __post_init__(self) -> None:
        if not isinstance(self.fold_run, int) or self.fold_run < 1:
            raise ValueError(f"fold_run is {self.fold_run!r}, and must be a whole number above 0")
        self._sentences = sentences = Sentences(
            self.texts,
            self.data_dir,
            positional=self.config.positional,
            noise=self.noise,
            seed=self.seed,
            fold_run=self.fold_run,
        )
        self._whole, self._tables = counts.NO_COUNTS, [counts.NO_COUNTS] * sentences.folds
        if self.config.count_features:
            self._whole, self._tables = count_cases(
                sentences.corpus,
                folds=sentences.folds,
                fold_ids=sentences.fold_ids,
                min_gain=self.min_gain,
                positional=sentences.positional,
            )
            if self.base_model:
                base = CaseCounts.from_bytes(model_folder.load(self.base_model).file(counts.FILE))
                self._whole, self._tables = base + self._whole, [base + table for table in self._tables]

    def files(self) -> Mapping[str, bytes]:
        return {counts.FILE: self._whole.to_bytes()} if self.config.count_features else {}

    def batch(self, step: int, devices: int) -> Arrays:
        rows = -(-self.rows // devices)
        return stack([self.block(step * devices + device, rows) for device in range(devices)])

    def block(self, number: int, rows: int) -> Arrays:
        """Returns the `number`th block. Its shapes depend on `rows` alone."""
        corpus = self._sentences.corpus
        fold, sample, rng = self._sentences.draw(number, rows * WINDOW)
        hashes, marks = corpus.vocabulary.hashes[sample.form_ids], corpus.vocabulary.marks[sample.form_ids]
        sentence_ids = np.repeat(np.arange(len(sample.lengths)), sample.lengths)
        codes = self._tables[fold].look_up(hashes, marks, sentence_ids)
        return make_block(
            self.config,
            corpus,
            sample,
            rows,
            characters_per_token=self.characters_per_token,
            codes=_forget(codes, marks, self.noise.forget_rare, rng),
            mixed=self._whole.mixed,
        )


def make_block(
    config: Config,
    corpus: Corpus,
    sample: Sample,
    rows: int,
    *,
    characters_per_token: float,
    codes: np.ndarray | None = None,
    mixed: Mapping[str, str] = counts.NO_COUNTS.mixed,
) -> Arrays:
    """Packs `sample` into `rows` rows. Sentences that do not fit are left out."""
    codes = np.zeros((len(sample.form_ids), counts.SLOTS), np.uint16) if codes is None else codes
    layout = Layout.of(sample.lengths, WINDOW).with_rows(rows)
    joins = layout.places[(np.cumsum(sample.lengths) - sample.lengths)[sample.runs_on]]
    layout.starts.ravel()[joins[joins % WINDOW > 0]] = False

    hashes = corpus.vocabulary.hashes[sample.form_ids]
    _, examples, word_ids = np.unique(hashes, return_index=True, return_inverse=True)
    ngrams, sizes = config.hash_ngrams([corpus.vocabulary.keys[i] for i in sample.form_ids[examples]])
    # Small blocks repeat fewer words. The sums of any words beyond the room are cut short.
    room = min(rows * WINDOW * _NGRAMS_PER_PIECE + 4096, rows * WINDOW * 32)

    spelled = sample.other & sample.known & (layout.places < layout.starts.size)
    spelled &= spelling.settled_shapes(codes[:, 0]) == 0
    forms = [corpus.forms[form_id] for form_id in sample.form_ids[spelled]]
    letters = spelling.Letters.of(list(map(pieces.lower, forms)), codes[spelled, 0], mixed)
    packed = Layout.of(letters.lengths, MAX_WORD_LENGTH).with_rows(
        int(rows * WINDOW * characters_per_token / MAX_WORD_LENGTH) + 1
    )
    return {
        "ngrams": _fit(ngrams, room, 0),
        "ngram_words": _fit(np.repeat(np.arange(len(sizes), dtype=np.int32), sizes), room, rows * WINDOW),
        "words": layout.spread(word_ids.astype(np.int32)),
        "codes": layout.spread(codes),
        "starts": layout.starts,
        "other": layout.spread(sample.other),
        "weights": layout.spread(sample.known.astype(np.float32)),
        "characters": packed.spread(letters.characters),
        "hints": packed.spread(letters.hints),
        "character_places": packed.spread(np.repeat(layout.places[spelled], letters.lengths).astype("i4")),
        "character_starts": packed.starts,
        "capitals": packed.spread(spelling.capitals(spelling.join_words(forms))),
        "character_weights": packed.spread(letters.caseable.astype(np.float32)),
    }


def _fit(values: np.ndarray, size: int, padding: int) -> np.ndarray:
    return np.pad(values[:size], (0, max(size - len(values), 0)), constant_values=padding)


def _forget(codes: np.ndarray, marks: np.ndarray, chance: float, rng: np.random.Generator) -> np.ndarray:
    """Blanks the counts of some rare n-grams, and of the longer ones that hold them."""
    words = np.flatnonzero(~marks)
    kept = codes[words]
    rare = counts.levels(kept).max(axis=-1) <= _RARE_LEVEL
    lost = np.zeros(len(words), bool)  # Of the n-grams that start at each word.
    slot = 0
    for order in range(counts.ORDERS):
        drawn = rare[:, slot] & (kept[:, slot] > 0) & (rng.random(len(words)) < chance)
        lost = lost | np.roll(lost, -1) | drawn
        for place in range(order + 1):
            kept[np.roll(lost, place), slot + place] = 0
        slot += order + 1
    codes[words] = kept
    return codes
