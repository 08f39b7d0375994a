"""From the name or folder of a model to its recognizer."""

import functools
import importlib
from collections.abc import Callable, Sequence

from itn_jax.errors import InputError
from itn_jax.itn.recognizer import LexiconRecognizer, Recognizer, lexicon_recognizer
from itn_jax.itn.tagger.proposals import Proposer
from itn_jax.itn.tagger.recognizer import TaggerRecognizer
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE
from itn_jax.semiotics.matches import Match
from itn_jax.text.words import Passage

Rules = Callable[
    [str], LexiconRecognizer
]  # Gives a language's lexicon, with the user's additions and locale.

# Imported only when a model names one, since they need JAX.
_WRITERS = {
    "editor": ("itn_jax.itn.editor.writer", "EditorWriter"),
    "seq2seq": ("itn_jax.itn.seq2seq.search", "Seq2seqWriter"),
}


class _WithProposals:
    """Composes the lexicon's words together with those that the tagger proposes."""

    def __init__(self, proposer: Proposer, rules: LexiconRecognizer) -> None:
        self._proposer, self._rules = proposer, rules

    def recognize(self, passages: Sequence[Passage]) -> list[list[Match]]:
        texts = [passage.text for passage in passages]
        return list(map(self._rules.compose, texts, self._proposer.scan(texts)))


@functools.lru_cache(maxsize=16)
def default_recognizer(rules: LexiconRecognizer) -> Recognizer:
    """Returns the lexicon together with the networks that are shipped for its language."""
    tagger = rules.language.tagger
    return _WithProposals(Proposer(_shipped(tagger), rules), rules) if tagger else rules


def load_recognizer(model: str, rules: Rules) -> tuple[str, Recognizer]:
    """Returns the language that a model reads, and its recognizer."""
    stored = _shipped(model) if model == "tagger" else model_folder.load(model)
    return _language(stored), network_recognizer(stored, rules)


def network_recognizer(stored: StoredModel, rules: Rules = lexicon_recognizer) -> Recognizer:
    if stored.kind not in ("tagger", *_WRITERS):
        raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")
    if stored.kind == "tagger":
        return TaggerRecognizer(stored, rules(_language(stored)))
    from itn_jax.itn.blocks.recognizer import BlockRecognizer

    module, name = _WRITERS[stored.kind]
    try:
        writer = getattr(importlib.import_module(module), name)(stored)
        writer.write("a")
    except InputError:
        raise
    except Exception as error:  # Flax has a kind for each way in which parameters can be wrong.
        raise stored.damaged(f"its weights and its description disagree: {error!r}") from None
    return BlockRecognizer(writer, rules(_language(stored)))


def _language(stored: StoredModel) -> str:
    return str(stored.config.get("language", DEFAULT_LANGUAGE))


_shipped = functools.cache(model_folder.load)
