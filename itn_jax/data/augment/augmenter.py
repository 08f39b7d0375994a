"""Makes a training set from real sentences and generated ones, with spelling variations over both."""

import collections
import itertools
import random
import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from itn_jax.data.augment.carriers import Calls, Draft, speak_written, swap_entity, swap_spelling
from itn_jax.data.augment.negatives import Negatives, word_pattern
from itn_jax.data.augment.spelling import Misspellings, SubstitutionMatrix
from itn_jax.data.examples import Example, label
from itn_jax.data.overlap import HeldOut
from itn_jax.errors import InputError
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages.verbalizer import NoWordError
from itn_jax.text.entities import KINDS, Kind
from itn_jax.text.tokeniser import FORM
from itn_jax.text.units import UNJUDGED, Morph

_VARIED = 0.6  # The share of sentences with spelling variations.
_OTHERS_VARIED = 0.15  # Of the words outside entities, in those sentences.
_RUN_TOGETHER = 0.08  # Of the spaces between numerals, in those sentences.
_OF_MORE_CLASSES = 0.25  # The share of generated sentences, where those classes are asked for.
_WAY_WEIGHTS = (1, 2, 2, 3)  # The matrix, one wrong sound, a garbled letter, and errors by ear.
_SHORTEST = 4  # Characters. A shorter entity with a misspelling in it could be anything.
_SHORT_WORD = 7  # Characters.
_PATIENCE = 5000  # Drafts in a row that give no new sentence.
_COMMON = 3  # A variation that the corpus has this often as another word is that word.


