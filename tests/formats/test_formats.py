import csv
import io
import json

import pytest

import itn_jax
from itn_jax.formats.chunks import unchanged
from tests.formats.helpers import convert


def srt(*cues):
    return "".join(
        f"{n}\n00:00:{at:02},000 --> 00:00:{at + 1:02},000\n{text}\n\n"
        for n, (at, text) in enumerate(cues, 1)
    )


def vtt(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:0{n}.000 --> 00:0{n + 1}.000\n{text}\n\n" for n, text in enumerate(texts)
    )


FILES = [
    ("a.txt", "forty  cats\n\n\tand fifty.\n", "40  cats\n\n\tand 50.\n"),
    ("a.text", "twenty-one forty cats\nempty\n", "twenty-one 40 cats\nempty\n"),
    (
        "a.jsonl",
        '{"d":1.50, "o":{"text":"ten"}, "text" : "forty \\"cats\\""}\n\n{"text":null}\n',
        '{"d":1.50, "o":{"text":"ten"}, "text" : "40 \\"cats\\""}\n\n{"text":null}\n',
    ),
    (
        "a.csv",
        'id,text\n"ten",two thousand\n2,"a ""b"" forty"\n3,\n4\n',
        'id,text\n"ten","2,000"\n2,"a ""b"" 40"\n3,\n4\n',
    ),
    ("a.csv", "Forty calls\n\nid; Text\n1;two thousand, sir\n", "Forty calls\n\nid; Text\n1;2,000, sir\n"),
    ("a.csv", "text\nminus twenty degrees\nminus twenty\n", "text\n−20 degrees\n-20\n"),
    ("a.tsv", 'text\tid\n"forty cats\tten\n', 'text\tid\n"40 cats\tten\n'),
    ("a.srt", srt((0, "it costs twenty"), (1, "five dollars, sir")), srt((0, "it costs $25,"), (1, "sir"))),
    ("a.srt", srt((0, "it was twenty"), (5, "five cats")), srt((0, "it was 20"), (5, "five cats"))),
    ("a.srt", srt((0, "- twenty\n- five cats")), srt((0, "- 20\n- five cats"))),
    ("a.srt", srt((0, "{\\an8}<i>twenty</i>\nfive"), (1, "cats")), srt((0, "{\\an8}<i>25</i>"), (1, "cats"))),
    ("a.vtt", vtt("<v Ann>twenty", "<v Bo>five cats"), vtt("<v Ann>20", "<v Bo>five cats")),
    ("a.vtt", vtt("<v Ann>twenty", "<v Ann>five cats"), vtt("<v Ann>25", "<v Ann>cats")),
    ("a.vtt", vtt("twenty<00:00.500><c> five</c> &amp; ten"), vtt("25<00:00.500><c></c> &amp; 10")),
    ("a.vtt", vtt("twenty", "twenty\ncats"), vtt("20", "20\ncats")),
    (
        "a.vtt",
        "WEBVTT forty\n\nNOTE forty\nfifty\n\nforty\n00:01.000 --> 00:02.000 line:0\nforty\n",
        "WEBVTT forty\n\nNOTE forty\nfifty\n\nforty\n00:01.000 --> 00:02.000 line:0\n40\n",
    ),
    (
        "a.ctm",
        ";; forty\nr A 1.00 0.20 twenty 0.9\nr A 1.30 0.25 five 0.8\nr A 1.6 0.1 cats 1\n",
        ";; forty\nr A 1.00 0.55 25 0.8\nr A 1.6 0.1 cats 1\n",
    ),
    ("a.ctm", "r A 1.0 0.2 twenty\nr B 1.2 0.2 five\n", "r A 1.0 0.2 20\nr B 1.2 0.2 five\n"),
    (
        "a.ctm",
        "r A 0.0 1.0 twenty\nr A 1.0 1.0 five\nr A 2.0 1.0 million\nr A 3.0 1.0 dollars\nr A 4.0 1.0 now\n",
        "r A 0.0 2.0 $25\nr A 2.0 2.0 million\nr A 4.0 1.0 now\n",
    ),
    ("a.ctm", "r A 1.0 0.4 எட்டடி\n", "r A 1.0 0.2 8\nr A 1.2 0.2 அடி\n"),  # Eight feet.
]
SAVED = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize(
    ("name", "spoken", "written"), FILES, ids=[f"{row[0]}{n}" for n, row in enumerate(FILES)]
)
def test_only_the_text_changes(name, spoken, written, saved):
    assert convert(name, SAVED[saved](spoken)) == SAVED[saved](written)


