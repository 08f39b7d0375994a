"""Makes the Tamil lexicon forget some spellings, and shows what wins them back.

    python tools/forgetting.py fifth WORK      what a tagger adds where a fifth of all spellings are hidden
    python tools/forgetting.py dialect WORK    what bootstrapping and fine-tuning add for a forgotten dialect

Both need ITN_JAX_DATA, go on from what WORK holds, and print a Markdown table of entity F1. The shipped
tagger has met every spelling, so they share a new one, whose teacher lacks both the fifth and the dialect.
"""

import re
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

import typer
from tables import need

from itn_jax.data import corpora
from itn_jax.data.augment.recipe import augment
from itn_jax.data.bootstrap.decisions import Decision
from itn_jax.data.bootstrap.run import BootstrapRun
from itn_jax.data.examples import write_examples
from itn_jax.data.overlap import HeldOut
from itn_jax.evaluation.entities import score_finder
from itn_jax.evaluation.labelled import read_labelled
from itn_jax.itn.chooser.finder import ChooserFinder
from itn_jax.itn.chooser.scoring import ParseScorer
from itn_jax.itn.finder import Finder, LexiconFinder
from itn_jax.itn.models import combine
from itn_jax.languages import language
from itn_jax.languages.entries import Entry
from itn_jax.networks import model_folder
from itn_jax.text.units import ENOUGH
from itn_jax.training.launch import launch

TAMIL = language.load("ta")
SETS = ("talk_dev", "recognised_dev", "calls_dev", "dev")
SENTENCES, STEPS = 70_000, 3000
ROUNDS, ANSWERS = 3, 30
# The spoken numerals of Tamil Nadu: ஒண்ணு (1), ரெண்டு (2), மூணு (3), அஞ்சு (5), ஒம்பது (9), இருவது (20).
DIALECT = re.compile("ஒ[ணன]்[ணன]|ொ[ணன]்[ணன]|^ர.?ண்ட|ன்னெ?ண்ட|மூ[ணன]ு|ஞ்[சஜ]|ம்ப[ொோ]?த|வது$|நாப்ப|^[இஎ][ரற]நூ")


def spellings() -> list[Entry]:
    """Returns every spelling of the lexicon, listed or made by a sound rule, as an entry of its own."""
    return [
        entry._replace(spelling=spelling, exact=True)
        for entry in TAMIL.entries()
        for spelling in _respellings(entry)
    ]


def _respellings(entry: Entry) -> list[str]:
    if entry.exact or entry.spelling.isascii():
        return [entry.spelling]
    spelling = TAMIL.spelling
    ways = spelling.respelled(spelling.to_sounds(entry.spelling), entry._replace(exact=False))
    return list(map(spelling.to_letters, ways))


def _key(entry: Entry) -> str:
    return TAMIL.spelling.key(entry.spelling)


def without(is_forgotten: Callable[[Entry], bool]) -> list[Entry]:
    """Returns the spellings that are left. Each meaning keeps its first, or it could not be learned."""
    entries = spellings()
    first = {(e.units, e.english, e.spelling.isascii()): _key(e) for e in reversed(entries)}
    kept = set(first.values())
    return [e for e in entries if _key(e) in kept or e.units[0] not in ENOUGH or not is_forgotten(e)]


def in_fifth(entry: Entry) -> bool:
    return zlib.crc32(_key(entry).encode()) % 5 == 0


def in_dialect(entry: Entry) -> bool:
    return not entry.english and entry.units[0][0].isdigit() and bool(DIALECT.search(entry.spelling))


def _train(recipe: str, examples: Path, run: Path, *bindings: str) -> model_folder.StoredModel:
    launch([recipe], run, {"FILES": [str(examples.absolute())]}, list(bindings))
    return model_folder.load(run)


def forgetful_tagger(work: Path, data_dir: Path) -> model_folder.StoredModel:
    examples = work / "examples.jsonl"
    if not examples.exists():
        teacher = LexiconFinder.of("ta", without(lambda entry: in_fifth(entry) or in_dialect(entry)))
        write_examples(
            examples, augment([], data_dir, language=TAMIL, count=SENTENCES, teacher=teacher, report=print)
        )
    return _train("tagger/compact.gin", examples, work / "tagger", f"STEPS={STEPS}")


