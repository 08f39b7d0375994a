"""What is masked in speech, and what stays."""

import importlib
import random
import re
import string
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import itn_jax
from itn_jax.languages.en import verbalizer as english
from itn_jax.languages.language import load
from itn_jax.languages.spoken_words import REGISTERS
from itn_jax.languages.verbalizer import Verbalizer
from itn_jax.redaction import names

CASES = Path(__file__).with_name("cases")
NORMALIZER = itn_jax.Normalizer(redact=True)


def masked(text, normalizer=NORMALIZER):
    return "\n".join(result.text for result in normalizer.batch(text.split("\n")))


@pytest.mark.parametrize(
    ("name", "recall"),
    [
        ("secrets_turns", 99),
        ("secrets_calls", 99),
        ("more_turns", 95),
        ("more_calls", 93),
        ("hi_secrets", 99),
        ("ml_secrets", 99),
    ],
)
def test_the_cases(monkeypatch, name, recall):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    found = importlib.import_module("redaction").tally(
        (CASES / f"{name}.txt").read_text("utf-8").splitlines()
    )
    assert found.recall >= recall and found.kept >= 98


@pytest.mark.parametrize(
    ("spoken", "expected"),
    [
        ("it's bill from accounts\nand your id bill", "it's [NAME] from accounts\nand your id [NAME]"),
        ("it's the bill from march", "it's the bill from march"),
        ("the policy number\nh o dash four four two one nine", "the policy number\n[CODE]"),
        ("the policy number\nh o hyphen four four two one nine", "the policy number\n[CODE]"),
        ("the policy number\nh o stroke four four two one nine", "the policy number\n[CODE]"),
        ("quote invoice f a three one seven four", "quote invoice [CODE]"),
        ("my nephew will is coming", "my nephew [NAME] is coming"),
        ("my nephew will come", "my nephew will come"),
        ("desmond pike he was here", "[NAME] he was here"),
        ("reverend adeyemi suggested a psalm", "reverend [NAME] suggested a psalm"),
        (
            "date of birth\ntwelfth october two thousand four twenty one years old",
            "date of birth\n[BIRTH] years old",
        ),
        ("his name is imtiaz mobile to follow", "his name is [NAME] mobile to follow"),
        ("will i post them to rose cottage chapel lane", "will i post them to [STREET]"),
        ("my pin code is six lakh forty two thanks", "my pin code is [STREET] thanks"),
        ("சண்முகத்துக்கு கூப்பிடுங்க", "[NAME] கூப்பிடுங்க"),  # Call Shanmugam.
        ("பிரவீன் வருவாரு", "[NAME] வருவாரு"),  # Praveen will come.
        ("i'll tell miss frost", "i'll tell miss [NAME]"),
        ("the gate's two four six eight", "the gate's [CODE]"),
        ("வழங்குபவர் திரு சி ராஜாங்கம்", "வழங்குபவர் [NAME]"),  # It is given by Mr C. Rajangam.
        ("பூட்டு நம்பர் நாலு ஜீரோ ஏழு", "பூட்டு நம்பர் [CODE]"),  # The lock's number is 407.
        ("மேரியின் வீடு", "[NAME] வீடு"),  # Mary's house.
        ("ബാബുവിന് കൊടുക്ക്", "[NAME] കൊടുക്ക്"),  # Give it to Babu.
        ("ശിവന്റെ കട", "[NAME] കട"),  # Sivan's shop.
        ("അനുവാദം വേണം", "അനുവാദം വേണം"),  # Permission is needed: no Anu.
        ("भतीजा आएगा छोटू", "भतीजा आएगा [NAME]"),  # My nephew Chhotu will come.
        ("टोकरा लाओ", "टोकरा लाओ"),  # Bring the basket, which sounds like the surname Dogra.
        ("என் பேரு மணி", "என் பேரு [NAME]"),  # My name is Mani, which is also "o'clock".
        ("ஆயிஷாகிட்ட குடுங்க", "[NAME] குடுங்க"),  # Give it to Ayesha.
        ("पता बताइए\nबी बयालीस शाहपुरा", "पता बताइए\n[STREET]"),  # Say the address. B-42, Shahpura.
        ("പാസ്‌വേഡ് മുല്ല അറ്റ് ഫൈവ് സിക്സ് ടു അടിച്ചിട്ട്", "പാസ്‌വേഡ് [CODE] അടിച്ചിട്ട്"),  # On typing mulla@562.
        ("My card is 4242-4242-4242-4242.", "My card is [CODE]."),
        ("It's 4532 7719 0264 8853, I think.", "It's [CODE], I think."),  # Its check digit is wrong.
        ("GB29 NWBK 6016 1331 9268 19 is the IBAN", "[CODE] is the IBAN"),
        ("ओटीपी बताइए\nआठ लाख बारह हज़ार तीन सौ पाँच", "ओटीपी बताइए\n[CODE]"),  # Say the OTP. 812,305.
        (
            "the card number\n4532 7719 0264 8853 and the other is seven three two",
            "the card number\n[CODE] and the other is [CODE]",
        ),
        ("OTP बताओ\ndouble five zero eight पैसे कल दूंगा", "OTP बताओ\n[CODE] पैसे कल दूंगा"),  # I will pay tomorrow.
        ("on march third twenty twenty one is my birthday", "on [BIRTH] is my birthday"),
        ("वह दस मई दो हज़ार इक्कीस को पैदा हुई", "वह [BIRTH] को पैदा हुई"),  # She was born on 10 May 2021.
        (
            "policy number and date of birth\nh l seven eight zero four two nine",
            "policy number and date of birth\n[CODE]",
        ),
        ("What is your PIN?\nHang on.\n4826.", "What is your PIN?\nHang on.\n[CODE]."),
        ("What is your PIN?\n\n4826.", "What is your PIN?\n\n4826."),
        ("PIN?\n4826.\nAnd how much?\n1500.", "PIN?\n[CODE].\nAnd how much?\n1500."),
        ("my pin is 4826\nso forty eight twenty six then", "my pin is [CODE]\nso [CODE] then"),
        ("my pin is 1500\nyou owe $1500", "my pin is [CODE]\nyou owe $1500"),
        ("i told quillan\nmy name is quillan", "i told [NAME]\nmy name is [NAME]"),
        (
            "my name is kavitha\nகவிதாவுக்கு அனுப்புங்க",
            "my name is [NAME]\n[NAME] அனுப்புங்க",
        ),  # Send it to Kavitha.
        ("Born on 4 June 1984, seen on 9 June at 3:30.", "Born on [BIRTH], seen on 9 June at 3:30."),
        ("I'm at 61 Marlowe Road and it's £34.99.", "I'm at [STREET] and it's £34.99."),
        ("the password?\nIt is capital T, tiger, 4 9.", "the password?\nIt is [CODE]."),
        ("your reference\nq for queen seven x for x ray two nine", "your reference\n[CODE]"),
        ("and the name on the card\nj r ashworth", "and the name on the card\n[NAME]"),
        ("My postcode is LS8 4QT.\n4QT, lovely.", "My postcode is [STREET].\n[STREET], lovely."),
        ("I moved to 2208 Larkspur Drive in 2021.", "I moved to [STREET] in 2021."),
        ("exp 09/28, charged 45.00", "exp [CODE], charged 45.00"),
        ("என் பெயர் கவிதா எனக்கு வேணும்", "என் பெயர் [NAME] எனக்கு வேணும்"),  # My name is Kavitha, I want it.
        ("நன்றி மீனாட்சி மேடம்", "நன்றி [NAME] மேடம்"),  # Thanks, Meenakshi madam.
        ("bill will pay the bill for the iphone fifteen", "bill will pay the bill for the iphone fifteen"),
    ],
)
def test_examples(spoken, expected):
    assert masked(spoken) == expected