class Augmenter:
    """Draws on `real` labelled sentences, `written` ones with digits, and `english` ones for asides.

    Args:
      unjudged: the words of `real` that may be an entity's, though the lexicon does not know them.
      kinds: classes other than the first four, to draw sentences for and to label.
    """

    def __init__(
        self,
        finder: LexiconFinder,
        matrix: SubstitutionMatrix,
        real: Sequence[Example] = (),
        written: Sequence[str] = (),
        english: Sequence[str] = (),
        *,
        negatives: Negatives,
        unjudged: Container[str] = (),
        kinds: frozenset[Kind] | None = None,
    ) -> None:
        self._kinds = kinds
        self._more_kinds = sorted(kinds.difference(KINDS)) if kinds else []
        self._negatives, self._unjudged = negatives, unjudged
        self._finder, self._language, self._matrix = finder, finder.language, matrix
        self._misspellings = Misspellings(finder.language)
        self.unsaid: set[str] = set()  # What the lexicon had no word for.
        self._real, self._written = real, written
        self._with_entities = [example for example in real if example.entities]
        plain = [example.text for example in real if not example.entities]
        self._other_words = collections.Counter(
            word for text in plain for word in FORM.findall(text) if word not in unjudged
        )
        entries = finder.scanner.lexicon.entries
        self._listed = [entry.spelling for entry in entries if finder.read(entry.spelling)]
        asides = list(self._asides([*plain, *english]))
        self._calls = Calls(finder.language, asides)
        short = filter(
            word_pattern(finder.language, _SHORT_WORD).fullmatch, self._other_words if asides else ()
        )
        self._short_words = [word for word in short if not finder.scan(word)]

    def examples(
        self, count: int, seed: int, held_out: HeldOut, advance: Callable[[int], None]
    ) -> list[Example]:
        """Returns `count` different sentences, shuffled: the real ones, up to half, and the rest generated.

        No generated sentence is in `held_out`; the real ones are the caller's to filter. `advance` is told
        how many there are so far.
        """
        rng = random.Random(seed)
        real = rng.sample(self._real, min(len(self._real), count // 2))
        found = {e.text: e._replace(morphs=_in_order(e.morphs, self._masks(e.text))) for e in real}
        failures = 0
        while len(found) < count:
            example = self._example(rng)
            if example and example.text not in found and example.text not in held_out:
                found[example.text], failures = example, 0
                advance(len(found))
            elif (failures := failures + 1) > _PATIENCE:
                raise InputError(
                    f"the lexicon and the text give only {len(found):,} sentences; lower --count"
                )
        return rng.sample(list(found.values()), count)

    def _example(self, rng: random.Random) -> Example | None:
        try:
            return self._label(self._draft(rng), rng)
        except NoWordError as error:
            self.unsaid.add(error.meant)
            return None

    def _asides(self, texts: Iterable[str]) -> Iterator[str]:
        """Yields a few words from each text, if the lexicon knows nothing in them."""
        for number, text in enumerate(texts):
            words = FORM.findall(text)
            start = number % max(len(words) - 1, 1)
            phrase = " ".join(words[start : start + 2 + number % 3])
            is_plain = re.fullmatch(r"[^\d()\[\]{}|]+", phrase) and not self._masks(phrase)
            if is_plain and not self._finder.scan(phrase):
                yield phrase

    def _draft(self, rng: random.Random) -> Draft:
        if self._more_kinds and rng.random() < _OF_MORE_CLASSES:
            return self._calls.draw(rng, rng.choice(self._more_kinds).lower())
        share = rng.random()
        if share < 0.2 and self._with_entities:
            return swap_entity(self._language, rng.choice(self._with_entities), rng)
        if share < 0.28 and self._with_entities:
            return Draft(rng.choice(self._with_entities).text)
        if share < 0.33 and self._written:
            return speak_written(self._language, rng.choice(self._written), rng)
        if 0.33 <= share < 0.39 and self._with_entities:
            return swap_spelling(rng.choice(self._with_entities), rng.choice(self._listed), rng)
        if 0.39 <= share < 0.45 and self._short_words:
            return self._calls.beside(rng.choice(self._short_words), self._chatter, rng)
        if 0.45 <= share < 0.6:
            return self._calls.beside(self._negatives.draw(rng), self._chatter, rng)
        if 0.6 <= share < 0.68:
            return Draft(f"{self._chatter(rng)} {self._chatter(rng)}")
        return self._calls.draw(rng)

    def _chatter(self, rng: random.Random) -> str:
        return " ".join(self._negatives.draw(rng) for _ in range(rng.randint(1, 3)))

    def _masks(self, text: str) -> list[Morph]:
        words = (word for word in FORM.finditer(text) if word[0] in self._unjudged)
        return [Morph(UNJUDGED, word.start(), word.end(), word[0]) for word in words]

    def _label(self, draft: Draft, rng: random.Random) -> Example | None:
        """Labels a draft, or gives it up if its parts ran together into other values than were meant."""
        morphs = self._finder.scan(draft.text)
        morphs = [m for m in morphs if not any(start <= m.start <= end for start, end in draft.lookalikes)]
        example, masks = label(draft.text, self._finder, morphs, self._kinds), self._masks(draft.text)
        values = _values(example)
        if not draft.text.strip() or collections.Counter(draft.values) - collections.Counter(values):
            return None
        if masks or rng.random() >= _VARIED:
            return example._replace(morphs=_in_order(example.morphs, masks))
        text, morphs = self._vary(example, morphs, rng)
        varied = label(text, self._finder, morphs, self._kinds)
        return varied if _values(varied) == values else example

    def _vary(self, example: Example, morphs: list[Morph], rng: random.Random) -> tuple[str, list[Morph]]:
        """Respells a morph of most entities. Other words change too, or any odd word would be an entity."""
        text = example.text
        spans = set()
        for entity in example.entities:
            inside = [m for m in example.morphs if entity.start <= m.start < m.end <= entity.end]
            for _ in range(rng.choice((0, 1, 1, 1, 1, 2)) if len(entity.spoken) >= _SHORTEST else 0):
                morph = rng.choices(inside, [m.end - m.start for m in inside])[0]
                spans.add((morph.start, morph.end))
        for word in FORM.finditer(text):
            if rng.random() < _OTHERS_VARIED and not any(
                m.start <= word.end() and word.start() <= m.end for m in morphs
            ):
                spans.add(word.span())
        for start, end in sorted(spans, reverse=True):
            misspell = self._misspellings
            ways = self._matrix.vary, misspell.vary, misspell.garble, misspell.by_ear
            new = rng.choices(ways, _WAY_WEIGHTS)[0](text[start:end], rng)
            is_other_word = self._other_words[new] >= _COMMON or new in self._negatives
            if new[:1].isalpha() and (not is_other_word or len(example.morphs) > 2):
                text = text[:start] + new + text[end:]
                morphs = [_shift(morph, end, len(new) - (end - start)) for morph in morphs]
        return _run_together(text, morphs, self._language.spelling.consonants, rng)


def _run_together(
    text: str, morphs: list[Morph], consonants: str, rng: random.Random
) -> tuple[str, list[Morph]]:
    """Now and then drops the space between two numerals, as a recogniser does."""
    for first, second in reversed(list(itertools.pairwise(morphs))):
        are_numerals = first.category.name == second.category.name == "number" and not first.text.isascii()
        is_apart = text[first.end : second.start] == " " and text[second.start] in consonants
        if are_numerals and is_apart and rng.random() < _RUN_TOGETHER:
            text = text[: first.end] + text[second.start :]
            morphs = [_shift(morph, second.start, -1) for morph in morphs]
    return text, morphs


def _values(example: Example) -> list[str]:
    return [entity.value for entity in (*example.entities, *(example.selected or ()))]


def _in_order(morphs: Sequence[Morph], masks: list[Morph]) -> tuple[Morph, ...]:
    free = (mask for mask in masks if not any(m.start < mask.end and mask.start < m.end for m in morphs))
    return tuple(sorted([*morphs, *free], key=lambda morph: morph.start))


def _shift(morph: Morph, at: int, by: int) -> Morph:
    return morph._replace(
        start=morph.start + by * (morph.start >= at), end=morph.end + by * (morph.end >= at)
    )


def matched_pairs(examples: Iterable[Example]) -> Iterator[tuple[str, str]]:
    """Yields each spelling of a unit in `examples` beside the unit's commonest spelling."""
    spellings: dict[object, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    for example in examples:
        for morph in example.morphs:
            if morph.category.name not in ("suffix", "measure") and not morph.text.isascii():
                spellings[morph.units, morph.english, morph.bound][morph.text] += 1
    for counts in spellings.values():
        (commonest, _), *others = counts.most_common()
        yield from ((commonest, other) for other, _ in others)
