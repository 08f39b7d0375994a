"""A structured file is never read as prose, and prose is never read as anything else."""

import io
import random
import textwrap

import pytest

import itn_jax
from itn_jax.files import read_lines
from itn_jax.formats.chunks import FileOptions, Input
from itn_jax.formats.detection import find_format
from tests.formats.helpers import CASES, FAULTS, convert, fault
from tests.formats.test_makers import MAKERS

# Their names are all that says what they are: they have one column, or are no transcripts.
ONLY_NAMED = {"headerless.csv", "lexicon.tsv", "lexicon_cp1252.tsv", "review_cp1252.tsv"}
STRUCTURED = [
    path
    for folder in (CASES, FAULTS, MAKERS)
    for path in sorted(folder.iterdir())
    if path.suffix not in (".txt", ".md") and path.name not in ONLY_NAMED
]


def format_of(text, name="standard input"):
    return find_format(Input(name, io.BytesIO(text.encode()), FileOptions()))


def outcome(name, data):
    try:
        return convert(name, data)
    except itn_jax.InputError as error:
        return str(error).replace(name, "")


@pytest.mark.parametrize("path", STRUCTURED, ids=lambda path: f"{path.parent.name}/{path.name}")
@pytest.mark.parametrize("name", ["standard input", "call.txt", "download"])
def test_the_name_makes_no_difference(path, name):
    assert outcome(name, path.read_bytes()) == outcome(path.name, path.read_bytes())


def test_real_samples_are_known_on_a_pipe(data_dir):
    for path in (data_dir / "formats").iterdir():
        text = path.read_text("utf-8")
        assert format_of(text) == format_of(text, path.name), path.name


@pytest.mark.parametrize(
    ("spoken", "written"),
    [
        (
            "[00:00.000 --> 00:02.000]  thousand people came\n",
            "[00:00.000 --> 00:02.000]  1,000 people came\n",
        ),
        (
            "0:00:01.000,0:00:03.000\nwe paid forty\n\n0:00:03.000,0:00:05.000\ndollars for it\n",
            "0:00:01.000,0:00:03.000\nwe paid $40\n\n0:00:03.000,0:00:05.000\nfor it\n",
        ),
        ("[0.00s -> 2.50s] hundred people\n", "[0.00s -> 2.50s] 100 people\n"),
        (
            "Ann Lee  0:03\ntwenty\n\nSpeaker 2  0:04\nfive left\n",
            "Ann Lee  0:03\n20\n\nSpeaker 2  0:04\nfive left\n",
        ),
        ("0:00\nit is twenty\n0:01\nfive dollars now\n", "0:00\nit is $25\n0:01\nnow\n"),
        ("[00:00:01] Ann: twenty\n[00:00:20] Ann: five\n", "[00:00:01] Ann: 20\n[00:00:20] Ann: five\n"),
        ("[ti:forty winks]\n[00:12.00]forty days\n", "[ti:forty winks]\n[00:12.00]40 days\n"),
        ("1.500000\t2.250000\thundred people\n", "1.500000\t2.250000\t100 people\n"),
        ("call A spk1 5.20 7 twenty five came\n", "call A spk1 5.20 7 25 came\n"),
        ("utt_01 hundred people\n", "utt_01 100 people\n"),
        ("a-1 hundred people\na-2 hundred people\n", "a-1 100 people\na-2 100 people\n"),
        ("1 hundred people\n2 hundred people\n3 ten\n", "1 100 people\n2 100 people\n3 10\n"),
        ("forty (spk_1)\nfifty (spk_2)\n", "40 (spk_1)\n50 (spk_2)\n"),
    ],
)
def test_times_and_identifiers_are_no_speech(spoken, written):
    assert convert("standard input", spoken) == written


@pytest.mark.parametrize(
    "prose",
    [
        "10:30 is fine\n11:00 is too\n",
        "At 10:30 we met\n",
        "1,000 people came\n2,000 left\n",
        "call, text, or write\n",
        "yes, we can, sir\nno, we cannot, sir\n",
        "q3 was good\nq4 was not\n",
        "b12 is a vitamin\n",
        "5kg of rice\n10kg of wheat\n",
        "[noise] hello\n{NS} there\n<unk> <unk> you\n",
        "\tan indented line\n\tand another\n",
        "it was 3 4 days\n",
        "agent: hello\ncaller: hi\n",
        "1.5 million came\n2.5 million left\n",
        "1\n2\n3\n",
    ],
)
def test_prose_that_looks_a_little_like_more(prose):
    assert format_of(prose) == "text"


