"""Made-up results in the shape of each maker's own schema. All say the same: see makers/README.md."""

import json
import re
from pathlib import Path

import pytest

import itn_jax
from itn_jax.formats.recognisers import documents
from tests.formats.helpers import FAULTS, convert, fault

MAKERS = Path(__file__).with_name("makers")
FAILED = sorted(path.name for path in MAKERS.glob("*.json") if re.search("failed|error", path.name))
SPOKEN = sorted({path.name for path in MAKERS.glob("*.json*")} - {*FAILED, "azure_nomatch.json"})
# These have no word times, or none for a word's end.
ROUGH = ("azure_simple", "openai", "sarvam.", "youtube", "sherpa")


def made(name, output=None, **options):
    return convert(name, (MAKERS / name).read_bytes(), output, **options)


def amounts(name, text):
    records = map(json.loads, convert(name, text, "jsonl").splitlines())
    return [entity for record in records for entity in record["entities"] if entity["class"] == "MONEY"]


@pytest.mark.parametrize("name", SPOKEN)
def test_the_amount_is_written_and_keeps_its_time(name):
    written = made(name)
    for text in (MAKERS / name).read_text("utf-8"), written:
        first, *others = amounts(name, text)
        assert first["written"] == "$25" and len(others) == 2 * name.startswith("nemo")
        assert name.startswith(ROUGH) or (first["start_time"], first["end_time"]) == pytest.approx((1.2, 2.4))
    assert first["spoken"] == "$25"
    assert convert(name, written) == written


@pytest.mark.parametrize("name", SPOKEN)
def test_each_word_is_read_once(name):
    assert made(name, "text").lower().count("paid") == (3 if name.startswith("nemo") else 1)


@pytest.mark.parametrize("name", SPOKEN)
def test_no_copy_keeps_a_secret(name):
    masked = made(name, converter=itn_jax.Normalizer(redact=True).convert, redact=True)
    assert not re.search(r"(?<![\d.])4729|(?<![a-z])seven|four", masked, re.IGNORECASE)


@pytest.mark.parametrize("name", FAILED)
def test_a_failed_job_is_no_transcript(name):
    with pytest.raises(itn_jax.InputError, match=r"no transcript, as .* job"):
        made(name)


def test_silence_is_no_failure():
    assert made("azure_nomatch.json", "srt") == ""


@pytest.mark.parametrize(
    "name", ["rev.json", "speechmatics.json", "watson.json", "youtube.json3", "sarvam.json"]
)
def test_a_maker_is_not_taken_for_another(name):
    assert fault(name, "srt", classes="all").splitlines()[2] == "my otp is 4729"
    assert "seven" not in fault(name, classes="all")


@pytest.mark.parametrize(
    "unknown",
    [
        {"monologues": [{"turns": [{"say": "forty"}]}]},
        {"results": [{"alternatives": [{"said": "forty"}]}]},
        {"segments": [], "minutes": ["we paid forty dollars"]},
    ],
)
def test_an_unknown_maker_is_refused(unknown):
    with pytest.raises(itn_jax.InputError, match=r"not the JSON of a recogniser|has no speech"):
        convert("a.json", json.dumps(unknown))


def test_marks_and_spaces_are_records_where_the_maker_has_them_so():
    (monologue,) = json.loads(fault("rev.json", readable=True))["monologues"]
    assert [element["value"] for element in monologue["elements"]] == [
        *("My", " ", "OTP", " ", "is", " ", "4729", ".", " ")
    ]
    *_, word, mark = json.loads(fault("speechmatics.json", readable=True))["results"]
    assert (word["end_time"], mark["start_time"], mark["type"], mark["is_eos"]) == (
        2.8,
        2.8,
        "punctuation",
        True,
    )
    assert (mark["alternatives"][0]["content"], mark["alternatives"][0]["speaker"]) == (".", "S1")
    words = json.loads(fault("elevenlabs_chars.json"))["words"][:5]
    assert [word["text"] for word in words] == ["pay", " ", "$25", " ", "now"]
    assert [character["text"] for character in words[2]["characters"]] == ["$25"]


