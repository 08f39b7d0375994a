import json
import lzma
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.judgements import judged
from itn_jax.data.readings.tamil import aligned_pairs, spoken_text
from itn_jax.data.readings.tamil.aligned import label_pair
from itn_jax.data.readings.tamil.spoken import speak
from itn_jax.errors import InputError
from itn_jax.files import read_rows
from itn_jax.languages.language import load


def ways(written):
    rng = random.Random(0)
    return {speak(written, "formal", rng, keep_marks=False) for _ in range(60)}


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress(text.encode()) if name.endswith(".xz") else text.encode())
    return path


@pytest.mark.parametrize(
    ("written", "marked"),
    [
        # Send ₹50.
        ("ரூ.50 அனுப்பு.", "{ஐம்பது ரூபாய்|M 50 INR} அனுப்பு"),
        # A loan of 2 lakh rupees.
        ("2 லட்சம் ரூபாய் கடன்", "{இரண்டு லட்சம் ரூபாய்|M 200000 INR} கடன்"),
        # Come tomorrow at 6: the word "tomorrow" has no digits to vouch for it.
        ("நாளை 6 மணிக்கு வா", "{நாளை|?} {ஆறு மணிக்கு|D 6:00} வா"),
        # 6 hours.
        ("6 மணி நேரம்", "{ஆறு|N 6} மணி நேரம்"),
        # On the 8th; on May 8th; the 8th class.
        ("8-ந்தேதி", "{எட்டாம் தேதி|D ---08}"),
        ("மே 8 ஆம் தேதி", "{மே எட்டாம் தேதி|D --05-08}"),
        ("8-ம் வகுப்பு", "{எட்டாம்|N 8} வகுப்பு"),
        # By May 8, 2010.
        ("மே 8, 2010க்குள்", "{மே எட்டு இரண்டாயிரத்து பத்துக்குள்|D 2010-05-08}"),
        # On 3 April 2000.
        ("3-4-2000 அன்று", "{மூன்று நான்கு இரண்டாயிரம்|D 2000-04-03} அன்று"),
        # The year 2000; until 2000, or up to 2,000; 2,000 people.
        ("2000 ஆம் ஆண்டு", "{இரண்டாயிரமாம் ஆண்டு|D 2000}"),
        ("2000 வரை", "{இரண்டாயிரம்|D 2000;N 2000} வரை"),
        ("2,000 பேர்", "{இரண்டாயிரம்|N 2000} பேர்"),
        # 2-3 times.
        ("2-3 தடவை", "{இரண்டு|N 2} {மூன்று|N 3} தடவை"),
        # 1 packet of soap: "a" is no entity, and a gloss is not spoken.
        ("1 பாக்கெட் சோப் [Soap]", "ஒரு பாக்கெட் சோப்"),
        ("OTP, 234567", "otp {இரண்டு மூன்று நான்கு ஐந்து ஆறு ஏழு|N 234567}"),
    ],
)
def test_digits_are_spoken_and_labelled_as_written(written, marked):
    assert parse_marked(marked) in ways(written)


@pytest.mark.parametrize(
    "written",
    [
        "12. முன்னுரை",  # A list's number: "12. Preface".
        "என்று கூறுவர்.1 பின்பு",  # A footnote: "so they say.1 Then".
        "பாடல் (புறம் 127) காண்க",  # A citation: "see the song (Puram 127)".
        "2 ஆயிரத்து 500 பேர்",  # 2,500 people, half in words.
        "2 முதல் 3 லட்சம் பேர்",  # 2 to 3 lakh people: the 2 is no 2.
        "ஆடி 18 அன்று",  # On the 18th of a Tamil month.
        "<AMNT> 5 முறை",  # A template's slot, "5 times".
        "வணக்கம்",  # "Hello": no digits.
    ],
)
def test_writing_that_does_not_tell_is_dropped(written):
    assert ways(written) == {None}


# o'clock, rupees, lakh, May, -th, date, year, people
_PIECES = [*"0125,.-:%{| ", "20", "1990", " மணி", " ரூபாய்", " லட்சம்", " மே ", "ஆம்", " தேதி", " ஆண்டு", " பேர்"]


@given(st.lists(st.sampled_from(_PIECES), max_size=8).map("".join), st.sampled_from(["formal", "english"]))
def test_no_digit_is_left_in_speech(written, register):
    sentence = speak(written, register, random.Random(0), keep_marks=True)
    assert sentence is None or not any(map(str.isdigit, sentence.text))


