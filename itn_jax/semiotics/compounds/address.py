"""ADDRESS: an e-mail address, a UPI id, a URL or a file name.

Any word may be a part of one, so the search starts at what only an address has ("dot com", "at okaxis") and
works outwards over *atoms*: the symbols of the line, and the words between them.

    write to   ravi dot k   at   example dot com
               local        @    host    ending
"""

import dataclasses
import random
import re
from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from itn_jax.semiotics.compounds.line import ItemLine
from itn_jax.semiotics.compounds.roles import Role
from itn_jax.semiotics.compounds.symbols import Symbol
from itn_jax.semiotics.parses import Parse
from itn_jax.text.entities import Kind
from itn_jax.text.spans import Piece

_REACH = 48  # Atoms to either side of its ending. It keeps the time linear in a run of dots.
_LONGEST_ENDING = 8  # Letters that are spelled.
_MOST_WORDS = 3  # Of a name that is said as several: state bank dot com.
_MAIL_WITHIN = 8  # Items.
_WRITTEN = re.compile(r"[\w.+-]+@[\w.-]*\w|(?:https?://|www\.)\S+", re.ASCII | re.IGNORECASE)
_OUTSIDE: tuple[Role, ...] = ("small", "determiner", "lead-in", "mail", "link", "number", "clause", "will")
_NAMES = ("anita", "kumar", "priya", "ravi", "selvam", "meena", "arun", "divya", "support", "billing")
_EDGE = Symbol("sign", [""], -1, -1)


@dataclasses.dataclass(frozen=True, slots=True)
class Address:
    text: str
    kind: ClassVar[Kind] = "ADDRESS"

    def __str__(self) -> str:
        return self.text

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(text) if re.fullmatch(r"\S+[.@]\S+", text) and text == text.lower() else None

    @classmethod
    def sample(cls, rng: random.Random) -> Self:
        name, host = rng.choice(_NAMES), rng.choice(("example.com", "example.org", "example.in"))
        local = name + rng.choice(("", f".{rng.choice(_NAMES)}", str(rng.randint(11, 99))))
        return cls(rng.choice((f"{local}@{host}", f"{local}@{host}", f"www.{host}", f"{host}/{name}")))


def read_addresses(line: ItemLine, symbols: Sequence[Symbol]) -> Iterator[Parse]:
    if "@" in line.text or "." in line.text or "/" in line.text:
        for item in line.items[: line.end]:
            if found := _WRITTEN.search(item.text):
                start, end = item.start + found.start(), item.start + found.end()
                yield line.parse(start, end, Address(found[0].lower()), (), ("address",))
    if any(symbol.text in ".@" for symbol in symbols):
        yield from _Atoms(line, symbols).addresses()


