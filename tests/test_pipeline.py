import datetime
import importlib.metadata
import itertools
import pickle
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import itn_jax
from itn_jax.files import MAX_LINE_LENGTH
from itn_jax.itn.finder import lexicon_finder, sure_spans
from itn_jax.languages import language

PAYMENT = "நாளைக்கு ஐநூறு ரூபாய் கட்டுறேன்"  # I will pay ₹500 tomorrow.
CALL = "நேத்து சாயங்காலம் ஒன்பதே கால் மணிக்கு தொண்ணூத்தொம்பது ரூபாய்க்கு"  # For ₹99, at 9:15 last evening.
KNOWN = sorted({entry.spelling for entry in language.load("ta").entries()})
NUMERIC = sorted(
    {e.spelling for e in language.load("ta").entries() if e.units[0][0].isdigit() or len(e.units[0]) < 6}
)
PIECES = st.one_of(
    st.sampled_from(KNOWN),
    st.sampled_from(NUMERIC),
    st.sampled_from(
        [" ", " ", " ", ", ", "-", ".", "க்கு", "ா", "்", "ஆம்", "\u200d", "{", "]#", "\\", "7", "😀"]
    ),
    st.text(max_size=3),
)
LINES = st.one_of(st.lists(PIECES, max_size=16).map("".join), st.lists(PIECES, max_size=12).map(" ".join))


@pytest.mark.parametrize("model", ["lexicon", "default", "tagger"])
@given(text=LINES)
def test_only_entities_change(model, text):
    result = itn_jax.normalize(text, "ta", model=model, now="2026-03-04")
    position = written_position = 0
    for entity in result.entities:
        assert position <= entity.start < entity.end
        assert text[position : entity.start] == result.written[written_position : entity.written_start]
        assert text[entity.start : entity.end] == entity.spoken
        assert result.written[entity.written_start : entity.written_end] == entity.written
        assert entity.kind != "TEMPORAL" or entity.written == entity.spoken
        assert not unicodedata.category(text[entity.end : entity.end + 1] or " ").startswith("M")
        position, written_position = entity.end, entity.written_end
    assert text[position:] == result.written[written_position:]


@given(text=LINES)
def test_markup_parses_back(text):
    result = itn_jax.normalize(text, model="lexicon")
    parsed = itn_jax.parse_markup(result.markup)
    assert (parsed.text, parsed.written) == (text, result.written)
    assert [(block.start, block.end) for block in parsed.blocks] == [
        (e.start, e.end) for e in result.entities
    ]


def test_markup_is_the_papers():
    assert itn_jax.normalize(PAYMENT).markup == "{நாளைக்கு}# [tomorrow] {ஐநூறு ரூபாய்} [₹500]# கட்டுறேன்"


@pytest.mark.parametrize("markup", ["{five", "a # b", "{a} [b]", "{a}# [b", "ends in \\"])
def test_broken_markup_is_refused(markup):
    with pytest.raises(itn_jax.InputError, match=r"column \d+"):
        itn_jax.parse_markup(markup)


def test_record_has_both_offsets_and_the_group():
    assert itn_jax.normalize(PAYMENT, model="lexicon", now="2026-03-01").to_dict()["entities"] == [
        {
            "start": 0,
            "end": 8,
            "spoken": "நாளைக்கு",
            "class": "TEMPORAL",
            "value": "tomorrow",
            "written": "நாளைக்கு",
        }
        | {"written_start": 0, "written_end": 8, "group": 0, "resolved": "2026-03-02"},
        {
            "start": 9,
            "end": 21,
            "spoken": "ஐநூறு ரூபாய்",
            "class": "MONEY",
            "value": "500 INR",
            "written": "₹500",
        }
        | {"written_start": 9, "written_end": 13},
    ]


@pytest.mark.parametrize("model", ["lexicon", "default"])
@pytest.mark.parametrize(
    "typed",
    [
        unicodedata.normalize("NFD", CALL),
        CALL.replace("்", "்\u200c"),
        "\ufeff" + CALL,
        CALL.replace(" ", "\u00a0"),
    ],
    ids=["decomposed", "joiners", "bom", "no-break spaces"],
)
def test_invisible_differences_give_the_same_entities(typed, model):
    values = [entity.value for entity in itn_jax.normalize(typed, model=model).entities]
    assert values == ["yesterday", "evening", "9:15", "99 INR"]


def test_touching_entities_group_first():
    text = "பத்து மணில இருந்து சாயங்காலம் நாலு மணி வரை"  # From ten o'clock to four in the evening.
    assert [entity.group for entity in itn_jax.normalize(text).entities] == [0, 1, 1]


