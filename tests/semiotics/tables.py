"""The examples of the grammar's rules. To add one, add a line to a table in examples/, or a new table.

The columns are the spoken words; their written form, or = if it is the same; the entities, as CLASS and value
with ; between; the meaning, which Tamil needs; and any arguments of `Normalizer`, such as locale=en-GB.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import itn_jax
from itn_jax.files import read_rows
from itn_jax.itn.finder import lexicon_finder
from itn_jax.languages import language

FOLDER = Path(__file__).parent


class Example(NamedTuple):
    place: str
    spoken: str
    written: str
    entities: str
    meaning: str
    options: str

    @property
    def expected(self):
        return self.spoken if self.written == "=" else self.written, self.entities

    def run(self):
        return normalizer(self.options)(self.spoken)


@functools.cache
def normalizer(options):
    return itn_jax.Normalizer(model="lexicon", **dict(option.split("=") for option in options.split()))


def outcome(result):
    return result.written, "; ".join(f"{entity.kind} {entity.value}" for entity in result.entities)


def moments(spoken, now):
    """Returns what each group resolves to, or - if it has no value."""
    entities = normalizer("")(spoken, now=now or "2026-03-04T10:00").entities
    groups = {entity.group: entity.resolved for entity in entities if entity.group is not None}
    return " ".join(resolved or "-" for resolved in groups.values())


def lattices(spoken):
    rules = lexicon_finder(language.detect(spoken).code)
    return [run.lattice for run in rules.offer(spoken, rules.scan(spoken))]


def is_offered_so(spoken, parse, expected):
    """Whether the grammar offers `parse` as a row of parses.tsv expects."""
    offers = [
        features
        for lattice in lattices(spoken)
        for start, stop, match, features in lattice.parses
        if features and parse == (f"{match.kind} {match.value}" if match else f"spoken {stop - start}")
    ]
    if expected == "never" or not offers:
        return expected == "never" and not offers
    held = {feature for features in offers for feature in features}
    return all((feature.removeprefix("-") in held) != feature.startswith("-") for feature in expected.split())


EXAMPLES = [
    Example(f"{path.name}:{row.line}", *row.cells)
    for path in sorted(FOLDER.glob("examples/*.tsv"))
    for row in read_rows(path, 5)
]
RESOLVED = list(read_rows(FOLDER / "resolved.tsv", 4))
PARSES = list(read_rows(FOLDER / "parses.tsv", 4))
