"""Windows, with the lexicon standing in for a network."""

import pytest

from itn_jax.data.examples import label
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.spans.finder import Claim, Output, SpanFinder
from itn_jax.itn.spans.morphs import letter_offsets, writable_spans
from itn_jax.text.doc import Doc

RULES = lexicon_finder("ta")


class Oracle:
    def __init__(self, values):
        self.values, self.longest = values, 0

    def write(self, letters):
        self.longest = max(self.longest, len(letters))
        text, entities, morphs, _ = label("".join(letters), RULES)
        at = letter_offsets(letters).index
        claims = [Claim(at(e.start), at(e.end), e.kind, e.value, 1.0) for e in entities]
        return Output(writable_spans(text, morphs, "ta"), claims if self.values else None)


@pytest.mark.parametrize("values", [False, True])
def test_no_window_cuts_an_amount(values):
    # Pay ₹31,835 now. The dots move each amount to another place in its window.
    amount = "முப்பத்தோராயிரத்தி எட்நூத்தி முப்பத்தஞ்சு ரூபா கட்டுங்க"
    text, oracle = " ".join(f"{amount}{'.' * (n % 7)}" for n in range(60)), Oracle(values)
    (matches,) = SpanFinder(oracle, RULES).recognize([Doc(text)])
    assert [str(match.value) for match in matches] == ["31835 INR"] * 60
    assert oracle.longest < 256
