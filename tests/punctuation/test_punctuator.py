import concurrent.futures
import dataclasses
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import itn_jax
from itn_jax.errors import InputError
from itn_jax.networks import model_folder
from itn_jax.punctuation import features, network
from itn_jax.punctuation.config import Config
from itn_jax.punctuation.evidence import LONGEST_LABEL
from itn_jax.punctuation.punctuator import Punctuator, SmallMarkModel
from itn_jax.punctuation.words import Mark
from itn_jax.text.doc import Token

STORED = Path(__file__).parent / "format_1"
NO_MODEL = str(Path(__file__).with_name("no_model"))
PUNCTUATOR = Punctuator()
LOOKAHEAD, LOOKBACK = Config().lookahead, Config().lookback + LONGEST_LABEL
TALK = (
    "well i think we should go but what do you want to do it is late and the shop closes at 5:30 "
    "yes that is right how much was it about $25 okay thank you"
)
WORDS = TALK.split()
NO_WORDS = ["<unk>", "[music]", "(laughs)", "{NS}", "%HESITATION", "\\N", "*sighs*", "♪", ">>", "-", "?"]
MARKED = ["sir,", "done.", 'why?"', "p.m.", "so...", "wha-", "note:", "now!"]

tokens = st.builds(
    Token,
    text=st.sampled_from(WORDS * 3 + NO_WORDS + MARKED) | st.text(min_size=1, max_size=5),
    continued=st.sampled_from([False] * 5 + [True]),
    pause=st.none() | st.floats(),
)
passages = st.lists(tokens, max_size=40)


def marks(passage, lang="en", punctuator=PUNCTUATOR, **options):
    copies = [dataclasses.replace(token) for token in passage]
    punctuator.punctuate([copies], [lang], **options)
    return [token.mark for token in copies]


def written(text, *arguments, **options):
    found = marks(list(map(Token, text.split())), *arguments, **options)
    return " ".join(map(str.__add__, text.split(), found))


def long_talk(size, seed=0):
    rng = random.Random(seed)
    texts = [word for _ in range(size) for word in WORDS[rng.randrange(30) :][:8]][:size]
    return [
        Token(text if rng.random() > 0.03 else rng.choice(["[door", "slams]", "♪", ","])) for text in texts
    ]


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "hello, how are you?"),
        ("en", "yes, that is right. how much does it cost?"),
        ("en", "YES, THAT IS RIGHT."),
        ("ta", "பணம் அனுப்பிட்டேன். உங்களுக்கு வந்துச்சா?"),  # I have sent the money. Did it reach you?
    ],
)
def test_the_shipped_models_restore_plain_sentences(lang, line):
    assert written(line.translate(str.maketrans("", "", ",.?")), lang) == line


@given(passages, st.sampled_from(["en", "ta"]), st.booleans())
def test_it_only_adds_marks_and_only_after_bare_words(passage, lang, final):
    before = [(token.text, token.continued) for token in passage]
    PUNCTUATOR.punctuate([passage], [lang], final=final)
    assert [(token.text, token.continued) for token in passage] == before
    for token in passage:
        is_closed = token.continued or token.text in NO_WORDS + MARKED
        assert token.mark in ([""] if is_closed else ["", ",", ".", "?"])


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=45).map(" ".join))
def test_a_passage_ends_a_sentence_and_is_then_left_alone(text):
    once = written(text)
    assert once.endswith((".", "?"))
    assert written(once) == once


@given(st.lists(passages, max_size=5), st.booleans())
def test_marks_do_not_depend_on_the_batch(batch, final):
    langs = [("en", "ta", "en", NO_MODEL)[len(passage) % 4] for passage in batch]
    alone = [marks(passage, lang, final=final) for passage, lang in zip(batch, langs, strict=True)]
    PUNCTUATOR.punctuate(batch, langs, final=final)
    assert [[token.mark for token in passage] for passage in batch] == alone


@pytest.mark.parametrize("lang", ["en", "ta"])
def test_a_window_gives_the_marks_of_the_whole(lang):
    talk = long_talk(2200)
    whole = marks(talk, lang)
    assert any(whole[:-1])
    for start in range(0, len(talk), 25):
        first, end = max(start - LOOKBACK, 0), start + 25 + LOOKAHEAD
        window = marks(talk[first:end], lang, final=end > len(talk))
        assert window[start - first :][:25] == whole[start : start + 25]


@pytest.mark.parametrize("name", ["punctuator_en", "punctuator_ta"])
def test_scores_depend_on_no_word_outside_the_stated_window(name):
    stored = model_folder.load(name)
    config, listed = features.stored_shape(stored)
    featurizer, keys = features.WordFeaturizer(config, listed), WORDS * 6

    def scores(keys):
        arrays = featurizer.arrays([features.Passage(keys, [Mark.NONE] * len(keys))])
        return network.scores(network.NUMPY, config, stored.params, arrays)

    changed = np.flatnonzero((scores(keys) != scores([*keys[:50], "zebra", *keys[51:]])).any(axis=1))
    assert 50 - config.lookahead < changed[0] < 50 < changed[-1] <= 50 + config.lookback
    assert config.lookahead <= LOOKAHEAD <= 12 and config.lookback <= LOOKBACK


