import pytest
from hypothesis import given
from hypothesis import strategies as st

import itn_jax
from itn_jax.formats.parts import Part, doc_of
from itn_jax.text import write
from itn_jax.text.doc import Doc, Rewrite

SPOKEN = "pay two million dollars, sir  at five p m"
LEXICON = itn_jax.Normalizer(model="lexicon", classes="all")
READABLE = itn_jax.Normalizer(readable=True, drop_fillers=True)
WORDS = "um, uh we Um paid twenty five two million dollars, at p m covid nineteen year old b ok. எட்டடி ஏழெட்டு"


def parsed(text=SPOKEN):
    return LEXICON.convert([Doc(text)])[0]


def of_words(words):
    return doc_of([Part(word, " ", n, n + 0.75) for n, word in enumerate(words)])


def test_a_token_knows_its_words_and_its_entity():
    assert [(t.text, SPOKEN[t.start : t.end], t.kind, t.continued) for t in write.tokens(parsed())] == [
        ("pay", "pay", "", False),
        ("$2", "two million dollars", "MONEY", True),
        ("million,", "two million dollars,", "MONEY", False),
        ("sir", "sir", "", False),
        ("at", "at", "", False),
        ("5", "five", "DATETIME", True),
        ("PM", "p m", "DATETIME", False),
    ]


def test_a_token_has_the_pause_after_its_last_word():
    doc = doc_of([Part("twenty", " ", 0, 1), Part("five", " ", 1.25, 2), Part("cats", " ", 2.5, 3)])
    assert [token.pause for token in write.tokens(LEXICON.convert([doc])[0])] == [0.5, None]


def test_marks_and_case_move_the_entities_and_spare_the_figures():
    doc = parsed()
    doc.rewrite([Rewrite(3, 3, ","), Rewrite(25, 30, ""), Rewrite(len(SPOKEN), len(SPOKEN), ".")])
    doc.cased = "Pay, $2 Million, at 5 pm."
    result = write.result(doc)
    assert result.written == "Pay, $2 Million, at 5 PM."
    assert [result.written[e.written_start : e.written_end] for e in result.entities] == [
        "$2 Million",
        "5 PM",
    ]
    assert [(SPOKEN[a:b], result.written[c:d]) for a, b, c, d in result.edits if a == b or c == d] == [
        *(("", ","), ("sir  ", ""), ("", "."))
    ]


@pytest.mark.parametrize(
    ("spoken", "starts"),
    [
        ("twenty five million dollars", {"$25": 0, "million": 2}),
        ("ஒன்றரை லட்சம் ரூபாய்க்கு", {"₹1.5": 0, "லட்சத்துக்கு": 1}),  # For 1.5 lakh rupees.
        ("call nine eight four one zero six six two seven three", {"call": 0, "98410": 1, "66273": 6}),
    ],
)
def test_a_written_word_starts_where_it_was_said(spoken, starts):
    (doc,) = LEXICON.convert([of_words(spoken.split())])
    assert [word.first for word in write.timed_words(doc)] == list(starts.values())


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14), st.data())
def test_every_view_of_a_doc_reads_alike(words, data):
    (doc,) = READABLE.convert([of_words(words)])
    written = write.text(doc).split()
    assert " ".join(write.shares(doc)).split() == written
    assert " ".join(word.text for word in write.timed_words(doc)).split() == written
    assert " ".join(phrase.text for phrase in write.phrases(doc)).split() == written
    cut = data.draw(st.sampled_from([n for n in range(len(words)) if n not in doc.held_together()]))
    parts = [write.part(doc, a, b) for a, b in ((0, cut), (cut, len(words))) if a < b]
    again = write.result(write.joined(parts))
    assert again.written.split() == written
    assert [e.written for e in again.entities] == [e.written for e in write.result(doc).entities]
