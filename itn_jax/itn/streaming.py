"""Normalizing while a recogniser is still speaking."""

from collections.abc import Callable

from itn_jax.errors import InputError
from itn_jax.files import MAX_LINE_LENGTH
from itn_jax.itn.recognizer import LexiconRecognizer
from itn_jax.semiotics.units import CATEGORIES, Morph
from itn_jax.text.results import Result

# No rule of the lexicon looks more words ahead than this, except along an unbroken run of known words.
LOOKAHEAD = 4
_CONTEXT_WORDS = 12


class Stream:
    """One utterance, fed word by word. Joined, the texts that come back are the whole line's written form.

    A word is final once four more have come. Words that are or could yet become part of an entity are held
    until an ordinary word has ended it, and four more have come after that.
    """

    def __init__(self, normalize: Callable[[str], Result], rules: LexiconRecognizer) -> None:
        self._normalize, self._rules = normalize, rules
        self._context: list[str] = []  # The last words that were given out.
        self._held: list[str] = []
        self._held_length = 0

    def feed(self, words: str) -> str:
        """Takes a word or several. Returns the text that has become final, which is often empty."""
        texts = []
        for word in words.split():
            if self._held_length + len(word) > MAX_LINE_LENGTH:
                raise InputError(f"more than {MAX_LINE_LENGTH:,} characters are held back; call finish()")
            self._held.append(word)
            self._held_length += len(word) + 1
            if len(self._held) > LOOKAHEAD and self._is_at_rest():
                texts.append(self._release(len(self._held) - LOOKAHEAD))
        return "".join(texts)

    def finish(self) -> str:
        """Ends the utterance and returns the rest of it. The stream can then take another."""
        text = self._release(len(self._held)) if self._held else ""
        self._context = []
        return text

    def _is_at_rest(self) -> bool:
        """Whether nothing up to the fifth word from the end can depend on words still to come."""
        words = (self._context + self._held[-2 * LOOKAHEAD - 1 :])[-2 * LOOKAHEAD - 1 :]
        end = len(" ".join(words[:-LOOKAHEAD]))
        start = end - len(words[-LOOKAHEAD - 1])
        morphs = [morph for morph in self._rules.scan(" ".join(words)) if morph.end > start]
        is_known = bool(morphs) and morphs[0].start < end
        return not is_known or all(map(_is_inert, morphs))

    def _release(self, count: int) -> str:
        start = len(" ".join(self._context))
        end = len(" ".join(self._context + self._held[:count]))
        result = self._normalize(" ".join(self._context + self._held))
        # A network may know a word that the lexicon does not.
        if count < len(self._held) and any(e.start < end <= e.end for e in result.entities):
            return ""
        self._context = (self._context + self._held[:count])[-_CONTEXT_WORDS:]
        self._held = self._held[count:]
        self._held_length = sum(len(word) + 1 for word in self._held)
        return _written_between(result, start, end)


def _is_inert(morph: Morph) -> bool:
    """Whether no entity can take in `morph`, as one does a suffix or a filler."""
    is_context = all(CATEGORIES[unit].is_context for unit in morph.units)
    return is_context and morph.category.name != "suffix" and morph.units != ("filler",)


def _written_between(result: Result, start: int, end: int) -> str:
    """An edit that reaches back into text already given out is not made: its words stay as spoken."""
    pieces: list[str] = []
    position = start
    for edit in result.edits:
        if start <= edit.start and edit.end <= end:
            pieces += (
                result.text[position : edit.start],
                result.written[edit.written_start : edit.written_end],
            )
            position = edit.end
    return "".join(pieces) + result.text[position:end]
