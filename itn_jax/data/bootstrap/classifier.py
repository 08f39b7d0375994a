"""The automatic verifier: a feed-forward numeral classifier (Singhal et al., A.1).

It is asked whether a word, where it stands, is of the kind that it resembles: a number, a currency, a day.
It cannot tell which number, so a candidate must also be close to one meaning and to no other.
"""

from collections.abc import Sequence
from typing import Any

import flax.linen as nn
import jax
import numpy as np
import optax
from rapidfuzz.distance import Levenshtein

from itn_jax.data.bootstrap.candidates import Candidate
from itn_jax.data.bootstrap.company import Company
from itn_jax.data.bootstrap.embeddings import Embed
from itn_jax.data.bootstrap.samples import SampledLine, make_samples
from itn_jax.data.bootstrap.transcripts import Transcripts
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.spelling import Spelling
from itn_jax.text.units import CATEGORIES

OUT_OF_PLACE = "it does not stand where such a word would"
_KINDS: dict[str, int] = {
    kind: index for index, kind in enumerate(dict.fromkeys(category.name for category in CATEGORIES.values()))
}
_FEWEST_SAMPLES, _SAMPLES = 1500, 8000
_BATCH, _EPOCHS = 128, 6
_SCORED_OCCURRENCES = 24
_MARGIN = 0.02  # By which a candidate's similarity must beat its rival's.
_LONG = 9  # Sounds. So long a word is still plain with two misspellings.
_DOUBT = 1.5  # About the spread of one occurrence's log-odds.
_FEWEST_FOR_A_NUMBER = 3  # A wrong amount is the worst fault, and a rare spelling gains little.
_GOOD_COMPANY = 2.0  # Log-odds, which two fitting places out of four reach.


class _Network(nn.Module):
    @nn.compact
    def __call__(self, features: jax.Array, kinds: jax.Array, *, train: bool = False) -> jax.Array:
        """Returns the log-odds [batch] that each of `features` [batch, size] is of its kind."""
        x = nn.Dropout(0.2, deterministic=not train)(features)
        x = nn.relu(nn.Dense(64, name="hidden")(x) + nn.Embed(len(_KINDS), 64, name="kinds")(kinds))
        logits = nn.Dense(len(_KINDS) + 1, name="out")(nn.Dropout(0.3, deterministic=not train)(x))
        return logits[:, -1] + (logits[:, :-1] * jax.nn.one_hot(kinds, len(_KINDS))).sum(axis=1)


