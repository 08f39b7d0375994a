"""Scoring marks, and the dev scores that training shows."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from itn_jax.networks.model_folder import StoredModel
from itn_jax.punctuation.punctuator import MarkModel, SmallMarkModel, add_marks
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token
from itn_jax.training.casing.texts import TextPattern, as_texts, read_text
from itn_jax.training.punctuation.noise import marked_words

_ENDS = ".?"
_LONGEST_TURN = 300  # Words. A sample cuts no shorter line.


def plain(line: str) -> str:
    """Returns punctuated text in lower case, with only the three marks. Every number is written as zeros."""
    return " ".join(key + mark.text for key, mark in marked_words(line))


def unmarked(line: str) -> str:
    return " ".join(word.rstrip(",.?") or word for word in line.split())


def score(gold: Iterable[str], predicted: Iterable[str]) -> dict[str, float]:
    """Returns F1 over all marks, of each, and of sentence ends. A word's mark is its last character."""
    pairs = Counter(
        (want[-1], got[-1])
        for truth, guess in zip(gold, predicted, strict=True)
        for want, got in zip(truth.split(), guess.split(), strict=True)
    )

    def f1(marks: str, *, alike: bool = False) -> float:
        right = sum(
            n for (want, got), n in pairs.items() if want in marks and got in (marks if alike else want)
        )
        return (
            200
            * right
            / max(sum(n * ((want in marks) + (got in marks)) for (want, got), n in pairs.items()), 1)
        )

    each = {f"f1/{mark.name.lower()}": f1(mark.text) for mark in Mark if mark}
    return {"f1": f1("," + _ENDS), "f1/ends": f1(_ENDS, alike=True), **each}


def restore(model: MarkModel, lines: Iterable[str]) -> list[str]:
    """Takes the marks off each line, and returns it with those of the model."""
    passages = [[Token(word) for word in unmarked(line).split()] for line in lines]
    add_marks(model, passages)
    return [" ".join(token.text + token.mark for token in tokens) for tokens in passages]


def sample(lines: Sequence[str], words: int) -> Iterator[str]:
    """Yields about `words` words from all over a set: every nth line, and of a whole talk its start."""
    share = words / max(sum(len(line.split()) for line in lines), 1)
    owed = 0.0
    for line in lines:
        found = line.split()
        owed += share * len(found)
        if owed > 0:
            kept = found[: max(round(owed), _LONGEST_TURN)]
            owed -= len(kept)
            yield " ".join(kept)


@dataclasses.dataclass
class DevScorer:
    """The `Scorer` of punctuators: F1 on the held-out lines of `texts`, and on each of `dev_files`."""

    texts: Sequence[TextPattern]
    dev_files: Sequence[str] = ()
    data_dir: str | Path | None = None
    serve: Callable[[StoredModel], MarkModel] = SmallMarkModel
    most_words: int | None = None  # Of each set, for a model that is slow.

    def __post_init__(self) -> None:
        held_out = (
            line for text in as_texts(self.texts) for line in text.lines(self.data_dir, held_out=True)
        )
        self._sets = {"held_out": list(map(plain, held_out))}
        for text in as_texts(self.dev_files):
            self._sets |= {path.stem: list(read_text(path)) for path in text.paths(self.data_dir)}
        if self.most_words:
            self._sets = {name: list(sample(lines, self.most_words)) for name, lines in self._sets.items()}

    def __call__(self, model: StoredModel) -> dict[str, float]:
        predictor = self.serve(model)
        found: dict[str, float] = {}
        for name, lines in self._sets.items():
            if lines:
                scores = score(lines, restore(predictor, lines))
                found |= {f"f1/{name}": scores["f1"], f"ends/{name}": scores["f1/ends"]}
        return found
