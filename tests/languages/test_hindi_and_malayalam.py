"""Both as whole languages of the product. tests/semiotics/examples has their grammar."""

import random
from pathlib import Path

import pytest

import itn_jax
from itn_jax.data.augment.values import draw_value
from itn_jax.files import read_rows
from itn_jax.itn.finder import lexicon_finder
from itn_jax.languages.language import load
from itn_jax.languages.verbalizer import Verbalizer

CASES = Path(__file__).with_name("cases")
LANGS = pytest.mark.parametrize("lang", ["hi", "ml"])
# Give 500 rupees, and 20 more at 5:30.
LINES = {
    "hi": ("पाँच सौ रुपये दीजिए और साढ़े पाँच बजे बीस और", "₹500 दीजिए और 5:30 बजे 20 और"),
    "ml": ("അഞ്ഞൂറ് രൂപ തരൂ അഞ്ചര മണിക്ക് ഇരുപത് കൂടി", "₹500 തരൂ 5:30 മണിക്ക് 20 കൂടി"),
}


def cases(lang, name):
    return [row.cells[:2] for row in read_rows(CASES / f"{lang}_{name}.tsv", 3)]


@LANGS
@pytest.mark.parametrize(("name", "options"), [("classes", {"classes": "all"}), ("clean", {"clean": True})])
def test_written_forms(lang, name, options):
    normalizer, rows = itn_jax.Normalizer(lang, **options), cases(lang, name)
    assert [[spoken, normalizer(spoken).written] for spoken, _ in rows] == rows


@LANGS
def test_resolved_dates(lang):
    normalizer = itn_jax.Normalizer(lang, classes="all", prefer="future", now="2026-03-04T10:00")

    def resolved(spoken):
        groups = {e.group: e.resolved for e in normalizer(spoken).entities if e.group is not None}
        return " ".join(value or "-" for value in groups.values())

    rows = cases(lang, "resolve")
    assert [[spoken, resolved(spoken)] for spoken, _ in rows] == rows


def test_days_after_an_event_name_no_date():
    result = itn_jax.normalize(
        "शादी के दो दिन बाद", classes="all", now="2026-03-04T10:00"
    )  # After the wedding.
    assert [(entity.value, entity.resolved) for entity in result.entities] == [("P2D", None)]


@LANGS
@pytest.mark.parametrize("register", ["formal", "colloquial"])
def test_any_amount_or_time_that_is_said_is_read_back(lang, register):
    rng, rules = random.Random(0), lexicon_finder(lang)
    values = [draw_value(slot, rng) for slot in ("MONEY", "TIME", "DATE") for _ in range(200)]
    values = [value for value in values if getattr(value, "year", 0) != 2000]  # After a day it is an amount.
    said = {Verbalizer(load(lang), register, rng).say(it.kind, str(it)): [str(it)] for it in values}
    assert {text: [str(span.value) for span in rules.read(text)] for text in said} == said


@LANGS
def test_a_stream_and_live_text_agree_with_the_line(lang):
    spoken, written = LINES[lang]
    assert itn_jax.normalize(spoken).written == written
    stream, live = itn_jax.Normalizer(lang).stream(), itn_jax.Normalizer().live()
    assert "".join(map(stream.feed, spoken.split())) + stream.finish() == written
    settled = [live.update(word, final=True).settled for word in spoken.split()]
    assert "".join(settled) + live.finish().settled == written


@LANGS
def test_subtitles(lang, tmp_path):
    cue = "1\n00:00:01,000 --> 00:00:04,000\n{}\n"
    (source := tmp_path / "a.srt").write_text(cue.format(LINES[lang][0]), "utf-8")
    itn_jax.normalize_file(source, tmp_path / "b.srt")
    assert (tmp_path / "b.srt").read_text("utf-8") == cue.format(LINES[lang][1])


@pytest.mark.parametrize(
    ("spoken", "readable"),
    [
        # Hello. I paid in ₹1.25 lakh yesterday. Did you get it?
        ("नमस्ते कल सवा लाख रुपये जमा किए थे क्या आपको मिले", "₹1.25 लाख जमा किए थे। क्या आपको मिले?"),
        ("चार सात दो पाँच", "4725।"),
        # Can you come at 10:30 tomorrow morning? I will give ₹500.
        ("നാളെ രാവിലെ പത്തരയ്ക്ക് വരാമോ അഞ്ഞൂറ് രൂപ തരാം", "10:30ന് വരാമോ? ₹500 തരാം."),
    ],
)
def test_readable_text_has_the_marks_of_its_language(spoken, readable):
    assert itn_jax.normalize(spoken, readable=True).written.endswith(readable)