class _Atoms:
    """Atoms are counted from 0. Beyond either end there is an empty sign."""

    def __init__(self, line: ItemLine, symbols: Sequence[Symbol]) -> None:
        self._line, self._atoms = line, list[Symbol]()
        starting, i = {symbol.start: symbol for symbol in symbols}, 0
        while i < line.end:
            item = line.items[i]
            # As "l-e-d" is.
            is_spelled = any(all(line.has(at + n, "letter") for n in range(3)) for at in (i - 2, i - 1))
            if line.text[line.items[i - 1].end : item.start] == "-" and not (line.span_on(i) or is_spelled):
                self._atoms.append(Symbol("sign", ["-"], i, i))
            plain = Symbol("word", [item.text], i, i + 1, item.suffix) if item.is_word else _EDGE
            atom = starting.get(i, plain)
            # "and" is a word here, and "point" is a dot only between numbers.
            is_word = atom.text == "&" or atom.is_radio or line.meaning(i, "plain") == "sign"
            self._atoms.append(plain if is_word else atom)
            i = max(atom.stop, i + 1)

    def __getitem__(self, n: int) -> Symbol:
        return self._atoms[n] if 0 <= n < len(self._atoms) else _EDGE

    def addresses(self) -> Iterator[Parse]:
        for n in range(1, len(self._atoms)):
            if self._is_sign(n, ".") and self._may_name(n - 1) and (stop := self._known(n + 1, "domain")):
                yield from self._around_ending(n, stop)
            elif self._is_sign(n, "@") and (stop := self._handle(n)) and not self._is_sign(stop, "."):
                yield self._parse(self._local(n), stop)

    def _around_ending(self, dot: int, stop: int) -> Iterator[Parse]:
        if self._is_sign(stop, ".") and self._known(stop + 1, "domain"):  # The "co" of co.uk.
            return
        start, end = self._host(dot), self._path(stop)
        is_url = end > stop or self._text(start, start + 4).startswith(("www.", "http"))
        if not is_url and self._is_sign(start - 1, "@") and self._is_mailbox(start - 1, dot):
            yield self._parse(self._local(start - 1), stop)
            return
        # "a red dot in the corner"; "the dot com bubble"
        is_led_in = self._has(start - 1, "lead-in") or self[start - 1] is _EDGE or dot - start > 1
        is_weak = self._has(dot + 1, "plain", "small") and self._line.items[self[dot].start].is_word
        if len(self._text(start, dot)) == 1 and not is_url:  # B.Com is a degree.
            return
        if is_url or not is_weak or (is_led_in and not self._has(stop, "determiner")):
            yield self._parse(start, end)

    def _known(self, n: int, role: Role) -> int:
        """Returns where a word of `role` ends that starts at `n`, said whole or spelled, or 0."""
        if self[n].kind != "letter" and self._has(n, role):
            return n + 1
        spelled, stop = "", 0
        for at in range(n, n + _LONGEST_ENDING):
            if self[at].kind == "sign":
                break
            spelled += self[at].text
            stop = at + 1 if role in self._line.glossary.term(spelled).roles else stop
        return stop

    def _handle(self, at: int) -> int:
        """Returns where the bank of a UPI id ends, or 0. An unlisted one needs "UPI" or "pay" before."""
        if not self._may_name(at - 1):
            return 0
        if stop := self._known(at + 1, "handle"):
            return stop
        is_unusual = self._name_start(at) < at - 1 and self[at + 1].kind == "word" and self._may_name(at + 1)
        return at + 2 if is_unusual and self._mail_word(at) == "upi" else 0

    def _is_mailbox(self, at: int, dot: int) -> bool:
        """Tells "hello at example dot org" from "the notes are at example dot org"."""
        if not self._may_name(at - 1) and not self._has(at - 1, "mailbox"):
            return False
        start = self._name_start(at)
        if self._has(start - 1, "determiner") and start == at - 1:
            return False
        is_led_in = self._has(start - 1, "lead-in", "mail") or self[start - 1] is _EDGE
        is_named = self._has(dot - 1, "provider") or self._has(at - 1, "mailbox") or start < at - 1
        return is_led_in or is_named or self._is_foreign(start - 1) or self._mail_word(at) is not None

    def _mail_word(self, n: int) -> str | None:
        """Returns the meaning of the nearest word of mailing or paying before atom `n`."""
        line, start = self._line, self[self._name_start(n)].start
        for i in range(start - 1, max(start - _MAIL_WITHIN, 0) - 1, -1):
            spelled = "".join(line.meaning(at, "letter")[-1:] or " " for at in range(i - 2, i + 1))
            for roles in line.items[i].roles, line.glossary.term(spelled).roles:
                if "mail" in roles:
                    return roles["mail"]
        return None

    def _local(self, at: int) -> int:
        """Takes in "ravi kumar" whole where what comes before shows its start."""
        start = self._name_start(at)
        for first in range(start, start - _MOST_WORDS, -1):
            if self._has(first - 1, "lead-in", "mail", "number") or self._is_foreign(first - 1):
                return first
            if not self._is_plain_word(first - 1):
                break
        return start

    def _host(self, dot: int) -> int:
        start = self._name_start(dot)
        if not self._line.items[self[dot].start].is_word:  # A host that is written has no space in it.
            return next(n for n in range(dot - 1, start - 1, -1) if n == start or self._follows_space(n))
        for first in range(start, start - _MOST_WORDS, -1):
            if self._text(first - 4, first) == "www.":
                start = self._name_start(first - 1)
            if self._is_sign(first - 1, "@") and self._is_mailbox(first - 1, dot):
                return first
            if not self._is_plain_word(first - 1):
                break
        has_scheme = "".join(self[n].text for n in range(start - 3, start)) == "://"
        return self._name_start(start - 3) if has_scheme else start

    def _name_start(self, stop: int) -> int:
        n = stop - 1
        while n > stop - _REACH:
            is_named = self._is_sign(n - 1, "-_") and self[n - 1].stop > self[n - 1].start  # My dash shop.
            is_name = (
                self._may_name(n - 2) or self._has(n - 2, "mail") or (is_named and self[n - 2].kind == "word")
            )
            if self._is_sign(n - 1, ".-_+") and is_name:
                n -= 2
            elif self._joins(n - 1):
                n -= 1
            else:
                break
        return n

    def _path(self, start: int) -> int:
        n = start
        if self._is_sign(n, ":") and self[n + 1].kind == "digits":
            n += 2
        while n < start + _REACH and not self[n - 1].suffix:
            if self._is_sign(n, "/" if n == start else "/.-_") and self[n + 1].kind != "sign":
                n += 2
            elif n > start and self[n].kind != "word" and not self[n].may_be_word and self._joins(n - 1):
                n += 1
            else:
                break
        return n

    def _joins(self, n: int) -> bool:
        """Whether atom `n` and the next are of one name, with no sign between: r k priya ninety six."""
        first, second = self[n], self[n + 1]
        if not (self._may_name(n) and self._may_name(n + 1)) or first.suffix:
            return False
        if first.kind == "word":
            return second.kind != "word" and not (self._is_foreign(n) and second.kind == "letter")
        if first.kind == "digits":
            return second.kind == "digits" or self._may_name(n - 1)
        return not first.may_be_word or second.kind == "letter" or self[n - 1].kind == "letter"

    def _may_name(self, n: int) -> bool:
        return self[n].kind in ("letter", "digits") or (
            self[n].kind == "word" and not self._has(n, *_OUTSIDE)
        )

    def _follows_space(self, n: int) -> bool:
        return self._line.text[self._line.items[self[n].start].start - 1].isspace()

    def _is_plain_word(self, n: int) -> bool:
        return self[n].kind == "word" and self._may_name(n) and not self._is_foreign(n)

    def _is_foreign(self, n: int) -> bool:
        return self[n].kind == "word" and not self[n].text.isascii()

    def _is_sign(self, n: int, signs: str) -> bool:
        return self[n].kind == "sign" and self[n] is not _EDGE and self[n].text in signs

    def _has(self, n: int, *roles: Role) -> bool:
        return self[n] is not _EDGE and self._line.has(self[n].start, *roles)

    def _spelling(self, n: int) -> str | None:
        """Returns an atom in Latin letters, or None for a name in another script."""
        if not self._is_foreign(n):
            return self[n].text.lower().replace(" ", "")
        roles: tuple[Role, ...] = ("domain", "provider", "handle", "mailbox")
        return next(filter(None, (self._line.meaning(self[n].start, role) for role in roles)), None)

    def _text(self, start: int, stop: int) -> str:
        glossary = self._line.glossary
        return "".join(self._spelling(n) or glossary.in_latin(self[n].text) for n in range(start, stop))

    def _parse(self, first: int, stop: int) -> Parse:
        line, suffix = self._line, self[stop - 1].suffix
        start, end = line.extent(self[first].start, self[stop - 1].stop)
        text = self._text(first, stop)
        text = text.removesuffix(suffix) if suffix.isascii() else text
        is_sure = all(self._spelling(n) is not None for n in range(first, stop))
        pieces = (Piece(start, end, text, suffix=suffix),) if is_sure and " " in line.text[start:end] else ()
        return line.parse(start, end, Address(text), pieces, ("address",) * (stop - first))
