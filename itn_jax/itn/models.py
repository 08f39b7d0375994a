"""From the name or folder of a model to its finder."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from itn_jax.encoder import loading
from itn_jax.encoder.scoring import EncoderScorer
from itn_jax.errors import InputError, needs_extra
from itn_jax.itn.chooser.finder import ChooserFinder
from itn_jax.itn.chooser.scoring import ParseScorer
from itn_jax.itn.finder import Finder, LexiconFinder, Rules, lexicon_finder
from itn_jax.itn.tagger.finder import TaggerFinder
from itn_jax.itn.tagger.proposals import Proposer
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from itn_jax.encoder.predictor import EncoderPredictor


@functools.lru_cache(maxsize=16)
def default_finder(rules: LexiconFinder) -> Finder:
    """Returns the lexicon together with the networks that are shipped for its language."""
    return combine(rules) if rules.language.chooser else rules


def large_finder(rules: LexiconFinder, model: loading.Folder, base: loading.Folder | None) -> Finder:
    """Returns the default model, with an encoder beside its chooser if that has learned the language."""
    encoder = loading.for_parses(model, rules.language.code, base)
    return combine(rules, encoder=encoder) if encoder else default_finder(rules)


def combine(
    rules: LexiconFinder,
    *,
    chooser: StoredModel | None = None,
    tagger: StoredModel | None = None,
    encoder: "EncoderPredictor | None" = None,
) -> Finder:
    """Returns the default model, with the networks that are given in the place of the shipped ones."""
    language = rules.language
    if chooser is None and language.chooser is None:
        raise InputError(f"the language {language.code!r} has no chooser, so no tagger can work beside it")
    tagger = tagger or (_shipped(language.tagger) if language.tagger else None)
    scorer = ParseScorer(chooser or _shipped(str(language.chooser)))
    scan = Proposer(tagger, rules).scan if tagger else None
    return ChooserFinder(EncoderScorer(scorer, encoder) if encoder else scorer, rules, scan)


def load_finder(model: str, rules: Rules) -> tuple[str, Finder]:
    """Returns the language that a model reads, and its finder."""
    stored = _shipped(model) if model == "tagger" else model_folder.load(model)
    return _language(stored), network_finder(stored, rules)


def network_finder(stored: StoredModel, rules: Rules = lexicon_finder) -> Finder:
    if stored.kind not in _KINDS:
        raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")
    return _KINDS[stored.kind](stored, rules(_language(stored)))


def _tagger(stored: StoredModel, rules: LexiconFinder) -> Finder:
    return combine(rules, tagger=stored) if stored.config.get("in_default") else TaggerFinder(stored, rules)


def _writer(stored: StoredModel, rules: LexiconFinder) -> Finder:
    """Tries the network on one letter, so that a damaged one fails now."""
    with needs_extra("large", f"{stored.path}: a model of the kind {stored.kind}"):
        from itn_jax.itn.blocks.finder import BlockFinder
        from itn_jax.itn.editor.writer import EditorWriter, UnitEditorWriter
        from itn_jax.itn.seq2seq.search import Seq2seqWriter
        from itn_jax.itn.spans.finder import SpanFinder
        from itn_jax.itn.transducer.writer import TransducerWriter
    writers: dict[str, tuple[Any, Any]] = {
        "editor": (UnitEditorWriter, SpanFinder)
        if stored.config.get("units")
        else (EditorWriter, BlockFinder),
        "seq2seq": (Seq2seqWriter, BlockFinder),
        "transducer": (TransducerWriter, SpanFinder),
    }
    writer_class, finder_class = writers[stored.kind]
    try:
        writer = writer_class(stored)
        writer.write("a")
    except InputError:
        raise
    except Exception as error:  # Flax has a kind for each way in which parameters can be wrong.
        raise stored.damaged(f"its weights and its description disagree: {error!r}") from None
    return finder_class(writer, rules)


_KINDS: dict[str, Callable[[StoredModel, LexiconFinder], Finder]] = {
    "chooser": lambda stored, rules: combine(rules, chooser=stored),
    "tagger": _tagger,
    **dict.fromkeys(("editor", "seq2seq", "transducer"), _writer),
}


def _language(stored: StoredModel) -> str:
    return str(stored.config.get("language", DEFAULT_LANGUAGE))


_shipped = functools.cache(model_folder.load)
