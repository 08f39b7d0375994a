"""The paper's metrics, and the dev scores that training shows."""

import dataclasses
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from itn_jax.casing import loading
from itn_jax.casing.restore import restore
from itn_jax.networks.model_folder import StoredModel
from itn_jax.training.casing.texts import TextPattern, as_texts, read_text


class Scores(NamedTuple):
    """Percentages. The first three are over the words that are not all in lower case."""

    precision: float
    recall: float
    f1: float
    first_word: float


def score(gold: Iterable[str], predicted: Iterable[str]) -> Scores:
    """Compares lines word by word, where words are what spaces set apart (Zhang et al., section 5)."""
    right = said = wanted = first = lines = 0
    for truth, guess in zip(gold, predicted, strict=True):
        pairs = list(zip(truth.split(), guess.split(), strict=True))
        lines += bool(pairs)
        first += any(want == got for want, got in pairs[:1])
        wanted += sum(want != want.lower() for want, _ in pairs)
        said += sum(got != got.lower() for _, got in pairs)
        right += sum(want == got != got.lower() for want, got in pairs)
    shares = (right, said), (right, wanted), (2 * right, said + wanted), (first, lines)
    return Scores(*(100 * part / max(whole, 1) for part, whole in shares))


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