@pytest.mark.parametrize(
    ("name", "spoken", "written"), FILES, ids=[f"{row[0]}{n}" for n, row in enumerate(FILES)]
)
def test_a_missing_final_newline_stays_missing(name, spoken, written):
    assert convert(name, spoken.rstrip("\n")) == written.rstrip("\n")


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.srt", "a.vtt", "a.ctm", "a.json"])
def test_an_empty_file_stays_empty(name):
    assert convert(name, "") == ""


@pytest.mark.parametrize("output", [None, "jsonl", "markup", "html"])
def test_half_a_surrogate_pair_stays_an_escape(output):
    converter = itn_jax.Normalizer("ta", truecase=True).convert
    assert (
        b"\\ud83d"
        in convert("a.jsonl", '{"text": "forty \\ud83d cats"}', output, converter=converter).encode()
    )


def test_a_column_is_chosen_by_name_or_number():
    assert convert("a.tsv", "said\tx\nforty\tten\n", field="said") == "said\tx\n40\tten\n"
    assert convert("a.tsv", "ten\tforty\n", field="2") == "ten\t40\n"


def word(text, start, **more):
    return {"word": text, "start": start, "end": start + 0.5, **more}


def test_whisper_words_merge_across_segments_and_the_texts_follow():
    segments = [
        {"id": 0, "text": " Pay twenty", "words": [word(" Pay", 0), word(" twenty", 1, probability=0.9)]},
        {"id": 1, "text": " five dollars. Bye", "words": [word(" five", 2, probability=0.7)]},
    ]
    segments[1]["words"] += word(" dollars.", 3, probability=0.8), word(" Bye", 4)
    written = json.loads(
        convert("a.json", json.dumps({"text": " Pay twenty five dollars. Bye", "segments": segments}))
    )
    assert written == {
        "text": " Pay $25. Bye",
        "segments": [
            {
                "id": 0,
                "text": " Pay $25.",
                "words": [word(" Pay", 0), word(" $25.", 1, probability=0.7) | {"end": 3.5}],
            },
            {"id": 1, "text": " Bye", "words": [word(" Bye", 4)]},
        ],
    }


def test_whisper_segments_without_words_part_at_a_new_speaker():
    segments = [{"text": " twenty", "speaker": "A"}, {"text": " five cats", "speaker": "B"}]
    written = json.loads(convert("a.json", json.dumps({"segments": segments})))
    assert [segment["text"] for segment in written["segments"]] == [" 20", " five cats"]


def test_vosk_results_follow_one_another():
    unchanged = '{"partial" : "hi"}\n{"result" : [{"conf" : 1.000, "word" : "hi"}], "text" : "hi"}\n'
    result = {"result": [word("forty", 1, conf=1), word("two", 2, conf=0.5)], "text": "forty two"}
    written = convert("a.json", unchanged + json.dumps(result))
    assert written.startswith(unchanged)
    assert json.loads(written[len(unchanged) :]) == {
        "result": [word("42", 1, conf=0.5) | {"end": 2.5}],
        "text": "42",
    }


def test_entities_of_timed_input_have_times():
    record = json.loads(
        convert("a.ctm", "r A 0 1 pay\nr A 1 1 ten\nr A 2 0.5 dollars\nr A 3 1 now\n", "jsonl")
    )
    assert [(e["written"], e["start_time"], e["end_time"]) for e in record["entities"]] == [("$10", 1, 2.5)]


def test_a_sentence_across_two_cues_gets_one_capital():
    converter = itn_jax.Normalizer(truecase=True).convert
    spoken, written = srt((0, "we went to"), (1, "the shop")), srt((0, "We went to"), (1, "the shop"))
    assert convert("a.srt", spoken, converter=converter) == written


