"""Training examples from labelled sentences, which give each entity's span, class and value and no more.

The networks also learn units and written forms. Those come from the parse that has the label's value. Where
there is none, the units of the value are tried on the word that the lexicon lacks.
"""

import bisect
import itertools
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence

from itn_jax.data.examples import Example, has_header, morphs_within, read_examples
from itn_jax.errors import InputError
from itn_jax.evaluation.entities import is_unscored
from itn_jax.evaluation.labelled import Label, Sentence, labelled_by_line
from itn_jax.itn.finder import LexiconFinder, lexicon_finder, without_overlap
from itn_jax.languages.language import check_script
from itn_jax.semiotics.classes import parse_value
from itn_jax.stages.figures import result_of
from itn_jax.text.entities import KINDS
from itn_jax.text.spans import Piece, Span, overlap
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import CATEGORIES, FRACTIONS, MONTHS, UNJUDGED, Morph, Unit, number_units

_LATIN_PAIR = re.compile("[A-Za-z]{2}")
_MOST_UNITS = 4  # Of one word.
_CONTEXT = 200  # Characters on each side of a label, whose words may decide how it is read.


def read_training(path: str | os.PathLike[str], lang: str) -> Iterator[Example]:
    """Reads a file of examples, a labelled file, or corrected output of `normalize --output jsonl`."""
    if has_header(path):
        yield from read_examples(path, lang)
        return
    sentences, finder = labelled_by_line(path), lexicon_finder(lang)
    check_script(finder.language, [sentence.text for sentence in sentences.values()], str(path))
    for number, sentence in sentences.items():
        try:
            _check(sentence)
            yield example_of(sentence, finder)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None


def _check(sentence: Sentence) -> None:
    """Two entities of one word may each have its whole span."""
    text, required = sentence.text, [label for label in sentence.labels if not label.optional]
    for first, second in itertools.pairwise(required):
        if second.start < first.end and first[:2] != second[:2]:
            raise InputError(f"the spans {first.start}:{first.end} and {second.start}:{second.end} overlap")
    for start, end, kind, value, _ in required:
        if kind in KINDS and not parse_value(kind, value):
            raise InputError(f"{value!r} is no value of the class {kind}; docs/entities.md has the forms")
        if any(unicodedata.category(sign).startswith("M") for sign in text[start] + text[end : end + 1]):
            raise InputError(f"the span {start}:{end} parts a letter from its sign; count in code points")
        if start and _LATIN_PAIR.match(text, start - 1) and all(other.end != start for other in required):
            raise InputError(f"the span {start}:{end} starts inside a word; was its text edited afterwards?")


def example_of(sentence: Sentence, finder: LexiconFinder) -> Example:
    """Where the labels say nothing of the first four classes, as inside a PHONE, the lexicon labels."""
    text, morphs = sentence.text, finder.scan(sentence.text)
    open_ = sentence._replace(
        labels=tuple(
            it._replace(optional=it.optional or not parse_value(it.kind, it.value)) for it in sentence.labels
        )
    )
    required = [label for label in open_.labels if not label.optional]
    guessed = [span for span in finder.compose(text, morphs) if is_unscored(open_, Label.of(span))]
    spans = [span for span in guessed if not any(overlap(span, label) for label in required)]
    kept = morphs_within(morphs, spans)
    for label in required:
        first = bisect.bisect_left(morphs, label.start - _CONTEXT, key=lambda morph: morph.start)
        stop = bisect.bisect_right(morphs, label.end + _CONTEXT, key=lambda morph: morph.start)
        span, own = _explained(text, morphs[first:stop], label, finder)
        spans.append(span)
        kept += own
    entities = result_of(
        text, without_overlap(sorted(spans, key=lambda s: s.start)), finder.language.code
    ).entities
    return Example(text, entities, tuple(sorted(set(kept), key=lambda morph: morph.start)))


def _explained(
    text: str, morphs: Sequence[Morph], label: Label, finder: LexiconFinder
) -> tuple[Span, list[Morph]]:
    """Returns a label as a span, and the morphs that it is made of."""
    value = parse_value(label.kind, label.value)
    assert value is not None
    words = [
        Morph(UNJUDGED, word.start(), word.end(), word[0])
        for word in FORM.finditer(text, label.start, label.end)
    ]
    for tried in _readings(morphs, words, str(value)):
        offered = (
            run.place(p.span) for run in finder.offer(text, tried) for p in run.lattice.parses if p.span
        )
        fitting = [
            s for s in offered if (s.kind, str(s.value)) == (label.kind, str(value)) and overlap(s, label)
        ]
        if fitting:
            span = max(fitting, key=lambda span: (overlap(span, label), span.start - span.end))
            return span, morphs_within(tried, [span])
    # A network that writes values still learns it. One that tags units has no loss on these words.
    pieces = () if label.kind == "TEMPORAL" else (Piece(label.start, label.end, str(value)),)
    return Span(label.start, label.end, value, pieces), words


def _readings(morphs: Sequence[Morph], words: Sequence[Morph], value: str) -> Iterator[list[Morph]]:
    """Yields the line's morphs as the lexicon has them, and then with each meaning of an unknown word.

    Between two unknown words, nothing would say which has which part of the value.
    """
    yield list(morphs)
    known = [morph for morph in morphs if morph.units != UNJUDGED and morph.category.name != "gap"]
    unknown = [word for word in words if not any(overlap(word, morph) for morph in known)]
    if len(unknown) == 1:
        others = [morph for morph in morphs if not overlap(unknown[0], morph)]
        for units in _units_in(value):
            yield sorted([*others, unknown[0]._replace(units=units)], key=lambda morph: morph.start)


def _units_in(value: str) -> list[tuple[Unit, ...]]:
    """Returns what one word of a value could mean: of 2,500 rupees, INR, 2 1K, 5 1C and so on."""
    named = (
        word
        for word in (*value.split(), value.replace(" ", "-"))
        if word in CATEGORIES and not word.isdigit()
    )
    found: list[tuple[Unit, ...]] = [(word,) for word in named]
    if month := re.fullmatch(r"(?:\d{4}|-)-(\d\d)(?:-\d\d)?", value):
        found.append((MONTHS[int(month[1]) - 1],))
    found += [(unit,) for unit, decimals in FRACTIONS.items() if re.search(rf"\.{decimals}\b", value)]
    for number in re.findall(r"\d+", value):
        units = number_units(int(number))
        found += [
            units[i : i + size] for size in range(1, _MOST_UNITS + 1) for i in range(len(units) - size + 1)
        ]
    return list(dict.fromkeys(found))
