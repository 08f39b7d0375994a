import itn_jax
from itn_jax.text.tokens import take_case, tokens_of, with_tokens
from itn_jax.text.words import Passage, Word

SPOKEN = "pay two million dollars, sir  at five p m"


def rendered(text=SPOKEN):
    return itn_jax.normalize(text, model="lexicon")


def test_a_token_knows_its_words_and_its_entity():
    tokens = tokens_of(rendered(), Passage(SPOKEN))
    assert [(t.text, SPOKEN[t.start : t.end], t.kind, t.continued) for t in tokens] == [
        ("pay", "pay", "", False),
        ("$2", "two million dollars", "MONEY", True),
        ("million,", "two million dollars,", "MONEY", False),
        ("sir", "sir", "", False),
        ("at", "at", "", False),
        ("5", "five", "DATETIME", True),
        ("PM", "p m", "DATETIME", False),
    ]


def test_a_token_has_the_pause_after_its_last_word():
    words = [Word("twenty", 0, 1), Word("five", 1.25, 2), Word("cats", 2.5, 3)]
    passage = Passage("twenty five cats", words, [0, 7, 12])
    assert [token.pause for token in tokens_of(rendered(passage.text), passage)] == [0.5, None]


def test_tokens_that_no_stage_changed_give_the_result_back():
    assert with_tokens(rendered(), tokens_of(rendered(), Passage(SPOKEN))) == rendered()


def test_marks_and_case_move_the_entities_and_spare_the_figures():
    tokens = tokens_of(rendered(), Passage(SPOKEN))
    tokens[0].mark, tokens[3].dropped, tokens[-1].mark = ",", True, "."
    take_case(tokens, "Pay, $2 Million, at 5 pm.")
    result = with_tokens(rendered(), tokens)
    assert result.written == "Pay, $2 Million, at 5 PM."
    assert [result.written[e.written_start : e.written_end] for e in result.entities] == [
        "$2 Million",
        "5 PM",
    ]
    assert [(SPOKEN[a:b], result.written[c:d]) for a, b, c, d in result.edits if a == b or c == d] == [
        *(("", ","), ("sir  ", ""), ("", "."))
    ]
