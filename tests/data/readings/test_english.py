import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.english import aligned_pairs, spoken_text
from itn_jax.data.readings.english.aligned import label_pair
from itn_jax.data.readings.english.spoken import say
from itn_jax.languages.en.verbalizer import ACCENTS, Verbalizer


def speak(written, voice, **options):
    marked = say(written, voice, **options)
    return parse_marked(marked) if marked else None


def ways(written, **options):
    rng = random.Random(0)
    return {speak(written, Verbalizer(rng.choice(ACCENTS), rng), **options) for _ in range(200)}


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        ("Come at 3:50 p.m.", "come at {ten to four|D 3:50}"),
        ("Open from 9 to 5 pm.", "open from {nine|D 9:00} to {five p m|D 5:00 pm}"),
        ("Room 350 is free.", "room {three fifty|N 350} is free"),
        ("It is $3.50.", "it is {three fifty|N 3.5}"),
        ("It rose 11 cents.", "it rose {eleven cents|M 0.11 USD}"),
        ("$2 to $3 million", "{two|N 2000000} to {three million dollars|M 3000000 USD}"),
        ("20,000-30,000 fans", "{twenty|N 20000} to {thirty thousand|N 30000} fans"),
        ("from 500 to 3 million", "from {five hundred|N 500} to {three million|N 3000000}"),
        ("In 1990, 40% left.", "in {nineteen ninety|D 1990} {forty|N 40} percent left"),
        ("It has 1500 seats.", "it has {fifteen hundred|N 1500} seats"),
        ("At 1920 Oak Street.", "at {nineteen twenty|N 1920} oak street"),
        ("On 2 May 1905.", "on the {second of may nineteen oh five|D 1905-05-02}"),
        ("Pay on the 5th.", "pay on the {fifth|D ---05}"),
        ("On the 5th floor.", "on the {fifth|N 5} floor"),
        ("Try the 5th.", "try the {fifth|D ---05;N 5}"),
        ("Take two 20-gram bags.", "take {two|N 2} {twenty|N 20} gram bags"),
        ("A 30-second clip.", "a {thirty|N 30} second clip"),
        ("He weighs 90 pounds.", "he weighs {ninety|N 90} pounds"),
        ("It cost 40 pesos.", "it cost {forty|?} pesos"),
        ("Covid-19 came in March.", "{covid nineteen|?} came in {march|T march}"),
        ("No one may march at five.", "no one may march at {five|?}"),
        ("The first is the one I want.", "the {first|N 1?} is the {one|N 1?} i want"),
        ("Pay on the first.", "pay on the {first|?}"),
        ("Three in the morning.", "{three|?} in the {morning|?}"),
        ("Two weeks from today.", "{two|N 2} weeks from {today|T today}"),
        ("In the last year.", "in the {last year|?}"),
    ],
)
def test_the_writing_gives_the_label(written, marked):
    expected = parse_marked(marked)
    assert {way for way in ways(written) if way.text == expected.text} == {expected}


def test_marks_can_be_kept():
    assert parse_marked("Well, {twelve|N 12}?") in ways("Well, 12?", keep_marks=True)


@pytest.mark.parametrize("written", ["Open 24/7.", "Go 1.2.3 is out.", "See John 3:16.", "R&D has 5 staff."])
def test_what_cannot_be_said_safely_is_dropped(written):
    assert ways(written) == {None}


PIECES = ["0", "1", "12", "00", "2019", ",000", ".5", ":30", "$", "%", "-", " to ", " ", ", ", "th", "s", "k"]


@given(st.lists(st.sampled_from([*PIECES, " pm", " million", " cents", "May ", "at "])).map("".join))
def test_no_digit_is_left_unsaid(written):
    sentence = speak(written, Verbalizer("british", random.Random(0)))
    assert sentence is None or not any(map(str.isdigit, sentence.text))


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        ("April 2 , 2011 .", "{april second twenty eleven|D 2011-04-02}"),
        ("We spent $104 million.", "we spent {one hundred and four million|N 104000000}"),
        ("Come at 18:00.", "come at {six|D 6:00} in the {evening|?}"),
        ("Come at 18:00.", "come at {six pm|D 6:00 pm}"),
        ("A town of 3 , in all", "a town of {three|?} {thousand and two|?} in all"),
        ("It has 12 rooms.", "it has {twenty|?} rooms"),
    ],
)
def test_a_pair_is_labelled_where_its_sides_agree(written, marked):
    expected = parse_marked(marked)
    assert label_pair(expected.text, written, random.Random(0)) == expected


@pytest.fixture
def corpus(tmp_path):
    files = {
        "running/talk.txt": "We hired 12 cooks. Nothing here.\nThe lift holds 8 adults at most.\n",
        "speech/talk.txt": "We hired 14 cooks.\n",
        "wiki/wiki.txt": "It has 7 moons.\n",
        "itn_train/pairs.tsv": "it has seven moons\tIt has 7 moons.\nno number\tNo number.\n"
        'play maroon five\tPlay Maroon five.\tNAME\t[[1, 3, "NAME", "Maroon five"]]\n'
        "the lift holds eight adults at most\tThe lift holds 8 adults at most.\n",
        "labelled/dev.jsonl": json.dumps({"text": "the lift holds eight adults at most"}),
    }
    for name, text in files.items():
        (tmp_path / "en" / name).parent.mkdir(parents=True)
        (tmp_path / "en" / name).write_text(text, "utf-8")
    return tmp_path


def test_spoken_text_has_no_repeat_and_no_dev_sentence(corpus):
    sentences = list(spoken_text(corpus, random.Random(0)))
    assert sorted(sentence.text.lower().split()[1] for sentence in sentences) == ["has", "hired"]
    assert sentences == list(spoken_text(corpus, random.Random(0)))


def test_aligned_pairs_keep_names_spoken_and_leave_out_dev_sentences(corpus):
    expected = {parse_marked("it has {seven|N 7} moons"), parse_marked("play maroon five")}
    assert set(aligned_pairs(corpus, random.Random(0))) == expected
