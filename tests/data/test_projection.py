import numpy as np
import pytest

from itn_jax.data.projection import Alignment, Expression, Link, Projector, itermax, label_alignments
from itn_jax.itn.finder import lexicon_finder
from itn_jax.text.units import Morph

pytest_plugins = ["tests.tiny_xlmr"]

RULES = lexicon_finder("ta")


def aligned(tamil, gloss, **words):
    """`words` gives the Tamil word that each unit was aligned with."""
    morphs = (Morph((unit,), tamil.index(w), tamil.index(w) + len(w), w) for unit, w in words.items())
    return Alignment("", tamil, (Expression(0, 0, gloss, tuple(Link((0, 0), morph) for morph in morphs)),))


def labels(examples):
    return [[(entity.spoken, entity.value) for entity in example.entities] for example in examples]


def test_itermax_aligns_mutual_bests_and_then_what_is_left():
    similarity = np.array([[0.9, 0.1, 0.1], [0.8, 0.7, 0.1], [0.1, 0.2, 0.6]])
    # Row 1 prefers column 0, which is taken: 0.8 is discounted to 0.72, and still beats 0.7.
    assert np.argwhere(itermax(similarity)).tolist() == [[0, 0], [1, 0], [2, 2]]
    similarity[1, 1] = 0.75
    assert np.argwhere(itermax(similarity)).tolist() == [[0, 0], [1, 1], [2, 2]]


def test_an_unknown_word_is_labelled_once_two_sentences_agree():
    # The coming week, in a word that the lexicon lacks: "come", and "pay ₹10".
    first = aligned("வரவுள்ள வாரம் வா", "next week", next="வரவுள்ள", week="வாரம்")
    second = aligned("வரவுள்ள வாரம் பத்து ரூபாய் கட்டு", "next week", next="வரவுள்ள", week="வாரம்")
    assert label_alignments([first, first], RULES) == []
    week = "வரவுள்ள வாரம்", "next week"
    assert labels(label_alignments([first, second], RULES)) == [[week], [week, ("பத்து ரூபாய்", "10 INR")]]


def test_a_translation_that_says_something_else_is_dropped():
    assert label_alignments([aligned("நேற்று வா", "tomorrow", tomorrow="நேற்று")], RULES, 1) == []  # Yesterday.


def test_a_stray_alignment_does_not_spoil_what_the_lexicon_finds():
    examples = label_alignments(
        [aligned("நாளைக்கு சீக்கிரம் வா", "tomorrow", tomorrow="சீக்கிரம்")], RULES, 1
    )  # Soon.
    assert labels(examples) == [[("நாளைக்கு", "tomorrow")]]


def test_only_temporal_pairs_are_aligned(tiny_xlmr):
    pairs = [("come next week", "அடுத்த வாரம் வா"), ("come", "வா"), ("today", ""), ("five", "ஐந்து")]
    (alignment,) = Projector(tiny_xlmr).align(pairs)
    assert [link.source for link in alignment.expressions[0].links] == [(5, 9), (10, 14)]


@pytest.mark.slow
def test_the_pretrained_model_aligns_words_across_their_order():
    (alignment,) = Projector().align([("call my mother next week", "அடுத்த வாரம் என் அம்மாவை அழை")])
    assert [link.target.text for link in alignment.expressions[0].links] == ["அடுத்த", "வாரம்"]
