"""From punctuated text to what a recogniser might have given for it, and the marks that it lacks."""

import dataclasses
import functools
import random
from collections.abc import Iterator

from itn_jax import files
from itn_jax.languages import language
from itn_jax.punctuation import words
from itn_jax.punctuation.features import Passage
from itn_jax.punctuation.words import TAG, Mark
from itn_jax.training.punctuation import taught

Marked = list[tuple[str, Mark]]  # Keys, each with the mark after it.
_FILLER, _ADDRESS = "filler", "address"
# In a text that has a kind of noise, the share of words, or of sentence ends, that it touches.
_FILLER_RATE, _ERROR_RATE, _TAG_RATE, _CUT_RATE, _STRAY_MARK_RATE = 0.03, 0.06, 0.02, 0.15, 0.15
_ADDRESS_RATE, _AFTERTHOUGHT_RATE, _JOIN_RATE = 0.2, 0.15, 0.6
_SHORT_SENTENCE = 4  # Words.


def marked_words(line: str) -> Marked:
    """Reads a line of punctuated text. A mark that stands alone belongs to the word before it."""
    found: Marked = []
    texts = line.split()
    for place, text in enumerate(texts):
        key, mark = taught.read(text) or words.read(text)
        if mark is Mark.PERIOD and _goes_on(text, "".join(texts[place + 1 : place + 2])):
            mark = Mark.COMMA if len(key) > 1 else Mark.NONE
        if key:
            found.append((key, mark))
        elif found:
            found[-1] = found[-1][0], max(found[-1][1], mark)
    return found


def targets(passage: Passage) -> list[bool]:
    """Returns which words a model learns from: those that may be given a mark."""
    return [key != TAG and not mark for key, mark in zip(passage.keys, passage.marks, strict=True)]


def _goes_on(text: str, following: str) -> bool:
    """Whether the period of `text` is an initial's, or an ellipsis inside a sentence."""
    is_initial = len(text) == 2 and text[0].isupper() and text[0] != "I"
    return bool(following) and (is_initial or (text.endswith(("...", "…")) and following[0].islower()))


@functools.cache
def _ways(lang: str, table: str) -> dict[str, list[str]]:
    """Returns the ways to say each first cell of one of a language's tables, if it has that table."""
    path = language.load(lang).folder / f"{table}.tsv"
    rows = [row.cells for row in files.read_rows(path, 2)] if path.is_file() else []
    return {key: files.split_cell(ways) for key, ways, *_ in rows}


@functools.lru_cache(maxsize=1 << 17)
def _colloquial(lang: str, key: str) -> list[str]:
    """Returns the ways to say a written word, by the longest match in colloquial.tsv."""
    table = _ways(lang, "colloquial")
    if table.get(key):
        return table[key]
    for cut in range(2, len(key)):
        if (endings := table.get(f"-{key[cut:]}")) is not None:
            return [key[:cut] + ending.strip("_") for ending in endings] or _colloquial(lang, key[:cut])
    return [key]


def _say(said: Marked, way: str, mark: Mark) -> None:
    """Adds the words of `way`, with `mark` after them. A way that starts with "+" joins the word before."""
    if way.startswith("+") and len(way) > 1:
        way = (said.pop()[0] if said else "") + way[1:]
    *firsts, last = way.split()
    said += [*((word, Mark.NONE) for word in firsts), (last, mark)]


