"""From a `Doc` to what comes out: its text, its result, and each source's share of that text.

This is the only module that works out where a spoken character is in the written text:

    sources   "it costs twenty"   "five dollars, sir"
    written   "it costs $25, sir"
    shares    "it costs $25,"     "sir"
"""

import bisect
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from itn_jax.text.doc import Doc, Rewrite, Token, Verbatim
from itn_jax.text.entities import Entity
from itn_jax.text.results import Edit, Result
from itn_jax.text.spans import Span
from itn_jax.text.tokeniser import SENTENCE_ENDS

_REST_OF_WORD = re.compile(r"\S*")
_SYMBOL = re.compile(r"<[^<>]*>|\[[^\[\]]*\]")  # A speech recogniser's: <unk>, [noise].
_WORD = re.compile(r"\S+")


class Written:
    """A text with some stretches rewritten, and where each of its characters has gone."""

    def __init__(self, spoken: str, rewrites: Iterable[Rewrite], cased: str | None = None) -> None:
        pieces: list[str] = []
        self.edits: list[Edit] = []
        position = length = 0
        for start, end, new, _ in rewrites:
            at = length + start - position
            pieces += spoken[position:start] if cased is None else cased[length:at], new
            length, position = at + len(new), end
            self.edits.append(Edit(start, end, at, length))
            # A figure keeps its case, as 5 PM does. A word after it does not.
            if cased is not None and " " in new and not isinstance(new, Verbatim):
                pieces[-1] = new[: new.index(" ")] + cased[at + new.index(" ") : length]
        self.text = "".join(pieces) + (spoken[position:] if cased is None else cased[length:])

    @classmethod
    def of(cls, doc: Doc) -> "Written":
        return cls(doc.text, doc.rewrites, doc.cased)

    def start_of(self, offset: int) -> int:
        """Returns where what starts at `offset` now starts: after any mark that was added there."""
        index = bisect.bisect_right(self.edits, offset, key=lambda edit: edit.end)
        if index < len(self.edits) and self.edits[index].start < offset:
            return self.edits[index].written_start
        return self._past(index, offset)

    def end_of(self, offset: int, *, with_mark: bool = False) -> int:
        """Returns where what ends at `offset` now ends."""
        index = bisect.bisect_left(self.edits, (offset, offset + with_mark))
        return self._past(index, offset)

    def _past(self, count: int, offset: int) -> int:
        last = self.edits[count - 1] if count else Edit(0, 0, 0, 0)
        return last.written_end + max(offset - last.end, 0)


def text(doc: Doc) -> str:
    if doc.rewrites:
        return Written.of(doc).text
    return doc.text if doc.cased is None else doc.cased


def sentences(doc: Doc) -> list[str]:
    """Returns the written text, cut after each end of a sentence or of a line that a stage added."""
    # A user's **** stands for a word, and so may be the first of its sentence.
    as_words = (
        new._replace(text=new.text.replace("*", "x")) if isinstance(new.text, Verbatim) else new
        for new in doc.rewrites
    )
    written = Written(doc.text, as_words, doc.cased)
    pairs = zip(doc.rewrites, written.edits, strict=True)
    cuts = [edit.written_end for new, edit in pairs if _ends_sentence(new)]
    return [written.text[start:end] for start, end in itertools.pairwise([0, *cuts, len(written.text)])]


def _ends_sentence(new: Rewrite) -> bool:
    return new.text.endswith("\n") or (
        new.start == new.end and new.text.rstrip('"').endswith(tuple(SENTENCE_ENDS))
    )


def rewrites_in_new_case(doc: Doc) -> list[Rewrite]:
    written = Written.of(doc)
    pairs = zip(doc.rewrites, written.edits, strict=True)
    return [new._replace(text=written.text[edit.written_start : edit.written_end]) for new, edit in pairs]


