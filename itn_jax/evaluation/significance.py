"""Whether two models differ by more than chance, from their outcomes on the same sentences."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from itn_jax.evaluation.entities import Outcome

_SHUFFLES = 9999
_STEPS = 200_000


class Significance(NamedTuple):
    f1_difference: float
    t_test_p: float  # The paper's paired t-test, on the number of errors in each sentence.
    permutation_p: float  # Swaps the two models' sentences at random, and so tests F1 itself.


def paired_tests(first: Sequence[Outcome], second: Sequence[Outcome]) -> Significance:
    # [models, sentences, (right, wrong, missed)]
    counts = np.array([[list(map(len, outcome)) for outcome in outcomes] for outcomes in (first, second)])
    totals = counts.sum(axis=1)
    difference = float(_f1(totals[0]) - _f1(totals[1]))

    gaps = counts[1] - counts[0]
    gaps = gaps[gaps.any(axis=1)]  # Swapping a sentence on which the models agree changes nothing.
    rng = np.random.default_rng(0)
    moved = np.array([rng.integers(2, size=len(gaps)) @ gaps for _ in range(_SHUFFLES)])
    as_large = np.abs(_f1(totals[0] + moved) - _f1(totals[1] - moved)) >= abs(difference) - 1e-9
    return Significance(
        difference, _t_test(*counts[:, :, 1:].sum(axis=2)), (int(as_large.sum()) + 1) / (_SHUFFLES + 1)
    )


def _t_test(first: np.ndarray, second: np.ndarray) -> float:
    gaps = first - second
    if np.ptp(gaps) == 0:  # Without variance the statistic is undefined.
        return float(gaps[0] == 0 or len(gaps) == 1)
    return _student_p(abs(gaps.mean()) / gaps.std(ddof=1) * math.sqrt(len(gaps)), len(gaps) - 1)


def _student_p(t: float, freedom: int) -> float:
    """Returns the chance of a statistic as far from 0 as `t`. SciPy would double the size of an install.

    With t = √freedom · tan(angle), the density of the angle is a power of its cosine.
    """
    angles = np.linspace(math.atan(t / math.sqrt(freedom)), math.pi / 2, _STEPS)
    whole = math.sqrt(math.pi) / 2 * math.exp(math.lgamma(freedom / 2) - math.lgamma((freedom + 1) / 2))
    return min(float(np.trapezoid(np.cos(angles) ** (freedom - 1), angles)) / whole, 1.0)


def _f1(counts: np.ndarray) -> np.ndarray:
    return 200 * counts[..., 0] / np.maximum(counts[..., 0] + counts.sum(axis=-1), 1)
