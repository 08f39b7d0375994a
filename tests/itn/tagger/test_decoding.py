"""Labels and decoding, on made-up scores."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from itn_jax.data.examples import label
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.tagger.decoding import best_tags
from itn_jax.itn.tagger.finder import read_scores
from itn_jax.itn.tagger.labels import TAGS, letter_targets, relabelled, unit_labels
from itn_jax.itn.tagger.scoring import LetterScores
from itn_jax.stages.figures import result_of
from itn_jax.text.tokeniser import split_letters

LABELS = unit_labels()
VALID = re.compile("(O|U|BI+L?|BL)*")


def targets(text):
    example = label(text, lexicon_finder("ta"))
    return letter_targets(text, example.morphs, [entity.end for entity in example.entities], LABELS)


def written(text, tags, units, marks):
    bits = (np.asarray(marks)[:, None] >> np.arange(3)) & 1
    scores = LetterScores(np.eye(5)[tags], np.asarray(units), np.ones(len(tags)), 2.0 * bits - 1)
    return result_of(text, read_scores(text, split_letters(text), scores, LABELS, lexicon_finder("ta")), "ta")


@pytest.mark.parametrize("missing", ["5 1C", "INR", "10"])
def test_targets_are_mapped_to_other_labels_as_they_would_be_made(missing):
    text = "ஐநூறு ரூபா தா பத்து"  # Give 500 rupees, ten.
    example, fewer = label(text, lexicon_finder("ta")), [name for name in LABELS[::-1] if name != missing]
    made = letter_targets(text, example.morphs, [entity.end for entity in example.entities], fewer)
    np.testing.assert_equal(relabelled(targets(text), LABELS, fewer), made)


def test_tags_are_the_papers():
    found = targets("ஐநூறு ரூபா தா")  # Give 500 rupees.
    assert "".join(TAGS[tag] for tag in found["tags"]) == "BIIOBLOO"
    assert [LABELS[unit] for unit in found["units"][[0, 4]]] == ["5 1C", "INR"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "இந்த மாதத்தவணை முப்பத்தோராயிரத்தி எட்நூத்தி முப்பத்தஞ்சிருவா",
            "இந்த மாதத்தவணை ₹31,835",
        ),  # This month's instalment.
        ("முப்பத்தஞ்சில் முப்பத்தஞ்சாம் மூணா", "35இல் 35ஆம் 3ஆ"),  # In 35; 35th; three?
        ("பத்தே கால் மணிக்கு எட்டடி", "10:15 மணிக்கு 8 அடி"),  # At a quarter past ten; eight feet.
        ("December thirty first", "December 31st"),
    ],
)
def test_perfect_scores_decode_to_what_was_labelled(text, expected):
    assert written(text, **targets(text)).written == expected


@given(st.integers(0, 10**6), st.integers(1, 5))
def test_a_stretch_gets_its_likeliest_valid_tags(seed, length):
    probabilities = np.random.default_rng(seed).dirichlet([0.01, 1, 1, 1, 1], length) + 1e-12

    def likelihood(tags):
        return np.prod([probabilities[at, TAGS.index(tag)] for at, tag in enumerate(tags)])

    best = max(filter(VALID.fullmatch, map("".join, itertools.product(TAGS, repeat=length))), key=likelihood)
    assert likelihood(best_tags(probabilities)) == pytest.approx(
        likelihood(best)
    ) or 0 in probabilities.argmax(1)


@given(st.integers(0, 10**6))
def test_tags_are_always_valid(seed):
    assert VALID.fullmatch(best_tags(np.random.default_rng(seed).dirichlet([2, 1, 1, 1, 1], 40)))


@given(st.integers(0, 10**6))
@example(1050)  # A sealed joint that no reading spans.
@example(8471)  # A space that is tagged as a scale word.
def test_whatever_the_network_emits_other_text_is_unchanged(seed):
    text, rng = "சரி, ab அது; 12 x@y.in வா போ கடை", np.random.default_rng(seed)  # Any words will do.
    count = len(split_letters(text))
    result = written(
        text,
        rng.choice([0, 1, 2, 2, 3, 4], count),
        rng.integers(len(LABELS), size=count),
        rng.integers(8, size=count),
    )
    rebuilt, position = "", 0
    for entity in result.entities:
        rebuilt, position = rebuilt + text[position : entity.start] + entity.written, entity.end
    assert rebuilt + text[position:] == result.written
    assert " 12 x@y.in " in result.written


def test_a_number_tagged_in_half_a_word_leaves_its_neighbours_spoken():
    text = "ஆயிரத்து ஐநூறு ரூபா"  # 1,500 rupees, of which the network misses the first letter.
    found = targets(text)
    found["tags"][:2] = TAGS.index("O"), TAGS.index("B")
    assert written(text, **found).written == text