def spoken_in_new_case(doc: Doc) -> str:
    written = Written.of(doc)
    pieces: list[str] = []
    position = 0
    for edit in written.edits:
        pieces += written.text[position : edit.written_start], doc.text[edit.start : edit.end]
        position = edit.written_end
    return "".join(pieces) + written.text[position:]


def result(doc: Doc) -> Result:
    """Returns what a program gets. What is masked is so in the spoken text and in the entities too."""
    if not (doc.spans or doc.rewrites):
        return Result(doc.text, text(doc))
    written = Written.of(doc)
    masks = [Rewrite(span.start, span.end, str(span.value)) for span in doc.spans if span.masked]
    spoken = Written(doc.text, masks) if masks else None
    entities = tuple([_entity(doc, span, written, spoken) for span in doc.spans])
    if spoken is None:
        return Result(doc.text, written.text, entities, tuple(written.edits))
    edits = (
        edit._replace(start=spoken.end_of(edit.start), end=spoken.end_of(edit.end)) for edit in written.edits
    )
    return Result(spoken.text, written.text, entities, tuple(edits))


def _entity(doc: Doc, span: Span, written: Written, spoken: Written | None) -> Entity:
    start, end = (spoken.start_of(span.start), spoken.end_of(span.end)) if spoken else span[:2]
    written_start, written_end = written.start_of(span.start), written.end_of(span.end)
    sources = doc.sources and doc.sources_in(span.start, span.end)
    return Entity(
        start=start,
        end=end,
        spoken=(spoken.text if spoken else doc.text)[start:end],
        kind=span.kind,
        value=str(span.value),
        written=written.text[written_start:written_end],
        written_start=written_start,
        written_end=written_end,
        group=span.group,
        resolved=span.resolved,
        confidence=None if span.confidence is None else round(span.confidence, 3),
        start_time=sources[0].start_time if sources else None,
        end_time=sources[-1].end_time if sources else None,
        alternatives=span.alternatives,
        subtype=getattr(span.value, "subtype", None) or None,
    )


def tokens(doc: Doc) -> list[Token]:
    """Returns the written words, which are made once: when the first stage needs them."""
    if doc.tokens is None:
        doc.tokens = found = (
            _rewritten_words(doc) if doc.rewrites else [Token(w, at, at + len(w)) for at, w in doc.words]
        )
        for span in doc.spans:
            first = bisect.bisect_right(found, span.start, key=lambda token: token.end)
            for token in found[first : bisect.bisect_left(found, span.end, key=lambda token: token.start)]:
                token.kind, token.continued = span.kind, token.continued or token.end < span.end
        if doc.sources:
            for token, after in itertools.pairwise(found):
                token.pause = doc.pause_before(after.start)
    return doc.tokens


def _rewritten_words(doc: Doc) -> list[Token]:
    found: list[Token] = []
    words, index, position = doc.words, 0, 0
    is_open = False  # No space has followed the last token.

    def add(word: str, start: int, end: int) -> None:
        if is_open:
            found[-1].text, found[-1].end = found[-1].text + word, end
        else:
            found.append(Token(word, start, end))

    for start, end, new, _ in (*doc.rewrites, Rewrite(len(doc.text), len(doc.text), "")):
        while index < len(words) and words[index][0] < start:
            offset, word = words[index]
            first, stop = max(offset, position), min(offset + len(word), start)
            if first < stop:
                is_open = is_open and first == position
                add(word[first - offset : stop - offset], first, stop)
            if offset + len(word) > start:
                break
            index += 1
        is_open = not doc.text[start - 1].isspace() if position < start else is_open
        for number, word in enumerate(new.split(" ") if new else ()):
            if number and found:
                found[-1].continued, is_open = True, False
            if word:
                add(word, start, end)
                is_open = True
        position = end
    return found


class Phrase(NamedTuple):
    """A written word, or the words that an entity holds together: "we", "paid", "$1.5 million,"."""

    text: str
    start: int  # Of its spoken words.
    end: int
    entities: tuple[Entity, ...]  # Their written offsets count from the start of `text`.