@pytest.mark.parametrize(
    ("text", "options", "written"),
    [
        ("two cats", {"min_number": 0}, "2 cats"),
        ("twelve cats", {"min_number": 13}, "twelve cats"),
        ("one-third in one second", {"min_number": 0}, "1/3 in 1 second"),
        ("two thirds of it", {"min_number": 0}, "2/3 of it"),
        ("ரெண்டு நாள்", {"min_number": 10}, "ரெண்டு நாள்"),  # Two days.
        ("two hundred thousand", {"locale": "en-IN"}, "2,00,000"),
        ("two hundred thousand", {"locale": "en_us"}, "200,000"),
        ("two hundred thousand rupees", {"locale": "en-US"}, "₹2,00,000"),
        ("two cats", {"lang": "ta"}, "2 cats"),
    ],
)
def test_style(text, options, written):
    assert itn_jax.normalize(text, **options).written == written


def test_a_small_count_is_reported_though_it_stays_a_word():
    (entity,) = itn_jax.normalize("two cats").entities
    assert (entity.value, entity.written) == ("2", "two")


def test_a_resolved_time_keeps_the_zone():
    now = datetime.datetime.fromisoformat("2026-03-04T10:00+05:30")
    assert itn_jax.normalize("tomorrow at five pm", now=now).entities[0].resolved == "2026-03-05T17:00+05:30"


def test_truecasing_keeps_offsets_and_what_the_renderer_wrote():
    result = itn_jax.normalize("i paid twenty dollars in london on monday at five p m", truecase=True)
    assert result.written == "I paid $20 in London on Monday at 5 PM"
    assert [result.written[e.written_start : e.written_end] for e in result.entities] == [
        "$20",
        "Monday",
        "5 PM",
    ]
    assert [entity.written for entity in result.entities] == ["$20", "Monday", "5 PM"]


def test_truecasing_reaches_the_english_in_a_tamil_line():
    result = itn_jax.normalize("நான் london ல ஐநூறு ரூபாய் குடுத்தேன்", truecase=True)  # I gave ₹500 in London.
    assert result.written == "நான் London ல ₹500 குடுத்தேன்"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "fr"}, "choose from auto, en, hi, ml, ta"),
        ({"locale": "xx"}, "unknown locale 'xx'"),
        ({"min_number": -1}, "0 or more"),
        ({"min_confidence": 2}, "from 0 to 1"),
        ({"now": "4 March"}, "ISO 8601"),
        ({"model": "nowhere"}, "no such model"),
        ({"model": "truecaser"}, "does not normalize"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(itn_jax.InputError, match=message):
        itn_jax.Normalizer(**options)


def test_batch_is_lazy_and_in_order():
    results = itn_jax.Normalizer().batch(itertools.cycle([PAYMENT, "", "forty cats"]))
    assert [r.written for r in itertools.islice(results, 3)] == ["நாளைக்கு ₹500 கட்டுறேன்", "", "40 cats"]


def test_threads_share_a_normalizer():
    normalizer, lines = itn_jax.Normalizer(), [f"{CALL} {word}" for word in KNOWN[:300]]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(normalizer, lines)) == list(normalizer.batch(lines))


def test_ten_thousand_digits_are_one_entity():
    assert itn_jax.normalize("nine eight " * 5000).written == "98" * 5000 + " "


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(itn_jax.InputError, match="longer than"):
        itn_jax.normalize("a" * (MAX_LINE_LENGTH + 1))


def test_normalizing_loads_no_framework():
    program = f"import sys, itn_jax; itn_jax.normalize({PAYMENT!r}, readable=True); "
    program += "print({'jax', 'tensorflow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_a_notebook_shows_text_as_text():
    shown = itn_jax.normalize('<script>"forty"</script>', model="lexicon")._repr_html_()
    assert "<script>" not in shown
    assert 'data-note="forty\nNUMBER 40">40</span>' in shown


def timed(text, *, pause_after=None):
    """Each word takes 0.2 s. A long pause follows the word of that index."""
    starts = [n * 0.25 + 3 * (pause_after is not None and n > pause_after) for n in range(len(text.split()))]
    return [itn_jax.Word(word, start, start + 0.2) for word, start in zip(text.split(), starts, strict=True)]


def test_written_words_have_the_times_of_the_spoken_ones():
    spoken = [
        itn_jax.Word("pay", 0.5, 0.9, "A"),
        itn_jax.Word("twenty", 1.0, 1.2, "A", 0.8),
        itn_jax.Word("five", 1.3, 1.5, speaker="A", confidence=0.9),
    ]
    result = itn_jax.Normalizer().words(spoken)
    assert result.words == (spoken[0], itn_jax.Word("25", 1.0, 1.5, "A", 0.8))
    assert (result.text, result.written) == ("pay twenty five", "pay 25")
    assert (result.entities[0].start_time, result.entities[0].end_time) == (1.0, 1.5)


