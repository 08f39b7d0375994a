"""The Normalizer: chooses a line's language, runs its recognizer, and renders the result."""

import datetime
import functools
import itertools
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from itn_jax.errors import InputError
from itn_jax.files import check_length
from itn_jax.itn.recognizer import Recognizer, lexicon_recognizer
from itn_jax.itn.render import ENGLISH_STYLE, TAMIL_STYLE, Result, Style, render, with_case
from itn_jax.itn.streaming import Stream
from itn_jax.languages.entries import Entry, read_entries
from itn_jax.languages.ta.script import TAMIL

if TYPE_CHECKING:
    from itn_jax.casing.truecaser import Truecaser

_STYLES = {"ta": TAMIL_STYLE, "en": ENGLISH_STYLE}
# Whether each locale groups digits as 1,20,000.
_LOCALES = {
    "ta-IN": True, "ta-LK": True, "ta-MY": False, "ta-SG": False,
    "en-IN": True, "en-US": False, "en-GB": False, "en-AU": False, "en-CA": False, "en-SG": False,
}  # fmt: skip
_BATCH_LINES = 256


class Normalizer:
    """Turns spoken lines into written ones. One instance is safe to share between threads.

    Args:
      lang: "ta" (with English mixed in), "en", or "auto": Tamil for each line with a Tamil letter.
      model: for Tamil lines. "default" is the lexicon and the shipped tagger together; "lexicon" and
        "tagger" are each by itself; else the folder of an exported model, a run or a checkpoint.
      lexicon: a file of additions to the lexicon.
      min_confidence: entities that a network is less sure of stay spoken, and are not reported.
      min_number: plain counts and ordinals below it stay words. By default 0 in Tamil and 10 in English.
      locale: such as "en-IN"; it decides how digits are grouped.
      now: the moment of speaking, or its ISO 8601 form. Dates and times are resolved against it.
      truecase: True to restore letter case as well, or the `Truecaser` to do it with.

    Raises:
      InputError: if an argument or the lexicon file cannot be used.
    """

    def __init__(
        self,
        lang: str = "auto",
        *,
        model: str | os.PathLike[str] | None = None,
        lexicon: str | os.PathLike[str] | None = None,
        min_confidence: float | None = None,
        min_number: int | None = None,
        locale: str | None = None,
        now: datetime.datetime | str | None = None,
        truecase: "bool | Truecaser" = False,
    ) -> None:
        if lang not in ("auto", *_STYLES):
            raise InputError(f"unknown language {lang!r}; choose from auto, {', '.join(_STYLES)}")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"the least confidence must be from 0 to 1, not {min_confidence}")
        self._lang = lang
        self._min_confidence = min_confidence or 0.0
        self._styles = {name: _style(style, min_number, locale) for name, style in _STYLES.items()}
        self._now = _moment(now)
        self._truecaser = _default_truecaser() if truecase is True else truecase
        self._additions = additions = tuple(read_entries(lexicon)) if lexicon is not None else ()
        name = None if model is None else os.fspath(model)
        self._recognizer = functools.cache(lambda lang: _recognizer(lang, name, additions))
        self._has_own_model = model not in (None, "default", "lexicon")
        if self._has_own_model:
            self._recognizer("ta")  # A model that cannot be used is reported now, and not at some later line.

    def __call__(self, text: str) -> Result:
        """Normalizes one line."""
        return self._normalize([text])[0]

    def batch(self, lines: Iterable[str]) -> Iterator[Result]:
        """Normalizes `lines` lazily and in order."""
        if isinstance(lines, str):
            raise TypeError("batch() takes an iterable of lines; call the Normalizer itself with one line")
        remaining = iter(lines)
        chunks = iter(lambda: list(itertools.islice(remaining, _BATCH_LINES)), [])
        return itertools.chain.from_iterable(map(self._normalize, chunks))

    @property
    def rejected_blocks(self) -> int:
        """How many of an editor's or a seq2seq model's blocks did not hold, and so stayed spoken."""
        return getattr(self._recognizer("ta"), "rejected", 0) if self._has_own_model else 0

    def stream(self) -> Stream:
        """Returns a `Stream`, which takes words as a recogniser emits them. One thread uses it at a time."""
        if self._lang == "auto":
            raise InputError('a stream cannot wait to see the script of its line; give lang="ta" or "en"')
        if self._truecaser:
            raise InputError(
                "case depends on the whole sentence, so a stream cannot truecase; do so afterwards"
            )
        return Stream(self, lexicon_recognizer(self._lang, self._additions))

    def _normalize(self, lines: list[str]) -> list[Result]:
        indices: dict[str, list[int]] = {}
        for index, text in enumerate(lines):
            check_length(text)
            lang = self._lang if self._lang != "auto" else "ta" if TAMIL.search(text) else "en"
            indices.setdefault(lang, []).append(index)
        results = {}
        for lang, members in indices.items():
            found = self._recognizer(lang).recognize([lines[index] for index in members])
            for index, matches in zip(members, found, strict=True):
                sure = [m for m in matches if m.confidence is None or m.confidence >= self._min_confidence]
                results[index] = render(lines[index], sure, self._styles[lang], self._now)
        ordered = [results[index] for index in range(len(lines))]
        if self._truecaser:
            return list(map(with_case, ordered, self._truecaser.batch(r.written for r in ordered)))
        return ordered


def normalize(text: str, lang: str = "auto", **options: Any) -> Result:
    """Normalizes one line. It takes the arguments of `Normalizer`."""
    return Normalizer(lang, **options)(text)


def _recognizer(lang: str, model: str | None, additions: tuple[Entry, ...]) -> Recognizer:
    # The networks are trained on Tamil and code-mixed speech. English goes by rule with every model.
    if lang == "en" or model == "lexicon":
        return lexicon_recognizer(lang, additions)
    from itn_jax.itn import models  # It imports NumPy, which the lexicon's quick start does without.

    return models.load_recognizer(model, additions)


def _default_truecaser() -> "Truecaser":
    from itn_jax.casing.truecaser import Truecaser

    return Truecaser()


def _moment(now: datetime.datetime | str | None) -> datetime.datetime | None:
    try:
        return (
            now
            if now is None or isinstance(now, datetime.datetime)
            else datetime.datetime.fromisoformat(str(now))
        )
    except ValueError:
        raise InputError(f"{now!r} is not an ISO 8601 time, such as 2026-03-04T10:00") from None


def _style(default: Style, min_number: int | None, locale: str | None) -> Style:
    if min_number is not None and min_number < 0:
        raise InputError(f"the smallest number to write must be 0 or more, not {min_number}")
    known = {name.lower(): indian for name, indian in _LOCALES.items()}
    indian = default.indian if locale is None else known.get(locale.lower().replace("_", "-"))
    if indian is None:
        raise InputError(f"unknown locale {locale!r}; choose from {', '.join(_LOCALES)}")
    return Style(default.min_number if min_number is None else min_number, indian)
