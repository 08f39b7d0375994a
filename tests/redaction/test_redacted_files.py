"""Every copy of a secret in a file goes, and nothing else changes."""

import io
import json
import random
import re
from pathlib import Path

import pytest

import itn_jax
from itn_jax.formats.chunks import FileOptions
from itn_jax.formats.outputs import Conversion

FORMATS = Path(__file__).parents[1] / "formats"
NORMALIZER = itn_jax.Normalizer(redact=True, model="lexicon")
TRACE = re.compile(
    r"202|555|0143|4826|1881|4729|mara@|\b(?:two|five|eight|four|seven)\b|102, 111", re.IGNORECASE
)


def redacted(name, text=None, output=None):
    data = (FORMATS / "faults" / name).read_bytes() if text is None else text.encode()
    return "".join(
        Conversion(io.BytesIO(data), name, NORMALIZER.convert, FileOptions(output=output, redact=True))
    )


@pytest.mark.parametrize("output", [None, "jsonl", "html", "text"])
@pytest.mark.parametrize(
    "name",
    [
        "two_cues.srt",
        "paused_phone.ctm",
        "other_fields.jsonl",
        "other_cols.csv",
        "title.csv",
        "voice.vtt",
        "openai_logprobs.json",
    ],
)
def test_no_copy_is_left(name, output):
    written = redacted(name, output=output).replace("2025-03-1", "")
    assert "[PHONE]" in written or "[CODE]" in written
    assert not TRACE.findall(re.sub(r"<style>.*</style>", "", written, flags=re.DOTALL))


def test_letters_do_not_spell_a_secret():
    words = json.loads(redacted("elevenlabs_chars.json"))["words"]
    assert words[-1]["text"] == "[CODE]" and not any("characters" in word for word in words)


def test_fields_that_hold_no_secret_stay():
    first, second, third = map(json.loads, redacted("other_fields.jsonl").splitlines())
    assert (first["tags"], first["meta"]) == (["billing", "urgent"], {"lang": "en", "snr": 21.5})
    assert second["offsets"] == [0.1, 2.5]
    assert [third[name] for name in ("duration", "created", "path")] == [
        1500,
        "2025-03-14 10:22:01",
        "my calls/a3.wav",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("nemo.jsonl", None),
        ("a.jsonl", '{"text":"hello","ts":1710411721,"id":"2025550143", "w":["hello"],"x":1.50}\n'),
        ("a.vtt", "WEBVTT Sales\n\nNOTE by the team\n\n00:01.000 --> 00:02.000\n<v Agent>hello there\n"),
        ("a.ctm", ";; made today\ncall-20250314-102201 A 1202.55 0.30 hello 0.5550143\n"),
        ("a.json", '{"text": " hi", "segments": [{"start": 0, "end": 1, "text": " hi", "tokens": [5, 6]}]}'),
        ("a.csv", 'Calls of 2025-03-14\nid,text,amount\n1,"hello",1500\n'),
    ],
)
def test_a_file_with_no_secret_comes_back_byte_for_byte(name, text):
    assert redacted(name, text) == (text or (FORMATS / "faults" / name).read_text("utf-8"))


def test_a_list_of_words_and_token_ids_are_copies_too():
    record = {
        "text": "pin four eight two six",
        "hyp": ["pin", "four", "eight", "two", "six"],
        "token_ids": [7, 9],
    }
    text = json.dumps(record) + "\n"
    written = json.loads(redacted("a.jsonl", text * 2).splitlines()[0])
    assert not TRACE.findall(json.dumps(written)) and written["token_ids"] is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("headerless.csv", None),
        ("a.ctm", "call A 0.0 0.3 pin\ncall A 4826x 0.3 is\n"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nhi\n\n2\n00:0x --> pin 4826\nhi\n"),
    ],
)
def test_no_message_quotes_the_input(name, text):
    with pytest.raises(itn_jax.InputError, match="line") as refusal:
        redacted(name, text)
    assert not TRACE.findall(str(refusal.value))


def test_a_question_reaches_across_channels_but_not_recordings():
    def rows(recording, channel, start, text):
        return "".join(f"{recording} {channel} {start + n / 4} 0.2 {w}\n" for n, w in enumerate(text.split()))

    caller = rows("a", 1, 0, "hello") + rows("a", 1, 9, "731")
    written = redacted("a.ctm", caller + rows("a", 2, 5, "and the cvv") + rows("b", 1, 12, "862"))
    assert [line.split()[-1] for line in written.splitlines()] == [
        "hello",
        "[CODE]",
        "and",
        "the",
        "cvv",
        "862",
    ]


def test_the_rows_of_two_calls_may_be_interleaved():
    table = "call_id,text\n1,and the cvv\n2,862\n1,731\n"
    assert redacted("a.csv", table) == table.replace("731", "[CODE]")


def test_speakers_whose_names_go_stay_apart():
    cues = (
        f"00:0{n}.000 --> 00:0{n}.500\n<v {name}>hello\n" for n, name in enumerate(["Ann Lee", "Raj Iyer"])
    )
    assert re.findall("<v (.*)>", redacted("a.vtt", "\n".join(["WEBVTT\n", *cues]))) == ["[NAME]", "[NAME] 2"]


def test_a_file_looks_back_across_chunks_with_any_number_of_jobs(cli, tmp_path):
    rng = random.Random(0)
    filler = "".join(f"we spoke about item {rng.randrange(9)} for a while\n" for _ in range(4000))
    (tmp_path / "a.txt").write_text(
        f"i told quillan\n{filler}my name is quillan\n\n" + "the cvv\n731\n\n" * 400
    )
    one, two = (
        cli("normalize", tmp_path / "a.txt", "--redact", "--model", "lexicon", "--jobs", n).stdout
        for n in (1, 2)
    )
    assert one == two and one.startswith("i told [NAME]\n") and "731" not in one


def test_a_date_of_birth_goes_in_another_order_too():
    record = {
        "text": "born on march ninth nineteen eighty four",
        "checked": ["1984-03-09"],
        "on": "2025-03-09",
    }
    written = json.loads(redacted("a.jsonl", json.dumps(record) + "\n"))
    assert (written["checked"], written["on"]) == (["[BIRTH]"], "2025-03-09")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000 --> 00:02.000\nmy pin is four eight two six\n\nyes four eight two six\n",
        ),
        ("a.srt", "the pin is four eight two six\n\n1\n00:00:01,000 --> 00:00:02,000\nhello\n"),
        (
            "a.ctm",
            "".join(
                f"a A {n}.0 0.9 {word} 1.0 {'noscore' if n > 1 else 'lex'}\n"
                for n, word in enumerate(["my", "pin", "four", "eight", "two", "six"])
            ),
        ),
    ],
)
def test_words_that_are_not_shown_or_scored_are_masked_too(name, text):
    written = redacted(name, text)
    assert "[CODE]" in written and not TRACE.search(written)


def test_the_message_of_a_failed_job_is_not_quoted():
    with pytest.raises(itn_jax.InputError, match=r"its job failed: …$"):
        redacted("a.json", '{"status": "FAILED", "error": "no file for mara@example.com"}')
