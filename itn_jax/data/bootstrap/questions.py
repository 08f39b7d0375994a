"""What a person is asked about a candidate, at a terminal or in a spreadsheet."""

import itertools
from typing import NamedTuple

from itn_jax.data.bootstrap.candidates import Candidate
from itn_jax.data.bootstrap.decisions import REJECTED, Decision
from itn_jax.data.bootstrap.transcripts import Transcripts
from itn_jax.languages.entries import Entry
from itn_jax.text.units import Unit

QUOTES = 3


class Question(NamedTuple):
    suggestion: Entry
    resembles: str
    occurrences: int = 0
    quotes: tuple[str, ...] = ()

    def answer(self, units: tuple[Unit, ...]) -> Decision:
        """Returns the decision that the spelling means `units`, which may be REJECTED."""
        is_corrected = units not in (self.suggestion.units, REJECTED)
        return Decision(
            self.suggestion._replace(units=units), "" if is_corrected else self.resembles, "person"
        )


def ask_about(candidate: Candidate, transcripts: Transcripts) -> Question:
    # Each word that the spelling stands in is shown once before any is shown twice.
    in_turn = itertools.chain(*itertools.zip_longest(*map(transcripts.quotes, candidate.words[:QUOTES])))
    quotes = tuple(dict.fromkeys(filter(None, in_turn)))[:QUOTES]
    return Question(candidate.entry, candidate.nearest, candidate.occurrences, quotes)
