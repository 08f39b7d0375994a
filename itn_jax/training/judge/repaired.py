"""Repeats, restarts, fragments and asides in punctuated text, each with whether it is meant.

A verbatim transcript marks where a speaker broke off with a dash. An edited one has only what was meant.
"""

import re
from collections.abc import Iterator

from itn_jax.editing import keys, repairs
from itn_jax.editing.judge import Question

_FILLER = re.compile(r"u+h+|u+m+|mm+|hm+|er|erm|ah")
_ASIDES = (("you", "know"), ("i", "mean"))
_BREAKS = ("--", "-", "—", "...", "…")


def questions(text: str, style: str) -> Iterator[tuple[str, Question, bool]]:
    """Yields the kind of each, its question, and whether it should go.

    The style is "dashes", "edited", or "bare" for a verbatim transcript that does not mark its breaks.
    """
    found, after = _read(text)
    set_off: set[int] = set()
    for first, stop, kind, question in repairs.asides(found, _ASIDES):
        is_aside = after[stop - 1] in (",", *_BREAKS) or (
            after[stop - 1] != "" and first > 0 and after[first - 1] == ","
        )
        is_aside = is_aside and (
            first == 0 or after[first - 1] != "" or found[first - 1] in ("and", "but", "so")
        )
        set_off.update(range(first, stop) if is_aside else ())
        if style != "bare" and (is_aside or not after[stop - 1].strip(".?")):
            yield kind, question, is_aside
    found, after = ([one for i, one in enumerate(each) if i not in set_off] for each in (found, after))
    for first, stop, kind, question in repairs.begun_again(found):
        mark, is_ended = after[stop - 1], any(mark in (".", "?") for mark in after[first:stop])
        if style == "edited" or is_ended:
            # Editors leave a few stutters in, but set them off.
            if mark not in _BREAKS and not (mark == "," and kind == "repeat"):
                yield kind, question, False
        elif style == "dashes":
            is_broken_off = mark in _BREAKS and not any(after[first : stop - 1])
            if is_broken_off or mark not in (",", *_BREAKS) or kind == "restart":
                yield kind, question, is_broken_off
        elif (kind == "repeat" and not mark) or (
            kind == "fragment" and not mark and len(found[first]) == 1 and found[first] not in "ai"
        ):
            yield kind, question, True


def _read(text: str) -> tuple[list[str], list[str]]:
    """Returns the keys of a text without its fillers, and the mark after each."""
    found: list[str] = []
    after: list[str] = []
    for word in text.replace("--", " -- ").replace("—", " — ").split():
        spelling = keys.spelling(word)
        mark = next(
            (sign for sign in (*_BREAKS, ",", ".", "?", "!", ";", ":") if word.rstrip('"”').endswith(sign)),
            "",
        )
        mark = "." if mark in ("!", ";", ":") else mark
        if spelling and not _FILLER.fullmatch(spelling):
            found.append(keys.key(word))
            after.append(mark)
        elif after and mark and (mark != "," or not after[-1]):
            after[-1] = mark
    return found, after