class Classifier:
    """Learns from generated numerals, and from the words of `transcripts` but those of `candidates`."""

    def __init__(
        self,
        transcripts: Transcripts,
        finder: LexiconFinder,
        candidates: Sequence[Candidate],
        embed: Embed,
    ) -> None:
        self._transcripts, self._lexicon, self._embed = transcripts, finder.scanner.lexicon, embed
        self.company = Company(transcripts, self._lexicon)
        doubtful = {word for candidate in candidates for word in candidate.words}
        count = min(_SAMPLES, _FEWEST_SAMPLES + 2 * len(transcripts.counts))
        samples = make_samples(transcripts, finder, doubtful, count)
        self._learned = {sample.category for sample in samples}
        features, kinds = self._inputs(samples)
        self._mean = features.mean(axis=0)
        features -= self._mean
        self._variables = _train(features, kinds, np.array([s.is_valid for s in samples], np.float32))

    def objection(self, candidate: Candidate) -> str | None:
        """Says why a candidate is not accepted, if it is not."""
        if self.evidence(candidate) <= 0:
            return OUT_OF_PLACE
        if _category(candidate) == "number" and candidate.occurrences < _FEWEST_FOR_A_NUMBER:
            return f"a number must be seen {_FEWEST_FOR_A_NUMBER} times"
        if candidate.similarity - candidate.rival < _MARGIN:
            return "it is as close to a word of another meaning"
        return (
            None
            if is_plain_misspelling(candidate, self._lexicon.spelling)
            else "it differs too much for its value to be sure"
        )

    def evidence(self, candidate: Candidate) -> float:
        """Returns log-odds that a candidate is of its kind: the network's or, for a number, its company's."""
        learned = self._learned_evidence(candidate)
        if _category(candidate) != "number":
            return learned
        return max(learned, self.company.evidence(candidate.words) - _GOOD_COMPANY)

    def _learned_evidence(self, candidate: Candidate) -> float:
        """Returns the mean log-odds over a candidate's occurrences, less a standard error."""
        places = [place for word in candidate.words for place in self._transcripts.occurrences(word)]
        samples = [SampledLine(place, _category(candidate)) for place in places[:_SCORED_OCCURRENCES]]
        doubt = _DOUBT / len(samples) ** 0.5
        if _category(candidate) not in self._learned:
            return -doubt
        features, kinds = self._inputs(samples)
        rows = np.arange(_SCORED_OCCURRENCES) % len(samples)  # One shape, so one compilation.
        logits = np.asarray(_score(self._variables, features[rows] - self._mean, kinds[rows]))
        return float(logits[: len(samples)].mean()) - doubt

    def _inputs(self, samples: Sequence[SampledLine]) -> tuple[np.ndarray, np.ndarray]:
        """Returns each sample's embedding, followed by the kinds of unit beside it, and its own kind."""
        beside = np.zeros((len(samples), 2, len(_KINDS)), np.float32)
        for row, ((before, _, after), *_) in enumerate(samples):
            for side, word in enumerate((before, after)):
                for morph in self._lexicon.analyse(word).morphs:
                    beside[row, side, _KINDS[morph.category.name]] = 1
        embedded = self._embed([sample.occurrence for sample in samples], self._lexicon.spelling)
        kinds = np.array([_KINDS[sample.category] for sample in samples])
        return np.hstack([embedded, beside.reshape(len(samples), -1)]), kinds


def _category(candidate: Candidate) -> str:
    return CATEGORIES[candidate.known.units[0]].name


def is_plain_misspelling(candidate: Candidate, spelling: Spelling) -> bool:
    """Whether a candidate can only be its match misspelled, and not a longer, shorter or other word.

    ஐயாயிரம் (5,000) is a numeral and resembles ஆயிரம் (1,000): only a person can say what it is worth.
    """
    found, known = spelling.key(candidate.spelling), spelling.key(candidate.nearest)
    # A last vowel is often slack, but a last consonant may be an ending, and a first sound another digit.
    is_same_end = found[-1] == known[-1] or {found[-1], known[-1]} <= set(spelling.vowels)
    edits = 2 if len(known) >= _LONG else 1
    return (
        found[0] == known[0]
        and is_same_end
        and known not in found
        and Levenshtein.distance(found, known) <= edits
    )


_score = jax.jit(_Network().apply)


def _train(features: np.ndarray, kinds: np.ndarray, labels: np.ndarray) -> Any:
    steps = _EPOCHS * len(labels) // _BATCH
    network, optimizer = _Network(), optax.adamw(optax.linear_schedule(5e-3, 0.0, steps), weight_decay=0.1)

    @jax.jit
    def step(variables: Any, state: optax.OptState, batch: Any, index: int) -> tuple[Any, optax.OptState]:
        def loss(variables: Any) -> jax.Array:
            rngs = {"dropout": jax.random.key(index)}
            logits = network.apply(variables, *batch[:2], train=True, rngs=rngs)
            return optax.sigmoid_binary_cross_entropy(logits, batch[2]).mean()

        updates, state = optimizer.update(jax.grad(loss)(variables), state, variables)
        return optax.apply_updates(variables, updates), state

    variables = jax.jit(network.init)(jax.random.key(0), features[:1], kinds[:1])
    state = optimizer.init(variables)
    for index, rows in enumerate(np.random.default_rng(0).integers(len(labels), size=(steps, _BATCH))):
        variables, state = step(variables, state, (features[rows], kinds[rows], labels[rows]), index)
    return variables