def test_a_long_pause_or_a_new_speaker_ends_a_number():
    normalizer = itn_jax.Normalizer(min_number=0)
    assert normalizer.words(timed("twenty five people", pause_after=0)).written == "20 5 people"
    turns = [itn_jax.Word("twenty", speaker="A"), itn_jax.Word("five", speaker="B")]
    assert [word.text for word in normalizer.words(turns).words] == ["20", "5"]


def test_offsets_and_groups_run_on_across_passages():
    result = itn_jax.Normalizer().words(timed("pay forty dollars today or fifty tomorrow", pause_after=3))
    assert [result.written[e.written_start : e.written_end] for e in result.entities] == [
        *("$40", "today", "50", "tomorrow")
    ]
    assert [result.text[e.start : e.end] for e in result.entities] == [e.spoken for e in result.entities]
    assert [entity.group for entity in result.entities] == [None, 0, None, 1]


@given(text=LINES)
def test_words_and_a_line_go_through_the_same_stages(text):
    normalizer, line = itn_jax.Normalizer("ta", model="lexicon"), " ".join(text.split())
    result = normalizer.words(map(itn_jax.Word, text.split()))
    assert (result.written, result.entities) == (normalizer(line).written, normalizer(line).entities)
    assert " ".join(word.text for word in result.words).split() == result.written.split()


def test_now_for_one_call_wins_over_the_normalizers():
    normalizer = itn_jax.Normalizer(now="2026-03-04")
    assert normalizer("tomorrow", now=datetime.datetime(2030, 1, 1)).entities[0].resolved == "2030-01-02"
    assert normalizer("tomorrow").entities[0].resolved == "2026-03-05"


def test_a_pickled_normalizer_needs_no_file_of_its_lexicon(tmp_path):
    (lexicon := tmp_path / "mine.tsv").write_text("grand\t1K\n")
    normalizer = itn_jax.Normalizer(lexicon=lexicon, locale="en-IN", readable=True)
    expected, pickled = normalizer("it costs two hundred grand"), pickle.dumps(normalizer)
    lexicon.unlink()
    assert "2,00,000" in expected.written
    assert pickle.loads(pickled)("it costs two hundred grand") == expected


def test_a_file_is_written_in_its_own_format(tmp_path):
    (tmp_path / "in.csv").write_text("id,said\n7,forty dollars\n")
    itn_jax.normalize_file(tmp_path / "in.csv", tmp_path / "out.csv", field="said", locale="en-AU")
    assert (tmp_path / "out.csv").read_text() == "id,said\n7,$40\n"


def test_a_file_that_is_refused_leaves_nothing_behind(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": "forty"}\n{"text": 5}\n')
    with pytest.raises(itn_jax.InputError, match=r"in\.jsonl, line 2"):
        itn_jax.normalize_file(tmp_path / "in.jsonl", tmp_path / "out.jsonl")
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: itn_jax.normalize(b"five"), "as a str, not bytes"),
        (lambda: list(itn_jax.Normalizer().batch(["five", None])), "as a str, not NoneType"),
        (lambda: itn_jax.Normalizer(min_number="3"), "min_number must be a whole number"),
        (lambda: itn_jax.Normalizer(lexicon=["grand"]), "path of a lexicon file"),
        (lambda: itn_jax.Normalizer(truecase="yes"), "True, False or a Truecaser"),
        (lambda: itn_jax.Normalizer().words(["five"]), "takes Words"),
        (lambda: itn_jax.Word("five", "1.0"), "must be numbers"),
    ],
)
def test_an_argument_of_the_wrong_type_is_told_what_was_expected(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_the_version_is_the_installed_one():
    assert itn_jax.__version__ == importlib.metadata.version("itn-jax")


def test_entities_that_share_a_word_stay_spoken_together():
    text = "ஏழெட்டு பேர் பத்து"  # Seven or eight people, ten.
    seven, eight, ten = lexicon_finder("ta").read(text)
    assert sure_spans(text, [seven._replace(confidence=0.5), eight, ten], 0.9) == [ten]


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        ("it fetched two million swiss francs in geneva", "it fetched CHF 2 million in geneva"),
        ("हाँ डबल एट वन सिक्स फाइव ज़ीरो थ्री टू", "हाँ 88165032"),  # Yes, 88165032.
        ("साढ़े तेरा सौ रुपए की है", "₹1,350 की है"),  # It costs ₹1,350. तेरा is also "your".
        ("ഒടിപി ഒന്ന് പറയാമോ", "ഒടിപി ഒന്ന് പറയാമോ"),  # Could you just say the OTP?
    ],
)
def test_the_default_model_reads_what_few_of_its_sentences_have(spoken, written):
    assert itn_jax.normalize(spoken).written == written