def test_a_word_that_becomes_two_gets_a_space_and_its_share_of_the_time():
    eight_feet = {"type": "text", "value": "எட்டடி", "ts": 1.0, "end_ts": 2.0}
    written = json.loads(convert("a.json", json.dumps({"monologues": [{"elements": [eight_feet]}]})))
    elements = written["monologues"][0]["elements"]
    assert [(e["value"], e.get("ts"), e.get("end_ts")) for e in elements] == [
        *(("8", 1.0, 1.5), (" ", None, None), ("அடி", 1.5, 2.0))
    ]


def test_a_time_is_merged_in_each_of_its_units():
    word = json.loads(made("azure_batch.json"))["recognizedPhrases"][0]["nBest"][0]["words"][2]
    assert (word["word"], word["duration"], word["durationInTicks"]) == ("$25", "PT1.2S", 12_000_000)
    word = json.loads(fault("google_v2_zero_start.json"))["results"][0]["alternatives"][0]["words"][0]
    assert word == {"endOffset": "1.200s", "word": "$25"}


def test_an_extract_still_points_at_its_words():
    written = json.loads(made("elevenlabs.json"))
    for entity, text in zip(written["entities"], ["$25", "4729"], strict=True):
        assert written["text"][entity["start_char"] : entity["end_char"]] == entity["text"] == text


@pytest.mark.parametrize(
    ("name", "field"), [("nemo_timestamps.json", "pred_text"), ("sarvam.json", "transcript")]
)
def test_naming_the_field_leaves_no_list_of_words_behind(name, field):
    assert "seven" not in fault(name, field=field)


def test_nemos_reference_is_not_a_copy_of_its_prediction():
    record = json.loads(made("nemo.jsonl", field="pred_text").splitlines()[1])
    assert (record["text"], record["pred_text"]) == ("we paid twenty five dollars", "We paid $25.")


@pytest.mark.parametrize(
    ("name", "output", "expected"),
    [
        ("assembly_stream.jsonl", "text", "pay $25 now\n"),
        ("azure.json", "text", "We paid $45 today.\n"),
        ("google_operation.json", "text", "pay $25 now\n"),
        ("whisper_cpp_tamil.json", "text", "₹500 கொடுங்க\n"),  # Give ₹500.
        ("sherpa_one.json", "srt", "1\n00:00:30,000 --> 00:00:32,000\nthanks that is 42\n\n"),
        (
            "google_channels_untimed.json",
            "text",
            "Channel 1: pay $25 now\n\nChannel 2: my otp is 4729\n\nChannel 1: thanks that is 42\n",
        ),
        ("openai_diarized.json", "text", "agent: pay $25 now\n\nA: my otp is 4729\n"),
    ],
)
def test_what_a_result_says(name, output, expected):
    assert fault(name, output) == expected


def test_letters_cut_between_tokens_come_back_whole():
    (segment,) = json.loads(fault("whisper_cpp_tamil.json").encode())["transcription"]
    assert "".join(token["text"] for token in segment["tokens"]).split() == segment["text"].split()
    with pytest.raises(itn_jax.InputError, match="byte 0xe9 is not UTF-8"):
        convert("a.json", b'{"segments": [{"text": "caf\xe9"}]}')


def test_one_line_of_json_may_be_longer_than_a_line_of_text():
    padded = json.loads((FAULTS / "azure.json").read_text()) | {"Padding": "0" * 10_100_000}
    assert json.loads(convert("a.json", json.dumps(padded)))["DisplayText"] == "We paid $45 today."


def test_json_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(documents, "MAX_BYTES", 100)
    with pytest.raises(itn_jax.InputError, match="over 100 bytes"):
        fault("azure.json")
