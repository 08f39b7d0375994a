"""The glossary of a language: the roles that its terms.tsv gives to words, for the rules of compounds."""

import collections
import functools
import re
from collections.abc import Sequence
from typing import cast, get_args

from itn_jax.errors import InputError
from itn_jax.files import split_cell
from itn_jax.languages.language import Language
from itn_jax.semiotics.compounds.roles import Role, Term
from itn_jax.text.cache import Cache
from itn_jax.text.tokeniser import clean

_UNKNOWN = Term({})
_LONGEST_WORD = 40
_PATTERN = "~"  # A row that starts so is a regular expression, for the words that no other row lists.
# Only nouns take suffixes.
_INFLECTING = frozenset(
    ("letter", "acronym", "number", "secret", "record", "phone", "label", "domain", "handle", "mail")
)


class Terms:
    def __init__(self, language: Language) -> None:
        self._spelling = spelling = language.spelling
        self._roles: dict[str, dict[Role, str]] = collections.defaultdict(dict)
        self._patterns: list[tuple[re.Pattern[str], Role]] = []
        for number, (words, role, meaning, *_) in language.rows("terms.tsv", 3):
            if role not in get_args(Role):
                raise InputError(f"terms.tsv of {language.code}, line {number}: {role!r} is not a role")
            if words.startswith(_PATTERN):
                self._patterns.append((re.compile(words.removeprefix(_PATTERN)), cast(Role, role)))
                continue
            for word in map(clean, split_cell(words)):
                self._roles[word][cast(Role, role)] = meaning or (word.upper() if role == "letter" else "")
        self._roles = dict(self._roles)
        self._phrases: dict[str, list[list[str]]] = {}
        for first, *rest in sorted((words.split() for words in self._roles if " " in words), key=len)[::-1]:
            self._phrases.setdefault(first, []).append(rest)
        nouns = [word for word, roles in self._roles.items() if not _INFLECTING.isdisjoint(roles)]
        self._stems = {stem: word for word in nouns for stem in spelling.bare_stems(word)}
        self._suffixes = spelling.suffix_pattern([suffix.spelling for suffix in language.suffixes()])
        names = [word for word, roles in self._roles.items() if "letter" in roles and not word.isascii()]
        self._letter = re.compile("|".join(sorted(names, key=len, reverse=True)) or "(?!)")
        self.term, self.letters = Cache(self._look_up).__getitem__, Cache(self._letters).__getitem__

    def phrases(self, word: str) -> Sequence[Sequence[str]]:
        return self._phrases.get(word.lower(), ())

    def in_latin(self, word: str) -> str:
        return self._spelling.to_latin(word)

    def _look_up(self, word: str) -> Term:
        word = clean(word).replace("’", "'")
        if word in self._roles:
            return Term(self._roles[word])
        if len(word) > _LONGEST_WORD:
            return _UNKNOWN
        sounds = self._spelling.to_sounds(word)
        for cut in range(len(sounds) - 1, 0, -1):
            if sounds[:cut] in self._stems and (found := self._suffixes.fullmatch(sounds, cut)):
                roles = self._roles[self._stems[sounds[:cut]]]
                nominal = {role: meaning for role, meaning in roles.items() if role in _INFLECTING}
                return Term(nominal, self._spelling.to_letters(found["suffix"]))
        return Term({role: "" for pattern, role in self._patterns if pattern.fullmatch(word)})

    def _letters(self, word: str) -> Sequence[str]:
        names = self._letter.findall(clean(word)[:_LONGEST_WORD])
        is_spelled = len(names) > 1 and "".join(names) == clean(word)
        return [self._roles[name]["letter"] for name in names] if is_spelled else ()


@functools.cache
def glossary(language: Language) -> Terms:
    return Terms(language)