@pytest.mark.parametrize(
    ("english", "tamil", "marked"),
    [
        ("Six people came", "ஆறு பேர் வந்தனர்", "{ஆறு|N 6} பேர் வந்தனர்"),
        ("The river dried up today", "இன்று ஆறு வற்றியது", "{இன்று|?} ஆறு வற்றியது"),
        ("Come in the evening", "மாலை வா", "{மாலை|T evening} வா"),
        ("Buy a garland", "மாலை வாங்கு", "மாலை வாங்கு"),
        ("For two days", "இரண்டு நாளைக்கு", "{இரண்டு|?} நாளைக்கு"),
        ("Six miles from the river", "ஆறு மைல்", None),
        ("Half a dozen", "ஆறு வேண்டும்", None),
        ("Twenty six", "இருபத்தி ஆறு", None),
        ("Six rupees", "ஆறு ரூபாய்", None),
        ("Wake me at six", "ஆறு ஆனதும் எழுப்பு", None),
        ("Next friday", "அடுத்த வெள்ளி", None),
        ("The day after", "நாளை மறுநாள்", None),
    ],
)
def test_the_translation_settles_a_look_alike(english, tamil, marked):
    assert label_pair(english, tamil) == (marked and parse_marked(marked))


@pytest.fixture
def corpus(tmp_path):
    # Send ₹50; "He came. He brought 7 books."; six people came; the river dried up.
    write(tmp_path, "ta/written/pay.txt", "ரூ.50 அனுப்பு\n")
    write(tmp_path, "ta/running/book.txt.xz", "அவன் வந்தான். 7 புத்தகம் தந்தான்.\n")
    write(tmp_path, "ta/parallel/talk.tsv", "Six people came\tஆறு பேர் வந்தனர்\nThe river dried\tஆறு வற்றியது\n")
    return tmp_path


def test_sources_read_the_corpus_and_repeat_themselves(corpus):
    spoken = list(spoken_text(corpus, random.Random(1)))
    assert {label.value for sentence in spoken for label in sentence.labels} == {"50 INR", "7"}
    assert spoken == list(spoken_text(corpus, random.Random(1)))
    assert len(list(aligned_pairs(corpus, random.Random(1)))) == 2


_STORED = """# itn-jax judged sentences 1
ta/parallel/talk.tsv	9803a78dd184	0:3 N 6;D 6:00	4:8 ?
ta/parallel/talk.tsv	53faaeccbc5a
ta/parallel/talk.tsv	000000000000	0:3 N 6
ta/running/book.txt	3cec2847eaa6
ta/pool/absent.txt	000000000000
"""


def test_stored_judgements_find_their_sentences(corpus):
    assert list(judged(corpus, write(corpus, "judged.tsv", _STORED))) == [
        parse_marked("{ஆறு|N 6;D 6:00} {பேர்|?} வந்தனர்"),
        parse_marked("ஆறு வற்றியது"),
        parse_marked("அவன் வந்தான்."),
    ]


def test_held_out_sentences_are_left_out(corpus):
    write(corpus, "ta/labelled/dev.jsonl", json.dumps({"text": "ஆறு பேர் வந்தனர்"}))
    assert [sentence.text for sentence in aligned_pairs(corpus, random.Random(0))] == ["ஆறு வற்றியது"]
    assert len(list(judged(corpus, write(corpus, "judged.tsv", _STORED)))) == 2


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("sentences 1", "sentences 2", "line 1: expected"),
        ("4:8 ?", "4:80 ?", "line 2: '4:80 \\?' is not a span"),
        ("4:8 ?", "2:8 ?", "line 2: '2:8 \\?' is not a span"),
        ("D 6:00", "D six", "line 2: 'six' is not a value"),
    ],
)
def test_a_bad_judgement_is_named(corpus, right, wrong, cause):
    with pytest.raises(InputError, match=f"judged.tsv, {cause}"):
        list(judged(corpus, write(corpus, "judged.tsv", _STORED.replace(right, wrong))))


@pytest.mark.slow
def test_every_shipped_judgement_finds_its_sentence(data_dir):
    for path in (load(lang).folder / "judged.tsv" for lang in ("ta", "hi", "ml")):
        assert len(list(judged(data_dir, path))) == len(list(read_rows(path)))