def test_a_passage_that_goes_on_need_not_end():
    assert written("i would like to", final=False) == "i would like to"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[yes okay how are you] thank you", "[yes okay how are you] thank you."),
        ("thank you [music] ♪", "thank you. [music] ♪"),
        ("we went to the <unk>", "we went to the <unk>"),
        ("yes , thank you", "yes , thank you."),
        ("well i think so yes.", "well i think so yes."),
        ("well i think so yes. how are you", "well i think so yes. how are you?"),
        ("yes we meet, as agreed at 5 p.m.", "yes we meet, as agreed at 5 p.m."),
        ("SPEAKER_00: how are you SPEAKER_01: i am", "SPEAKER_00: how are you? SPEAKER_01: i am."),
        (">> we went to the [cough] >> thank you", ">> we went to the. [cough] >> thank you."),
    ],
)
def test_labels_symbols_and_marks_that_are_there(text, expected):
    assert written(text) == expected


def test_a_bracket_that_is_never_closed_silences_only_a_few_words():
    assert written(f"(well {TALK}").endswith("thank you.")


def test_one_mark_at_the_end_does_not_make_a_long_passage_punctuated():
    assert any(marks(list(map(Token, f"{TALK} {TALK}.".split()))))


def test_a_long_bare_stretch_among_punctuated_sentences_gets_marks():
    given = "well i think so yes. okay, thank you sir."
    restored = written(f"{given} {TALK} {TALK}. {given}")
    assert restored.startswith(given) and restored.endswith(given)
    assert restored.count("?") >= 2


def test_a_redacted_entity_takes_a_mark():
    assert marks([*map(Token, ["my", "number", "is"]), Token("[PHONE]", kind="PHONE")])[-1] == "."


def test_pauses_add_marks_and_never_take_one_away():
    talk = long_talk(300)
    untimed, paused = marks(talk), marks([dataclasses.replace(token, pause=1.5) for token in talk])
    assert all(after for before, after in zip(untimed, paused, strict=True) if before)
    assert paused.count(".") > untimed.count(".")


@pytest.fixture
def eager(tmp_path):
    """A punctuator that puts a comma wherever it may."""
    eager = shutil.copytree(model_folder.load("punctuator_en").path, tmp_path / "eager")
    description = json.loads((eager / "model.json").read_text())
    description["config"]["comma_bias"] = 100
    (eager / "model.json").write_text(json.dumps(description))
    return eager


def test_no_mark_parts_a_number_from_what_it_counts(eager):
    punctuated = itn_jax.punctuate("wait forty five minutes or ten then go", model=eager)
    assert punctuated.lower() == "wait, forty five minutes, or, ten, then, go."


def test_a_noun_of_the_users_lexicon_keeps_its_number_too(eager, tmp_path):
    (lexicon := tmp_path / "mine.tsv").write_text("zorbs\tmeasure\n")
    written = [
        itn_jax.Normalizer(lang="en", punctuate=eager, lexicon=own)("take forty zorbs").written
        for own in (None, lexicon)
    ]
    assert written == ["take, 40, zorbs.", "take, 40 zorbs."]


def test_threads_share_a_punctuator():
    talks = [long_talk(200, seed) for seed in range(16)]
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(marks, talks)) == list(map(marks, talks))


def test_a_language_without_a_model_gets_no_marks():
    assert written("hello how are you", NO_MODEL) == "hello how are you"


def test_a_stored_model_of_format_1_serves_every_language():
    line = "our train may be late so call nasa before monday did isro open an office in salem last may"
    expected = "our train may be late, so call nasa before monday. did isro open an office in salem last may?"
    assert written(line, NO_MODEL, Punctuator(STORED)) == expected


def test_another_kind_of_model_is_refused():
    with pytest.raises(InputError, match="does not punctuate"):
        Punctuator("truecaser")


@pytest.mark.parametrize("change", [{"buckets": 7}, {"reaches": [3, 3, 3]}, {"reaches": [2]}, {"depth": 1}])
def test_a_config_that_does_not_fit_is_refused(tmp_path, change):
    path = shutil.copytree(STORED, tmp_path / "model") / "model.json"
    description = json.loads(path.read_text())
    path.write_text(json.dumps(description | {"config": description["config"] | change}))
    with pytest.raises(InputError, match="damaged"):
        SmallMarkModel(model_folder.load(path.parent))


def test_serving_does_not_import_jax():
    code = """
import sys
from itn_jax.punctuation.punctuator import Punctuator, Token
Punctuator().punctuate([[Token("yes")]], ["en"])
sys.exit("jax" in sys.modules)"""
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_both_shipped_models_fit_in_18_mb():
    folders = [model_folder.load(f"punctuator_{lang}").path for lang in ("en", "ta")]
    assert sum(path.stat().st_size for folder in folders for path in folder.iterdir()) < 18e6
