"""Pairs of spoken and written English, labelled from the written side.

The words that both sides share are matched first. A form with digits then labels the spoken words in its
place only if the verbalizer can say it that way, so a pair whose sides disagree gives no wrong label.
"""

import difflib
import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from itn_jax.data.corpora import corpus_files, read_parallel
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.english.forms import Form, find_forms
from itn_jax.data.readings.english.held_out import held_out
from itn_jax.data.readings.english.spoken import as_recognised
from itn_jax.data.readings.english.words import mark_words
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.languages.en.verbalizer import ACCENTS, Verbalizer

# Enough to come upon a way of saying a form that is heard once in twenty times.
_TRIES = 60
_WORD = re.compile(r"\S+")
_NAME = re.compile(r'"NAME", ("(?:[^"\\]|\\.)*")')
# Dialogues write "six in the evening" as 18:00, and "six pm" too.
_DIALOGUE_TIME = re.compile(r"\b([01]\d|2[0-3]):00\b")


def aligned_pairs(data_dir: Path, rng: random.Random) -> Iterator[Sentence]:
    """Yields the spoken sentences of `en/itn_train` that have a label or a name, in random order."""
    rows = [row for path in corpus_files(data_dir, "en/itn_train", "tsv") for row in read_parallel(path)]
    rng.shuffle(rows)
    scored = held_out(data_dir)
    for spoken, written, *notes in rows:
        names = [json.loads(name) for name in _NAME.findall("".join(notes))]
        sentence = label_pair(spoken, written, rng, names)
        is_telling = names or any(not label.optional for label in sentence.labels)
        if is_telling and spoken not in scored:
            yield sentence


def label_pair(spoken: str, written: str, rng: random.Random, names: Sequence[str] = ()) -> Sentence:
    """Labels `spoken` by `written`. Words on which they differ are ignored, and `names` stay spoken."""
    spoken = " ".join(spoken.split())
    written = re.sub("[{}|]", " ", written).replace(" ,", ",")  # Some files set marks apart.
    written = _DIALOGUE_TIME.sub(lambda time: _as_said(int(time[1]), spoken), written)
    labels = _carry_labels(_nearest_saying(written, spoken, rng), spoken)
    for name in names:
        if match := re.search(rf"\b{re.escape(as_recognised(name))}\b", spoken):
            labels = [label for label in labels if label.end <= match.start() or label.start >= match.end()]
    return Sentence(spoken, tuple(sorted(set(labels))))


def _as_said(hour: int, spoken: str) -> str:
    hour, meridiem = hour % 12 or 12, "am" if hour < 12 else "pm"
    daypart = re.search(r"in the (morning|afternoon|evening)", spoken)
    return f"{hour} {daypart[0] if daypart else meridiem}"


def _nearest_saying(written: str, spoken: str, rng: random.Random) -> Sentence:
    """Returns `written` with each form said as `spoken` has it, or left out if no such way is found."""
    parts, position = [], 0
    for form in find_forms(written):
        parts += [mark_words(written, position, form.match.start()), _heard(form, spoken, rng)]
        position = form.match.end()
    return parse_marked(as_recognised(" ".join([*parts, mark_words(written, position, len(written))])))


def _heard(form: Form, spoken: str, rng: random.Random) -> str:
    """Returns the longest way to say `form` that is found in `spoken`, marked."""
    ways = (form.say(Verbalizer(rng.choice(ACCENTS), rng)) for _ in range(_TRIES))
    heard = {way: parse_marked(as_recognised(way)).text for way in dict.fromkeys(ways)}
    return max(
        (way for way in heard if f" {heard[way]} " in f" {spoken} "),
        key=lambda way: len(heard[way]),
        default="",
    )


def _carry_labels(said: Sentence, spoken: str) -> list[Label]:
    """Moves labels onto the same words of `spoken`, and ignores the words that only `spoken` has."""
    said_words, spoken_words = (list(_WORD.finditer(text)) for text in (said.text, spoken))
    matcher = difflib.SequenceMatcher(None, said.text.split(), spoken.split(), autojunk=False)
    labels, extras = [], []
    for change, first, last, start, end in matcher.get_opcodes():
        if change == "equal":
            low, high = said_words[first].start(), said_words[last - 1].end()
            shift = spoken_words[start].start() - low
            for label in said.labels:
                if label.start < high and label.end > low:
                    moved = label._replace(
                        start=max(label.start, low) + shift, end=min(label.end, high) + shift
                    )
                    labels.append(moved if low <= label.start and label.end <= high else _ignored(*moved[:2]))
        elif start < end:
            extras.append(_ignored(spoken_words[start].start(), spoken_words[end - 1].end()))
    # Extra words may belong to the number beside them: "three" written, and "three thousand" said.
    edges = {edge for extra in extras for edge in (extra.start - 1, extra.end + 1)}
    return extras + [_ignored(*label[:2]) if {label.start, label.end} & edges else label for label in labels]


def _ignored(start: int, end: int) -> Label:
    return Label(start, end, "NUMBER", "", optional=True)
