"""A run of bootstrapping: its folder, its rounds, and the files that it leaves."""

import itertools
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from itn_jax.data.bootstrap import generated, sheet
from itn_jax.data.bootstrap.candidates import Candidate, find_candidates
from itn_jax.data.bootstrap.classifier import OUT_OF_PLACE, Classifier
from itn_jax.data.bootstrap.company import Company
from itn_jax.data.bootstrap.decisions import Decision, Decisions, Start, starting_entries
from itn_jax.data.bootstrap.embeddings import Embed, ngram_vectors
from itn_jax.data.bootstrap.pairs import write_pairs
from itn_jax.data.bootstrap.questions import Question, ask_about
from itn_jax.data.bootstrap.transcripts import Transcripts
from itn_jax.data.examples import label, write_examples
from itn_jax.errors import InputError
from itn_jax.itn.finder import LexiconFinder
from itn_jax.itn.tagger.proposals import ordinary_words
from itn_jax.languages.entries import Entry, write_entries
from itn_jax.languages.language import Language

DECISIONS, SHEET, LEXICON, PAIRS = "decisions.tsv", "review.tsv", "lexicon.tsv", "pairs.tsv"
EXACT, BOOTSTRAPPED = "exact.jsonl", "bootstrapped.jsonl"
_UNLIKE = "it stands where numbers do, but is like no known spelling"
_NUMERALS_COMPANY = 4.0  # Log-odds.


class Declined(NamedTuple):
    spelling: str
    occurrences: int
    resembles: str
    reason: str

    @property
    def is_likely(self) -> bool:
        return self.reason != OUT_OF_PLACE


class BootstrapRun:
    """Starts a run in `folder`, or takes up the one that is there, with the answers in its spreadsheet.

    Args:
      start: what is known at first; by default what the run began with, or else the built-in lexicon.
      additions: the user's own entries, which are known as well.
      embed: what the classifier sees of a word.
      known: the entries to start from, in the place of those that `start` names.
    """

    def __init__(
        self,
        folder: Path,
        language: Language,
        start: Start | None = None,
        additions: Iterable[Entry] = (),
        embed: Embed = ngram_vectors,
        known: Sequence[Entry] = (),
    ) -> None:
        self.folder, self._language, self._embed = folder, language, embed
        taken = [name for name in (LEXICON, PAIRS, SHEET, EXACT, BOOTSTRAPPED) if (folder / name).exists()]
        if taken and not (folder / DECISIONS).exists():
            raise InputError(
                f"{folder}: it has no {DECISIONS}, and its {taken[0]} would be replaced; use another folder"
            )
        folder.mkdir(parents=True, exist_ok=True)
        self.decisions = Decisions(folder / DECISIONS, language, start)
        self._take_answers()
        self._base = list(known) or starting_entries(language, self.decisions.start)
        self._warm = generated.warm_entries(language) if self.decisions.start == "warm" else []
        self._additions = [*generated.new_stems(language, self._base, self._warm), *additions]
        self._transcripts = Transcripts(())
        self._classifier: Classifier | None = None
        self._asked: set[str] = set()

    def exact_finder(self) -> LexiconFinder:
        """Returns what matches the starting entries as whole words, with no sound rule and no suffix."""
        return LexiconFinder.of(
            self._language.code, [*self._warm, *self._base, *self._additions], inflect=False
        )

    def finder(self) -> LexiconFinder:
        return LexiconFinder.of(self._language.code, [*self._base, *self._grown()])

    def search(self, sentences: Iterable[str]) -> None:
        """Sets the transcripts in which the rounds look for spellings."""
        self._transcripts = Transcripts(sentences)

    def classify(self) -> int:
        """Runs a round with the classifier, and returns how many spellings it accepted.

        What it turns down is not recorded: a larger lexicon, or a person, may judge otherwise.
        """
        candidates = self._candidates()
        accepted = [c for c in candidates if not self._objection(c, candidates)]
        self.decisions.record(Decision(c.entry, c.nearest, "classifier") for c in accepted)
        return len(accepted)

    def declined(self) -> list[Declined]:
        """Returns what the classifier turns down: the commonest first, and last what is out of place."""
        candidates = self._candidates()
        judge, seen = self._judge(candidates), {word for c in candidates for word in c.words}
        candidates.sort(key=judge.evidence, reverse=True)
        near = [
            Declined(c.spelling, c.occurrences, c.nearest, why)
            for c in candidates
            if (why := self._objection(c, candidates))
        ]
        lexicon = self.finder().scanner.lexicon
        far = [
            Declined(word, self._transcripts.counts[word], "", _UNLIKE)
            for word in Company(self._transcripts, lexicon).unknown_words(_NUMERALS_COMPANY)
            if word not in seen and word not in self.decisions
        ]
        return sorted(
            [*far, *near], key=lambda item: (not item.is_likely, -item.occurrences * item.is_likely)
        )

    def questions(self, limit: int) -> list[Question]:
        """Returns a round's questions: likely and common spellings first, and none that was just skipped."""
        candidates = [c for c in self._candidates() if c.spelling not in self._asked]
        promise = {c: self._judge(candidates).evidence(c) + math.log(c.occurrences) / 2 for c in candidates}
        candidates.sort(key=promise.__getitem__, reverse=True)
        self._asked.update(c.spelling for c in candidates[:limit])
        return [ask_about(candidate, self._transcripts) for candidate in candidates[:limit]]

    def write_lexicon(self) -> None:
        write_entries(self.folder / LEXICON, self._grown())
        write_pairs(
            self.folder / PAIRS, ((d.known, d.entry.spelling) for d in self.decisions.accepted() if d.known)
        )

    def write_labels(self, sentences: Sequence[str]) -> tuple[int, int]:
        """Writes the sentences that have an entity, and returns how many by exact matching and in the end."""
        return (
            _write_labelled(self.folder / EXACT, sentences, self.exact_finder()),
            _write_labelled(self.folder / BOOTSTRAPPED, sentences, self.finder()),
        )

    def _objection(self, candidate: Candidate, candidates: Sequence[Candidate]) -> str | None:
        """The built-in lexicon chose the tagger's everyday words, so no other start may use them."""
        tagger = self._language.tagger if self.decisions.start == "builtin" else ""
        if candidate.spelling in ordinary_words(tagger):
            return OUT_OF_PLACE
        return self._judge(candidates).objection(candidate)

    def _judge(self, candidates: Sequence[Candidate]) -> Classifier:
        """Returns the classifier. It learns once, so that it does not go on to learn its own mistakes."""
        if self._classifier is None:
            self._classifier = Classifier(self._transcripts, self.finder(), candidates, self._embed)
        return self._classifier

    def _grown(self) -> list[Entry]:
        return [*self._additions, *(decision.entry for decision in self.decisions.accepted())]

    def _candidates(self) -> list[Candidate]:
        found = find_candidates(self._language, self._transcripts.counts, [*self._base, *self._grown()])
        return [candidate for candidate in found if candidate.spelling not in self.decisions]

    def _take_answers(self) -> None:
        path = self.folder / SHEET
        if path.exists() and (answers := sheet.read_sheet(path)):
            self.decisions.record(answers)
            sheet.set_aside(path)


def _write_labelled(path: Path, sentences: Iterable[str], finder: LexiconFinder) -> int:
    counter = itertools.count()
    examples = (example for text in sentences if (example := label(text, finder)).entities)
    write_examples(
        path, (example for example, _ in zip(examples, counter, strict=False)), finder.language.code
    )
    return next(counter)
