"""Written English, spoken by the verbalizer. The right parse is the one that gives the writing back."""

import collections
import itertools
import random
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from itn_jax.data.corpora import corpus_files, read_sentences
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.english.forms import Form, find_forms, is_sayable
from itn_jax.data.readings.english.held_out import held_out
from itn_jax.data.readings.english.words import mark_words
from itn_jax.evaluation.labelled import Sentence
from itn_jax.languages.en.verbalizer import ACCENTS, Verbalizer

# How often a line is drawn from each file of a folder. The encyclopedia is large, and least like talk.
_FOLDERS = {"en/running": 1.0, "en/speech": 1.0, "en/wiki": 0.25}
_ACCENT_RATES = (0.65, 0.2, 0.15)
# No kind takes more than this share of the sentences, beyond a few at the start.
_LARGEST_SHARE = 0.11
_HEAD_START = 20
_LONGEST = 260  # Characters.
# No earnings call is among the sources, so only a stock phrase can recur. Longer ones are slow to look for.
LONGEST_STOCK_PHRASE = 70
_RUN_ON_RATE, _MEETING_RATE, _ROUGH_RATE = 0.2, 0.06, 0.06
_UNREAD_ONE_IN = 25
_MARKS_RATE = 0.12
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<![A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<!Mrs\.) +(?=[A-Z\d])")
_DIGIT = re.compile(r"\d")
_NUMBER_WORD = re.compile(r"\b(?:twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred)\b")
_LOOK_ALIKE = re.compile(
    r"\b(?:[Mm]ay|[Mm]arch|one|two|three|first|second|third|quarter|half|point|double)\b"
)
_PUNCTUATION = re.compile(r"(\|[^}]*\})|(?<=\w)('(?=\w))|[^\w\s{]")
_WHOLE_PRICE = re.compile(r"(?<=[$£€])\d\d?(?![\w~-]|[.,]\d| [a-z]+ion| to | thousand)")
_ENDS_ON_NUMBER = re.compile(r"\d[.?!]$")
_OPENS_WITH_COUNT = re.compile(r"[$£]?\d[\d,.]*%? [a-z]")
_ROUND_COUNT = re.compile(
    r"(?<=[a-z] )(?<!to )(?<!and )(?<!or )(\$?)([1-8][05]|[2-8])(?=%? [a-z]+s\b|%|(?<=[05]) [a-z]+ion)"
)
_ROUND_MINUTES = re.compile(r"(?<=\d:)[03]0\b")


def spoken_text(data_dir: Path, rng: random.Random) -> Iterator[Sentence]:
    """Yields sentences of `en/running`, `en/speech` and `en/wiki` as they might be said, evenly by kind."""
    scored = held_out(data_dir, longest=LONGEST_STOCK_PHRASE)
    for written in _draw_evenly(_turns(data_dir, rng), rng):
        marked = say_varied(written, rng)
        if marked and (sentence := parse_marked(marked)).text not in scored:
            yield sentence


def with_digits(
    data_dir: Path, rng: random.Random, *, unread: bool = False, files: str = "*"
) -> Iterator[str]:
    """Yields each sentence of those folders that has digits, once, or those of them that are `is_unread`."""
    seen: set[int] = set()
    for turn in filter(_DIGIT.search, _turns(data_dir, rng, files)):
        for text in filter(_DIGIT.search, _SENTENCE_END.split(turn)):
            pattern = hash(_DIGIT.sub("", text))  # Task dialogues say one thing with many numbers.
            if len(text) <= _LONGEST and pattern not in seen and is_unread(text) == unread:
                seen.add(pattern)
                yield text


def with_number_words(data_dir: Path, rng: random.Random) -> Iterator[str]:
    """Yields the sentences of talk whose transcribers left the numbers as they were said."""
    scored = held_out(data_dir, longest=LONGEST_STOCK_PHRASE)
    for turn in filter(_NUMBER_WORD.search, _turns(data_dir, rng, "running/*")):
        for text in filter(_NUMBER_WORD.search, _SENTENCE_END.split(turn)):
            if len(text) <= _LONGEST and not _DIGIT.search(text) and as_recognised(text) not in scored:
                yield as_recognised(text)


def is_unread(written: str) -> bool:
    """Whether a sentence is among the few that are kept for measuring. Nothing learns from them."""
    return zlib.crc32(_DIGIT.sub("", written).encode()) % _UNREAD_ONE_IN == 0


def meeting_numbers(sentences: Iterable[str], rng: random.Random) -> Iterator[str]:
    """Runs some sentences that end on a number into an earlier one that starts with one."""
    opening = ""
    for text in sentences:
        runs_on = opening and _ENDS_ON_NUMBER.search(text) and rng.random() < _MEETING_RATE
        yield f"{text} {opening}" if runs_on else text
        opening = text if _OPENS_WITH_COUNT.match(text) else opening


