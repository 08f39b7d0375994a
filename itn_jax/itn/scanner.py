"""Finds the morphs of a line: looks up its words, and marks what stands between them."""

import re
from collections.abc import Iterable, Iterator

from itn_jax.languages.homographs import Homographs
from itn_jax.languages.lexicon import Lexicon
from itn_jax.languages.ta.script import INVISIBLE, MARKS, VOWELS
from itn_jax.semiotics.units import CATEGORIES, COMMA, STOP, SUFFIXES, WORDS, Morph

_LETTERS = rf"[\w{MARKS}{INVISIBLE}]"
# An address is one word, and so has no units: two@example.com. So is a terminal's colour code.
WORD = re.compile(
    rf"(?<!\S)(?:[^\s@]*+@|https?://|www\.)\S+|\x1b\[[0-9;]*+m|\w{_LETTERS}*+(?:['’][A-Za-z]++)?"
)
_SPACE = re.compile(rf"[ \u00a0\u202f{INVISIBLE}]*+|-")
_COMMA = re.compile(r" ?,[ \u00a0]*")
_WITHIN_A_PHRASE = re.compile(r"[ \u00a0]{1,3}|\. ?|-")
_DOT_IN_A_SENTENCE = re.compile(r"\.(?:,| [a-z])")
_MAX_PHRASE_WORDS = 4


def scan(text: str, lexicon: Lexicon, homographs: Homographs | None = None) -> Iterator[Morph]:
    """Yields the morphs that `lexicon` knows, less those that `homographs` rule out wherever they stand."""
    position = 0
    for word in WORD.finditer(text):
        start, end = word.span()
        if start < position:
            continue
        morphs, is_open, _ = lexicon.analyse(word[0])
        is_noun = bool(morphs) and morphs[0].units == ("measure",)  # ரன்-டவுன் (run-down) has no ரண்ட (two).
        if is_open and (joined := _join_words(text, start, end, lexicon, phrases_only=is_noun)):
            morphs, end = joined
        if not morphs or (homographs and homographs.rejects(text, start, end, alone=False)):
            continue
        position = end
        for units, first, stop, spelling, english, bound, fused, _ in morphs:
            yield Morph(units, start + first, start + stop, spelling, english, bound, fused)


def with_gaps(text: str, morphs: Iterable[Morph]) -> Iterator[Morph]:
    """Puts a gap wherever more than a space or a hyphen parts two morphs, or follows the last."""
    position = 0
    for morph in morphs:
        if position < morph.start and not _SPACE.fullmatch(text, position, morph.start):
            yield Morph((_gap(text, position, morph.start),), position, morph.start)
        yield morph
        position = morph.end
    if _gap(text, position, len(text)) == WORDS:
        yield Morph((WORDS,), position, len(text))


def _gap(text: str, start: int, end: int) -> str:
    if _COMMA.fullmatch(text, start, end):
        return COMMA
    space = _SPACE.match(text, start + text.startswith("-", start), end)
    assert space
    return WORDS if space.end() < end and text[space.end()].isalnum() else STOP


def _join_words(
    text: str, start: int, end: int, lexicon: Lexicon, *, phrases_only: bool
) -> tuple[tuple[Morph, ...], int] | None:
    """Reads a phrase ("day after tomorrow") or a numeral that a space cuts (முப்பத் தஞ்சு, thirty-five)."""
    found, first_end = None, end - start
    for _ in range(_MAX_PHRASE_WORDS - 1):
        space = _WITHIN_A_PHRASE.match(text, end)
        word = space and WORD.match(text, space.end())
        if not word:
            break
        joined = lexicon.analyse(text[start : word.end()])
        # One stem must reach from the first word into the last.
        across = [m for m in joined.morphs if m.start < first_end and word.start() - start < m.end]
        is_whole = across and across[0].units[0] not in SUFFIXES and joined.morphs[-1].units != (WORDS,)
        if is_whole and (joined.phrase or (not phrases_only and _is_cut(across[0], word[0], lexicon))):
            found = joined.morphs, word.end()
        end = word.end()
        if not joined.open:
            break
    if found and "." in text[start : found[1]] and _DOT_IN_A_SENTENCE.match(text, found[1]):
        *others, last = found[0]  # The second dot of "p.m. we left" goes with the first.
        return (*others, last._replace(end=last.end + 1)), found[1] + 1
    return found


def _is_cut(morph: Morph, second_word: str, lexicon: Lexicon) -> bool:
    """Whether `second_word` can only be the rest of a numeral. நான் நூறு is "I, a hundred", not நானூறு (400)."""
    if morph.english or CATEGORIES[morph.units[0]] != "number" or second_word[0] in VOWELS:
        return False
    return all(CATEGORIES[m.units[0]] == "suffix" for m in lexicon.analyse(second_word).morphs)
