"""`itn-jax corpus`, against a server on this machine that has a few made-up files in each source's layout."""

import functools
import hashlib
import http.server
import json
import threading

import pytest

from itn_jax.data.public import held_out, sources
from itn_jax.data.public.folder import make_corpus
from itn_jax.data.readings.judgements import sentence_hash
from itn_jax.errors import InputError
from itn_jax.evaluation.labelled import read_labelled
from itn_jax.files import read_rows

NOTICE = "இந்த நூலை யாரும் படி எடுக்கலாம்."  # Anyone may copy this book.
HELD_OUT = "The ferry leaves Dover at noon ."


def book(number):
    """A heading; "he came to the town that day", "he bought N cows there", and a notice."""
    return f"தலைப்பு\n\nஅவன் அன்று {'ஊர்' * number} வந்தான். அங்கே {number} மாடு வாங்கினான்.\n{NOTICE}\n"


CALL = "token|punctuation|tags\nSales||[]\nrose||[]\n5%|!|['7:PERCENT']\nWhy|?|[]\n"
SETS = {
    "en/marks/ted_dev.tsv": "dev\t1\t3\n",
    "en/marks/earnings_test.tsv": "1\t0\t4\n",
    "en/marks/earnings_recognised_dev.tsv": "1\t0\t5\n",
    "en/case/earnings_dev.tsv": "1\t0\t3\n1\t3\t1\n",
    "en/itn/earnings_dev.tsv": "1\t0\t3\t1\n",
    "hi/marks/talk_dev.txt": "हाँ.\n",  # Yes.
    # Five days; ten days.
    "hi/labelled/dev.jsonl": json.dumps({"id": 1, "hash": sentence_hash("पाँच दिन"), "entities": []}),
    "hi/labelled/test.jsonl": json.dumps({"id": 2, "hash": sentence_hash("दस दिन"), "entities": []}),
}
FILES = {
    "wikisource": {f"data/நூல் {number}.txt": book(number) for number in range(1, 7)},
    "joshua/ta": {"a.en": "come today\n\n", "a.ta": "இன்று வா\nவா\n"},
    "ntrex/ta": {"a.en": "go\r\n", "a.ta": "போ\r\n"},
    "joshua/hi": {"b.en": "come today\n\n", "a.hi": "आज आओ\nआओ\n"},
    "ntrex/hi": {"b.en": "go\r\n", "a.hi": "5 बजे जाओ\r\n"},
    "wikisplit": {"a.tsv": f"It is Ann 's ( old ) boat , they say .\tsplit\n{HELD_OUT}\tsplit\n"},
    "gap": {"a.tsv": "ID\tText\n1\tShe left for Oslo in May. He said ``no'' to that.\n"},
    "sgd": {"a.json": json.dumps([{"turns": [{"utterance": "A table,  please."}, {"utterance": "When?"}]}])},
    "changelog": {
        f"{n}.md": f"**Host:** \\[00:05\\] Show {n} is on [air](http://a.b).\n\nStay.\n\n**Guest:** *Yes*.\n"
        for n in range(5)
    },
    "ted": {"dev.x": "so\tCOMMA\nwe\tO\n're\tO\nhere\tPERIOD\nwhy\tQUESTION\n"},
    "earnings/verbatim": {"a/1.nlp": CALL},
    "earnings/edited": {"b/1.nlp": CALL},
    "earnings/heard": {"1.txt": "sails <unk> rose five percent why"},
    "earnings/spoken": {
        "1.norm.json": json.dumps({"7": {"candidates": [{"verbalization": ["five", "percent"]}]}})
    },
    "gramvaani": {"text": "01\tपाँच <incomplete> दिन।\n"},
    "intrinsic": {"a.txt": "the train left Salem\n"},
    "simplification": {"dev.txt": "It is far .\n", "test.txt": f"{HELD_OUT}\n"},
}


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Yields its address, its folder, and the paths that it was asked for."""
    root, rows, asked = tmp_path / "host", [], []
    for name, files in FILES.items():
        for path, text in files.items():
            served = root / sources.source_of(name).repository / sources.source_of(name).commit / path
            served.parent.mkdir(parents=True, exist_ok=True)
            served.write_bytes(text.encode())
            rows.append(f"{name}\t{path}\t{hashlib.sha256(text.encode()).hexdigest()}\n")
    (tmp_path / "checksums.tsv").write_text("".join(rows), "utf-8")
    monkeypatch.setattr(sources, "CHECKSUMS", tmp_path / "checksums.tsv")
    monkeypatch.setattr(sources, "_RETRIES", 0)
    empty = {path.relative_to(held_out.SETS): "" for path in held_out.SETS.glob("en/*/*.tsv")}
    for path, text in [*empty.items(), *SETS.items()]:
        (tmp_path / "sets" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "sets" / path).write_text(text)
    monkeypatch.setattr(held_out, "SETS", tmp_path / "sets")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            if (busy := root / "busy").exists():
                busy.unlink()
                self.send_response(429)
                self.send_header("Retry-After", "7")
                return self.end_headers()
            return super().do_GET()

        def log_message(self, *_):
            asked.append(self.path)

    with http.server.HTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}", root, asked
        server.shutdown()


def test_each_source_becomes_lines_of_the_corpus(host, tmp_path):
    make_corpus(folder := tmp_path / "corpus", ["ta", "en"], host[0], print)

    def lines(name):
        return (folder / name).read_text("utf-8").splitlines()

    assert lines("ta/running/wikisource.txt") == [book(5).splitlines()[2], "", book(6).splitlines()[2], ""]
    assert len(lines("ta/marks/books_dev.txt")) == len(lines("ta/pool/wikisource.txt")) == 2
    assert lines("ta/written/wikisource.txt") == [f"அங்கே {number} மாடு வாங்கினான்." for number in (5, 6)]
    assert lines("ta/parallel/joshua.tsv") + lines("ta/parallel/ntrex.tsv") == [
        "come today\tஇன்று வா",
        "go\tபோ",
    ]
    assert lines("en/wiki/wikisplit.txt") == ["It is Ann's (old) boat, they say."]
    assert lines("en/wiki/gap.txt") == ["She left for Oslo in May.", 'He said "no" to that.']
    assert lines("en/running/changelog.txt") == ["Show 4 is on air. Stay.", "Yes.", ""]
    assert lines("en/speech/sgd.txt") == ["A table, please.", "When?"]
    assert lines("en/case/simplification_test.txt") == [HELD_OUT]
    assert lines("en/marks/ted_dev.txt") == ["we're here. why?"]
    assert lines("en/marks/earnings_test.txt") == ["Sales rose 5%. Why?"]
    assert lines("en/marks/earnings_recognised_dev.txt") == ["sails rose five percent. why?"]
    assert lines("en/case/earnings_dev.txt") == ["Sales rose 5%!", "Why?"]
    assert lines("en/itn/earnings_dev.tsv") == ["sales rose five percent\tSales rose 5%!"]
    assert "CC0 1.0" in (folder / "SOURCES.md").read_text()


def test_a_second_run_fetches_nothing_and_replaces_nothing(host, tmp_path):
    make_corpus(tmp_path, ["ta"], host[0], print)
    (tmp_path / "ta/pool/wikisource.txt").write_text("mine\n")
    host[2].clear()
    make_corpus(tmp_path, ["ta"], host[0], print)
    assert (host[2], (tmp_path / "ta/pool/wikisource.txt").read_text()) == ([], "mine\n")
    assert not (tmp_path / "en").exists()


@pytest.mark.parametrize(("is_there", "cause"), [(True, "its checksum differs"), (False, "404")])
def test_a_changed_or_missing_file_is_refused(host, tmp_path, is_there, cause):
    (served,) = host[1].glob("Microsoft*/*/*/a.ta")
    served.write_text("other") if is_there else served.unlink()
    with pytest.raises(InputError, match=rf"NTREX/\w+/a\.ta: .*{cause}"):
        make_corpus(tmp_path / "corpus", ["ta"], host[0], print)
    assert not (tmp_path / "corpus/ta/parallel/ntrex.tsv").exists()


def test_a_busy_host_is_given_the_time_that_it_asks_for(host, tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "_RETRIES", 1)
    monkeypatch.setattr("time.sleep", (waits := []).append)
    (host[1] / "busy").touch()
    assert sources.download("ntrex/ta", tmp_path, host[0])["a.en"] == "go\n" and waits == [7]


def test_a_mirror_that_is_no_address_is_named_as_the_cause(tmp_path):
    with pytest.raises(InputError, match="starts with https://"):
        sources.download("ntrex/ta", tmp_path, "127.0.0.1:9")


def test_every_source_has_pinned_files():
    rows = [row.cells for row in read_rows(sources.CHECKSUMS)]
    assert {name.partition("/")[0] for name, _, _ in rows} == set(sources.SOURCES)
    assert all(len(bytes.fromhex(checksum)) == 32 for _, _, checksum in rows)


def test_a_language_with_only_translations_gets_its_pool_from_them(host, tmp_path):
    make_corpus(tmp_path, ["hi"], host[0], print)
    assert (tmp_path / "hi/pool/translations.txt").read_text("utf-8") == "आज आओ\n"  # Come today.
    assert (tmp_path / "hi/written/translations.txt").read_text("utf-8") == "5 बजे जाओ\n"  # Go at 5.
    assert (tmp_path / "hi/marks/talk_dev.txt").read_text("utf-8") == "हाँ.\n"
    with pytest.raises(InputError, match="no public text is pinned for kn"):
        make_corpus(tmp_path, ["kn"], host[0], print)


def test_a_labelled_set_is_made_once_all_its_sentences_are_found(host, tmp_path):
    lacking = make_corpus(tmp_path, ["hi"], host[0], print)
    assert lacking == {"hi/labelled/test.jsonl": "1 of its 1 sentences were not found"}
    (own := tmp_path / "own.jsonl").write_text(json.dumps({"locale": "hi", "utt": "दस दिन"}))
    assert not make_corpus(tmp_path, ["hi"], host[0], print, [own])
    made = [read_labelled(tmp_path / f"hi/labelled/{name}.jsonl")[0].text for name in ("dev", "test")]
    assert made == ["पाँच दिन", "दस दिन"]


def test_the_shipped_labels_are_those_of_the_corpus_folder_and_only_our_own_have_text(data_dir, tmp_path):
    given = sorted(data_dir.glob("*/labelled/*.jsonl"))
    made = {
        name: "\n".join(lines)
        for lang in ("en", "ta", "hi", "ml")
        for name, lines in held_out.labelled(lang, lambda _: {}, given, {})
    }
    for path in given:
        (tmp_path / "made").write_text(made[name := path.relative_to(data_dir).as_posix()], "utf-8")
        assert read_labelled(tmp_path / "made") == read_labelled(path)
        assert ('"text"' in (held_out.SETS / name).read_text("utf-8")) == path.name.startswith("calls")
