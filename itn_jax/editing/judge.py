"""Answers a question about a few words from their neighbours: is this "period" a mark, or a word?

It is a logistic regression. A question belongs to some *groups*, from its kind down to its very words, and
each fact about its neighbours has a weight in each group. So what is learned of "period" holds for "colon".
"""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from itn_jax.itn.chooser.features import Classes, read_classes
from itn_jax.networks import model_folder

KIND, FEATURES, CLASSES = "judge", "features.txt", "classes.txt"
EDGE = "<edge>"


class Question(NamedTuple):
    groups: tuple[str, ...]
    words: dict[str, str]  # By their roles: {"b1": "trial", "a1": "ends"} for those before and after.
    pairs: tuple[tuple[str, str], ...]  # The roles whose words count together too.

    def features(self, classes: Classes) -> Iterator[str]:
        broad = {
            role: classes.get(word, (word if len(word) < 2 or word[0] == "<" else "?",))[0]
            for role, word in self.words.items()
        }
        facts = [""]
        for role, word in self.words.items():
            facts += f"{role}={word}", f"{role}~{broad[role]}", f"{role}-{word[-2:]}"
            if word in classes:
                facts.append(f"{role}~{'.'.join(classes[word])}")
        for one, other in self.pairs:
            facts += (
                f"{one}={self.words[one]} {other}={self.words[other]}",
                f"{one}~{broad[one]} {other}~{broad[other]}",
            )
            facts += (
                f"{one}={self.words[one]} {other}~{broad[other]}",
                f"{one}~{broad[one]} {other}={self.words[other]}",
            )
        return (f"{group}|{fact}" for group in self.groups for fact in facts)


def around(groups: tuple[str, ...], keys: Sequence[str], first: int, stop: int) -> Question:
    """Asks about the words `first:stop` by the three before them and the two after."""
    places = {"b3": first - 3, "b2": first - 2, "b1": first - 1, "a1": stop, "a2": stop + 1}
    words = {role: word_at(keys, place) for role, place in places.items()}
    return Question(groups, words, (("b2", "b1"), ("b1", "a1"), ("a1", "a2")))


def word_at(keys: Sequence[str], place: int) -> str:
    return keys[place] if 0 <= place < len(keys) else EDGE


class Judge:
    def __init__(self, stored: model_folder.StoredModel) -> None:
        names = stored.file(FEATURES).decode().split("\n")
        self._weights = dict(zip(names, stored.params["weights"].tolist(), strict=True))
        self.classes = read_classes(stored.file(CLASSES))

    def odds(self, question: Question) -> float:
        """Returns the log odds of a yes."""
        return sum(filter(None, map(self._weights.get, question.features(self.classes))))


@functools.cache
def shipped(name: str) -> Judge:
    return Judge(model_folder.load(name))
