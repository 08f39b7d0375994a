import re
import subprocess
import sys
from pathlib import Path

import pytest

import itn_jax

SPOKEN = (
    "good morning everyone we had a strong quarter revenue was two hundred and five million dollars and we "
    "expect growth of five percent next year please write to ravi dot k at example dot com if you have any "
    "questions about the results thank you all for joining us today"
)
TALK = SPOKEN.split()


def timed(words):
    return [itn_jax.Word(word, n * 0.3, n * 0.3 + 0.3) for n, word in enumerate(words)]


@pytest.mark.parametrize("options", [{}, {"classes": "all"}, {"readable": True}])
def test_settled_text_comes_to_the_whole_result(options):
    normalizer, words = itn_jax.Normalizer(**options), timed(TALK)
    live, settled, waiting = normalizer.live(), [], []
    for count in range(1, len(words) + 1):
        update = live.update(words[:count])
        settled.append(update.settled)
        waiting.append(len(update.provisional.text.split()))
        assert " ".join(caption.text for caption in (*settled, update.provisional)).split() == TALK[:count]
    settled.append(live.finish().settled)
    whole = normalizer.words(words)
    assert "".join(settled) == whole.written
    assert [word for caption in settled for word in caption.words] == list(whole.words)
    assert [e.value for caption in settled for e in caption.entities] == [e.value for e in whole.entities]
    assert max(waiting) <= 16 + len(["ravi", "dot", "k", "at", "example", "dot", "com"])


def test_a_partial_result_can_be_revised():
    live = itn_jax.Normalizer().live()
    assert live.update("it costs fifteen").provisional == "it costs 15"
    assert live.update("it costs fifty dollars").provisional == "it costs $50"
    last = live.finish()
    (entity,) = last.settled.entities
    assert (last.settled[entity.written_start : entity.written_end], last.provisional) == ("$50", "")


def test_a_revision_of_settled_words_neither_repeats_nor_loses_the_rest():
    live = itn_jax.Normalizer().live()
    settled = live.update(TALK[:30]).settled
    assert settled.startswith("good morning")
    settled += live.update(["hello", "and", *TALK[:35]], final=True).settled + live.finish().settled
    assert settled == itn_jax.normalize(" ".join(TALK[:35])).written


def test_a_number_runs_on_from_one_final_result_into_the_next():
    live = itn_jax.Normalizer().live()
    parts = (
        live.update("it is two hundred", final=True),
        live.update("and five dollars", final=True),
        live.finish(),
    )
    assert "".join(update.settled for update in parts) == "it is $205"


def test_a_new_speaker_settles_the_last_ones_turn():
    live = itn_jax.Normalizer().live()
    live.update([itn_jax.Word("twenty", 0, 1, "A")], final=True)
    update = live.update([itn_jax.Word("five", 1, 2, "B")], final=True)
    assert (update.settled, update.provisional) == ("20", " five")


def test_the_example_replays_a_call():
    example = Path(__file__).parent.parent / "examples" / "live_captions.py"
    run = subprocess.run(
        [sys.executable, example, "--speed", "0"], capture_output=True, text=True, check=True
    )
    whole = itn_jax.Normalizer(readable=True)
    words = [
        line.split()[4]
        for line in example.with_name("call.ctm").read_text("utf-8").splitlines()
        if line[0] != ";"
    ]
    figures = [entity.written for entity in whole(" ".join(words)).entities if entity.kind == "MONEY"]
    assert figures and all(figure in run.stdout for figure in figures)


def follow(live, words):
    return [live.update(words[:count]) for count in range(1, len(words) + 1)]


def test_a_revision_that_comes_too_late_is_told_once():
    live, words = itn_jax.Normalizer().live(), ["pay", "fifteen", "dollars", *TALK[:30]]
    assert not any(update.revised for update in follow(live, words))
    words[1] = "fifty"
    settled, _ = update = live.update(words)
    assert (update.revised.was[:7], update.revised.now[:7], settled) == ("pay $15", "pay $50", "")
    assert live.update([*words, "now"]).revised is None


def test_a_revision_of_case_or_marks_is_none():
    live = itn_jax.Normalizer().live()
    follow(live, TALK[:30])
    assert live.update(["Good", "morning,", *TALK[2:30]], final=True).revised is None


def test_a_repeated_partial_result_converts_nothing():
    normalizer, converted = itn_jax.Normalizer(readable=True), []
    normalizer.pipeline.spoken.append(lambda docs: converted.extend(doc.text for doc in docs))
    live = normalizer.live()
    last = follow(live, TALK)[-1]
    assert max(len(text.split()) for text in converted) <= 12 + 16 + 7
    converted.clear()
    assert live.update(TALK) == ("", last.provisional) and not converted


@pytest.mark.parametrize(("pause", "settled"), [(2.5, ""), (3.5, "hello there")])
def test_only_a_long_silence_settles_what_is_before_it(pause, settled):
    words = [*timed(["hello", "there"]), itn_jax.Word("again", 0.6 + pause, 1 + pause)]
    assert itn_jax.Normalizer().live().update(words, final=True).settled == settled


def test_case_follows_the_marks_that_were_settled():
    talk = f"{SPOKEN} so what do you think it is late we should go now and see them".split() * 3
    live = itn_jax.Normalizer(readable=True).live()
    written = "".join([*(update.settled for update in follow(live, talk)), live.finish().settled])
    starts = re.findall(r"[.?] (\w)", written)
    assert len(starts) > 5 and all(letter.isupper() for letter in starts)


def test_a_sign_that_joins_two_timed_words_is_kept():
    said = timed(["wait", "ten", "fifteen", "minutes", "for", "five", "milligrams", "per", "kilogram"])
    written = itn_jax.Normalizer(classes="all").words(said).words
    assert [word.text for word in written] == ["wait", "10-15", "minutes", "for", "5", "mg/kg"]
    assert (written[1].start, written[1].end) == (said[1].start, said[2].end)
