"""From the name or folder of a model to its recognizer."""

import functools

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
    if stored.kind not in ("chooser", "tagger", "editor", "seq2seq", "transducer"):
        raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")
    if stored.kind == "chooser":
        return combine(rules(_language(stored)), chooser=stored)
    if stored.kind == "tagger" and stored.config.get("in_default"):
        return combine(rules(_language(stored)), tagger=stored)
    if stored.kind == "tagger":
        return TaggerRecognizer(stored, rules(_language(stored)))
    try:
        with needs_extra("large", f"{stored.path}: a model of the kind {stored.kind}"):
            return _writing_recognizer(stored, rules(_language(stored)))
    except InputError:
        raise
    except Exception as error:  # Flax has a kind for each way in which parameters can be wrong.
        raise stored.damaged(f"its weights and its description disagree: {error!r}") from None


def _writing_recognizer(stored: StoredModel, rules: LexiconRecognizer) -> Recognizer:
    """Tries the network on one letter, so that a damaged one fails now. The imports need JAX."""
    from itn_jax.itn.blocks.recognizer import BlockRecognizer
    from itn_jax.itn.editor.writer import EditorWriter, UnitEditorWriter
    from itn_jax.itn.seq2seq.search import Seq2seqWriter
    from itn_jax.itn.spans.recognizer import SpanRecognizer
    from itn_jax.itn.transducer.writer import TransducerWriter

    if stored.kind == "transducer" or stored.config.get("units"):
        spans = TransducerWriter(stored) if stored.kind == "transducer" else UnitEditorWriter(stored)
        spans.write("a")
        return SpanRecognizer(spans, rules)
    blocks = EditorWriter(stored) if stored.kind == "editor" else Seq2seqWriter(stored)
    blocks.write("a")
    return BlockRecognizer(blocks, rules)


def _language(stored: StoredModel) -> str:
    return str(stored.config.get("language", DEFAULT_LANGUAGE))


_shipped = functools.cache(model_folder.load)
