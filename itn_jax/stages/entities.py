"""The first stages: each doc's language, then its morphs and the entities that the grammar makes of them."""

import dataclasses
import datetime
from collections.abc import Sequence
from typing import Any

from itn_jax.files import check_text
from itn_jax.itn.finder import Finder, Lexicons
from itn_jax.languages import language
from itn_jax.text.doc import Doc


@dataclasses.dataclass(frozen=True)
class Prepare:
    lang: str | None  # None goes by the script of each doc.
    now: datetime.datetime | None = None  # For a doc that has no time of its own.

    def __call__(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            check_text(doc.text)
            doc.lang, doc.now = self.lang or language.detect(doc.text).code, doc.now or self.now


class FindEntities:
    """Scans, parses and chooses. A pickle holds only the name of its model.

    Args:
      keeps_morphs: whether a later stage needs every morph of a doc that may hold an entity, and not only
        those near a number. It is then scanned once for both.
    """

    def __init__(self, lexicons: Lexicons, model: str, *, keeps_morphs: bool) -> None:
        self._lexicons, self._model, self._keeps_morphs = lexicons, model, keeps_morphs
        self._finders: dict[str, Finder] = {}
        if model not in ("default", "lexicon"):  # So that a bad model is reported now, and not later.
            from itn_jax.itn import models

            lang, finder = models.load_finder(model, lexicons)
            self._finders[lang] = finder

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

    def __getstate__(self) -> tuple[Any, ...]:
        return self._lexicons, self._model, self._keeps_morphs

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        FindEntities.__init__(self, state[0], state[1], keeps_morphs=state[2])

    def _finder(self, lang: str) -> Finder:
        if self._model == "lexicon":
            return self._lexicons(lang)
        if lang not in self._finders:
            from itn_jax.itn import models  # It imports NumPy, which the lexicon's quick start does without.

            self._finders[lang] = models.default_finder(self._lexicons(lang))
        return self._finders[lang]
