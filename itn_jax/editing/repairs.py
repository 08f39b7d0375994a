"""The places where a speaker may have broken off and begun again, or put in an aside.

    a repeat     "we need to | we need to tell"      a fragment   "resch | reschedule"
    a restart    "in the | in a car"                 an aside     "it was you know fine"

In each, the words before the bar go. Each comes with the question that a judge answers.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.editing.judge import Question, around, word_at

LONGEST_REPEAT = 6  # Words.
_LONGEST_RESTART = 4
_LONGEST_FRAGMENT = 8  # Letters.


class Repair(NamedTuple):
    first: int
    stop: int
    kind: str
    question: Question


def asides(keys: Sequence[str], phrases: Sequence[Sequence[str]]) -> Iterator[Repair]:
    for phrase in phrases:
        for first in (i for i, key in enumerate(keys) if key == phrase[0]):
            if list(keys[first : (stop := first + len(phrase))]) == list(phrase):
                yield Repair(
                    first, stop, "aside", around(("aside", f"aside {' '.join(phrase)}"), keys, first, stop)
                )


def begun_again(keys: Sequence[str]) -> Iterator[Repair]:
    """Yields the repeats, restarts and fragments in order. The shortest from a word comes first."""
    stems = [key.partition("'")[0] for key in keys]
    for first in range(len(keys) - 1):
        if _is_cut_off(keys, first, first + 1):
            yield Repair(first, first + 1, "fragment", _about_fragment(keys, first, first + 1))
        for again in range(first + 1, min(first + LONGEST_REPEAT + 1, len(keys))):
            if stems[again] == stems[first] and (repair := _repair(keys, first, again)):
                yield repair


def _is_cut_off(keys: Sequence[str], place: int, whole: int) -> bool:
    """Whether the word at `place` may be the start of the one at `whole`."""
    key, longer = keys[place], word_at(keys, whole)
    is_start = longer.startswith(key) and key not in (longer, longer.partition("'")[0])
    return is_start and len(key) <= _LONGEST_FRAGMENT and not _is_spelled(keys, place)


def _about_fragment(keys: Sequence[str], place: int, whole: int) -> Question:
    size = "letter" if len(keys[place]) == 1 else "short" if len(keys[place]) < 4 else "long"
    words = {"b1": word_at(keys, place - 1), "own": keys[place], "a1": keys[whole]}
    return Question(("fragment", f"fragment {size}"), words, (("b1", "own"), ("own", "a1")))


def _is_spelled(keys: Sequence[str], place: int) -> bool:
    """Whether a letter ends a run of letters, as in "a n n a and"."""
    last = word_at(keys, place - 1)
    return len(keys[place]) == len(last) == 1 and last not in ("a", "i", keys[place])


def _repair(keys: Sequence[str], first: int, again: int) -> Repair | None:
    size = again - first
    same = next((n for n in range(size) if keys[first + n] != word_at(keys, again + n)), size)
    if same < size > _LONGEST_RESTART:
        return None
    if same == size - 1 > 0 and _is_cut_off(keys, again - 1, again + same):  # In the mor | in the morning.
        return Repair(first, again, "fragment", _about_fragment(keys, again - 1, again + same))
    kind = "repeat" if same == size else "restart"
    words = {
        "b1": word_at(keys, first - 1),
        "first": keys[first],
        "last": keys[again - 1],
        "old": keys[first + same] if same < size else "<same>",
        "new": word_at(keys, again + same),
        "a2": word_at(keys, again + same + 1),
    }
    pairs = ("b1", "first"), ("last", "first"), ("old", "new"), ("first", "new"), ("first", "old")
    return Repair(
        first, again, kind, Question((kind, f"{kind} {min(size, 3)} {min(size - same, 2)}"), words, pairs)
    )