@dataclasses.dataclass(frozen=True)
class Noise:
    """Each number is the share of texts that get that kind of noise."""

    lang: str = "en"  # Whose recognised.tsv and colloquial.tsv say how things are spoken, or "auto".
    run_on: float = 0.55  # Nothing shows where the speaker changes.
    short_turns: float = 0.3  # Of the others: turns are also cut at the ends of sentences.
    spoken: float = 0.5  # Numbers are in words, and hyphens are spaces.
    colloquial: float = 0.0  # Written words take their spoken forms, and sentences the loose shape of talk.
    addressed: float = 0.0  # Sentences end in "sir", or in a polite ending.
    fillers: float = 0.1
    errors: float = 0.2  # Words are lost or misheard.
    tags: float = 0.03
    all_marks: float = 0.025  # The text keeps its marks, and needs no more.
    some_marks: float = 0.035
    forget: float = 0.05  # Unlike the others, a share of each text's embedding rows, which are blanked.

    def passages(self, text: str, rng: random.Random) -> Iterator[tuple[Passage, list[Mark]]]:
        """Yields passages with their right marks. `text` has a line break wherever a turn starts or ends."""
        if self.lang == "auto":
            yield from dataclasses.replace(self, lang=language.detect(text).code).passages(text, rng)
            return
        turns = [marked_words(line) for line in text.split("\n")]
        for turn in filter(None, turns[:-1]):
            turn[-1] = turn[-1][0], max(turn[-1][1], Mark.PERIOD)
        for share, change in [
            (self.spoken, self._speak),
            (self.colloquial, self._chat),
            (self.addressed, self._address),
            (self.fillers, self._hesitate),
            (self.errors, _mishear),
            (self.tags, _add_tags),
        ]:
            if share and rng.random() < share:
                turns = [change(turn, rng) for turn in turns]
        if len(turns) > 2 and rng.random() < self.run_on:
            first, last = ([] if turn else [turn] for turn in (turns[0], turns[-1]))
            turns = [*first, [word for turn in turns for word in turn], *last]
        elif rng.random() < self.short_turns:
            turns = [part for turn in turns for part in _cut(turn, rng)]
        draw = rng.random()
        kept = 1 if draw < self.all_marks else _STRAY_MARK_RATE * (draw < self.all_marks + self.some_marks)
        for place, turn in enumerate(turns):
            if turn:
                keys, marks = zip(*turn, strict=True)
                given = [Mark(mark) if mark and rng.random() < kept else Mark.NONE for mark in marks]
                yield Passage(keys, given, opens=place > 0, closes=place < len(turns) - 1), list(marks)

    def _speak(self, turn: Marked, rng: random.Random) -> Marked:
        """The number's value has no bearing on marks, so any number of the same shape will do."""
        numbers = _ways(self.lang, "recognised")
        said: Marked = []
        for key, mark in turn:
            if "0" in key or "-" in key:
                parts = filter(None, key.split("-"))
                _say(said, " ".join(rng.choice(numbers.get(part, [part])) for part in parts) or key, mark)
            else:
                said.append((key, mark))
        return said

    def _chat(self, turn: Marked, rng: random.Random) -> Marked:
        said: Marked = []
        for key, mark in turn:
            _say(said, rng.choice(_colloquial(self.lang, key)), mark)
        return _loosen(said, rng)

    def _address(self, turn: Marked, rng: random.Random) -> Marked:
        ways = _ways(self.lang, "recognised").get(_ADDRESS)
        said: Marked = []
        for key, mark in turn:
            if ways and mark >= Mark.PERIOD and rng.random() < _ADDRESS_RATE:
                said.append((key, Mark.NONE))
                _say(said, rng.choice(ways), mark)
            else:
                said.append((key, mark))
        return said

    def _hesitate(self, turn: Marked, rng: random.Random) -> Marked:
        """Adds fillers and repeated words, set off by commas as transcribers do."""
        fillers = _ways(self.lang, "recognised").get(_FILLER)
        spoken: Marked = []
        for key, mark in turn:
            before = spoken[-1][1] if spoken else Mark.PERIOD
            draw = rng.random() / _FILLER_RATE
            if fillers and draw < (4 if before else 1):
                if spoken:
                    spoken[-1] = spoken[-1][0], before or Mark.COMMA
                spoken.append((rng.choice(fillers), Mark.COMMA))
            elif len(key) <= 4 and 4 < draw < 4.5:
                spoken.append((key, Mark.COMMA))
            spoken.append((key, mark))
        return spoken


def _sentences(turn: Marked) -> Iterator[Marked]:
    start = 0
    for end, (_, mark) in enumerate(turn, 1):
        if mark >= Mark.PERIOD or end == len(turn):
            yield turn[start:end]
            start = end


def _loosen(turn: Marked, rng: random.Random) -> Marked:
    """In talk a sentence's first word may come last, as an afterthought, and a short sentence runs on."""
    loose: Marked = []
    for sentence in _sentences(turn):
        (first, _), (last, mark) = sentence[0], sentence[-1]
        if len(sentence) > 2 and rng.random() < _AFTERTHOUGHT_RATE:
            sentence = [*sentence[1:-1], (last, Mark.NONE), (first, mark)]
        is_short = len(sentence) <= _SHORT_SENTENCE and len(loose) + len(sentence) < len(turn)
        if is_short and mark == Mark.PERIOD and rng.random() < _JOIN_RATE:
            sentence[-1] = sentence[-1][0], Mark.COMMA
        loose += sentence
    return loose


def _mishear(turn: Marked, rng: random.Random) -> Marked:
    heard: Marked = []
    for key, mark in turn:
        draw = rng.random() / _ERROR_RATE
        if draw < 0.3 and heard:
            heard[-1] = heard[-1][0], max(heard[-1][1], mark)
        else:
            heard.append((rng.choice(turn)[0] if draw < 1 else key, mark))
    return heard


def _add_tags(turn: Marked, rng: random.Random) -> Marked:
    tagged: Marked = []
    for word in turn:
        tagged.append(word)
        if rng.random() < _TAG_RATE * (4 if word[1] else 1):
            tagged.append((TAG, Mark.NONE))
    return tagged


def _cut(turn: Marked, rng: random.Random) -> Iterator[Marked]:
    start = 0
    for end, (_, mark) in enumerate(turn[:-1], 1):
        if mark >= Mark.PERIOD and rng.random() < _CUT_RATE:
            yield turn[start:end]
            start = end
    yield turn[start:]
