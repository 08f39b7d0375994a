"""The stages after the renderer, which work on tokens: dropping fillers, adding marks, restoring case."""

import functools
import itertools
import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from itn_jax.itn.recognizer import LexiconRecognizer
from itn_jax.text.results import Result
from itn_jax.text.tokens import Token, take_case, tokens_of, with_tokens
from itn_jax.text.words import LONG_PAUSE, LONGEST_HESITATION, Passage, recased, running_on

if TYPE_CHECKING:
    from itn_jax.casing.truecaser import Truecaser

_SENTENCE_ENDS = ".?!"


class Marks:
    """The punctuator of a `model`, or the shipped ones. A pickle holds only its name."""

    def __init__(self, model: str | os.PathLike[str] | None = None) -> None:
        from itn_jax.punctuation.punctuator import Punctuator  # It imports NumPy.

        self._model = model
        self.punctuator: Punctuator = Punctuator(model)

    def add(
        self,
        tokens: Sequence[list[Token]],
        passages: Sequence[Passage],
        langs: Sequence[str],
        runs: Sequence[range],
    ) -> None:
        """Sets the marks of each passage's `tokens`. In a run, those of one language are read together."""
        groups = [list(group) for run in runs for _, group in itertools.groupby(run, langs.__getitem__)]
        for group in groups:
            for index in group[:-1]:
                if tokens[index]:
                    tokens[index][-1].pause = passages[index + 1].pause
        for is_open in False, True:
            own = [group for group in groups if passages[group[-1]].is_open == is_open]
            joined = [[token for index in group for token in tokens[index]] for group in own]
            self.punctuator.punctuate(joined, [langs[group[0]] for group in own], final=not is_open)

    def __reduce__(self) -> tuple[Any, ...]:
        return Marks, (self._model,)


class Readability:
    """Takes rendered results through those of the stages that it is given.

    Args:
      keep_case: whether to keep the capitals that the input has. None leaves that to `truecaser`.
      cased_langs: the only languages whose passages get case, or None for all.
    """

    def __init__(
        self,
        *,
        drop_fillers: bool = False,
        marks: Marks | None = None,
        truecaser: "Truecaser | None" = None,
        keep_case: bool | None = None,
        cased_langs: Sequence[str] | None = None,
    ) -> None:
        self.drop_fillers, self.marks, self.truecaser = drop_fillers, marks, truecaser
        self._keep_case, self._cased_langs = keep_case, cased_langs

    def __call__(
        self,
        results: list[Result],
        passages: Sequence[Passage],
        langs: Sequence[str],
        rules: Callable[[str], LexiconRecognizer],
    ) -> list[Result]:
        if self.drop_fillers:
            results = list(map(_without_fillers, results, passages, map(rules, langs)))
        if not (self.marks or self.truecaser):
            return results
        tokens = list(map(tokens_of, results, passages))
        runs = running_on(passages, LONGEST_HESITATION if self.marks else LONG_PAUSE)
        if self.marks:
            self.marks.add(tokens, passages, langs, runs)
        if self.truecaser:
            runs = [run for run in runs if any(langs[i] in (self._cased_langs or langs) for i in run)]
            self._recase(self.truecaser, results, tokens, runs)
        return list(map(with_tokens, results, tokens))

    def _recase(
        self, truecaser: "Truecaser", results: list[Result], tokens: list[list[Token]], runs: list[range]
    ) -> None:
        """The spoken text tells whether a run came in capitals, as the renderer may add "km" to it."""
        from itn_jax.casing.given_case import is_in_capitals

        by_keeping: dict[bool | None, list[range]] = {}
        for run in runs:
            spoken = " ".join([results[index].text for index in run])
            if spoken.lower() != spoken.upper():  # Most Tamil lines have nothing to give case to.
                by_keeping.setdefault(False if is_in_capitals(spoken) else self._keep_case, []).append(run)
        lines = ["".join([token.written for token in passage]) for passage in tokens]
        for keep_case, own in by_keeping.items():
            recase = functools.partial(truecaser.batch, keep_case=keep_case)
            for index, line in zip(itertools.chain(*own), recased(lines, own, recase), strict=True):
                take_case(tokens[index], line)


def _without_fillers(result: Result, passage: Passage, rules: LexiconRecognizer) -> Result:
    """A filler goes with its comma. If it ended a sentence, the word before it now does."""
    fillers = {m.start: m.end for m in rules.scan(result.text) if m.units == ("filler",)}
    if not fillers:
        return result
    tokens = tokens_of(result, passage)
    kept: Token | None = None
    for token in tokens:
        word = token.text.rstrip(f",…{_SENTENCE_ENDS}")
        is_acronym = word.isupper() and not result.text.isupper()  # She is in the ER.
        token.dropped = fillers.get(token.start) == token.start + len(word) and not (token.kind or is_acronym)
        if not token.dropped:
            kept = token
        elif (
            kept
            and kept.text[-1] not in f",;:{_SENTENCE_ENDS}"
            and token.text[len(word) :] in (*_SENTENCE_ENDS,)
        ):
            kept.mark = token.text[-1]
    if kept and tokens[-1].dropped:  # The space before the last fillers goes with them.
        following = next(token for token in tokens if token.start >= kept.end and token.dropped)
        following.text, following.start = kept.space + following.text, following.start - len(kept.space)
        kept.space = ""
    return with_tokens(result, tokens)
