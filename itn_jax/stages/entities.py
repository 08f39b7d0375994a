"""The first stages: each doc's language, then its morphs and the entities that the grammar makes of them."""

import dataclasses
import datetime
import os
from collections.abc import Sequence
from typing import Any

from itn_jax.files import check_text
from itn_jax.itn.finder import Finder, Lexicons
from itn_jax.languages import language
from itn_jax.text.doc import Doc

Large = tuple[str, str | os.PathLike[str] | None]


@dataclasses.dataclass(frozen=True)
class Preset:
    """Gives docs what they lack of these."""

    lang: str = ""
    now: datetime.datetime | None = None
    expect: str = ""

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            doc.lang, doc.now, doc.expect = (
                doc.lang or self.lang,
                doc.now or self.now,
                doc.expect or self.expect,
            )


@dataclasses.dataclass(frozen=True)
class Prepare(Preset):
    """A doc that still has no language goes by its script."""

    def __call__(self, docs: Sequence[Doc]) -> None:
        super().__call__(docs)
        for doc in docs:
            check_text(doc.text)
            doc.lang = doc.lang or language.detect(doc.text).code


class FindEntities:
    """Scans, parses and chooses. A pickle holds only the name of its model.

    Args:
      keeps_morphs: whether a later stage needs every morph of a doc that may hold an entity, and not only
        those near a number. It is then scanned once for both.
      large: a large model that helps the default one, and the folder of its base if that was named.
      lang: the language of every doc, if one was named.
    """

    def __init__(
        self, lexicons: Lexicons, model: str, keeps_morphs: bool, large: Large | None = None, lang: str = ""
    ) -> None:
        self._lexicons, self._model, self._keeps_morphs, self._large = lexicons, model, keeps_morphs, large
        self._lang = lang
        self._finders: dict[str, Finder] = {}
        if model not in ("default", "lexicon"):  # So that a bad model is reported now, and not later.
            from itn_jax.itn import models

            own, finder = models.load_finder(model, lexicons, lang)
            self._finders[own] = finder

    def __call__(self, docs: Sequence[Doc]) -> None:
        for lang in dict.fromkeys(doc.lang for doc in docs):
            own = [doc for doc in docs if doc.lang == lang]
            if self._keeps_morphs:
                rules = self._lexicons(lang)
                for doc in filter(rules.scanner.may_hold_entity, own):
                    rules.morphs(doc)
            for doc, spans in zip(own, self._finder(lang).recognize(own), strict=True):
                doc.spans = spans

    @property
    def rejected_blocks(self) -> int:
        return sum(getattr(finder, "rejected", 0) for finder in self._finders.values())

    def __reduce__(self) -> tuple[Any, ...]:
        return FindEntities, (self._lexicons, self._model, self._keeps_morphs, self._large, self._lang)

    def _finder(self, lang: str) -> Finder:
        if self._model == "lexicon":
            return self._lexicons(lang)
        if lang not in self._finders:
            from itn_jax.itn import models  # It imports NumPy, which the lexicon's quick start does without.

            rules = self._lexicons(lang)
            self._finders[lang] = (
                models.large_finder(rules, *self._large) if self._large else models.default_finder(rules)
            )
        return self._finders[lang]
