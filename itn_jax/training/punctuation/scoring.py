"""Scoring marks, and the dev scores that training shows."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from itn_jax.evaluation import entities
from itn_jax.evaluation.restored import ENDS, MARKS, unmarked
from itn_jax.files import read_text
from itn_jax.networks.model_folder import StoredModel
from itn_jax.punctuation.punctuator import MarkModel, SmallMarkModel, add_marks
from itn_jax.text.doc import Token
from itn_jax.training.casing.texts import TextPattern, as_texts
from itn_jax.training.punctuation.noise import marked_words

_LONGEST_TURN = 300  # Words. A sample cuts no shorter line.


def plain(line: str) -> str:
    """Returns punctuated text in lower case, with only the three marks. Every number is written as zeros."""
    return " ".join(key + mark.text for key, mark in marked_words(line))


def score(gold: Iterable[str], predicted: Iterable[str]) -> dict[str, float]:
    """Returns F1 over all marks, of each, and of sentence ends."""
    gold, predicted = list(gold), list(predicted)
    outcomes = [excerpt.outcome for excerpt in MARKS.compare(gold, predicted)]
    each = {f"f1/{name.lower()}": entities.score(outcomes, name).f1 for name in MARKS.classes}
    return {"f1": entities.score(outcomes).f1, "f1/ends": ENDS.score(gold, predicted).f1, **each}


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
