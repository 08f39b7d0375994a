"""Restores letter case."""

import dataclasses
import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from itn_jax.languages.language import ENGLISH, detect
from itn_jax.punctuation.words import ends_sentence
from itn_jax.text import write
from itn_jax.text.doc import Doc, Token, running_on

if TYPE_CHECKING:
    from itn_jax.casing.truecaser import Truecaser

_LONGEST_START = 6  # Settled tokens of a sentence that are read again.


@dataclasses.dataclass(frozen=True)
class RestoreCase:
    """A sentence ends where the punctuator ended one, and where the marks that the text came with do.

    Args:
      longest_pause: a sentence may run on from one doc into the next across a shorter one.
      keep_case: whether to keep the capitals that the input has. None leaves that to `truecaser`.
      langs: the only languages whose docs get case, or None for all.
    """

    truecaser: "Truecaser"
    longest_pause: float
    keep_case: bool | None = None
    langs: Sequence[str] | None = None

    def __call__(self, docs: Sequence[Doc]) -> None:
        runs = running_on(docs, self.longest_pause)
        self._restore([run for run in runs if not _is_romanised(run)], is_foreign=False)
        self._restore(list(filter(_is_romanised, runs)), is_foreign=True)

    def _restore(self, all_runs: Sequence[Sequence[Doc]], *, is_foreign: bool) -> None:
        runs, sentences = [], []
        for run in all_runs:
            spoken = " ".join([doc.text for doc in run])
            is_wanted = self.langs is None or any(doc.lang in self.langs for doc in run)
            if is_wanted and spoken.lower() != spoken.upper():  # Most Tamil lines have no case to give.
                start = _sentence_so_far(run[0].before)
                own, sizes = _sentences(start, run)
                # The spoken text tells whether it came in capitals, as "km" may have been added to it.
                sentences += [(sentence, start + spoken) for sentence in own]
                runs.append((run, len(start), len(own), sizes))
        if not runs:
            return
        cased = self.truecaser.sentences(sentences, keep_case=self.keep_case, is_foreign=is_foreign)
        for run, at, count, sizes in runs:
            whole = "".join(itertools.islice(cased, count))
            for doc, size in zip(run, sizes, strict=True):
                doc.cased, at = whole[at : at + size], at + size + 1


def _is_romanised(run: Sequence[Doc]) -> bool:
    """Whether it is Tamil or Hindi in Latin letters, whatever language was named: English may be mixed in."""
    return all(doc.lang != ENGLISH and doc.text.isascii() and detect(doc.text).code != ENGLISH for doc in run)


def _sentences(start: str, run: Sequence[Doc]) -> tuple[list[str], list[int]]:
    """Returns the sentences of a run, with a space after each doc, and the length of each doc's text."""
    sentences, sizes = [start], []
    for doc in run:
        first, *rest = own = write.sentences(doc)
        sentences[-1] += first
        sentences += rest
        sentences[-1] += " "
        sizes.append(sum(map(len, own)))
    return sentences[:-1] if sentences[1:] and sentences[-1] == " " else sentences, sizes


def _sentence_so_far(tokens: Sequence[Token]) -> str:
    last = itertools.islice(reversed(tokens), _LONGEST_START)
    own = itertools.takewhile(lambda token: not ends_sentence(token.text + token.mark), last)
    return "".join(reversed([f"{token.text}{token.mark} " for token in own]))
