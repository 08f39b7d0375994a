"""No partial result shows what the next words make a secret."""

import re

import pytest

import itn_jax

NORMALIZER = itn_jax.Normalizer(redact=True)
LONG = "so as i was saying we have been with you for a long while and we would like to stay on"


def screens(live, line):
    """Yields all that is on the screen after each word, and at the end."""
    settled, words = "", line.split()
    for count in range(1, len(words) + 2):
        update = live.update(words[:count]) if count <= len(words) else live.finish()
        settled += update.settled
        yield settled + update.provisional


@pytest.mark.parametrize(
    ("line", "trace"),
    [
        (
            "it is four two four two four two four two four two four two four two four two thanks",
            r"\d|four|two",
        ),
        ("call me on two oh two and then five five five oh one four three please", r"\d|two|five"),
        ("i was born on the fourteenth of august nineteen seventy two you see", r"\d|teen|august"),
        ("my last name is spelled z i e l i n s k i thanks", r"\bz\b"),
        ("my passport number is k as in kilo eight two six one four", r"\bk|\d"),
        ("write to mara dot quill at example dot com please", "quill|example"),
        (f"my pin is four eight two six {LONG} so four eight two six {LONG}", r"\d|four|six"),
    ],
)
def test_an_open_run_is_held_back(line, trace):
    shown = list(screens(NORMALIZER.live(), line))
    assert not any(re.search(trace, screen) for screen in shown)
    assert shown[-1] == NORMALIZER(line).written


def test_a_number_shows_once_the_next_word_ends_it():
    assert list(screens(NORMALIZER.live(), "it costs fifty dollars"))[1:4] == [
        "it costs",
        "it costs",
        "it costs $50",
    ]


def test_a_name_is_masked_wherever_the_settled_words_end():
    line = f"{LONG} my name is hope {LONG}"
    assert not any("hope" in screen for screen in screens(NORMALIZER.live(), line))


def test_one_channel_hears_what_the_other_asks():
    call = itn_jax.Call()
    agent, caller = NORMALIZER.live(call=call), NORMALIZER.live(call=call)
    agent.update("and the cvv", final=True)
    caller.update("731", final=True)
    assert caller.finish().settled == "[CODE]"
