import itertools
import os
import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax import Normalizer, files
from itn_jax.casing.truecaser import Truecaser, truecase
from itn_jax.errors import InputError
from itn_jax.training.casing.scoring import score


def cases(name):
    return [row.cells for row in files.read_rows(Path(__file__).with_name(name))]


SENTENCES = [
    "She works at NASA",
    "iPhone sales fell at Hewlett-Packard",
    "Um, I think I'd ask Dr. Rao. He's in New York.",
    "Uh so we met Sarah in Boston on Monday and then I flew home",
    "Good morning, everyone, and welcome to our Q3 call",
    "I paid by UPI from my HDFC account",
    "Émile Zola lived in Paris",
    "We may go in May",
    "See https://Example.com/aBc or mail Ann.Lee@Example.ORG",
    "நான் நாளைக்கு office போறேன்",  # "I am going to the office tomorrow."
]


@pytest.mark.parametrize(("text", "expected"), cases("cases.tsv"))
def test_cases(text, expected):
    assert truecase(text) == expected


@pytest.mark.parametrize(("text", "expected"), cases("keep_case.tsv"))
def test_keep_case(text, expected):
    assert truecase(text, keep_case=True) == expected


def test_a_batch_can_choose_to_keep_case_and_the_users_spellings_win():
    line = "we met Drew in lonDon at Hdfc"
    keeps = Truecaser(keep_case=True, words=["HDFC"])
    assert list(keeps.batch([line])) == ["We met Drew in lonDon at HDFC"]
    assert "London" in next(keeps.batch([line], keep_case=False))
    assert "lonDon" in next(Truecaser().batch([line], keep_case=True))


@pytest.mark.parametrize("expected", SENTENCES)
def test_the_case_of_the_input_can_be_ignored(expected):
    for recase in str.lower, str.upper, str.swapcase:
        words = [word if "@" in word or "/" in word else recase(word) for word in expected.split()]
        assert truecase(" ".join(words), keep_case=False) == expected


@pytest.mark.parametrize(
    "expected",
    ["apples are nutritious", "Apple is a computer company", "it rained. we left for Paris. I slept."],
)
def test_intrinsic_mode(expected):
    assert truecase(expected.lower(), mode="intrinsic") == expected


def test_decomposed_accents_are_cased_like_composed_ones():
    expected = unicodedata.normalize("NFD", "We met Émile in São Paulo")
    assert truecase(expected.lower()) == expected


PARTS = [
    "nasa",
    "IPHONE",
    "i",
    "straße",
    "İstanbul",
    "ǆ",
    "ŉ",
    "МИР",
    "ς",
    ". ",
    " ",
    "\t",
    "\n",
    "'s",
    "*",
    "\\n",
    "(",
    ") ",
    "\ud800",
    "é" * 40,
]


@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=4), max_size=40).map("".join))
def test_nothing_but_the_case_of_latin_letters_changes(text):
    result = truecase(text)
    for before, after in zip(text, result, strict=True):
        if before != after:
            assert (before.swapcase(), after.swapcase()) == (after, before)
            assert "LATIN" in unicodedata.name(before)
    assert truecase(result) == result


@given(
    st.from_regex(
        r"\w{1,8}(\.\w{1,5})?@[a-zA-Z]{1,8}\.(de|COM)|(https?://|www\.)[a-zA-Z]{1,8}\.in/\w{1,8}",
        fullmatch=True,
    ),
    st.sampled_from(["{}", "write to {}.", "ok. {} is it", "(<{}>)"]),
)
def test_addresses_come_back_as_they_were(address, sentence):
    assert address in truecase(sentence.format(address))


@pytest.mark.parametrize(
    "symbol",
    [
        "[noise]",
        "[LAUGH]",
        "<unk>",
        "<spk1>",
        "%HESITATION",
        "!SIL",
        "{NS}",
        "++UM++",
        "SPEAKER_01:",
        "{\\an8}",
    ],
)
def test_a_recognisers_symbols_come_back_as_they_were(symbol):
    assert (
        truecase(f"{symbol} we met {symbol} in PARIS", keep_case=False)
        == f"{symbol} We met {symbol} in Paris"
    )