@pytest.mark.parametrize(
    "name", ["ta/pool/massive", "ta/pool/everyday", "en/speech/rev16_podcasts", "en/running/sgd"]
)
def test_lists_of_real_utterances_are_prose(data_dir, name):
    lines, rng = [line.text for line in read_lines(data_dir / f"{name}.txt.xz")], random.Random(0)
    for count in [1, 2, 3, 4, 5, 8, 12, 50] * 60:
        start = rng.randrange(len(lines))
        text = "".join(f"{line}\n" for line in lines[start : start + count])
        assert format_of(text) == format_of(text.lower().replace(".", "")) == "text", text


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ((FAULTS / "talk.ass").read_bytes(), "ASS"),
        ((FAULTS / "talk.ttml").read_bytes(), "TTML"),
        (b'<transcript><text start="1">forty</text></transcript>', "XML"),
        (b"{\\rtf1 forty}", "RTF"),
        (b"PK\x03\x04\x14\x00", "Word or Excel"),
        (b"\x1f\x8b\x08\x00", "compressed"),
        (b"RIFF\x24\x08\x00\x00WAVEfmt ", "audio"),
        (b"segments:\n  - text: forty\n", "YAML"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(content, name):
    with pytest.raises(itn_jax.InputError, match=f"it is .*{name}"):
        convert("call.txt", content)


def test_the_format_text_says_that_it_is_prose():
    assert convert("a.srt", '{"forty": 1}\n', format="text") == '{"40": 1}\n'


def test_structure_below_prose_is_refused_with_its_line():
    with pytest.raises(itn_jax.InputError, match="line 9: this is JSON"):
        convert("log", "loading the model\n" * 8 + '{"text": "forty"}\n')


def test_prose_named_as_kaldis_is_not_guessed_at():
    with pytest.raises(itn_jax.InputError, match="--format text, or --format kaldi"):
        convert("notes.text", "twenty five dollars\n")


def test_wrapped_text_runs_on_and_keeps_its_lines():
    spoken, written = (FAULTS / "wrapped.txt").read_text().splitlines(), fault("wrapped.txt", readable=True)
    assert "we are\ngoing to talk" in written and written.count("\n") == len(spoken)


@pytest.mark.parametrize("width", [40, 60, 72, 80])
def test_no_amount_is_cut_by_wrapping(width):
    talk = (
        "so the first of the tickets that we bought was two hundred and fifty five dollars and then a "
        "friend of mine told me that it could have been had for one hundred and twenty dollars if we had "
        "gone to the office on the day before and that is why i am asking you for a refund of the one "
        "hundred and thirty five dollars which is the difference between the two and i think that it is "
        "only fair to ask for it in the end"
    )
    assert convert("a.txt", textwrap.fill(talk, width)).split() == convert("a.txt", talk).split()


@pytest.mark.parametrize(
    ("name", "field", "spoken", "written"),
    [
        ("a.csv", "3", 'a1|"yes, ten|"yes, ten, sir\n', 'a1|"yes, ten|"yes, 10, sir\n'),
        ("list", "3", "w/a_1.wav|0|ten people\n", "w/a_1.wav|0|10 people\n"),
        (
            "a.sbv",
            "text",
            "0:00:01.000,0:00:03.000\ntwenty[br]five dollars now\n",
            "0:00:01.000,0:00:03.000\n$25[br]now\n",
        ),
        (
            "a.csv",
            "text",
            "Start Time,End Time,text\n"
            "00:00:01:00,00:00:03:00,twenty\n00:00:03:00,00:00:05:00,five dollars in\n",
            "Start Time,End Time,text\n00:00:01:00,00:00:03:00,$25\n00:00:03:00,00:00:05:00,in\n",
        ),
        (
            "a.nlp",
            "token",
            "token|ts|endTs|case\ntwenty|0|1|UC\nfive|1.5|2|LC\ncats|2|3|LC\n",
            "token|ts|endTs|case\n25|0|1|UC\n|1.5|2|LC\ncats|2|3|LC\n",
        ),
        (
            "mail",
            "text",
            "Hello.\n\nThe price that we agreed on last week was two hundred\nfifty dollars in all.\n",
            "Hello.\n\nThe price that we agreed on last week was $250\nin all.\n",
        ),
        (
            "chat",
            "text",
            "[11/03/2024, 10:00:01] flat twenty: ten\n[11/03/2024, 10:00:02] Bo: forty\n",
            "[11/03/2024, 10:00:01] flat twenty: 10\n[11/03/2024, 10:00:02] Bo: 40\n",
        ),
        (
            "cut",
            "text",
            "00;00;01;12 - 00;00;04;20\nRoom Ten\nforty\n",
            "00;00;01;12 - 00;00;04;20\nRoom Ten\n40\n",
        ),
        (
            "a.vtt",
            "text",
            "WEBVTT\n\n00:01.000 --> 00:02.000\nRoom Twelve: ten\n\n"
            "00:02.000 --> 00:03.000\njo (she): forty\n",
            "WEBVTT\n\n00:01.000 --> 00:02.000\nRoom Twelve: 10\n\n00:02.000 --> 00:03.000\njo (she): 40\n",
        ),
        ("a.json", "body", '{"segments": [{"body": "ten"}]}', '{"segments": [{"body": "10"}]}'),
        ("a.json", "turns.text", '{"turns": [{"text": "ten"}]}', '{"turns": [{"text": "10"}]}'),
    ],
)
def test_what_tools_export(name, field, spoken, written):
    assert convert(name, spoken, field=field) == written


def test_a_translation_does_not_run_on_into_its_original():
    cues = ["we have twenty\nஇருபது", "five people left\nபோனார்கள்"]  # Twenty; they left.
    text = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{cue}\n\n" for n, cue in enumerate(cues, 1))
    assert "\n20\n" in convert("a.srt", text)


def test_identifiers_in_prose_get_no_case_and_no_marks():
    line = "start=0.2s stop=1.5s arctic_a0001 a.wav"
    assert itn_jax.normalize(line, readable=True).written.rstrip(".") == line