def say_varied(written: str, rng: random.Random) -> str | None:
    """Says a sentence in some accent, and now and then with a rough range or odd cents for its own."""
    voice = Verbalizer(rng.choices(ACCENTS, _ACCENT_RATES)[0], rng)
    return say(_vary(written, rng), voice, keep_marks=rng.random() < _MARKS_RATE)


def say(written: str, voice: Verbalizer, *, keep_marks: bool = False) -> str | None:
    """Returns a written sentence as it might be said, marked, or None if some digits or signs fit no form."""
    forms = find_forms(written)
    if not is_sayable(written, forms):
        return None
    parts, position = [], 0
    for form in forms:
        parts += [mark_words(written, position, form.match.start()), form.say(voice)]
        position = form.match.end()
    marked = "".join([*parts, mark_words(written, position, len(written))])
    return marked if keep_marks else as_recognised(marked)


def as_recognised(marked: str) -> str:
    """Returns a marked line in lower case and without punctuation, its parses untouched."""
    bare = _PUNCTUATION.sub(lambda match: match[1] or match[2] or " ", marked)
    return " ".join(re.sub(r"(\|[^}]*\})|[^|]+", lambda match: match[1] or match[0].lower(), bare).split())


def _turns(data_dir: Path, rng: random.Random, files: str = "*") -> Iterator[str]:
    """Yields every line of the corpus once, hopping between its files."""
    weights = {
        read_sentences(path): weight
        for folder, weight in _FOLDERS.items()
        for path in corpus_files(data_dir, folder)
        if path.match(files)
    }
    while weights:
        for lines in rng.choices(list(weights), list(weights.values()), k=100):
            if line := next(lines, None):
                yield line.replace("’", "'")
            else:
                weights.pop(lines, None)


def _draw_evenly(turns: Iterator[str], rng: random.Random) -> Iterator[str]:
    """Yields the sentences that have a kind which is not yet plentiful, some run on into the next."""
    counts: collections.Counter[str] = collections.Counter()
    seen: set[str] = set()
    for turn in turns:
        quota = _HEAD_START + _LARGEST_SHARE * len(seen)
        if not _DIGIT.search(turn) and counts["look-alike"] >= quota:
            continue
        for text, following in itertools.pairwise([*_SENTENCE_END.split(turn), ""]):
            pattern = _DIGIT.sub("", text)  # Task dialogues say one thing with many numbers.
            if len(text) > _LONGEST or pattern in seen or is_unread(text):
                continue
            kind = min(_kinds(text), key=counts.__getitem__, default=None)
            if kind and counts[kind] < quota:
                counts[kind] += 1
                seen.add(pattern)
                runs_on = (
                    rng.random() < _RUN_ON_RATE and len(following) < _LONGEST and not is_unread(following)
                )
                yield f"{text} {following}".strip() if runs_on else text


def _kinds(text: str) -> list[str]:
    if not _DIGIT.search(text):
        return ["look-alike"] if _LOOK_ALIKE.search(text) else []
    forms = find_forms(text)
    if not is_sayable(text, forms):
        return []
    kinds = [form.kind for form in forms if form.kind != "name"]
    return kinds + ["neighbours"] * any(itertools.starmap(_are_neighbours, itertools.pairwise(forms)))


def _are_neighbours(one: Form, other: Form) -> bool:
    return not one.match.string[one.match.end() : other.match.start()].strip(" ,.:;()")


def _vary(written: str, rng: random.Random) -> str:
    """Gives cents to some prices, odd minutes to some times and a range to some counts. Talk has more."""

    def rough(match: re.Match[str]) -> str:
        low = int(match[2])
        high = low + (1 if low < 10 else rng.choice((5, 5, 10)) if low % 10 == 0 else 5)
        return f"{match[0]}~{high}" if rng.random() < _ROUGH_RATE else match[0]

    def price(match: re.Match[str]) -> str:
        cents = rng.choice([99, 99, 95, 50, 50, 25, 75, 49, rng.randrange(1, 100), rng.randrange(1, 100)])
        return f"{match[0]}.{cents:02}" if rng.random() < 0.5 else match[0]

    def minutes(match: re.Match[str]) -> str:
        minute = rng.choice([rng.randrange(5, 60, 5), rng.randrange(5, 60, 5), rng.randrange(1, 60)])
        return f"{minute:02}" if rng.random() < 0.4 else match[0]

    return _ROUND_MINUTES.sub(minutes, _WHOLE_PRICE.sub(price, _ROUND_COUNT.sub(rough, written)))
