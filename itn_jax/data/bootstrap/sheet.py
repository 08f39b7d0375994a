"""The review in a spreadsheet: a TSV file of questions, which is filled in and read back.

Columns are found by name, so they may be moved and others added; rows may be sorted or deleted.
"""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from itn_jax.data.bootstrap.decisions import REJECTED, Decision, marks_of, parse_entry
from itn_jax.data.bootstrap.questions import QUOTES, Question
from itn_jax.errors import InputError
from itn_jax.files import Line, read_lines, read_rows, write_whole
from itn_jax.languages.entries import check_letters, parse_units
from itn_jax.text.tokeniser import clean

VERSION = 1
_TITLE = f"# itn-jax review {VERSION}"
_ADVICE = "Answer yes or no. Or put the right meaning (5000 or lakh or INR) under correction."
_READ = ("spelling", "meaning", "answer", "correction", "marks", "resembles")
_ANSWERS = {
    word: row.cells[0] == "yes"
    for row in read_rows(Path(__file__).with_name("answers.tsv"), 2)
    for word in row.cells[1].split()
}
# What a spreadsheet would run as a formula, or turn into a date or another number: =A1, 1/2, 30 5, 007.
_NOT_TEXT = re.compile(r"(?!(?:0|[1-9]\d{0,8}|(?:\d+ )?1[CK])$)[=+\-@'\d]")


def set_aside(path: Path) -> None:
    """A sheet may hold a person's notes, so it is never overwritten."""
    names = (path.with_suffix(f".{number}.tsv") for number in itertools.count(1))
    path.rename(next(name for name in names if not name.exists()))


def write_sheet(path: Path, questions: Iterable[Question]) -> None:
    if path.exists():
        set_aside(path)
    with write_whole(path) as file:
        # Without the byte-order mark, Excel does not take the file for UTF-8.
        file.write(f"\ufeff{_TITLE}\t{_ADVICE}\r\n")
        writer = csv.writer(file, "excel-tab")
        writer.writerow([*_READ, "seen", *(f"example {n + 1}" for n in range(QUOTES))])
        for entry, resembles, occurrences, quotes in questions:
            cells = (
                entry.spelling,
                " ".join(entry.units),
                "",
                "",
                marks_of(entry),
                resembles,
                str(occurrences),
                *quotes,
            )
            writer.writerow(f"'{cell}" if _NOT_TEXT.match(cell) else cell for cell in cells)


def read_sheet(path: Path) -> list[Decision]:
    """Returns the decisions of the rows that are filled in, or none at all if one row is at fault."""
    decisions: dict[str, tuple[int, Decision]] = {}
    for number, row in _rows(path):
        try:
            if decision := _decide(row):
                first, earlier = decisions.setdefault(decision.entry.spelling, (number, decision))
                if earlier.entry != decision.entry:
                    raise InputError(f"line {first} gives another answer for {decision.entry.spelling}")
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    return [decision for _, decision in decisions.values()]


def _decide(row: dict[str, str]) -> Decision | None:
    check_letters(row["spelling"])
    answer, correction = clean(row["answer"]), row["correction"]
    if not answer and not correction:
        return None
    if answer and answer not in _ANSWERS:
        raise InputError(
            f"the answer is {row['answer']!r}; write yes or no, and any other meaning under correction"
        )
    question = Question(parse_entry(row["spelling"], row["meaning"], row["marks"]), clean(row["resembles"]))
    if correction:  # Beside "no" it says what is right instead.
        return question.answer(parse_units(correction))
    return question.answer(question.suggestion.units if _ANSWERS[answer] else REJECTED)


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    lines = list(read_lines(path))
    header, delimiter, names = _find_header(path, lines)
    reader = csv.reader((line.text + "\n" for line in lines[header:]), delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            row = dict(zip(names, (cell.strip().removeprefix("'") for cell in cells), strict=False))
            # Sorting can move the header, and pasting repeat it.
            if clean(row.get("answer", "")) != "answer":
                yield header + reader.line_num, dict.fromkeys(_READ, "") | row
    except csv.Error as error:
        raise InputError(
            f"{path}, line {header + reader.line_num}: a quotation mark is astray ({error})"
        ) from None


def _find_header(path: Path, lines: list[Line]) -> tuple[int, str, list[str]]:
    """Returns the number of the line that names the columns, what parts them, and their names."""
    for line in lines:
        if (title := re.search(r"# itn-jax review (\d{1,9})", line.text)) and int(title[1]) > VERSION:
            raise InputError(f"{path}: review format {title[1]} is newer than this itn-jax reads; upgrade it")
        for delimiter in "\t,;":
            names = [name.strip().strip('"').strip().lower() for name in line.text.split(delimiter)]
            if all(names.count(name) == 1 for name in _READ):
                return line.number, delimiter, names
    raise InputError(f"{path}: no row names each of the columns {', '.join(_READ)} once; put the header back")
