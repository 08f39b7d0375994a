"""The shapes that a word takes in speech and before its neighbours, by a language's sounds.tsv.

Tamil's முப்பது (thirty) also has the shapes முப்பத்து and முப்பத்தி, which are bound, and முப்பத் and முப்பத்த்,
which only stand before a vowel. Shapes are in sounds (see script.py).
docs/languages.md lists the kinds of rule.
"""

import collections
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, get_args

from itn_jax.errors import InputError
from itn_jax.files import read_rows
from itn_jax.languages.brahmic.script import Script
from itn_jax.languages.spelling import Shape

# fmt: off
RuleKind = Literal[
    "same", "native", "loan", "latin", "ending", "clipped", "tail", "bound", "vowel", "doubles", "open",
    "runs-on", "join", "digits", "ear", "looks", "name",
]
# fmt: on


class SoundRules:
    def __init__(self, path: Path, script: Script) -> None:
        self._rules: dict[str, list[tuple[re.Pattern[str], str]]] = collections.defaultdict(list)
        for line, (kind, pattern, replacement, *_) in read_rows(path, 3) if path.is_file() else ():
            pattern, replacement = script.to_sounds(pattern), script.to_sounds(replacement)
            try:
                self._rules[kind].append(_rule(kind, pattern, replacement))
            except (InputError, re.error) as error:
                raise InputError(f"{path}, line {line}: {error}") from None
        # For `str.translate`: it merges the sounds that nobody keeps apart.
        self.folding = script.unchanged | {ord(pattern.pattern): new for pattern, new in self._rules["same"]}
        if script.nukta:  # Few write it always: ज़ and ज.
            self.folding[ord(script.nukta)] = ""
        self.doubling = "".join(pattern.pattern for pattern, _ in self._rules["doubles"])

    def respelled(self, kind: RuleKind, sounds: str) -> list[str]:
        """Returns `sounds`, and what any number of the rules of a kind make of them."""
        spellings = [sounds]
        for pattern, replacement in self._rules[kind]:
            spellings += [pattern.sub(replacement, s) for s in spellings if pattern.search(s)]
        return list(dict.fromkeys(spellings))

    def rewritten(self, kind: RuleKind, sounds: str) -> str:
        """Applies each rule of a kind in turn."""
        for pattern, replacement in self._rules[kind]:
            sounds = pattern.sub(replacement, sounds)
        return sounds

    def each(self, kinds: Iterable[RuleKind], sounds: str) -> Iterator[str]:
        """Yields what each rule that fits makes of `sounds` by itself."""
        for kind in kinds:
            for pattern, replacement in self._rules[kind]:
                if pattern.search(sounds):
                    yield pattern.sub(replacement, sounds)

    def verdicts(self, kind: RuleKind, sounds: str) -> Iterator[str]:
        """Yields the third column of each rule that fits."""
        return (verdict for pattern, verdict in self._rules[kind] if pattern.search(sounds))

    def stem_shapes(self, sounds: str, unit: str, *, bound: bool, english: bool) -> Iterator[Shape]:
        """Yields the shapes of a stem whose last unit is `unit`."""
        endings: tuple[RuleKind, ...] = ("ending",) if english else ("ending", "clipped", "tail")
        shapes = [Shape(s, bound) for s in (sounds, *self.each(endings, sounds))]
        # In Dravidian languages nine ends like the tens, and has no bound form.
        if not english and unit not in ("9", "19"):
            shapes += [Shape(s, bound=True) for s in self.each(("bound",), sounds)]
        return self._with_vowel_shapes(shapes)

    def suffix_shapes(self, sounds: str) -> Iterator[Shape]:
        return self._with_vowel_shapes([Shape(s) for s in (sounds, *self.each(("tail",), sounds))])

    def _with_vowel_shapes(self, shapes: list[Shape]) -> Iterator[Shape]:
        yield from shapes
        for shape in shapes:
            for sounds in self.each(("vowel",), shape.sounds):
                yield Shape(sounds, shape.bound, before_vowel=True)


def _rule(kind: str, pattern: str, replacement: str) -> tuple[re.Pattern[str], str]:
    if kind not in get_args(RuleKind):
        raise InputError(f"{kind!r} is no kind of rule; the kinds are {', '.join(get_args(RuleKind))}")
    if kind == "same" and (len(pattern) != 1 or len(replacement) > 1):
        raise InputError("`same` takes one sound; write a consonant with the sign that takes its vowel away")
    compiled = re.compile(pattern)
    if "\\" in replacement:
        compiled.sub(replacement, "")  # Fails if it names a group that the pattern lacks.
    return compiled, replacement
