import lzma
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from itn_jax.data.overlap import HeldOut
from itn_jax.errors import InputError

SENTENCE = "நாளைக்கு காலைல ஐநூறு ரூபாய் கொண்டு வாங்க"  # Bring 500 rupees tomorrow morning.


@pytest.mark.parametrize(
    ("text", "is_held_out"),
    [
        (SENTENCE, True),
        (unicodedata.normalize("NFD", SENTENCE) + " ?", True),
        (SENTENCE.replace(" ", ""), True),
        ("நாளைக்கு காலையில் ஐநூறு ரூபா கொண்டு வாங்க", True),  # Two words respelled.
        ("ஐநூறு ரூபாய் நாளைக்கு காலைல கொண்டு வாங்க", True),  # In another order.
        (f"hello sir this is the bank calling {SENTENCE} thank you very much", True),
        ("ஐநூறு ரூபாய்", False),  # 500 rupees
        ("நாளைக்கு காலைல மழை பெய்யுமா", False),  # Will it rain tomorrow morning?
        ("STOP it!", True),
        ("", False),
    ],
)
def test_copies_and_near_copies_are_held_out(text, is_held_out):
    assert (text in HeldOut([SENTENCE, "stop it", "?"])) == is_held_out


@given(st.text("abcdefgh", min_size=7, max_size=80), st.randoms(use_true_random=False))
def test_the_index_misses_no_sentence_within_the_edit_limit(text, rng):
    changed = set(rng.sample(range(len(text)), int(len(text) * 0.15)))
    assert "".join("z" if i in changed else c for i, c in enumerate(text)) in HeldOut([text])


def test_the_labelled_files_of_the_corpus_are_read(tmp_path):
    assert len(HeldOut.from_corpus(None, "ta")) == len(HeldOut.from_corpus(tmp_path, "ta")) == 0
    path = tmp_path / "ta/labelled/dev.jsonl"
    path.parent.mkdir(parents=True)
    path.write_text('{"text": "wake me at five"}\n\n')
    assert "Wake me at five." in HeldOut.from_corpus(tmp_path, "ta")
    path.write_text('{"text": "wake me at five"}\n[1]\n')
    with pytest.raises(InputError, match=r"dev\.jsonl, line 2"):
        HeldOut.from_corpus(tmp_path, "ta")


def test_a_compressed_set_is_held_out_too(tmp_path):
    (tmp_path / "ta/labelled").mkdir(parents=True)
    (tmp_path / "ta/labelled/test.jsonl.xz").write_bytes(lzma.compress(b'{"text": "wake me at five"}\n'))
    assert "Wake me at five." in HeldOut.from_corpus(tmp_path, "ta")
