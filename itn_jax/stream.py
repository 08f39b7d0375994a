"""Normalizing word by word, where nothing is revised and only entities are written."""

from itn_jax.itn.chooser.features import AFTER
from itn_jax.itn.finder import LexiconFinder
from itn_jax.live import Live, Tail
from itn_jax.stages import Pipeline
from itn_jax.text.units import CATEGORIES, Morph


class Stream:
    """One utterance, fed word by word. Joined, the texts that come back are the whole line's written form.

    A word is final once four more have come. Words that are or could yet become part of an entity are held
    until an ordinary word has ended it, and four more have come after that.
    """

    def __init__(self, pipeline: Pipeline, rules: LexiconFinder) -> None:
        self._live = _Quick(pipeline, rules)

    def feed(self, words: str) -> str:
        """Takes a word or several. Returns the text that has become final, which is often empty."""
        return "".join(self._live.update(word, final=True).settled for word in words.split())

    def finish(self) -> str:
        """Ends the utterance and returns the rest of it. The stream can then take another."""
        return str(self._live.finish().settled)


class _Quick(Live):
    """No rule looks further ahead than the chooser does, except along an unbroken run of known words."""

    def __init__(self, pipeline: Pipeline, rules: LexiconFinder) -> None:
        super().__init__(pipeline)
        self._rules = rules

    def _last_safe_place(self, tail: Tail) -> int:
        if (place := len(tail.words) - AFTER) < 1 or any(
            first < place <= stop for first, stop in tail.entities
        ):
            return 0
        words = [word.text for word in (self._spoken + tail.words)[-2 * AFTER - 1 :]]
        end = len(" ".join(words[:-AFTER]))
        morphs = [m for m in self._rules.scan(" ".join(words)) if m.end > end - len(words[-AFTER - 1])]
        is_known = bool(morphs) and morphs[0].start < end
        return place if not is_known or all(map(_is_inert, morphs)) else 0


def _is_inert(morph: Morph) -> bool:
    """Whether no entity can take in `morph`, as one does a suffix or a filler."""
    is_context = all(CATEGORIES[unit].is_context for unit in morph.units)
    return is_context and morph.category.name != "suffix" and morph.units != ("filler",)
