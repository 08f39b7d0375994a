"""Writes the marks and line breaks that a speaker names: "yes comma that works" is "yes, that works"."""

import dataclasses
import itertools
import math
import re
from collections.abc import Iterator, Sequence

from itn_jax.editing import judge, keys
from itn_jax.editing.commands import Command, Said, find_commands
from itn_jax.languages import language
from itn_jax.punctuation.words import ends_sentence
from itn_jax.stages.deleting import is_free
from itn_jax.text.doc import Doc, Rewrite, touched

_CLOSING = {"(": ")", "[": "]", '"': '"', "'": "'"}
_ANY_NOUN = "sign"
_PAIRED, _HABIT = 2.5, 1.0  # Log odds.
_SURE = 2.0  # The log odds that it takes to delete words.
_CLASH = re.compile("[,;:.][,;:.?!]|[?!][,;:.]")  # Two marks that nobody writes together.
_ENDS = (".", "?", "!", "\n", "\n\n")


@dataclasses.dataclass(frozen=True)
class Dictate:
    def __call__(self, docs: Sequence[Doc]) -> None:
        for last, doc in zip([None, *docs], docs, strict=False):
            meant = _without_scratched(doc, list(_meant(doc)))
            runs: list[list[Said]] = []
            for said in meant:
                if not runs or runs[-1][-1].stop < said.first:
                    runs.append([])
                runs[-1].append(said)
            follows = last if last and last.words and doc.pause is not None else None
            doc.rewrite([new for run in runs for new in _rewrites(doc, run, follows)])


def _meant(doc: Doc) -> Iterator[Said]:
    """Quotes and brackets come in pairs, so each is the likelier for its other half.

    So is a full stop, where the speaker ends another sentence aloud.
    """
    name = language.load(doc.lang).judge
    found = list(find_commands(doc.lang, list(map(keys.key, doc.spoken)))) if name else []
    last_closing = {said.command.text: said.first for said in found if said.command.place == "after"}
    stops = [said for said in found if said.command.text in (".", "?", "!")]
    says_stops = any(judge.shipped(name).odds(said.question) > _SURE for said in stops)
    awaited: list[str] = []
    word_stop = -1  # Of the last phrase that was no command.
    for said, following in itertools.zip_longest(found, found[1:]):
        (_, place, text), question = said.command, said.question
        if said.first == word_stop:  # "the oxford comma period"
            question = question._replace(words=question.words | {"b1": _ANY_NOUN})
        odds = judge.shipped(name).odds(question) + _HABIT * (says_stops and text == ".")
        if following and following.first == said.stop and _CLASH.fullmatch(text + following.command.text):
            odds -= _PAIRED
        if place == "before":
            odds += (
                _PAIRED if last_closing.get(_CLOSING[text], -1) > said.first else -_PAIRED * (not doc.is_open)
            )
        elif place == "after" and text in _CLOSING.values():
            odds = math.inf if text in awaited else odds - _PAIRED
        elif place == "scratch":
            odds -= _SURE
        if odds > 0 and all(is_free(doc, i) for i in range(said.first, said.stop)):
            awaited = (
                [*awaited, _CLOSING[text]] if place == "before" else [it for it in awaited if it != text]
            )
            yield said
        else:
            word_stop = said.stop


def _without_scratched(doc: Doc, meant: list[Said]) -> list[Said]:
    """Has each "scratch that" take in the words that it takes back, whose entities and figures then go."""
    kept: list[Said] = []
    for said in meant:
        if said.command.place == "scratch":
            first = said.first
            while (
                kept and kept[-1].stop == first
            ):  # The marks that ended the sentence, or an earlier scratch.
                first = kept.pop().first
            while kept and kept[-1].command.text not in _ENDS and kept[-1].command.place != "scratch":
                kept.pop()
            floor = kept[-1].stop if kept else 0
            first = next((i for i in range(first - 1, floor, -1) if ends_sentence(doc.spoken[i - 1])), floor)
            said = said._replace(first=first)
        kept.append(said)
    taken = [_extent(doc, said.first, said.stop) for said in kept if said.command.place == "scratch"]
    if taken:  # A secret stays an entity, so that the spoken text is masked too.
        doc.spans = [span for span in doc.spans if span.masked or not touched(taken, span.start, span.end)]
        doc.rewrites = [new for new in doc.rewrites if not touched(taken, new.start, new.end)]
    return kept


def _extent(doc: Doc, first: int, stop: int) -> tuple[int, int]:
    offset, word = doc.words[stop - 1]
    return doc.words[first][0], offset + len(word)


def _rewrites(doc: Doc, run: Sequence[Said], last: Doc | None) -> Iterator[Rewrite]:
    """`last` is the doc before, if only a pause parts them. The marks that start this one are its own."""
    first, stop = run[0].first, run[-1].stop
    start, end = _extent(doc, first, stop)
    before = _extent(doc, first - 1, first)[1] if first else start
    after = doc.words[stop][0] if stop < len(doc.words) else end
    marks, space, opening = _parts([said.command for said in run], holds_breaks=doc.holds_breaks)
    if marks == ":" and _is_clock(doc, before, after):
        marks, space = "", ":"
    if first and marks:
        yield Rewrite(before, before, marks)
    elif marks and last:
        last.rewrite([Rewrite(len(last.text.rstrip()), len(last.text.rstrip()), marks)])
    elif marks:
        opening = marks + " " * (after > end) + opening
    if space != " ":
        yield Rewrite(before, start if opening else after, space)
    elif after == end and not opening:
        yield Rewrite(before, end, "")
    if opening or (space == " " and after > end):
        yield Rewrite(start, after, opening.rstrip() if after == end else opening)


def _parts(commands: Sequence[Command], *, holds_breaks: bool) -> tuple[str, str, str]:
    """Returns what joins the word before, what stands for the space, and what comes after that."""
    marks, space, opening = "", " ", ""
    for _, place, text in commands:
        if place == "break" and holds_breaks and not opening:
            space = space.strip(" ") + text
        elif place == "between" and space == " " and not opening:
            space = text
        elif place == "after" and space == " " and not opening:
            marks += text
        elif place in ("after", "between", "apart"):
            opening += f"{text} "
        elif place == "before":
            opening += text
    return marks, space, opening


def _is_clock(doc: Doc, before: int, after: int) -> bool:
    """Whether a colon stands between two numbers, the second of two digits: 10:30."""
    sides = [[doc.spans[i] for i in touched(doc.spans, at, at + 1)] for at in (before - 1, after)]
    values = [str(span.value).removesuffix(":00") for side in sides for span in side]  # "At ten" is an hour.
    return len(values) == 2 and all(map(str.isdigit, values)) and len(values[0]) <= len(values[1]) == 2