def test_a_long_line_is_cased_to_its_end():
    result = truecase("we flew to paris with nasa and then " * 2000)
    assert result.count("Paris") == result.count("NASA") == 2000


def test_batches_and_threads_agree_with_single_calls():
    truecaser = Truecaser()
    lines = [" ".join(SENTENCES[:count]).lower() for count in range(len(SENTENCES))] * 40
    expected = list(map(truecaser, lines[: len(SENTENCES)])) * 40
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda _: list(truecaser.batch(lines)), range(8))) == [expected] * 8


def test_batch_is_lazy():
    assert next(Truecaser().batch(itertools.repeat("i agree"))) == "I agree"


def test_bad_arguments():
    with pytest.raises(InputError, match="not one of sentence, intrinsic"):
        Truecaser(mode="title")
    with pytest.raises(InputError, match="longer than"):
        truecase("a" * 10_000_001)
    with pytest.raises(TypeError, match="takes lines"):
        Truecaser().batch("one line")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: truecase(b"bytes"), "expected a string, not bytes"),
        (lambda: Truecaser(model=None), "a shipped model's name or a folder"),
        (lambda: Truecaser(words=5), "a list of spellings or a file's name"),
        (lambda: Truecaser(words=["HDFC", 5]), "item 2: expected a string"),
        (lambda: Truecaser(keep_case="no"), "True or False"),
        (lambda: Truecaser().batch(None), "an iterable of strings"),
    ],
)
def test_a_wrong_type_is_told_what_was_expected(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_a_pickle_keeps_the_options_and_leaves_out_the_shipped_model():
    data = pickle.dumps(Truecaser(mode="intrinsic", words=["pARIS"]))
    assert pickle.loads(data)("we left paris for london") == "we left pARIS for London"
    assert len(data) < 2000


def test_a_pickle_holds_a_users_own_model():
    truecaser = Truecaser(model=Path(__file__).parent.parent / "networks" / "format_1" / "exported")
    assert pickle.loads(pickle.dumps(truecaser))(SENTENCES[3]) == truecaser(SENTENCES[3])


FORK = """
import multiprocessing, sys, itn_jax
print(*itn_jax.Truecaser().batch(["i agree"]))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(itn_jax.truecase, ["so do i"]).get(60))
print("jax" in sys.modules)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_it_runs_without_jax_and_after_a_fork():
    done = subprocess.run([sys.executable, "-c", FORK], capture_output=True, text=True, check=False)
    assert done.stdout == "I agree\nSo do I\nFalse\n"


@pytest.mark.parametrize(("name", "floor"), [("simplification_dev", 94), ("earnings_dev", 91)])
def test_dev_scores(data_dir, name, floor):
    gold = (data_dir / "en" / "case" / f"{name}.txt").read_text("utf-8").splitlines()[:3000]
    assert score(gold, Truecaser().batch(line.lower() for line in gold)).f1 > floor


def test_given_capitals_are_kept_by_default():
    text = (Path(__file__).parents[1] / "formats/faults/cased.txt").read_text()
    assert truecase(text) == Normalizer(truecase=True)(text).written == text
    assert truecase("We told US officials", keep_case=False) == truecase("we told us officials")
    assert truecase("The Train left", mode="intrinsic") == "the train left"
    assert truecase("The Train left", mode="intrinsic", keep_case=True) == "The Train left"


@pytest.mark.parametrize(
    ("given", "restored"),
    [
        ("Please Send The Report To McAllister", "Please send the report to McAllister"),
        ("We Went to the Market with Our Friends", "We went to the market with our friends"),
        ("Prices Rose Again Last Week", "Prices rose again last week"),
        ("Rose and Grace", "Rose and Grace"),
        ("Thanks, Drew. You Rose", "Thanks, Drew. You Rose"),
    ],
)
def test_title_case_says_nothing(given, restored):
    assert truecase(given) == restored
