"""A line as the rules of compounds read it: its items, and the morphs and first-pass entities on them.

An *item* is a form, a mark, or a phrase of terms.tsv. Rules count items, and a *place* is the gap before one.
"""

import bisect
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from itn_jax.semiotics.compounds.roles import Glossary, Role, Roles
from itn_jax.semiotics.habits import Conventions
from itn_jax.semiotics.parses import Features, Parse
from itn_jax.text.doc import Doc, Forms
from itn_jax.text.spans import Piece, Span, Value
from itn_jax.text.units import Morph

_MARGIN = 16  # Empty items after the last, which negative indices reach too. No rule checks for the ends.
_SPACE = re.compile(r"[\s-]*")
_AFTER_AN_ADDRESS = ".,;:!?)]\"'”’"


class Item(NamedTuple):
    start: int
    end: int
    text: str
    roles: Roles
    suffix: str = ""

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum()


class ItemLine:
    """The doc's `spans` are the first pass's entities, and `morphs` all those that it found."""

    def __init__(
        self, doc: Doc, morphs: Sequence[Morph], glossary: Glossary, conventions: Conventions
    ) -> None:
        text, spans = doc.text, doc.spans
        self.doc, self.text, self.morphs, self.spans = doc, text, morphs, spans
        self.glossary, self.conventions = glossary, conventions
        self.items = items_of(doc.forms, glossary)
        self.symbols: Any = None  # See `symbols.symbols_of`.
        self.end = len(self.items)
        self._starts = [item.start for item in self.items]
        self.items += [Item(len(text), len(text), "", {})] * _MARGIN
        self._morph_starts = [morph.start for morph in morphs]
        self._span_ends = [span.end for span in spans]
        self._inside = {i for m in spans for i in range(self.at(m.start) + 1, self.stop(m.end))}

    def has(self, i: int, *roles: Role) -> bool:
        own = self.items[i].roles
        return bool(own) and not own.keys().isdisjoint(roles)

    def meaning(self, i: int, role: Role) -> str:
        return self.items[i].roles.get(role, "")

    def sign(self, i: int) -> str:
        """Returns the sign that item `i` names or, if it joins two words, that it is: ravi dot k; ravi.k."""
        item = self.items[i]
        if item.is_word:
            return self.meaning(i, "sign")
        return item.text if self.touches(i + 1) and (self.touches(i) or item.text == "+") else ""

    def skip(self, i: int, *roles: Role) -> int:
        return i + self.has(i, *roles)

    def at(self, offset: int) -> int:
        """Returns the item that holds a character."""
        return bisect.bisect_right(self._starts, offset) - 1

    def stop(self, end: int) -> int:
        """Returns the place after the item that holds the character before `end`."""
        return bisect.bisect_left(self._starts, end)

    def extent(self, start: int, stop: int) -> tuple[int, int]:
        return self.items[start].start, self.items[stop - 1].end

    def touches(self, i: int) -> bool:
        """Whether nothing stands at place `i`, not even a space."""
        return 0 < i < self.end and self.items[i - 1].end == self.items[i].start

    def morphs_in(self, start: int, end: int) -> Sequence[Morph]:
        starts = self._morph_starts
        return self.morphs[bisect.bisect_left(starts, start) : bisect.bisect_left(starts, end)]

    def morphs_on(self, i: int) -> Sequence[Morph]:
        return self.morphs_in(self.items[i].start, self.items[i].end)

    def has_unit(self, i: int, unit: str) -> bool:
        """Whether a morph on item `i` means `unit` and nothing more."""
        return any(morph.units == (unit,) for morph in self.morphs_on(i))

    def morphs_from(self, offset: int, most: int) -> list[Morph]:
        """Returns the morphs that follow a character with no other word or mark among them."""
        first = bisect.bisect_left(self._morph_starts, offset)
        found = []
        for morph in self.morphs[first : first + most]:
            if not _SPACE.fullmatch(self.text, offset, morph.start):
                break
            found.append(morph)
            offset = morph.end
        return found

    def spans_in(self, start: int, end: int) -> list[Span]:
        """Returns the first-pass entities that overlap some characters."""
        index, found = bisect.bisect_right(self._span_ends, start), []
        while index < len(self.spans) and self.spans[index].start < end:
            found.append(self.spans[index])
            index += 1
        return found

    def span_on(self, i: int) -> Span | None:
        found = self.spans_in(self.items[i].start, self.items[i].end)
        return found[0] if found else None

    def is_counted(self, i: int) -> bool:
        """Whether item `i` is a thing that a number before it would count."""
        return any(morph.category.is_counted for morph in self.morphs_on(i)[:1])

    def is_filler(self, i: int) -> bool:
        return [morph.units for morph in self.morphs_on(i)] == [("filler",)]

    def is_whole(self, start: int, stop: int) -> bool:
        """Whether the items from `start` to `stop` cut no first-pass entity."""
        return start not in self._inside and stop not in self._inside

    def parse(self, start: int, end: int, value: Value, pieces: Sequence[Piece], features: Features) -> Parse:
        """Makes the characters `start:end` a compound, which takes in the entities among them."""
        parts = tuple(self.spans_in(start, end))
        end = max(end, parts[-1].end) if parts else end
        span = Span(start, end, value, tuple(pieces), parts=parts)
        return Parse(self.at(start), self.stop(end), span, features)


def items_of(forms: Forms, glossary: Glossary) -> list[Item]:
    items: list[Item] = []
    (starts, words), term, phrases = forms, glossary.term, glossary.phrases
    stop = 0
    for i, (first, word) in enumerate(zip(starts, words, strict=True)):
        if i < stop:
            continue
        last = first + len(word)
        for rest in phrases(word):
            if [other.lower() for other in words[i + 1 : i + 1 + len(rest)]] == rest:
                stop = i + 1 + len(rest)
                word, last = " ".join(words[i:stop]), starts[stop - 1] + len(words[stop - 1])
                break
        if word[-1] in _AFTER_AN_ADDRESS and len(word) > 1:  # The tokeniser leaves it on an address.
            word = word.rstrip(_AFTER_AN_ADDRESS)
            last = first + len(word)
        items.append(Item(first, last, word, *term(word)))
    return items
