"""A word as the questions see it: in lower case, with no marks, and with every number alike."""

import functools
import re

from itn_jax.itn.finder import lexicon_finder
from itn_jax.punctuation import words

NUMBER = "0"


def spelling(word: str) -> str:
    return re.sub(r"^\W+|[^\w\u0900-\u0dff]+$", "", word[:80].lower().replace("’", "'"))


@functools.lru_cache(maxsize=1 << 16)
def key(word: str) -> str:
    """It is asked of English words only."""
    text = words.read(word[:80])[0] or word[:80]
    morphs = lexicon_finder("en").scanner.lexicon.analyse(text.partition("-")[0]).morphs
    is_numeral = len(morphs) == 1 and morphs[0].category.name == "number" and len(morphs[0].units) == 1
    is_word_too = text in ("a", "an", "one", "half", "quarter")
    return NUMBER if (is_numeral and not is_word_too) or NUMBER in text else text
