"""From the name or folder of a model to its finder."""

import dataclasses
import functools
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from itn_jax.encoder import loading
from itn_jax.encoder.scoring import EncoderScorer
from itn_jax.errors import InputError, needs_extra
from itn_jax.itn.chooser.finder import ChooserFinder, HandScorer
from itn_jax.itn.chooser.scoring import ParseScorer
from itn_jax.itn.finder import Finder, LexiconFinder, Rules, lexicon_finder
from itn_jax.itn.tagger.finder import TaggerFinder
from itn_jax.itn.tagger.proposals import Proposer
from itn_jax.languages.language import Language, load
from itn_jax.networks import model_folder
from itn_jax.networks.model_folder import StoredModel
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from itn_jax.encoder.predictor import EncoderPredictor


@functools.lru_cache(maxsize=16)
def default_finder(rules: LexiconFinder) -> Finder:
    """Returns the lexicon together with the networks that are shipped for its language."""
    return combine(rules) if rules.language.chooser or rules.language.tagger else rules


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
    tagger = tagger or _own(language.tagger, language)
    chooser = chooser or _own(language.chooser, language)
    scorer = ParseScorer(chooser) if chooser else HandScorer()
    scan = Proposer(tagger, rules).scan if tagger else None
    if encoder and isinstance(scorer, ParseScorer):
        return ChooserFinder(EncoderScorer(scorer, encoder), rules, scan)
    return ChooserFinder(scorer, rules, scan)


def load_finder(model: str, rules: Rules, lang: str = "") -> tuple[str, Finder]:
    """Returns the language that a model reads, and its finder. `lang` is the one that was named, if any."""
    named = load(lang or DEFAULT_LANGUAGE)
    stored = _shipped(named.tagger or model) if model == "tagger" else model_folder.load(model)
    # A user's language may have moved since its model was trained.
    if Path(language_of(stored.config)).is_absolute() and Path(language_of(stored.config)).name == named.name:
        stored = _for(stored, named)
    return language_of(stored.config), network_finder(stored, rules)


def _own(name: str, language: Language) -> StoredModel | None:
    return _for(_shipped(name), language) if name else None


def _for(stored: StoredModel, language: Language) -> StoredModel:
    return dataclasses.replace(stored, config=stored.config | {"language": language.code})


def network_finder(stored: StoredModel, rules: Rules = lexicon_finder) -> Finder:
    if stored.kind not in _KINDS:
        raise InputError(f"{stored.path}: this is a {stored.kind} model, which does not normalize")
    return _KINDS[stored.kind](stored, rules(language_of(stored.config)))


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


def language_of(config: Mapping[str, Any]) -> str:
    return str(config.get("language", DEFAULT_LANGUAGE))


_shipped = functools.cache(model_folder.load)
