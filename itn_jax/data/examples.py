"""Labelled sentences, and the files that hold them.

A file is JSON lines: `{"format": "itn-jax examples", "version": 1, "language": "ta"}`, then one sentence a
line. Beside
`entities`, as `--output jsonl` writes them, a sentence has the `morphs` that those are made of:

    {"text": "ஐநூறு ரூபா", "entities": [...],
     "morphs": [[0, 5, "5 1C", "", "ஐநூறு"], [6, 10, "INR", "", "ரூபா"]]}

A morph outside the entities, with the unit `garbled`, is a word whose label is not known. Where `entities`
are of other classes than the first four, `parts` has those that a finder is to find.
"""

import itertools
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.files import read_lines, write_whole
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.language import load
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE
from itn_jax.stages import Pipeline
from itn_jax.stages.compounds import FindCompounds, HouseStyle, Select
from itn_jax.stages.figures import result_of
from itn_jax.text.doc import Doc
from itn_jax.text.entities import Entity, Kind
from itn_jax.text.spans import Placed
from itn_jax.text.units import UNJUDGED, Morph

_HEADER = {"format": "itn-jax examples", "version": 1}
_MARKS = ("english", "bound", "fused")


class Example(NamedTuple):
    text: str
    entities: tuple[Entity, ...]
    morphs: tuple[Morph, ...]  # Those inside entities, and the words that are `UNJUDGED`.
    selected: tuple[Entity, ...] | None = None  # The entities of other classes, if those were asked for.


def label(
    text: str,
    finder: LexiconFinder,
    morphs: list[Morph] | None = None,
    kinds: frozenset[Kind] | None = None,
) -> Example:
    """Labels `text` by `finder`, or by its grammar alone if the line's `morphs` are given."""
    morphs = finder.scan(text) if morphs is None else morphs
    lang, spans = finder.language.code, finder.compose(text, morphs)
    entities, selected = result_of(text, spans, lang).entities, None
    if kinds:
        doc, rules = Doc(text, lang=lang, morphs=morphs, spans=spans), lambda _: finder
        Pipeline([FindCompounds(rules, rated=False), Select(kinds), HouseStyle(rules)])([doc])
        selected = result_of(text, doc.spans, lang).entities
    return Example(text, entities, tuple(morphs_within(morphs, entities)), selected)


def morphs_within(morphs: Iterable[Morph], entities: Sequence[Placed]) -> list[Morph]:
    """Returns the morphs that the entities are made of."""
    return [
        morph._replace(doubted=False)
        for morph in morphs
        if morph.category.name != "gap"
        and morph.units != UNJUDGED
        and any(entity.start <= morph.start and morph.end <= entity.end for entity in entities)
    ]


def to_json(example: Example) -> str:
    morphs = [
        [m.start, m.end, " ".join(m.units), " ".join(mark for mark in _MARKS if getattr(m, mark)), m.text]
        for m in example.morphs
    ]
    record = {"text": example.text, "entities": [e.to_dict() for e in example.entities], "morphs": morphs}
    if example.selected is not None:
        record |= {"entities": [e.to_dict() for e in example.selected], "parts": record["entities"]}
    return json.dumps(record, ensure_ascii=False)


def from_json(line: str) -> Example:
    record = json.loads(line)
    morphs = tuple(
        Morph(tuple(units.split()), start, end, text, "english" in marks, "bound" in marks, "fused" in marks)
        for start, end, units, marks, text in record["morphs"]
    )
    entities = tuple(map(Entity.from_dict, record["entities"]))
    if "parts" in record:
        return Example(record["text"], tuple(map(Entity.from_dict, record["parts"])), morphs, entities)
    return Example(record["text"], entities, morphs)


def write_examples(path: Path, examples: Iterable[Example], lang: str = DEFAULT_LANGUAGE) -> None:
    with write_whole(path) as file:
        file.write(json.dumps(_HEADER | {"language": load(lang).name}) + "\n")
        file.writelines(to_json(example) + "\n" for example in examples)


def read_examples(path: str | os.PathLike[str], lang: str | None = None) -> Iterator[Example]:
    """Refuses examples of another language than `lang`, if that is given."""
    for line in read_lines(path):
        try:
            if line.number == 1:
                _check_header(json.loads(line.text), lang)
            elif line.text.strip():
                yield from_json(line.text)
        except InputError as error:
            raise InputError(f"{path}, line {line.number}: {error}") from None
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path}, line {line.number}: not a labelled sentence ({error!r})") from None


def has_header(path: str | os.PathLike[str]) -> bool:
    """Whether a file is one of examples, by its first line."""
    return any(json.dumps(_HEADER["format"]) in line.text for line in itertools.islice(read_lines(path), 1))


def _check_header(header: dict[str, Any], lang: str | None) -> None:
    if header.get("format") != _HEADER["format"]:
        raise InputError("not a file of examples, as `itn-jax bootstrap` and `itn-jax augment` write")
    if header["version"] > _HEADER["version"]:
        raise InputError(f"examples format {header['version']} is newer than this itn-jax reads; upgrade it")
    own = header.get("language", DEFAULT_LANGUAGE)
    if lang and own != load(lang).name:
        raise InputError(
            f"its sentences are in {own} and the model's in {load(lang).name}; name theirs with --lang"
        )