def test_a_page_holds_text_as_text():
    page = convert("<b>.txt", '<img src=x> forty "&\n', "html")
    assert "<img" not in page and "<b>" not in page
    assert "&lt;img src=x&gt; <span" in page and ">40</span> &quot;&amp;</li>" in page


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: not JSON"),
        ("a.jsonl", '{"said": "a"}', "line 1: no key 'text'; name one of 'said'"),
        ("a.jsonl", '{"text": 5}', "line 1: the value of 'text' is not a string"),
        ("a.jsonl", "[1]", "line 1: not a JSON object"),
        ("a.csv", "id,said\n1,a\n", "line 1: no column is named 'text'; name one of 'id', 'said'"),
        ("a.csv", "id,text\n1,a\n2,b, c\n", "line 3: 3 cells under a header of 2"),
        ("a.csv", 'id,text\n1,"a\nb"\n2,"c\n', "line 4: a quote opens"),
        ("a.csv", "text,text\n", "line 1: two columns"),
        ("a.srt", "1\n00:00:01,000 -> 00:00:02,000\nhi\n", "line 2: expected times"),
        ("a.srt", "just words\n", "line 1: this belongs to no cue"),
        ("a.vtt", "just words\n", "line 1: a WebVTT file starts"),
        ("a.ctm", "r A 1.0 0.2 a\nr A 1,2 0.2 b\n", "line 2: '1,2' is not a time"),
        ("a.ctm", "r A 1.0 a\n", "line 1: expected a recording"),
        ("a.json", '{\n"segments": [,]}', "line 2: not JSON"),
        ("a.json", '{"segments": [{"text": "a"}, {}]}', "line 1: .* item 2 of its segments has no `text`"),
        (
            "a.json",
            '{"text": "a", "result": [{"word": "a", "end": "x"}]}',
            "line 1: .* not a number of seconds",
        ),
    ],
)
def test_a_malformed_record_is_named(name, text, message):
    with pytest.raises(itn_jax.InputError, match=f"{name}, {message}"):
        convert(name, text)


def test_real_samples_come_back_byte_for_byte(data_dir):
    paths = sorted((data_dir / "formats").iterdir())
    assert paths
    for path in paths:
        text = path.read_bytes().decode()
        assert convert(path.name, text, converter=unchanged) == text, path.name


@pytest.mark.parametrize("space", ["\u00a0", "&nbsp;"])
def test_a_no_break_space_does_not_hide_that_a_rolling_caption_repeats(space):
    rolling = vtt("it costs two hundred", f"it costs two{space}hundred{space}\nfifty dollars a month")
    assert convert("a.vtt", rolling, "text").split() == ["it", "costs", "$250", "a", "month"]


def test_vosks_partial_results_are_converted_in_its_layout():
    log = '{\n  "partial" : "it costs twenty"\n}\n{\n  "text" : "it costs twenty five dollars"\n}\n'
    assert convert("a.json", log) == log.replace("twenty five dollars", "$25").replace("twenty", "20")


def test_an_event_with_no_words_is_passed_over():
    log = '{"type": "committed", "id": "a"}\n{"type": "done", "transcript": "twenty dollars"}\n'
    assert convert("a.jsonl", log, field="transcript") == log.replace("twenty dollars", "$20")


def test_dictated_breaks_and_quotes_stay_inside_their_cell():
    rows = "id,text\n1,dear sir new paragraph thank you period\n2,open quote hello close quote he said\n"
    written = convert("a.csv", rows, converter=itn_jax.Normalizer(dictation=True).convert)
    assert [row[1] for row in csv.reader(io.StringIO(written))][1:] == [
        "Dear sir\n\nThank you.",
        '"Hello" he said',
    ]


def test_dictated_breaks_stay_in_paragraphs():
    converter = itn_jax.Normalizer(dictation=True).convert
    written = convert("a.txt", "dear sir new paragraph thank you period\n", "text", converter=converter)
    assert written == "Dear sir\n\nThank you.\n"


def test_a_time_in_another_script_is_speech():
    line = "१०:३० बजे मिलते हैं\n"  # We meet at 10:30.
    assert convert("a.txt", line) == line


def test_a_short_word_in_a_long_segment_is_timed_in_seconds():
    segments = [
        {"start": 60.0, "end": 90.0, "text": " Okay."},
        {"start": 90.0, "end": 120.0, "text": " Bye."},
    ]
    assert "00:01:00,000 -->" in convert(
        "a.json", json.dumps({"text": " Okay. Bye.", "segments": segments}), "srt"
    )
