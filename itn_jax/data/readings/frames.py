"""Frames: contrasts with choices in them, so that one line stands for many sentences.

They are kept in `languages/LANG/frames/*.txt`, and are marked as contrasts are.

    @vehicle = train / bus / ferry
    the @vehicle (leaves/gets in) at {<1-12> <10-55:5>|D #:#}

`(a/b)` is a choice, and `@name` one from a list of any of the language's files. `<10-55:5>` says a number
from 10 to 55, in steps of 5, and `<+1-3>` one that is so much above the last. `<month>` says a month. A
suffix may follow (`<1-31 th>`), and `<en 2-9>` is English in a line of another language. Each `#` of a
reading is the value of the next number in its mark, and `%` is that with two digits. `#Y`, `%M`
and `%D` are instead the last, the middle and the first of three.
"""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Sentence
from itn_jax.files import read_lines
from itn_jax.languages.en import verbalizer as english
from itn_jax.languages.ta import verbalizer as tamil
from itn_jax.languages.tables import FOLDER
from itn_jax.text.units import MONTHS

_CHOICE = re.compile(r"\(([^()]*)\)")
_LIST = re.compile(r"@([a-z0-9_]+)")
_SLOT = r"<(en )?(?:(month)|(\+?)(\d+)(?:-(\d+)(?::(\d+))?)?)(?: ([^<>]+))?>"
_SLOT_OR_VALUE = re.compile(rf"{_SLOT}|[#%][DMY]?|[{{|;]")
_RUN_ON_RATE = 0.3


class Voice(Protocol):
    def number(self, value: int, suffix: str, *, in_english: bool) -> str: ...

    def month(self, number: int) -> str: ...


class _English:
    def __init__(self, rng: random.Random) -> None:
        self._voice = english.Verbalizer(rng.choice(english.ACCENTS[:2]), rng)

    def number(self, value: int, suffix: str, *, in_english: bool) -> str:
        return self._voice.ordinal(value) if suffix == "th" else self._voice.cardinal(value)

    def month(self, number: int) -> str:
        return MONTHS[number - 1]


class _Tamil:
    def __init__(self, rng: random.Random) -> None:
        self._native = tamil.Verbalizer("colloquial" if rng.random() < 0.7 else "formal", rng)
        self._english = tamil.Verbalizer("english" if rng.random() < 0.75 else "latin", rng)

    def number(self, value: int, suffix: str, *, in_english: bool) -> str:
        return (self._english if in_english else self._native).say("NUMBER", str(value), suffix)

    def month(self, number: int) -> str:
        return self._native.say("TEMPORAL", MONTHS[number - 1])


_VOICES: dict[str, Callable[[random.Random], Voice]] = {"en": _English, "ta": _Tamil}


def framed_sentences(language: str, rng: random.Random, draws: int = 16) -> Iterator[Sentence]:
    """Yields up to `draws` sentences of each frame. Some run on from another, by a word of `@joiner`."""
    frames, lists = _read(language)
    before = ""
    for _ in range(draws):
        for place, frame in rng.sample(frames, len(frames)):
            try:
                line = fill(frame, lists, _VOICES[language](rng), rng)
                runs_on = before and rng.random() < _RUN_ON_RATE
                yield parse_marked(f"{before} {rng.choice(lists['joiner'])} {line}" if runs_on else line)
            except (InputError, KeyError, IndexError) as error:
                raise InputError(f"{place}: {error}") from None
            before = line


def fill(frame: str, lists: Mapping[str, Sequence[str]], voice: Voice, rng: random.Random) -> str:
    """Makes a frame's choices and says its numbers. What is left is a marked line."""
    while (chosen := _choose(frame, lists, rng)) != frame:
        frame = chosen
    said: list[int] = []  # The numbers of a mark,
    waiting: list[int] = []  # and those that a reading of it has yet to take.
    last = 0

    def say(found: re.Match[str]) -> str:
        nonlocal last
        in_english, month, above, low, high, step, suffix = found.groups()
        if found[0] == "{":
            said.clear()
        if found[0] in "{|;":
            waiting[:] = said
            return found[0]
        if found[0][0] in "#%":
            value = waiting["DMY".index(found[0][1])] if found[0][1:] else waiting.pop(0)
            return str(value).zfill(2 if found[0][0] == "%" else 1)
        if month:
            said.append(rng.randint(1, len(MONTHS)))
            return voice.month(said[-1])
        last = last * bool(above) + rng.randrange(int(low), int(high or low) + 1, int(step or 1))
        said.append(last)
        return voice.number(last, suffix or "", in_english=bool(in_english))

    return " ".join(_SLOT_OR_VALUE.sub(say, frame).split())


def _choose(frame: str, lists: Mapping[str, Sequence[str]], rng: random.Random) -> str:
    frame = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("/")), frame)
    return _LIST.sub(lambda name: rng.choice(lists[name[1]]), frame)


def _read(language: str) -> tuple[list[tuple[str, str]], dict[str, list[str]]]:
    """Returns the frames, each after its place, and the lists. A name that is given again gains items."""
    frames: list[tuple[str, str]] = []
    lists: dict[str, list[str]] = {}
    for path in sorted((FOLDER / language / "frames").glob("*.txt")):
        for line in read_lines(path):
            if named := re.fullmatch(r"@([a-z0-9_]+) = (.*)", line.text):
                lists.setdefault(named[1], []).extend(named[2].split(" / "))
            elif line.text.strip() and not line.text.startswith("# "):
                frames.append((f"{path}, line {line.number}", line.text))
    return frames, lists
