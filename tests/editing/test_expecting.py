import pytest

import itn_jax

NORMALIZER = itn_jax.Normalizer()


@pytest.mark.parametrize(
    ("expect", "spoken", "written", "values"),
    [
        ("amount", "twelve fifty", "12.50", ["12.5"]),
        ("amount", "five", "5", ["5"]),
        ("amount", "twelve hundred dollars", "$1,200", ["1200 USD"]),
        ("amount", "for two people it's three forty five", "for two people it's 3.45", ["2", "3.45"]),
        ("time", "twelve fifty", "12:50", ["12:50"]),
        ("time", "ten to two", "1:50", ["1:50"]),
        ("time", "that one at six", "that one at 6", ["6:00"]),
        ("time", "அஞ்சரை", "5:30", ["5:30"]),  # Five and a half.
        ("digits", "twelve fifty", "1250", ["1250"]),
        ("digits", "it's oh um seven, double two thanks", "it's 0722 thanks", ["0722"]),
        ("date", "three fourteen", "3/14", ["--03-14"]),
        ("date", "twelve twenty five eighty", "12/25/80", ["1980-12-25"]),
        ("date", "the fifth", "the 5th", ["---05"]),
        ("phone", "five five five twelve thirty four", "555-1234", ["5551234"]),
        ("expiry", "twelve thirty", "12/30", ["2030-12"]),
        ("expiry", "march twenty eight", "march 2028", ["2028-03"]),
        ("time", "i don't know", "i don't know", []),
    ],
)
def test_a_bare_number_is_what_was_asked_for(expect, spoken, written, values):
    result = NORMALIZER(spoken, expect=expect)
    assert (result.written, [entity.value for entity in result.entities]) == (written, values)


def test_the_locale_decides_cents_and_the_order_of_a_date():
    indian = itn_jax.Normalizer(locale="en-IN")
    assert indian("two fifty", expect="amount").entities[0].value == "250"
    assert indian("three four", expect="date").entities[0].value == "--04-03"


def test_a_price_in_pairs_names_its_other_reading():
    (entity,) = NORMALIZER("two fifty", expect="amount").entities
    assert entity.confidence < 0.9 and entity.alternatives[0].value == "250"


def test_one_call_wins_over_the_normalizer_and_leaves_it_as_it_was():
    normalizer = itn_jax.Normalizer(expect="time")
    assert [normalizer("twelve fifty", expect=kind).written for kind in ("digits", None)] == ["1250", "12:50"]
    assert normalizer.live(expect="digits").update("twelve fifty").provisional == "1250"


def test_digits_that_were_asked_for_are_a_secret():
    assert itn_jax.normalize("twelve fifty", expect="digits", redact=True).written == "[CODE]"
    assert itn_jax.normalize("twelve fifty", expect="time", redact=True).written == "12:50"


def test_an_unknown_kind_is_refused():
    with pytest.raises(itn_jax.InputError, match="choose from amount"):
        NORMALIZER("five", expect="age")
