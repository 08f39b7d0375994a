import collections
import json
import random
import re
from pathlib import Path

import jax
import pytest

import itn_jax
from itn_jax.data.augment import carriers
from itn_jax.data.augment.negatives import Negatives, Transliterator, inflected
from itn_jax.data.augment.recipe import augment
from itn_jax.data.augment.resemblance import Resemblance
from itn_jax.data.augment.spelling import Misspellings, SubstitutionMatrix
from itn_jax.data.examples import read_examples, write_examples
from itn_jax.itn.finder import lexicon_finder
from itn_jax.itn.tagger.encoders import CompactEncoder
from itn_jax.itn.tagger.network import TaggerModel
from itn_jax.languages.language import load
from itn_jax.languages.tables import read_table
from itn_jax.text.tokeniser import split_letters
from itn_jax.training.itn_sources import example_features, ordinary_words
from itn_jax.training.rows import pack_rows

STORED = Path(__file__).parent.parent / "stored" / "itn" / "examples-1.jsonl"


@pytest.fixture(scope="module")
def generated():
    return list(augment([], None, language=load("ta"), count=400))


def test_sentences_differ_and_depend_only_on_the_seed(generated):
    assert len({example.text for example in generated}) == 400
    assert list(augment([], None, language=load("ta"), count=400)) == generated
    assert list(augment([], None, language=load("ta"), count=20, seed=1)) != list(
        augment([], None, language=load("ta"), count=20)
    )


def test_money_latin_script_and_misspellings_are_common(generated):
    kinds = collections.Counter(entity.kind for example in generated for entity in example.entities)
    latin = [e for example in generated for e in example.entities if re.search("[a-z]", e.spoken)]
    lexicon = itn_jax.Normalizer("ta", model="lexicon")
    unknown = [
        x for x in generated if [e.value for e in lexicon(x.text).entities] != [e.value for e in x.entities]
    ]
    assert min(kinds["MONEY"], len(latin)) > 0.08 * kinds.total()
    assert 40 < len(unknown) < 280


def test_morphs_lie_inside_their_entities(generated):
    for example in generated:
        for entity in example.entities:
            assert example.text[entity.start : entity.end] == entity.spoken
            assert any(morph.start == entity.start for morph in example.morphs)


def test_everyday_words_are_made_from_stems_and_from_english():
    assert "ஆயிரும்" in set(inflected(load("ta"), ["ஆயிடுச்சு"]))  # "It will become", from "it became".
    assert "வெய்ட்" in {Transliterator(load("ta"))("wait", random.Random(seed)) for seed in range(20)}


def test_no_hard_negative_is_a_word_of_the_lexicon():
    rules = lexicon_finder("ta")
    # "It became", "he stretches", and the English words "wait" and "seven".
    tamil, english = {"ஆயிடுச்சு": 1, "எட்டுவாங்க": 1}, {"wait": 1, "seven": 1}
    negatives = Negatives(tamil, english, rules, Resemblance(rules.scanner.lexicon))
    assert "ஆயிரும்" in negatives.close
    assert not any(map(rules.read, negatives.words))


def test_a_recognisers_misspellings_are_of_each_kind():
    varied = {
        Misspellings(load("ta")).garble("முப்பத்தி", random.Random(seed)) for seed in range(400)
    }  # Thirty-
    assert {"முப்பத்த", "முப்பத்த்", "முப்பத்ி", "முப்பத்திு", "முப்பபத்தி"} <= varied


def test_a_word_that_the_lexicon_cannot_judge_has_no_loss(tmp_path):
    # A misheard "fifty" before rupees, and "to lie", which resembles ten but never stands with numbers.
    lines = ["அம்பெது ரூபா குடு", *(f"{who} படுத்து தூங்கு" for who in "அஇஉஎஒ")]
    (tmp_path / "calls.txt").write_text("\n".join(lines), "utf-8")
    examples = {e.text: e for e in augment([tmp_path / "calls.txt"], None, language=load("ta"), count=20)}
    assert not examples[lines[1]].morphs
    model = TaggerModel(CompactEncoder(width=8, buckets=16, length=32))
    row = next(pack_rows([example_features(examples[lines[0]], model)], model.lengths))
    batch, key = {name: array[None] for name, array in row.items()}, jax.random.key(0)
    _, letters_with_a_loss = model.loss(model.init(key, batch), batch, key)
    assert letters_with_a_loss == len(split_letters(" ரூபா குடு"))
    assert "அம்பெது" not in ordinary_words([examples[lines[0]]] * 5, inherited=["அம்பெது"])


