import numpy as np

from itn_jax.training.casing.corpus import read_corpus
from itn_jax.training.casing.sampling import Noise, Sampler

BACKGROUND = 20 * ["We met a man, the bill of Bill in Paris."]


def sample(line, noise=None, *, infer_first=True):
    """Shows a word with a capital as ^word, and one that is not learned from in brackets."""
    corpus = read_corpus([[line, *BACKGROUND]])
    sampler = Sampler(corpus, np.full(len(corpus), infer_first), noise or Noise())
    drawn = sampler.sample(np.array([0]), np.random.default_rng(0))
    words = [
        "^" * int(up) + corpus.forms[i].lower() for i, up in zip(drawn.form_ids, drawn.other, strict=True)
    ]
    return " ".join(word if known else f"[{word}]" for word, known in zip(words, drawn.known, strict=True))


def test_a_first_word_gets_its_intrinsic_case_where_the_corpus_leaves_no_doubt():
    assert sample('"The end') == '["] the end'
    assert sample("Paris fell") == "^paris fell"
    assert sample("Bill left") in ("[bill] left", "[^bill] left")
    assert sample("A. Smith left") == "^a [.] ^smith left"
    assert sample("In Paris") == "in ^paris"
    assert sample("THE end") == "^the end"


def test_a_teacher_learns_first_words_as_written():
    assert sample("The end", infer_first=False) == "^the end"


def test_noise():
    line = "In May, Bill met the King of Spain."
    assert sample(line, Noise(drop_punctuation=1)) == "in ^may ^bill met the ^king of ^spain"
    assert sample(line, Noise(start_at_clause=1)) == "^bill met the ^king of ^spain [.]"
    mixed = sample(line, Noise(code_mix=1))
    assert "[א]" in mixed  # This letter stands for any word in another script.
    assert mixed.count("^") == 4