def test_each_feature_of_a_name_has_a_weight():
    source = Path(names.__file__).read_text("utf-8")
    named = set(re.findall(r"^ {12}(\w+)=", source, re.MULTILINE))
    assert len(named) > 10 and named <= set(names.weights())


@pytest.mark.parametrize(
    ("mask", "expected"),
    [
        ("phone", "Mrs Okoro paid $250, pin 4826, call [PHONE]"),
        ("name, code", "Mrs [NAME] paid $250, pin [CODE], call 202-555-0143"),
        ("digits", "Mrs [NAME] paid $[CODE], pin [CODE], call [PHONE]"),
        (["name", "digits"], "Mrs [NAME] paid $[CODE], pin [CODE], call [CODE]"),
    ],
)
def test_mask_names_the_kinds(mask, expected):
    line = "Mrs Okoro paid $250, pin 4826, call 202-555-0143"
    assert masked(line, itn_jax.Normalizer(redact=True, mask=mask)) == expected


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--mask", "phone"], "add --redact"), (["--redact", "--mask", "faces"], "'faces'")],
)
def test_a_mask_that_cannot_be_used_is_refused(cli, arguments, cause):
    done = cli("normalize", *arguments, stdin="call 202-555-0143")
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


def test_further_spans_are_masked_and_known_again():
    def drugs(text):
        return [(*found.span(1), "drug") for found in re.finditer(r"takes (\w+)", text)]

    normalizer = itn_jax.Normalizer(redact=True, secrets=drugs)
    assert (
        masked("he takes ramipril\nis ramipril in stock", normalizer) == "he takes [DRUG]\nis [DRUG] in stock"
    )
    with pytest.raises(itn_jax.InputError, match="inside the text"):
        itn_jax.normalize("hi", redact=True, secrets=lambda text: [(0, 9, "NAME")])


