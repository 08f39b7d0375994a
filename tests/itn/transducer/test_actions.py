"""Actions, and reading them back, with no network."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.data.examples import label
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.spans.finder import read_output
from itn_jax.itn.transducer.actions import COPY, SYMBOLS, action_ids, action_targets, read_actions
from itn_jax.stages.figures import result_of
from itn_jax.text.tokeniser import split_letters

RULES = lexicon_finder("ta")
PAY = "அது ஐநூறு ரூபா கட்டு"  # That, five hundred, rupees, pay.


def actions(text, *, values=True):
    _, entities, morphs, _ = label(text, RULES)
    return action_targets(text, morphs, entities if values else (), SYMBOLS, "ta")["actions"]


def result(text, ids, *, values=True):
    written = np.stack([ids, np.ones(len(ids))], axis=1)
    output = read_actions(split_letters(text), written, SYMBOLS, has_values=values)
    return result_of(text, read_output(text, output, RULES), "ta")


def test_a_word_is_copied_in_one_action_and_a_value_follows_its_units():
    assert [SYMBOLS[action] for action in actions(PAY)] == [
        *("<copy>", "<3>", "5", "1C", "<copy>", "<2>", "INR"),
        *("MONEY", "5", "0", "0", " ", "INR", "<copy>", "<copy>"),
    ]


@pytest.mark.parametrize("values", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        PAY,
        "",
        "“முப்பத்தஞ்சில்”, day after tomorrow",  # In thirty-five.
        "இந்த மாதத்தவணை ஐந்தாம் தேதி",  # This month's instalment, on the fifth.
        f"{'.' * 40}ஐந்து",  # Five.
    ],
)
def test_the_right_actions_give_the_lexicons_result(text, values):
    found, expected = result(text, actions(text, values=values), values=values), label(text, RULES)
    assert [(e.value, e.written) for e in found.entities] == [(e.value, e.written) for e in expected.entities]


def test_a_value_that_its_units_deny_is_reported_and_not_written():
    ids = actions(PAY)
    (ids[8],) = action_ids("6")
    found = result(PAY, ids)
    assert (found.written, [entity.value for entity in found.entities]) == (PAY, ["600 INR"])


def test_a_number_that_the_actions_ran_out_in_stays_spoken():
    text = "முப்பது ஐந்து"  # Thirty five.
    assert result(text, actions(text, values=False)[:3], values=False).written == text


@given(
    st.lists(st.integers(COPY, len(SYMBOLS) - 1), max_size=4),
    st.lists(st.integers(COPY, len(SYMBOLS) - 1), max_size=4),
    st.booleans(),
)
def test_whatever_is_said_of_two_words_the_others_are_kept(first, second, values):
    said = [[action for action in some if action != COPY] for some in (first, second)]
    written = result(PAY, np.array([COPY, 3, *said[0], COPY, 2, *said[1], COPY, COPY]), values=values).written
    assert written.startswith("அது ") and written.endswith(" கட்டு")
