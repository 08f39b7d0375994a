"""From the name or folder of a model to its recognizer."""

import functools
from collections.abc import Callable
from typing import Any

from itn_jax.errors import InputError, needs_extra
from itn_jax.itn.chooser.recognizer import ChooserRecognizer
from itn_jax.itn.chooser.scoring import Scorer
from itn_jax.itn.recognizer import LexiconRecognizer, Recognizer, Rules, lexicon_recognizer
from itn_jax.itn.tagger.proposals import Proposer
from itn_jax.itn.tagger.recognizer import TaggerRecognizer
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE


@functools.lru_cache(maxsize=16)
def default_recognizer(rules: LexiconRecognizer) -> Recognizer:
    """Returns the lexicon together with the networks that are shipped for its language."""
    return combine(rules) if rules.language.chooser else rules


def combine(
    rules: LexiconRecognizer, *, chooser: StoredModel | None = None, tagger: StoredModel | None = None
) -> Recognizer:
    """Returns the default model, with the networks that are given in the place of the shipped ones."""
    language = rules.language
    if chooser is None and language.chooser is None:
        raise InputError(f"the language {language.code!r} has no chooser, so no tagger can work beside it")
    tagger = tagger or (_shipped(language.tagger) if language.tagger else None)
    scorer = Scorer(chooser or _shipped(str(language.chooser)))
    return ChooserRecognizer(scorer, rules, Proposer(tagger, rules).scan if tagger else None)


def load_recognizer(model: str, rules: Rules) -> tuple[str, Recognizer]:
    """Returns the language that a model reads, and its recognizer."""
    stored = _shipped(model) if model == "tagger" else model_folder.load(model)
    return _language(stored), network_recognizer(stored, rules)


def network_recognizer(stored: StoredModel, rules: Rules = lexicon_recognizer) -> Recognizer:
    if stored.kind not in _KINDS:
        raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")
    return _KINDS[stored.kind](stored, rules(_language(stored)))


def _tagger(stored: StoredModel, rules: LexiconRecognizer) -> Recognizer:
    return (
        combine(rules, tagger=stored) if stored.config.get("in_default") else TaggerRecognizer(stored, rules)
    )


def _writer(stored: StoredModel, rules: LexiconRecognizer) -> Recognizer:
    """Tries the network on one letter, so that a damaged one fails now."""
    with needs_extra("large", f"{stored.path}: a model of the kind {stored.kind}"):
        from itn_jax.itn.blocks.recognizer import BlockRecognizer
        from itn_jax.itn.editor.writer import EditorWriter, UnitEditorWriter
        from itn_jax.itn.seq2seq.search import Seq2seqWriter
        from itn_jax.itn.spans.recognizer import SpanRecognizer
        from itn_jax.itn.transducer.writer import TransducerWriter
    writers: dict[str, tuple[Any, Any]] = {
        "editor": (UnitEditorWriter, SpanRecognizer)
        if stored.config.get("units")
        else (EditorWriter, BlockRecognizer),
        "seq2seq": (Seq2seqWriter, BlockRecognizer),
        "transducer": (TransducerWriter, SpanRecognizer),
    }
    writer_class, recognizer_class = writers[stored.kind]
    try:
        writer = writer_class(stored)
        writer.write("a")
    except InputError:
        raise
    except Exception as error:  # Flax has a kind for each way in which parameters can be wrong.
        raise stored.damaged(f"its weights and its description disagree: {error!r}") from None
    return recognizer_class(writer, rules)


_KINDS: dict[str, Callable[[StoredModel, LexiconRecognizer], Recognizer]] = {
    "chooser": lambda stored, rules: combine(rules, chooser=stored),
    "tagger": _tagger,
    **dict.fromkeys(("editor", "seq2seq", "transducer"), _writer),
}


def _language(stored: StoredModel) -> str:
    return str(stored.config.get("language", DEFAULT_LANGUAGE))


_shipped = functools.cache(model_folder.load)
