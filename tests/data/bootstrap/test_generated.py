from itn_jax.data.bootstrap.generated import new_stems, warm_entries
from itn_jax.languages import language
from itn_jax.languages.entries import Entry
from itn_jax.languages.language import load
from itn_jax.languages.lexicon import Lexicon


def test_warm_entries_are_distinct_and_the_same_every_time():
    entries = warm_entries(load("ta"), 300)
    assert len({entry.spelling for entry in entries}) == 300
    assert entries[:100] == warm_entries(load("ta"), 100)
    assert any(len(entry.units) > 2 for entry in entries)


def test_only_words_that_cannot_be_spelled_from_others_become_stems():
    twelve = Entry("பன்னண்டு", ("12",))
    words = [Entry("பன்னண்டாயிரம்", ("12", "1K")), Entry("முப்பத்தஞ்சு", ("30", "5")), twelve]
    assert new_stems(load("ta"), language.load("ta").seed_entries(), words) == [twelve]
    assert (
        len(
            Lexicon(language.load("ta"), [*language.load("ta").seed_entries(), twelve])
            .analyse(words[0].spelling)
            .morphs
        )
        == 2
    )
