"""The service, by real clients over real sockets on loopback."""

import asyncio
import contextlib
import json
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import itn_jax
from itn_jax.pipeline import preset
from itn_jax.service import running
from itn_jax.service.batching import Batcher, Request
from itn_jax.service.limits import Limits

TOKEN = "a-long-token"
CARD = "my card is 4242 4242 4242 4242"
SRT = "1\n00:00:01,000 --> 00:00:02,000\nit costs twenty dollars\n"


@contextlib.contextmanager
def serving(normalizer, token=None, **limits):
    server = running.server(normalizer, token, Limits(**limits))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def channel(client, query="", **options):
    return connect(f"ws://127.0.0.1:{client.base_url.port}/live{query}", proxy=None, **options)


def say(live, **message):
    live.send(json.dumps(message))
    return json.loads(live.recv(60))


@pytest.fixture(scope="module")
def client():
    with serving(itn_jax.Normalizer()) as own:
        yield own


def test_a_text_gives_what_the_library_does(client):
    lines = ["it costs twenty dollars", "", "ஐநூறு ரூபாய்"]  # Five hundred rupees.
    expected = [itn_jax.normalize(line).to_dict() for line in lines]
    assert client.post("/normalize", json={"texts": lines}).json() == expected
    assert client.post("/normalize", data=None, content=json.dumps({"text": lines[0]})).json() == expected[0]


def test_words_keep_their_times(client):
    words = [
        {"word": "twenty", "start": 1, "end": 1.2, "other": 1},
        {"text": "dollars", "start": 1.2, "end": 2},
    ]
    (word,) = client.post("/normalize", json={"words": words}).json()["words"]
    assert (word["text"], word["start"], word["end"]) == ("$20", 1, 2)


def test_a_request_has_its_own_settings_and_no_other_gets_them(client):
    def value(settings):
        (entity,) = client.post("/normalize", json={"text": "twelve fifty"} | settings).json()["entities"]
        return entity["value"]

    asked = [{"expect": "time"}, {"expect": "digits"}, {"expect": "amount"}] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(value, asked)) == ["12:50", "1250", "12.5"] * 20
    found = client.post(
        "/normalize", json={"text": "five tomorrow", "now": "2026-03-04", "lang": "ta"}
    ).json()
    assert (found["written"], found["entities"][-1]["resolved"]) == ("5 tomorrow", "2026-03-05")


def test_a_file_comes_back_in_its_format_or_another(client):
    assert client.post("/file", content=SRT.encode("utf-16")).text.lstrip("\ufeff") == SRT.replace(
        "twenty dollars", "$20"
    )
    assert client.post("/file?output=vtt", content=SRT).text.startswith("WEBVTT")


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("/normalize", "{", "JSON"),
        ("/normalize", "[]", "object"),
        ("/normalize", "{}", "one of text"),
        ("/normalize", '{"text": 5}', "text: "),
        ("/normalize", '{"text": "a", "texts": []}', "one of text"),
        ("/normalize", '{"text": "a", "redact": false}', "redact: "),
        ("/normalize", '{"text": "a", "lexicon": "words.tsv"}', "lexicon: "),
        ("/normalize", '{"text": "a", "lang": "../en"}', "choose from"),
        ("/normalize", '{"text": "a", "now": "soon"}', "ISO 8601"),
        ("/normalize", '{"text": "a", "expect": "joy"}', "amount"),
        ("/normalize", '{"words": [{"text": "a", "start": NaN}]}', "words.0.start"),
        ("/file?output=srt", "no times here", "times"),
        ("/file?model=large", SRT, "model"),
        ("/file?format=nothing", SRT, "format"),
        ("/nowhere", "", "Not Found"),
    ],
)
def test_a_bad_request_gets_its_cause(client, route, body, cause):
    response = client.post(route, content=body)
    assert 400 <= response.status_code < 500 and cause in response.json()["error"]