def phrases(doc: Doc) -> Iterator[Phrase]:
    written, entities, found = Written.of(doc), list(reversed(result(doc).entities)), tokens(doc)
    first = None
    for token in found:
        first = first or token
        if token.continued and token is not found[-1]:
            continue
        start, end = written.start_of(first.start), written.end_of(token.end, with_mark=True)
        own = []
        while entities and entities[-1].written_start < end:
            own.append(entities.pop().shifted(-start))
        yield Phrase(written.text[start:end], first.start, token.end, tuple(own))
        first = None


class Dropped(str):
    """The share of a source that was left out: empty, as is that of one which went into the one before."""


def shares(doc: Doc) -> list[str]:
    """Returns each source's share of the written text. What runs across sources goes to the first."""
    if len(doc.sources) < 2:
        return [text(doc) or Dropped()]
    written = Written.of(doc)
    edits, ends = (
        written.edits,
        [at + len(one.text) for at, one in zip(doc.offsets, doc.sources, strict=True)],
    )
    texts_of = [written.text[edit.written_start : edit.written_end].strip() for edit in edits]
    # A mark that is added where a source ends goes with that source, so it counts as starting before. So does
    # a sign in the place of the space after it, which also joins on the word that follows: 10-15.
    edit_starts = [
        edit.start - (edit.start == edit.end or (bool(new) and doc.text[edit.start] == " "))
        for edit, new in zip(edits, texts_of, strict=True)
    ]

    def locate(offset: int) -> tuple[int, bool]:
        """Returns where `offset` is in the written text, and whether an edit carried it along."""
        index = bisect.bisect_left(edit_starts, offset) - 1
        if index < 0:
            return offset, False
        edit = edits[index]
        joins_next = edit.start < edit.end < len(doc.text) and doc.text[edit.end - 1] == " "
        if offset >= edit.end + joins_next or not texts_of[index]:
            return edit.written_end + max(offset - edit.end, 0), False
        return locate_past(edit.end + joins_next, index), True

    def locate_past(offset: int, index: int) -> int:
        """Goes on to the end of the word, as the comma of "five dollars," goes with the amount."""
        limit = ends[min(bisect.bisect_left(ends, offset), len(ends) - 1)]
        limit = min(limit, edits[index + 1].start) if index + 1 < len(edits) else limit
        rest = _REST_OF_WORD.match(doc.text, offset, max(limit, offset))
        return locate(rest.end() if rest else offset)[0]

    texts: list[str] = []
    for source, start, end, last_end in zip(doc.sources, doc.offsets, ends, [0, *ends], strict=False):
        first, was_carried = locate(start)
        share = written.text[first : locate(end)[0]]
        share = share.lstrip(" ") if was_carried and last_end < start else share
        if not source.text.endswith(" "):  # The space before a last word that was dropped.
            share = share.rstrip(" ")
        texts.append(Dropped() if source.text and not share and not was_carried else share)
    return texts


class TimedWord(NamedTuple):
    """A written word, and the sources `first` to `last` that it stands for."""

    text: str
    first: int
    last: int
    # Where one spoken word became several, each has its share of the time: எட்டடி is 8 அடி (feet).
    share: tuple[float, float] = (0.0, 1.0)


def timed_words(doc: Doc) -> Iterator[TimedWord]:
    """Yields the written words of a doc whose sources are words, or parts of words."""
    spoken, written = [source.text for source in doc.sources] or [doc.text], shares(doc)
    starts = [
        i for i, new in enumerate(written) if new or not spoken[i] or i == 0 or isinstance(new, Dropped)
    ]
    for first, stop in itertools.pairwise([*starts, len(written)]):
        if isinstance(written[first], Dropped) and spoken[first]:
            continue
        if _SYMBOL.fullmatch(spoken[first]):
            yield TimedWord(spoken[first], first, stop - 1)
        elif len(words := written[first].split()) <= len(spoken[first].split()):
            yield TimedWord(written[first], first, stop - 1)
        elif (count := len(words)) > stop - first:
            yield from (
                TimedWord(w, first, stop - 1, (n / count, (n + 1) / count)) for n, w in enumerate(words)
            )
        else:
            places = itertools.pairwise([*_starts_of(words, doc, first, stop), stop])
            yield from (TimedWord(word, a, b - 1) for word, (a, b) in zip(words, places, strict=True))


