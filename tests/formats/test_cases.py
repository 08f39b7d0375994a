"""Files as tools and people really write them, each a small example of a kind."""

import json
import re

import pytest

import itn_jax
from itn_jax.stages import Pipeline
from itn_jax.stages.case import RestoreCase
from tests.formats.helpers import CASES, case, convert, fault


def shown(subtitles):
    """Returns the text of each cue, as a player shows it."""
    cues = re.findall(r"--> .*\n((?:.+\n?)*)", subtitles)
    return [" / ".join(filter(None, map(str.strip, re.sub("<.*?>", "", cue).split("\n")))) for cue in cues]


@pytest.mark.parametrize(
    ("name", "cues"),
    [
        ("rolling_repeat.vtt", ["five people paid 20"] * 2 + ["five people paid 20 / each day"]),
        (
            "rolling_split.vtt",
            ["it costs $250", "it costs $250", "it costs $250 / a month", "a month", "a month / for members"],
        ),
        ("highlighted.srt", ["20 people paid 500"] * 5),
        ("empty_cue.srt", ["it costs $25", "thank you"]),
        ("two_utterances.srt", ["how old are you", "i am 20", "five of us are going", "it costs $250"]),
        ("overlap.srt", ["i have 20", "{\\an8}five miles to go"]),
        ("arrow.srt", ["10:30 -> lunch for $40"]),
        ("blank_then_digits.srt", ["he raised 20 chips", "", "60 more"]),
        ("stray_block.vtt", ["$40"]),
        ("joined.vtt", ["$40", "$50"]),
    ],
)
def test_subtitles(name, cues):
    assert shown(case(name)) == cues


def test_a_cue_that_takes_in_the_next_stays_on_screen_while_that_is_said():
    assert case("empty_cue.srt").startswith(
        "1\n00:00:00,000 --> 00:00:02,000\nit costs $25\n\n2\n00:00:02,000"
    )


def test_what_no_player_shows_is_kept():
    assert "fifty dollars" in case("stray_block.vtt")
    assert "\n300\n" in case("blank_then_digits.srt")


def test_rolling_captions_lose_no_value():
    lines = [
        f"we sold {tens} five" if n % 2 else "cars in all" for n, tens in enumerate(["twenty", "forty"] * 20)
    ]
    lines = [f"{line} {word}" for line, word in zip(lines, "abcdefgh" * 5, strict=True)]
    cues = (
        f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{lines[n]}\n{lines[n + 1]}\n\n" for n in range(len(lines) - 1)
    )
    written = [line.replace("forty five", "45") for line in lines]
    expected = [f"{written[n]} / {written[n + 1]}" for n in range(len(lines) - 1)]
    assert shown(convert("a.vtt", "WEBVTT\n\n" + "".join(cues))) == expected


@pytest.mark.parametrize(
    ("name", "field", "written"),
    [
        ("interleaved.ctm", "text", "c A 1.00 0.70 $25\nc B 1.10 0.2 yeah\n"),
        ("backwards.ctm", "text", "c A 2.50 0.2 20\nc A 1.00 0.2 five\n"),
        ("headerless.csv", "2", "1,$40\n2,$50\n3,$60\n"),
        ("bars.csv", "2", "LJ001|$40, sir, ok\nLJ002|$50, yes\n"),
        ("minus.csv", "text", "id, text\n1, −5 degrees\n"),
    ],
)
def test_timed_words_and_tables(name, field, written):
    assert case(name, field=field) == written


def test_a_cell_is_not_taken_for_a_header():
    with pytest.raises(itn_jax.InputError, match="no column is named 'text'"):
        case("cell_named_text.csv")