def test_it_describes_itself(client):
    assert client.get("/health").json()["version"] == itn_jax.__version__
    paths = client.get("/openapi.json").json()["paths"]
    body = paths["/normalize"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert {"/file", "/health"} < set(paths) and {"text", "texts", "words", "expect"} < set(
        body["properties"]
    )


def test_a_live_amount_runs_on_across_final_results_and_a_bad_message(client):
    with channel(client) as live:
        assert say(live, text="send two hundred", final=True)["provisional"] == "send 200"
        assert "one of text" in say(live, final=True)["error"]
        say(live, words=["and", "fifty", "dollars"], final=True)
        last = say(live, finish=True)
    assert (last["settled"], last["provisional"], last["entities"][0]["value"]) == (
        "send $250",
        "",
        "250 USD",
    )


def test_a_page_of_another_site_is_refused(client):
    for headers in {"host": "example.org"}, {"origin": "https://example.org"}:
        assert client.post("/normalize", json={"text": "a"}, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        channel(client, origin="https://example.org")


def test_a_token_guards_every_route_but_health():
    right = {"authorization": f"Bearer {TOKEN}"}
    with serving(itn_jax.Normalizer(model="lexicon"), TOKEN) as own:
        assert own.get("/health").status_code == 200
        for headers, status in ({}, 401), ({"authorization": "Bearer other"}, 401), (right, 200):
            assert own.post("/normalize", json={"text": "a"}, headers=headers).status_code == status
            assert own.post("/file", content=SRT, headers=headers).status_code == status
        with pytest.raises(InvalidStatus, match="401"):
            channel(own)
        with channel(own, additional_headers=right) as live:
            assert say(live, text="ten")["provisional"] == "10"


def test_each_limit_is_kept():
    limits = {"body_bytes": 100, "channels": 1, "idle_seconds": 1, "body_seconds": 0.2, "message_bytes": 100}
    with serving(itn_jax.Normalizer(model="lexicon"), **limits) as own:
        assert own.post("/normalize", content=b" " * 101).status_code == 413
        assert own.post("/normalize", content=iter([b" " * 60] * 2)).status_code == 413
        with socket.create_connection(("127.0.0.1", own.base_url.port)) as slow:
            slow.sendall(b"POST /normalize HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
            assert b" 408 " in slow.recv(100)
        with channel(own) as first:
            with pytest.raises(InvalidStatus, match="429"):
                channel(own)
            with pytest.raises(ConnectionClosed, match="no update came"):
                first.recv(60)
    with serving(itn_jax.Normalizer(model="lexicon"), **limits) as own, channel(own) as live:
        live.send("a" * 101)
        with pytest.raises(ConnectionClosed, match="1009"):
            live.recv(60)


def test_redaction_holds_on_every_route():
    with serving(itn_jax.Normalizer(redact=True)) as own, channel(own) as live:
        replies = [
            own.post("/normalize", json={"text": CARD}).text,
            own.post("/normalize", json={"words": CARD.split()}).text,
            own.post("/normalize", json={"texts": ["what is your pin", "4242"]}).text,
            own.post("/file", content=CARD).text,
            str([say(live, text=CARD), say(live, finish=True)]),
        ]
    assert all("[CODE]" in reply and "4242" not in reply for reply in replies)


def test_a_fault_is_logged_without_its_transcript_and_harms_no_other(capfd):
    def fails(text):
        raise RuntimeError(text)

    normalizer = itn_jax.Normalizer(redact=True, secrets=lambda text: fails(text) if "quokka" in text else [])
    with serving(normalizer) as own:
        assert own.post("/normalize", json={"text": "a " + "quokka"}).status_code == 500
    log = capfd.readouterr().err
    assert "RuntimeError" in log and "a quokka" not in log

    async def together():
        batcher = Batcher(normalizer)
        asked = (batcher.convert(Request([text], preset())) for text in ("ten", "quokka", "eleven"))
        return await asyncio.gather(*asked, return_exceptions=True)

    first, failed, last = asyncio.run(together())
    assert (first[0].written, type(failed), last[0].written) == ("10", RuntimeError, "11")


def test_what_arrives_together_is_one_batch():
    sizes, normalizer = [], itn_jax.Normalizer(model="lexicon")
    batcher = Batcher(normalizer.within(lambda docs: sizes.append(len(docs))))

    async def together():
        await asyncio.gather(*(batcher.convert(Request(["ten"], preset())) for _ in range(5)))

    asyncio.run(together())
    assert sizes == [5]


def command(*arguments):
    line = [sys.executable, "-m", "itn_jax", "serve", "--model", "lexicon", *arguments]
    return subprocess.Popen(line, stderr=subprocess.PIPE, text=True)


def test_an_open_address_needs_a_token():
    with command("--host", "0.0.0.0", "--port", "0") as process:
        assert "--token-file" in process.stderr.read() and process.wait() == 2


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_the_command_finishes_a_request_at_sigterm_and_logs_none_of_it(jobs):
    body = b'{"text": "ten quokkas"}'
    with command("--port", "0", "--jobs", jobs) as process:
        port = int(process.stderr.readline().rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port)) as asker:
            headers = f"Host: localhost\r\nExpect: 100-continue\r\nContent-Length: {len(body)}"
            asker.sendall(f"POST /normalize HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            assert b"100 Continue" in asker.recv(100)
            process.send_signal(signal.SIGTERM)
            asker.sendall(body)
            assert b"10 quokkas" in b"".join(iter(lambda: asker.recv(4096), b""))
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_an_option_in_the_wrong_place_or_by_a_wrong_name_is_explained(client):
    misplaced = client.post("/normalize?expect=time", json={"text": "four fifteen"})
    assert misplaced.status_code == 400 and "in the body" in misplaced.json()["error"]
    assert "choose from text, words" in client.post("/normalize", json={"transcript": "ten"}).json()["error"]


def test_nulls_and_a_plus_sign_in_a_query_are_read_as_meant(client):
    nulls = {"text": "ten dollars", "now": None, "expect": None, "lang": None}
    assert client.post("/normalize", json=nulls).json()["written"] == "$10"
    reply = client.post("/file?output=jsonl&now=2026-03-04T10:00+05:30", content="come tomorrow")
    assert reply.json()["entities"][0]["resolved"] == "2026-03-05"