def test_a_call_carries_a_question_from_one_line_to_the_next():
    call = itn_jax.Call()
    assert [NORMALIZER(turn, call=call).written for turn in ("and the cvv", "731")] == [
        "and the cvv",
        "[CODE]",
    ]
    assert NORMALIZER("731").written == "731" and "731" not in repr(call)


def luhn(digits):
    total = sum(sum(divmod(int(d) * (2 - n % 2), 10)) for n, d in enumerate(reversed(digits)))
    return digits + str(-total % 10)


def verhoeff(digits):
    """The check digit of Aadhaar, by the dihedral group of order 10."""

    def times(a, b):
        return (a + b) % 5 + 5 * (b > 4) if a < 5 else (a - b) % 5 + 5 * (b < 5)

    check = 0
    for place, digit in enumerate(map(int, reversed(digits)), 1):
        for _ in range(place % 8):
            digit = int("1576283094"[digit])
        check = times(check, digit)
    return digits + str(next(digit for digit in range(10) if times(check, digit) == 0))


def secret_number(rng):
    def some(count):
        return "".join(rng.choices(string.digits, k=count))

    return rng.choice(
        [
            luhn(rng.choice("456") + some(14)),
            luhn("37" + some(12)),
            f"{rng.randrange(100, 666)}{rng.randrange(10, 100)}{some(4)}",
            verhoeff(rng.choice("23456789") + some(10)),
            rng.choice("6789") + some(9),
        ]
    )


def spoken_groups(digits, rng):
    voices = [
        str,
        english.Verbalizer(english.ACCENTS[0], rng).digits,
        lambda group: " ".join(english.Verbalizer(english.ACCENTS[0], rng).cardinal(int(d)) for d in group),
        lambda group: (
            english.Verbalizer(english.ACCENTS[0], rng).cardinal(int(group))
            if group[0] != "0" and len(group) < 4
            else group
        ),
        lambda group: " ".join(Verbalizer(load("ta"), register, rng).number(digit) for digit in group),
    ]
    register, own = rng.choice(REGISTERS), rng.sample(voices, rng.choice((1, 1, 2)))
    size = rng.choice((1, 2, 3, 4, 4, 5, 20))
    return [rng.choice(own)(digits[at : at + size]) for at in range(0, len(digits), size)]


SEPARATORS = [" ", "-", ", ", ". ", " uh ", " yeah ", " and then ", " dash ", "\n", "\nokay\n"]
FRAMES = ["{}", "it's {} thanks", "my number is {}", "well i have {} written down here"]


@settings(max_examples=400)
@given(st.integers(0, 10**9), st.sampled_from(SEPARATORS), st.sampled_from(FRAMES))
def test_no_digit_of_a_valid_number_survives(seed, separator, frame):
    rng = random.Random(seed)
    spoken = frame.format(separator.join(spoken_groups(secret_number(rng), rng)))
    left = set(re.findall(r"[^\s,.-]+", re.sub(r"\[[A-Z]+\]", " ", masked(spoken))))
    assert left <= set(f"{frame} {separator}".split()), spoken


SOUP = """my pin is oh four twenty hundred double thousand may june first 12 4826 1.5 / - , . ? at dot
gmail road flat b k and then expiry born name mr okay uh password of the one a
$5 x@y.in (0) +91 நாலு தெரு பேரு ஓடிபி ஜனவரி ४ ²"""


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*SOUP.split(), "\n"]), max_size=14))
def test_only_masks_differ_whatever_the_words(words):
    spoken = " ".join(words)
    kept = map(re.escape, re.split(r"\[[A-Z]+\]", masked(spoken)))
    assert re.fullmatch(".+?".join(kept), spoken)


def test_a_mask_that_opens_a_sentence_is_its_first_word():
    written = itn_jax.normalize("john and mary spoke", redact=True, truecase=True).written
    assert written == "[NAME] and [NAME] spoke"
