"""Converting each copy of a transcript alike: its whole text, its segments, its words.

One copy is converted, and its edits are carried over to the others. Copies are matched by their runs of
letters and digits, so they may differ in marks, case and spacing:

    converted   "It costs twenty, five dollars."   →   "It costs 20, $5."
    a copy      "it costs twenty five dollars"     →   "it costs 20 $5"

Where a copy has other words, it is converted by itself.
"""

import bisect
import re
from collections.abc import Callable, Iterator, Sequence

import regex

from itn_jax.text import write
from itn_jax.text.doc import Doc, Rewrite
from itn_jax.text.tokeniser import SENTENCE_ENDS

_LETTERS = regex.compile(r"[\p{L}\p{N}\p{M}\u200c\u200d]+")
_REST_OF_WORD, _SPACES = re.compile(r"\S*"), re.compile(" *")
MARKS = f"{SENTENCE_ENDS},;:…"


class Spelled:
    """A text, and its runs of letters and digits."""

    def __init__(self, text: str) -> None:
        found = list(_LETTERS.finditer(text))
        self.text = text
        self.starts, self.ends = [run.start() for run in found], [run.end() for run in found]
        self.keys = [run[0].lower() for run in found]

    def touched(self, start: int, end: int) -> range:
        """Returns the runs that the characters `start:end` touch or, if there are none, the run before."""
        stop = bisect.bisect_left(self.starts, end)
        return range(min(bisect.bisect_right(self.ends, start), max(stop - 1, 0)), stop)


def match_runs(first: Sequence[str], second: Sequence[str]) -> dict[int, int]:
    """Returns, for the index of each of `first` that `second` has too, its index there."""
    from rapidfuzz.distance import Levenshtein  # Plain lines start without it.

    hint = abs(len(first) - len(second)) + 32  # With it, the time is linear for copies that differ little.
    blocks = Levenshtein.editops(first, second, score_hint=hint).as_matching_blocks()
    return {block.a + n: block.b + n for block in blocks for n in range(block.size)}


class Original:
    """The copy that was converted."""

    def __init__(self, doc: Doc) -> None:
        self._spelled, self._cased = Spelled(doc.text), write.spoken_in_new_case(doc)
        self._changes = write.rewrites_in_new_case(doc)

    def carry_to(self, doc: Doc, copy: Spelled, by_itself: Callable[[], Doc]) -> Doc:
        """Returns the doc of a copy, converted. `by_itself` is asked only if the copy has other words."""
        places = match_runs(self._spelled.keys, copy.keys)
        differing = set(range(len(copy.keys))) - set(places.values())
        changes: list[Rewrite] = []
        for change in self._changes:
            runs = self._spelled.touched(change.start, change.end)
            found = [places[run] for run in runs if run in places]
            if found and len(found) == len(runs) == found[-1] - found[0] + 1:
                changes += self._carried(change, runs, copy, found)
            else:
                differing.update(found)
        letters = list(doc.text)
        if differing:
            own = by_itself()
            changes = _merged(copy, changes, write.rewrites_in_new_case(own), differing)
            cased = write.spoken_in_new_case(own)
            for run in differing:
                letters[copy.starts[run] : copy.ends[run]] = cased[copy.starts[run] : copy.ends[run]]
        for run, place in places.items():
            span = slice(self._spelled.starts[run], self._spelled.ends[run])
            cased = self._cased[span]
            if cased != self._spelled.text[span] and len(cased) == copy.ends[place] - copy.starts[place]:
                letters[copy.starts[place] : copy.ends[place]] = cased
        return Doc("".join(letters), doc.sources, doc.offsets, rewrites=list(_without_overlap(changes)))

    def _carried(self, change: Rewrite, runs: range, copy: Spelled, found: list[int]) -> Iterator[Rewrite]:
        own, start, end = self._spelled, copy.starts[found[0]], copy.ends[found[-1]]
        if change.start == change.end:  # A mark, which goes after the word unless that has one.
            end = _end_of(_REST_OF_WORD, copy.text, end)
            if copy.text[end - 1] not in MARKS:
                yield Rewrite(end, end, change.text)
        elif not change.text and not any(map(str.isalnum, own.text[change.start : change.end])):  # A comma.
            if copy.text.startswith(own.text[change.start : change.end].strip() or "\0", end):
                yield Rewrite(end, end + change.end - change.start, "")
        elif not change.text:  # A dropped word, which takes its marks and a space along.
            end = _end_of(_SPACES, copy.text, _end_of(_REST_OF_WORD, copy.text, end))
            yield Rewrite(start, end, "")
        else:
            # It may start or end inside a run, or take in the signs beside it, as the dot of "p.m." is.
            before, after = change.start - own.starts[runs[0]], change.end - own.ends[runs[-1]]
            if before > 0 or copy.text.endswith(own.text[change.start : change.start - before], 0, start):
                start += before
            if after < 0 or copy.text.startswith(own.text[change.end - after : change.end], end):
                end += after
            yield change._replace(start=start, end=end)


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start


def _merged(copy: Spelled, carried: list[Rewrite], own: list[Rewrite], differing: set[int]) -> list[Rewrite]:
    """A copy's `own` changes win where they touch a run that is `differing`."""
    kept = [change for change in own if not differing.isdisjoint(copy.touched(change.start, change.end))]
    taken = {
        run for change in kept if change.start < change.end for run in copy.touched(change.start, change.end)
    }
    return kept + [c for c in carried if c.start == c.end or taken.isdisjoint(copy.touched(c.start, c.end))]


def _without_overlap(changes: list[Rewrite]) -> Iterator[Rewrite]:
    last = Rewrite(-1, 0, "")
    for change in sorted(changes):
        if change.start >= last.end and not change.start == change.end == last.start:
            yield (last := change)