def test_augment_says_how_far_it_is(tmp_path, cli):
    assert (
        "30 of 60 sentences"
        in cli("augment", "--data-dir", tmp_path, "--count", 60, "-o", tmp_path / "a").stderr
    )


def test_every_carrier_can_be_filled():
    for _, pattern in read_table("ta/carriers.txt", 2):
        assert pattern.count("(") == pattern.count(")")
        assert not re.search(r"\{[A-Z]|[\[\]]", carriers.fill(load("ta"), pattern, random.Random(0)).text)


def test_written_sentences_lose_their_digits_and_glosses():
    draft = carriers.speak_written(
        load("ta"), "பே [Pay] மூலம் ரூ.100 <BNK> அனுப்பு", random.Random(0)
    )  # Send ₹100 by Pay.
    assert not re.search(r"[\d\[<]", draft.text)
    assert [entity.value for entity in itn_jax.normalize(draft.text).entities] == list(draft.values)


def test_the_matrix_carries_a_change_over_to_other_words():
    # Twenty twice; two words for morning.
    matrix = SubstitutionMatrix(load("ta").spelling, [("இருபது", "இருவது"), ("காலை", "வைகறை")])
    assert {matrix.vary("அறுபது", random.Random(seed)) for seed in range(9)} == {"அறுவது"}  # Sixty.
    assert matrix.vary("காலை", random.Random(0)) == "காலை"


def test_dev_sentences_and_near_copies_are_left_out(tmp_path, cli):
    dev = "நாளைக்கு காலையில் எட்டு மணிக்கு என்னை மறக்காமல் எழுப்பி விடுங்கள்"  # Wake me at eight tomorrow morning.
    kept = "ஐநூறு ரூபாய் கொடுத்தேன்"  # I gave ₹500.
    for folder, name, text in (
        ("labelled", "dev.jsonl", json.dumps({"text": dev, "entities": []})),
        ("pool", "a.txt", f"{dev}.\n{kept}"),
    ):
        (tmp_path / "ta" / folder).mkdir(parents=True)
        (tmp_path / "ta" / folder / name).write_text(text, "utf-8")
    assert cli("augment", "--data-dir", tmp_path, "--count", 60, "-o", tmp_path / "out.jsonl").returncode == 0
    texts = [example.text for example in read_examples(tmp_path / "out.jsonl")]
    assert kept in texts and not any("மறக்காமல்" in text for text in texts)


def test_examples_survive_writing(generated, tmp_path):
    write_examples(tmp_path / "a.jsonl", generated)
    assert list(read_examples(tmp_path / "a.jsonl")) == generated


def test_stored_examples_open():
    (example,) = read_examples(STORED)
    assert [(entity.value, entity.written) for entity in example.entities] == [("500 INR", "₹500க்கு")]
    assert [morph.units for morph in example.morphs] == [("5", "1C"), ("INR",), ("+dative",)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}', "line 1: not a file of examples"),
        ('{"format": "itn-jax examples", "version": 2}', "line 1: examples format 2 is newer"),
        ('{"format": "itn-jax examples", "version": 1}\n{"text": "a"}', "line 2: not a labelled sentence"),
    ],
)
def test_a_bad_file_of_examples_is_named(tmp_path, content, message):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(itn_jax.InputError, match=message):
        list(read_examples(tmp_path / "a.jsonl"))


def test_a_cold_runs_own_lexicon_knows_its_seed_and_what_it_learned_and_no_more(cli, tmp_path):
    (tmp_path / "decisions.tsv").write_text("# itn-jax decisions 1, start cold\n")
    (tmp_path / "lexicon.tsv").write_text("டசன்\t12\n", "utf-8")  # A dozen.
    # Five, a dozen, and "eighty" in English, which only the built-in lexicon has.
    (tmp_path / "calls.txt").write_text("ஐந்து பழம்\nடசன் பழம்\nஎய்ட்டி பழம்\n", "utf-8")
    options = "--bootstrapped", tmp_path, "--own-lexicon", "--count", 20, "--data-dir", tmp_path
    (tmp_path / "pairs.tsv").touch()
    done = cli("augment", tmp_path / "calls.txt", "-o", tmp_path / "a.jsonl", *options)
    assert done.returncode == 0, done.stderr
    values = {e.text: [entity.value for entity in e.entities] for e in read_examples(tmp_path / "a.jsonl")}
    assert [values[f"{word} பழம்"] for word in ("ஐந்து", "டசன்", "எய்ட்டி")] == [["5"], ["12"], []]
