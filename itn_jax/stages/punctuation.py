"""Adds commas, periods and question marks."""

import itertools
import os
from collections.abc import Sequence
from typing import Any

from itn_jax.itn.finder import LexiconFinder, Rules
from itn_jax.text import write
from itn_jax.text.doc import LONGEST_HESITATION, Doc, Rewrite, Token, running_on

Folder = str | os.PathLike[str]


class Punctuate:
    """By the punctuator of a `model`, or by the shipped ones. A pickle holds no weights."""

    def __init__(self, rules: Rules, model: Folder | None = None, base: Folder | None = None) -> None:
        from itn_jax.punctuation.punctuator import Punctuator  # It imports NumPy.

        self._rules, self._names, self._punctuator = rules, (model, base), Punctuator(model, base)

    def __call__(self, docs: Sequence[Doc]) -> None:
        """Docs that run on in one language are read together."""
        runs = running_on(docs, LONGEST_HESITATION)
        groups = [list(group) for run in runs for _, group in itertools.groupby(run, lambda doc: doc.lang)]
        for is_open in False, True:
            own = [group for group in groups if group[-1].is_open == is_open]
            langs = [group[0].lang for group in own]
            passages = list(map(_tokens, own))
            self._punctuator.punctuate(passages, langs, final=not is_open)
            for tokens, lang in zip(passages, langs, strict=True):
                _keep_counts_whole(tokens, self._rules(lang))
        for doc in docs:
            doc.rewrite(
                [Rewrite(token.end, token.end, token.mark) for token in write.tokens(doc) if token.mark]
            )

    def __reduce__(self) -> tuple[Any, ...]:
        return Punctuate, (self._rules, *self._names)


def _tokens(docs: Sequence[Doc]) -> list[Token]:
    """Settled tokens are copied, so that their marks stay."""
    tokens = [Token(t.text, kind=t.kind, continued=t.continued, pause=t.pause) for t in docs[0].before]
    for doc in docs:
        if tokens and doc is not docs[0]:
            tokens[-1].pause = doc.pause
        tokens += write.tokens(doc)
    return tokens


def _keep_counts_whole(tokens: Sequence[Token], finder: LexiconFinder) -> None:
    """Takes a mark from between a number and what it counts, where a speaker often hesitates."""
    for token, after in itertools.pairwise(tokens):
        if token.mark and token.kind == "NUMBER" and not after.kind:
            morphs = finder.scan(after.text)
            if morphs and morphs[0].category.is_counted:
                token.mark = ""