def _starts_of(words: list[str], doc: Doc, first: int, stop: int) -> Iterator[int]:
    """Yields the source at which each word starts: where it was said, or else by its share of the letters."""
    start, end = doc.offsets[first], doc.offsets[stop - 1]
    rewrite = doc.rewrites[bisect.bisect_right(doc.rewrites, start, key=lambda new: new.end)]
    said = [word.start() for word in _WORD.finditer(doc.text, rewrite.start, rewrite.end)]
    earliest, letters = first, [0, *itertools.accumulate(sum(map(str.isalnum, word)) or 1 for word in words)]
    for number in range(len(words)):
        if number and rewrite.kept:
            place = bisect.bisect_left(doc.offsets, [*said, end][min(rewrite.kept + number - 1, len(said))])
        else:
            place = first + round((stop - first) * letters[number] / letters[-1])
        place = max(earliest, min(place, stop - len(words) + number))
        yield place
        earliest = place + 1


def part(doc: Doc, first: int, stop: int) -> Doc:
    """Returns the sources `first:stop` as a doc of their own. No entity may cross either end."""
    start, end = doc.offsets[first], doc.offsets[stop - 1] + len(doc.sources[stop - 1].text)
    rewrites = [
        new._replace(start=max(new.start, start) - start, end=min(new.end, end) - start)
        for new in doc.rewrites
        if (start < new.end and new.start < end) or new.start == new.end == end
    ]
    spans = [_moved(span, -start) for span in doc.spans if start <= span.start < end]
    offsets = [offset - start for offset in doc.offsets[first:stop]]
    own = Doc(doc.text[start:end], doc.sources[first:stop], offsets, doc.pause, doc.now, is_open=doc.is_open)
    own.lang, own.spans, own.rewrites = doc.lang, spans, rewrites
    if doc.cased is not None:
        written = Written.of(doc)
        own.cased = doc.cased[written.start_of(start) : written.end_of(end, with_mark=True)]
    return own


def joined(docs: Sequence[Doc]) -> Doc:
    """Returns one doc, whose text has a space between each two of `docs`."""
    if len(docs) == 1:
        return docs[0]
    spans: list[Span] = []
    rewrites: list[Rewrite] = []
    offsets: list[int] = []
    texts, at, groups = [text(doc) for doc in docs], 0, 0
    has_written = False
    for doc, written in zip(docs, texts, strict=True):
        if at and not (written and has_written):  # No space goes with a doc that was all fillers.
            rewrites.append(Rewrite(at - 1, at, ""))
        spans += (_moved(span, at, groups) for span in doc.spans)
        rewrites += (new._replace(start=at + new.start, end=at + new.end) for new in doc.rewrites)
        offsets += (at + offset for offset in doc.offsets)
        groups += max((span.group + 1 for span in doc.spans if span.group is not None), default=0)
        at, has_written = at + len(doc.text) + 1, has_written or bool(written)
    whole = Doc(" ".join(doc.text for doc in docs), [one for doc in docs for one in doc.sources], offsets)
    whole.spans, whole.rewrites, whole.cased = spans, rewrites, " ".join(filter(None, texts))
    return whole


def _moved(span: Span, by: int, groups: int = 0) -> Span:
    """Its pieces are left out, as they have become rewrites."""
    group = None if span.group is None else span.group + groups
    return span._replace(start=span.start + by, end=span.end + by, group=group, pieces=(), joints=())
