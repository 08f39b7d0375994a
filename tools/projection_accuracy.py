"""Measures the projection of temporal expressions against the slot marks of MASSIVE.

    python tools/projection_accuracy.py $ITN_JAX_DATA/ta/parallel/massive.tsv.xz --pairs 500

An English expression counts if it overlaps a slot such as [date : next week] and the Tamil has a slot of the
same name. It is projected rightly if its words inside the slot all land inside such a Tamil slot.
"""

import random
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer

from itn_jax.data.corpora import read_parallel
from itn_jax.data.projection import Alignment, Expression, Projector, label_alignments
from itn_jax.itn.finder import lexicon_finder
from itn_jax.networks.xlmr import hub
from itn_jax.text.tokeniser import FORM

_SLOT = re.compile(r"\[(\w+) : ([^\]]*)\]")
_TIME_SLOTS = ("date", "time", "timeofday", "general_frequency")
Span = tuple[int, int]


class Marked(NamedTuple):
    text: str
    slots: list[tuple[str, Span]]


def unmark(marked: str) -> Marked:
    slots = []
    for slot in _SLOT.finditer(marked):
        start = len(_SLOT.sub(r"\2", marked[: slot.start()]))
        if slot[1] in _TIME_SLOTS:
            slots.append((slot[1], (start, start + len(slot[2]))))
    return Marked(_SLOT.sub(r"\2", marked), slots)


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _by_position(word: Span, alignment: Alignment) -> Span:
    """The baseline: the Tamil word that is as far through its sentence."""
    words = [match.span() for match in FORM.finditer(alignment.translation)]
    return words[len(words) * word[0] // len(alignment.english)]


def judge(
    expression: Expression, alignment: Alignment, english: Marked, tamil: Marked
) -> Iterator[tuple[str, bool | None]]:
    """Yields whether each method is right, with None where it aligns nothing."""
    name, slot = next(((n, s) for n, s in english.slots if _overlap(s, expression[:2])), ("", (0, 0)))
    wanted = [span for other, span in tamil.slots if other == name]
    links = [link for link in expression.links if _overlap(link.source, slot)]
    if wanted and links:
        for method, spans in (
            ("by position", [_by_position(link.source, alignment) for link in links]),
            ("Itermax", [(link.target.start, link.target.end) for link in links if link.target]),
        ):
            yield method, all(any(_overlap(span, w) for w in wanted) for span in spans) if spans else None


def main(massive: Path, pairs: int = 500, model: str = hub.BASE) -> None:
    rows = {row[0]: (unmark(row[2]), unmark(row[3])) for row in read_parallel(massive)}
    finder = lexicon_finder("en", ())
    temporal = [
        (english, tamil)
        for english, tamil in rows.values()
        if any(match.kind == "TEMPORAL" for match in finder.read(english.text))
    ]
    sample = {e.text: (e, t) for e, t in random.Random(0).sample(temporal, min(pairs, len(temporal)))}
    projector, started = Projector(model), time.process_time()
    alignments = list(projector.align((e.text, t.text) for e, t in sample.values()))
    print(f"{len(alignments)} of {len(temporal)} pairs, in {time.process_time() - started:.0f} CPU seconds")

    verdicts = [v for a in alignments for e in a.expressions for v in judge(e, a, *sample[a.english])]
    for method in dict(verdicts):
        results = [verdict for name, verdict in verdicts if name == method]
        right, aligned = results.count(True), len(results) - results.count(None)
        precision, recall = right / max(aligned, 1), right / len(results)
        print(f"{method}: {len(results)} expressions, P {precision:.1%}, R {recall:.1%}")

    examples = label_alignments(alignments, lexicon_finder("ta"))
    slots = {tamil.text: [span for _, span in tamil.slots] for _, tamil in sample.values()}
    inside = [
        any(_overlap((entity.start, entity.end), span) for span in slots[example.text])
        for example in examples
        for entity in example.entities
        if entity.kind == "TEMPORAL" and slots[example.text]
    ]
    print(f"{len(examples)} sentences kept; {sum(inside)} of {len(inside)} temporal entities are in a slot")


if __name__ == "__main__":
    typer.run(main)
