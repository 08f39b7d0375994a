import itertools

import numpy as np
import pytest

from itn_jax.data.bootstrap.candidates import find_candidates, is_read
from itn_jax.data.bootstrap.classifier import Classifier
from itn_jax.data.bootstrap.embeddings import ngram_vectors, xlmr_vectors
from itn_jax.data.bootstrap.samples import make_samples
from itn_jax.data.bootstrap.transcripts import Occurrence, Transcripts
from itn_jax.itn.finder import LexiconFinder
from itn_jax.languages import language
from itn_jax.languages.language import load
from itn_jax.languages.tables import read_table

pytest_plugins = ["tests.tiny_xlmr"]

SEED = language.load("ta").seed_entries()
# He, she, it; here, there, at home; is good, is hard, is known.
FILLER = (("அவன்", "அவள்", "அது"), ("இங்கே", "அங்கே", "வீட்டில்"), ("நல்லது", "கஷ்டம்", "தெரியும்"))
SENTENCES = [
    *map(" ".join, itertools.product(*FILLER)),
    *(
        f"{place} இருப்பது {verdict}" for place, verdict in itertools.product(*FILLER[1:])
    ),  # Being there is good.
    *(f"{who} பன்னண்டு {unit}" for who in FILLER[0] for unit in ("ரூபாய்", "மணிக்கு")),  # 12 rupees, at 12.
    "அது பதிமூன்று ரூபாய்",  # It is 13 rupees.
]


@pytest.fixture(scope="module")
def finder():
    return LexiconFinder.of("ta", SEED)


def test_company_tells_a_numeral_from_its_look_alike(finder):
    transcripts = Transcripts(SENTENCES)
    candidates = find_candidates(load("ta"), transcripts.counts, SEED)
    classifier = Classifier(transcripts, finder, candidates, ngram_vectors)
    verdicts = {c.spelling: classifier.objection(c) is None for c in candidates}
    # இருப்பது (being) resembles இருபது (twenty). Thirteen is right, but was seen only once.
    assert (verdicts["பன்னண்டு"], verdicts["இருப்பது"], verdicts["பதிமூன்று"]) == (True, False, False)
    (twelve,) = (c for c in candidates if c.spelling == "பன்னண்டு")
    assert "another meaning" in classifier.objection(twelve._replace(rival=twelve.similarity))


def test_a_spelling_that_is_said_five_times_among_other_talk_is_accepted():
    # Sir, … rupees must be paid; in all … people came; the bill is …; I want just …; it will be … rupees.
    frames = "சார் _ ரூபா கட்டணும்", "மொத்தம் _ பேர் வந்தாங்க", "பில் _ வந்திருக்கு", "எனக்கு _ தான் வேணும்", "அது _ ரூபாய் ஆகும்"
    planted = {"நாப்பொது": "40", "பதினஞ்ஷு": "15", "ஆயிறம்": "1K"}
    talk = [turn for (turn,) in itertools.islice(read_table("ta/turns.tsv", 1), 150)]
    transcripts = Transcripts([*talk, *(frame.replace("_", word) for frame in frames for word in planted)])
    entries = language.load("ta").entries()
    candidates = find_candidates(load("ta"), transcripts.counts, entries)
    classifier = Classifier(transcripts, LexiconFinder.of("ta", entries), candidates, ngram_vectors)
    numbers = {
        c.spelling: c.known.units[0]
        for c in candidates
        if c.known.units[0][0].isdigit() and classifier.objection(c) is None
    }
    assert numbers == planted


def test_samples_are_balanced_and_include_invalid_numerals(finder):
    samples = make_samples(Transcripts(SENTENCES), finder, (), 1000)
    assert sum(sample.is_valid for sample in samples) == 500
    # An invalid numeral takes the very place of a valid one.
    invalid = [
        bad.occurrence.word
        for good, bad in zip(samples[::2], samples[1::2], strict=True)
        if good.occurrence[::2] == bad.occurrence[::2]
        and is_read(bad.occurrence.word, finder.scanner.lexicon)
    ]
    assert any(len(matches) > 1 for matches in map(finder.read, invalid))


def test_xlmr_gives_a_vector_to_the_word_and_to_each_neighbour(tiny_xlmr):
    occurrences = [Occurrence("the", "next", "week"), Occurrence("", "next", "")]
    vectors = xlmr_vectors(tiny_xlmr)(occurrences, load("ta").spelling)
    lengths = np.linalg.norm(vectors.reshape(2, 3, -1), axis=-1)
    np.testing.assert_allclose(lengths, [[1, 1, 1], [0, 1, 0]], atol=1e-5)
