"""What a program gets: the written form of a line, and its entities."""

import dataclasses
from typing import Any, NamedTuple

from itn_jax.text import review
from itn_jax.text.entities import Entity
from itn_jax.text.markup import write_markup
from itn_jax.text.words import Word


class Edit(NamedTuple):
    """A stretch of the input, and the stretch of the written line that took its place."""

    start: int
    end: int
    written_start: int
    written_end: int


@dataclasses.dataclass(frozen=True, slots=True)
class Result:
    """A normalized line: `text` as it came, `written` as it reads, and its `entities` in order.

    Outside its `edits`, `written` has the characters of `text`, one for one; only their case may differ.
    `Normalizer.words` also gives the written `words`, with their times.
    """

    text: str
    written: str
    entities: tuple[Entity, ...] = ()
    edits: tuple[Edit, ...] = dataclasses.field(default=(), repr=False)
    words: tuple[Word, ...] = dataclasses.field(default=(), repr=False)

    @property
    def markup(self) -> str:
        """The line as `{spoken} [written]#` and `{spoken}# [value]` blocks among the other text."""
        return write_markup(self.written, self.entities)

    def to_dict(self) -> dict[str, Any]:
        """Returns the object that `--output jsonl` writes."""
        return {"text": self.text, "written": self.written, "entities": [e.to_dict() for e in self.entities]}

    def _repr_html_(self) -> str:
        marked = review.marked_text(self.written, review.entity_marks(self.entities))
        return f'{review.style()}<div class="itn">{marked}</div>'