def test_a_manifest_named_json_changes_only_in_its_field():
    records = map(json.loads, case("manifest.json", field="pred_text").splitlines())
    assert [(r["text"], r["pred_text"]) for r in records] == [("forty dollars", "$50"), ("x", "$60")]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("chunks.json", [" $40", " $40"]),
        ("segment_list.json", [" $25", ""]),
        ("text_and_words.json", ["It costs 20, $5. $40.", "It", "costs", "20", "$5", "$40"]),
        ("whisper_cpp.json", [" $40"]),
        ("vosk_transcriber.json", ["25", "25"]),
    ],
)
def test_every_copy_of_the_text_is_converted_alike(name, texts):
    assert re.findall(r'"(?:text|word)": \[?"(.*?)"', case(name)) == texts


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("line_break.srt", "Hello\\Nthere we met\\Nsome people\\Nand left"),
        ("symbols.text", "u1 !SIL %HESITATION John said {NS}"),
        ("sound_labels.srt", "Please sit down."),
        ("sound_labels.srt", "] Who is calling?"),
    ],
)
def test_case_leaves_symbols_alone(name, written):
    assert written in case(name, converter=Pipeline([], [RestoreCase(itn_jax.Truecaser(), 2.0)]))


def test_a_lexicon_that_lost_its_letters_is_refused():
    with pytest.raises(itn_jax.InputError, match=r"line 2: .* lost in saving"):
        itn_jax.Normalizer(lexicon=CASES / "lexicon_cp1252.tsv")


@pytest.mark.parametrize(
    ("name", "text", "identifier"),
    [("a.jsonl", '{"audio_filepath": "a.wav", "text": "ten"}\n', "a.wav"), ("a.text", "u1 ten\n", "u1")],
)
def test_a_report_keeps_each_records_identifier(name, text, identifier):
    assert identifier in json.loads(convert(name, text, "jsonl")).values()


def test_each_record_can_have_its_own_now():
    table = "when,text\n2026-03-04,tomorrow\n2020-01-01T09:00,tomorrow\n"
    records = map(json.loads, convert("a.csv", table, "jsonl", now_field="when").splitlines())
    assert [record["entities"][0]["resolved"] for record in records] == ["2026-03-05", "2020-01-02"]
    with pytest.raises(itn_jax.InputError, match=r"a\.csv, line 2: .*ISO 8601"):
        convert("a.csv", "when,text\nsoon,tomorrow\n", "jsonl", now_field="when")


def test_a_cue_line_of_many_digits_is_read():
    assert (
        shown(convert("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{'1' * 80_000} forty\n"))[0][-3:] == " 40"
    )


@pytest.mark.parametrize(
    ("name", "cues"),
    [
        ("eps.ctm", ["pay $25"]),
        ("rt_types.ctm", ["pay $25"]),
        ("alt.ctm", ["pay $20"]),
        ("sil.ctm", ["it works"]),
        ("whisper.tsv", ["we paid $25 for the ticket / and then we left"]),
    ],
)
def test_subtitles_show_only_the_speech(name, cues):
    assert shown(fault(name, "srt")) == cues and "<sil>" not in fault(name, "srt")


def test_what_is_no_speech_is_written_back():
    assert fault("rt_types.ctm").endswith("c 1 2.2 0.3 cough NA non-lex null\n")
    assert fault("alt.ctm").count("\n") == 7
    assert "<rt>two zero</rt>" in fault("ruby.vtt")


def test_rows_run_on_where_times_touch_and_the_speaker_stays():
    assert fault("whisper.tsv").splitlines()[1:3] == [
        "0\t2000\twe paid $25",
        "2000\t4000\tfor the ticket and",
    ]
    for column, first, second in ("role", "agent", "caller"), ("channel", "1", "2"):
        table = f"{column},start,end,text\n{first},0,1,twenty\n{second},1,2,five came\n"
        assert convert("a.csv", table) == table.replace("twenty", "20")


def test_no_time_is_made_up_for_a_row():
    with pytest.raises(itn_jax.InputError, match="line 3: subtitles need times"):
        fault("na_start.csv", "srt")


def test_no_cue_parts_an_initial_from_its_name():
    assert any("A. P. Raman" in cue for cue in shown(fault("initials1.json", "srt")))