def _no_tagger(rules: LexiconFinder) -> Finder:
    return ChooserFinder(ParseScorer(model_folder.load(str(TAMIL.chooser))), rules)


def fifth(work: Path, data_dir: Path) -> dict[str, Finder]:
    rules = LexiconFinder.of("ta", without(in_fifth))
    return {
        "a fifth hidden, no tagger": _no_tagger(rules),
        "a fifth hidden, with its tagger": combine(rules, tagger=forgetful_tagger(work, data_dir)),
        "nothing hidden, no tagger": _no_tagger(LexiconFinder.of("ta", TAMIL.entries())),
    }


def _decided_by(run: BootstrapRun, judge: str) -> list[Entry]:
    return [decision.entry for decision in run.decisions.accepted() if decision.by == judge]


def _answer(run: BootstrapRun) -> None:
    """Has the whole lexicon stand in for a person, who looks at the first words that were not accepted."""
    if _decided_by(run, "oracle"):
        return
    forgotten = {_key(entry): entry for entry in spellings() if in_dialect(entry)}
    keys = (_key(Entry(item.spelling, ())) for item in run.declined()[:ANSWERS])
    run.decisions.record(
        Decision(forgotten[key]._replace(exact=False), "", "oracle") for key in keys if key in forgotten
    )


def dialect(work: Path, data_dir: Path) -> dict[str, Finder]:
    """Adapts to the unlabelled transcripts that `talk_dev` was drawn from, less that set."""
    left, tagger = without(in_dialect), forgetful_tagger(work, data_dir)
    (calls,) = (p for p in corpora.corpus_files(data_dir, "ta/pool_unlicensed") if "dialects" in p.name)
    held_out = HeldOut.from_corpus(data_dir, "ta")
    run = BootstrapRun(work / "mine", TAMIL, known=left)
    run.search(text for text in corpora.read_sentences(calls) if text not in held_out)
    before = LexiconFinder.of("ta", left)
    for _ in range(ROUNDS):
        run.classify()
    classified = LexiconFinder.of("ta", [*left, *_decided_by(run, "classifier")])
    _answer(run)
    run.write_lexicon()
    after = run.finder()
    examples = work / "mine.jsonl"
    if not examples.exists():
        made = augment(
            [calls],
            data_dir,
            language=TAMIL,
            count=None,
            bootstrapped=run.folder,
            teacher=after,
            report=print,
        )
        write_examples(examples, made)
    tuned = _train("tagger/fine_tune.gin", examples, work / "tuned", f"INIT_FROM='{tagger.path}'")
    return {
        "before": combine(before, tagger=tagger),
        f"the classifier's {len(_decided_by(run, 'classifier'))} spellings": combine(
            classified, tagger=tagger
        ),
        f"and {len(_decided_by(run, 'oracle'))} from {ANSWERS} answers": combine(after, tagger=tagger),
        "and fine-tuned": combine(after, tagger=tuned),
        "the fine-tuned tagger, without the grown lexicon": combine(before, tagger=tuned),
        "nothing forgotten": combine(LexiconFinder.of("ta", TAMIL.entries())),
    }


def print_table(models: Mapping[str, Finder], data_dir: Path) -> None:
    sets = [read_labelled(data_dir / f"ta/labelled/{name}.jsonl") for name in SETS]
    print(f"| | {' | '.join(SETS)} |\n|{'---|' * (len(SETS) + 1)}")
    for name, finder in models.items():
        cells = (f"{score_finder(finder, sentences).f1:.1f}" for sentences in sets)
        print(f"| {name} | {' | '.join(cells)} |")


def main(study: Literal["fifth", "dialect"], work: Path) -> None:
    data_dir = corpora.find_data_dir()
    if data_dir is None:
        raise typer.BadParameter(f"set {corpora.VARIABLE} to the corpus folder")
    need(
        data_dir, "ta/pool/*", "ta/pool_unlicensed/dialects*", *(f"ta/labelled/{name}.jsonl" for name in SETS)
    )
    work.mkdir(parents=True, exist_ok=True)
    print_table((fifth if study == "fifth" else dialect)(work, data_dir), data_dir)


if __name__ == "__main__":
    typer.run(main)
