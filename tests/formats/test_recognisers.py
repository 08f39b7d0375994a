"""The JSON of each recogniser, made here in its shape, and the real samples of the corpus folder."""

import json
import re

import pytest

import itn_jax
from itn_jax.formats.chunks import unchanged
from tests.formats.helpers import convert

SPOKEN = "pay twenty five dollars now"
WORDS = [(word, float(n), n + 1.0) for n, word in enumerate(SPOKEN.split())]


def words(text="word", start="start", end="end", time=lambda seconds: seconds, space="", **more):
    return [{text: space + word, start: time(a), end: time(b), **more} for word, a, b in WORDS]


def milliseconds(seconds):
    return int(seconds * 1000)


SHAPES = {
    "whisper": {"text": SPOKEN, "segments": [{"text": SPOKEN, "words": words(space=" ")}]},
    "whisper-timestamped": {"text": SPOKEN, "segments": [{"text": SPOKEN, "words": words("text")}]},
    "whisperx": {"segments": [{"text": SPOKEN, "words": words(speaker="A")}], "word_segments": words()},
    "faster-whisper": [{"start": 0, "end": 5, "text": SPOKEN, "words": words(space=" ", probability=0.9)}],
    "whisper.cpp": {
        "transcription": [
            {
                "offsets": {"from": 0, "to": 5000},
                "text": f" {SPOKEN}",
                "tokens": [
                    {"text": f" {word}", "offsets": {"from": milliseconds(a), "to": milliseconds(b)}}
                    for word, a, b in WORDS
                ],
            }
        ]
    },
    "hugging face": {"text": SPOKEN, "chunks": [{"text": f" {w}", "timestamp": [a, b]} for w, a, b in WORDS]},
    "sherpa-onnx": {
        "text": SPOKEN,
        "tokens": [" pay", " twen", "ty", " five", " dollars", " now"],
        "timestamps": [0.0, 1.0, 1.5, 2.0, 3.0, 4.0],
        "durations": [1.0, 0.5, 0.5, 1.0, 1.0, 1.0],
    },
    "vosk": {"result": words(conf=1.0), "text": SPOKEN},
    "vosk with alternatives": {"alternatives": [{"result": words(), "text": SPOKEN}, {"text": SPOKEN}]},
    "deepgram": {"results": {"channels": [{"alternatives": [{"transcript": SPOKEN, "words": words()}]}]}},
    "assemblyai": {"audio_url": "a.wav", "text": SPOKEN, "words": words("text", time=milliseconds)},
    "amazon": {
        "results": {
            "transcripts": [{"transcript": SPOKEN}],
            "items": [
                {"start_time": str(a), "end_time": str(b), "alternatives": [{"content": word}]}
                for word, a, b in WORDS
            ],
        }
    },
    "google": {
        "results": [
            {
                "alternatives": [
                    {"transcript": SPOKEN, "words": words("word", "startTime", "endTime", "{}s".format)}
                ]
            }
        ]
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_no_copy_of_the_speech_is_left_behind(shape):
    spoken = json.dumps(
        SHAPES[shape] | {"job": "forty"} if isinstance(SHAPES[shape], dict) else SHAPES[shape]
    )
    written = convert("a.json", spoken)
    assert not re.search("twen|five|dollars", written)
    assert written.count("pay $25 now") == spoken.count(SPOKEN)
    assert written.count("forty") == spoken.count("forty")
    assert convert("a.json", written) == written


@pytest.mark.parametrize("shape", SHAPES)
def test_times_are_in_seconds_before_and_after(shape):
    spoken = json.dumps(SHAPES[shape])
    for text in spoken, convert("a.json", spoken):
        (entity,) = json.loads(convert("a.json", text, "jsonl"))["entities"]
        assert (entity["value"], entity["start_time"], entity["end_time"]) == ("25 USD", 1, 4)


def test_a_result_whose_timed_tokens_are_all_blank_comes_back():
    silence = '{"text": "", "tokens": [" "], "timestamps": [0.0]}'
    assert convert("a.json", silence) == silence


def test_json_of_another_kind_is_refused_with_its_keys():
    with pytest.raises(itn_jax.InputError, match=r"not the JSON of a recogniser .* 'said'"):
        convert("a.json", '{\n"said": "forty"}')


def shouted(docs):
    for doc in docs:
        doc.cased = doc.text.replace("e", "E")
    return docs


def test_real_samples_are_converted_whole(data_dir):
    paths = sorted((data_dir / "formats").glob("*.json"))
    assert paths
    readable = itn_jax.Normalizer(readable=True).convert
    for path in paths:
        spoken = path.read_text("utf-8")
        assert "e" not in convert(
            path.name, convert(path.name, spoken, converter=shouted), "markup", converter=unchanged
        )
        direct = convert(path.name, spoken, "text", converter=readable)
        again = convert(
            path.name, convert(path.name, spoken, converter=readable), "text", converter=unchanged
        )
        assert again.split() == direct.split(), path.name


def test_a_blank_token_goes_with_the_word_after_it_and_a_symbol_stays():
    texts = [" twenty", " ", "five", "[_TT_1]", " dollars"]
    tokens = [
        {"text": text, "offsets": {"from": 100 * n, "to": 100 * n + 100}} for n, text in enumerate(texts)
    ]
    spoken = {"transcription": [{"text": " twenty five dollars", "tokens": tokens}]}
    (segment,) = json.loads(convert("a.json", json.dumps(spoken)))["transcription"]
    assert [token["text"] for token in segment["tokens"]] == [" $25", "[_TT_1]"]
