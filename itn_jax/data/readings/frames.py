"""Frames: contrasts with choices in them, so that one line stands for many sentences.

They are kept in `languages/LANG/frames/*.txt`, and are marked as contrasts are.

    @vehicle = train / bus / ferry
    the @vehicle (leaves/gets in) at {<1-12> <10-55:5>|D #:#}

They are templates (see `data/templates.py`), and share their lists. `<10-55:5>` says a number
from 10 to 55, in steps of 5, and `<+1-3>` one that is so much above the last. `<month>` says a month. A
suffix may follow (`<1-31 th>`), and `<en 2-9>` is English in a line of another language. Each `#` of a
parse is the value of the next number in its mark, and `%` is that with two digits. `#Y`, `%M`
and `%D` are instead the third, the second and the first.
"""

import random
import re
from collections.abc import Iterator

from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.templates import Templates
from itn_jax.data.voices import Voice, voice_of
from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import Sentence
from itn_jax.languages.language import load
from itn_jax.text.units import MONTHS

_SLOT = r"<(en )?(?:(month)|(\+?)(\d+)(?:-(\d+)(?::(\d+))?)?)(?: ([^<>]+))?>"
_SLOT_OR_VALUE = re.compile(rf"{_SLOT}|[#%][DMY]?|[{{|;]")
_RUN_ON_RATE = 0.3


def framed_sentences(language: str, rng: random.Random, draws: int = 16) -> Iterator[Sentence]:
    """Yields up to `draws` sentences of each frame. Some run on from another, by a word of `@joiner`."""
    templates = Templates(sorted((load(language).folder / "frames").glob("*.txt")))
    frames, joiners = templates.lines, templates.lists.get("joiner")
    before = ""
    for _ in range(draws):
        for place, frame in rng.sample(frames, len(frames)):
            try:
                line = fill(templates.choose(frame, rng), voice_of(load(language), rng), rng)
                runs_on = before and joiners and rng.random() < _RUN_ON_RATE
                yield parse_marked(f"{before} {rng.choice(joiners or '')} {line}" if runs_on else line)
            except (ValueError, KeyError, IndexError) as error:
                raise InputError(f"{place}: {error}") from None
            before = line


def fill(frame: str, voice: Voice, rng: random.Random) -> str:
    """Says the numbers of a frame whose choices are made. What is left is a marked line."""
    said: list[int] = []  # The numbers of a mark,
    waiting: list[int] = []  # and those that a parse of it has yet to take.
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
