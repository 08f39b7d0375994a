"""Labelled files: one JSON object a line, with `text` and its `entities`."""

import json
import os
import re
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from itn_jax.errors import InputError
from itn_jax.files import read_lines
from itn_jax.text.entities import ALL_KINDS, Entity
from itn_jax.text.spans import Span

_MAX_DIGITS = 100
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(?![\d,])")


class Label(NamedTuple):
    start: int
    end: int
    kind: str
    value: str
    optional: bool = False  # Careful readers could disagree: it costs nothing to find or to miss.

    @classmethod
    def of(cls, span: Span) -> "Label":
        return cls(span.start, span.end, span.kind, str(span.value))


class Sentence(NamedTuple):
    text: str
    labels: tuple[Label, ...]


def labels_of(entities: Iterable[Entity]) -> tuple[Label, ...]:
    return tuple(Label(e.start, e.end, e.kind, e.value) for e in entities)


def read_labelled(path: str | os.PathLike[str]) -> list[Sentence]:
    """Reads a labelled file, the output of `normalize --output jsonl`, or a file of training examples."""
    return list(labelled_by_line(path).values())


def labelled_by_line(path: str | os.PathLike[str]) -> dict[int, Sentence]:
    sentences = {}
    for line in read_lines(path):
        try:
            record = json.loads(line.text, parse_float=_plain) if line.text.strip() else None
            if record is not None and not (line.number == 1 and "format" in record and "text" not in record):
                sentences[line.number] = _sentence(record)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{path}, line {line.number}: not JSON ({error.msg}, column {error.colno})"
            ) from None
        except KeyError as error:
            raise InputError(f"{path}, line {line.number}: the key {error} is missing") from None
        except (ValueError, ArithmeticError, TypeError, RecursionError) as error:
            raise InputError(f"{path}, line {line.number}: not a labelled sentence ({error})") from None
    if not sentences:
        raise InputError(f"{path}: there are no labelled sentences in it")
    return sentences


def _plain(number: str) -> int | str:
    """Reads 40.0 as 40, and 2.50 as "2.5". pandas saves a whole column of numbers so if one has decimals."""
    value = Decimal(number)
    if abs(value.adjusted()) > _MAX_DIGITS:
        return number
    return int(value) if value == int(value) else f"{value:f}".rstrip("0")


def _label(entity: dict[str, Any]) -> Label:
    """What went through a spreadsheet may have offsets that are strings, stray spaces and grouped digits."""
    start, end = (int(at) if str(at).strip().isdecimal() else at for at in (entity["start"], entity["end"]))
    kind, value = str(entity["class"]).strip().upper(), str(entity["value"]).strip()
    if kind in ("NUMBER", "MONEY") and _GROUPED.match(value):
        value = value.replace(",", "")
    return Label(start, end, kind, value, bool(entity.get("optional")))


def _sentence(record: dict[str, Any]) -> Sentence:
    text = record["text"]
    if not isinstance(text, str):
        raise InputError("its text is not a string")
    if not isinstance(record["entities"], list):
        raise InputError("its entities are not a list")
    labels = list(map(_label, record["entities"]))
    for label in labels:
        if label.kind not in ALL_KINDS:
            raise InputError(f"{label.kind!r} is not a class; choose from {', '.join(ALL_KINDS)}")
        if not (
            isinstance(label.start, int)
            and isinstance(label.end, int)
            and 0 <= label.start < label.end <= len(text)
        ):
            raise InputError(
                f"the span {label.start!r}:{label.end!r} is not inside its {len(text)} characters"
            )
    return Sentence(text, tuple(sorted(labels)))


def dev_sets(names: Iterable[str], data_dir: str | None, lang: str) -> dict[str, list[Sentence]]:
    """Reads those of the named files that the corpus folder has. LANG in a name stands for `lang`."""
    paths = (Path(data_dir or "", name.replace("LANG/", f"{lang}/")) for name in names)
    return {path.stem: read_labelled(path) for path in paths if path.is_file()}
