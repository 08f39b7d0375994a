"""The paper's metrics, and the dev scores that training shows."""

import dataclasses
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from itn_jax.casing import loading
from itn_jax.casing.restore import restore
from itn_jax.evaluation import restored
from itn_jax.files import read_text
from itn_jax.networks.model_folder import StoredModel
from itn_jax.training.casing.texts import TextPattern, as_texts


class Scores(NamedTuple):
    """Percentages. The first three are over the words that are not all in lower case."""

    precision: float
    recall: float
    f1: float
    first_word: float


def score(gold: Iterable[str], predicted: Iterable[str]) -> Scores:
    gold, predicted = list(gold), list(predicted)
    total = restored.CASE.score(gold, predicted)
    return Scores(total.precision, total.recall, total.f1, restored.first_word_accuracy(gold, predicted))


@dataclasses.dataclass
class DevScorer:
    """The `Scorer` of truecasers: F1 on the held-out lines of `texts`, and on each of `dev_files`."""

    texts: Sequence[TextPattern]
    dev_files: Sequence[str] = ()
    data_dir: str | Path | None = None

    def __post_init__(self) -> None:
        self._sets: dict[
            str, tuple[list[str], bool]
        ] = {}  # Lines, and whether sentences start with capitals.
        for text in as_texts(self.texts):
            positional = not text.is_distilled(self.data_dir)
            lines = self._sets.setdefault(
                "held_out" if positional else "held_out_distilled", ([], positional)
            )[0]
            lines += text.lines(self.data_dir, held_out=True)
        for text in as_texts(self.dev_files):
            self._sets |= {path.stem: (list(read_text(path)), True) for path in text.paths(self.data_dir)}

    def __call__(self, model: StoredModel) -> dict[str, float]:
        predictor = loading.predictor_of(model)
        return {
            f"f1/{name}": score(lines, restore(predictor, lines, capitalise=positional)).f1
            for name, (lines, positional) in self._sets.items()
            if lines
        }
