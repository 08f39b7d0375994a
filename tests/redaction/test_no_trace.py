import json

import pytest

import itn_jax

LINE = "call nine eight four one zero double six two seven three or ravi at gmail dot com"
LINE += " otp four seven two nine"
MASKED = "call [PHONE] or [ADDRESS] otp [CODE]"
TRACES = ("98410", "nine eight", "double", "ravi", "4729", "four seven")
WORDS = [itn_jax.Word(word, n / 2, n / 2 + 0.4) for n, word in enumerate(LINE.split())]


@pytest.fixture(scope="module")
def normalizer():
    return itn_jax.Normalizer(redact=True, min_confidence=1)


def test_no_field_of_a_result_has_a_trace(normalizer):
    results = [normalizer(LINE), *normalizer.batch([LINE]), normalizer.words(WORDS)]
    for result in results:
        assert (result.text, result.written) == (MASKED, MASKED)
        assert [result.text[e.start : e.end] for e in result.entities] == ["[PHONE]", "[ADDRESS]", "[CODE]"]
        assert not any(trace in f"{result.to_dict()} {result.words}" for trace in TRACES)
    assert [MASKED[edit.start : edit.end] for edit in results[0].edits] == ["[PHONE]", "[ADDRESS]", "[CODE]"]


def test_no_live_caption_has_a_trace(normalizer):
    live = normalizer.live()
    captions = [*live.update(WORDS), live.finish().settled]
    assert captions[0] + captions[-1] == MASKED
    assert not any(trace in str(caption.to_dict()) for trace in TRACES for caption in captions)


def test_only_secrets_are_masked():
    line = "the c e o at gate b twelve paid fifty dollars"
    assert itn_jax.normalize(line, redact=True).written == "the c e o at gate b 12 paid $50"
    assert itn_jax.normalize(line, redact=True, classes="all").written == "the CEO at gate B12 paid $50"


def test_a_name_in_tamil_script_is_masked_though_it_cannot_be_written():
    line = "செந்தில் அட் ஜிமெயில் டாட் காம்"  # senthil at gmail dot com
    assert itn_jax.normalize(line, redact=True).written == "[ADDRESS]"


def whisper():
    words = [{"word": f" {word.text}", "start": word.start, "end": word.end} for word in WORDS]
    segment = {"start": 0, "end": 11, "text": f" {LINE}", "tokens": [98410, 4729], "words": words}
    return json.dumps({"text": f" {LINE}", "segments": [segment]})


FILES = {
    "a.txt": f"{LINE}\n",
    "a.jsonl": json.dumps({"text": LINE, "pred_text": LINE, "phone": "9841066273"}) + "\n",
    "a.csv": f"text,note,otp\n{LINE},{LINE},4729\n",
    "a.srt": f"1\n00:00:00,000 --> 00:00:06,000\n{LINE}\n",
    "a.vtt": f"WEBVTT\n\nNOTE {LINE}\n\n00:00.000 --> 00:06.000\n{LINE}\n",
    "a.ctm": f";; {LINE}\n" + "".join(f"call A {word.start} 0.4 {word.text}\n" for word in WORDS),
    "a.json": whisper(),
}


@pytest.mark.parametrize("output", [None, "jsonl", "markup", "html", "text"])
@pytest.mark.parametrize("name", FILES)
def test_no_output_has_a_trace(name, output, tmp_path):
    (tmp_path / name).write_text(FILES[name], "utf-8")
    itn_jax.normalize_file(tmp_path / name, tmp_path / "out", output=output, redact=True, model="lexicon")
    written = (tmp_path / "out").read_text("utf-8")
    assert all(mask in written for mask in ("PHONE", "ADDRESS", "CODE"))
    assert [trace for trace in TRACES if trace in written] == []
