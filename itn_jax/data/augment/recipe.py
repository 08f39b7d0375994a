"""`itn-jax augment` from end to end: which corpus files feed which kind of augmentation."""

import collections
import itertools
import random
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from itn_jax.data.augment.augmenter import Augmenter, matched_pairs
from itn_jax.data.augment.negatives import Negatives
from itn_jax.data.augment.resemblance import Resemblance, unjudged_words
from itn_jax.data.augment.spelling import SubstitutionMatrix
from itn_jax.data.bootstrap.decisions import Decisions, starting_entries
from itn_jax.data.bootstrap.pairs import read_pairs
from itn_jax.data.corpora import corpus_files, read_parallel, read_sentences
from itn_jax.data.examples import Example, label
from itn_jax.data.overlap import HeldOut
from itn_jax.errors import InputError, needs_extra
from itn_jax.itn.finder import LexiconFinder, lexicon_finder
from itn_jax.languages.entries import read_entries
from itn_jax.languages.language import Language, check_script
from itn_jax.languages.spoken_words import registers_of
from itn_jax.stages.compounds import read_classes
from itn_jax.text.tokeniser import FORM

_MAX_LENGTH = 400  # Characters. A longer sentence would fill most of a training row, and is cut.
_FEWEST, _PER_SENTENCE, _MOST = 20_000, 4, 400_000  # Sentences to write, where no count is given.
_TALK_WEIGHT = 10  # Talk is scarce beside books, and its words matter more.


def augment(
    files: Sequence[Path],
    data_dir: Path | None,
    *,
    language: Language,
    count: int | None,
    seed: int = 0,
    lexicon: Path | None = None,
    bootstrapped: Path | None = None,
    project: int = 0,
    classes: str | None = None,
    teacher: LexiconFinder | None = None,
    report: Callable[[str], None] = lambda message: None,
) -> Iterator[Example]:
    """Yields `count` labelled sentences. With neither `files` nor a corpus folder, all are generated.

    Args:
      count: None is enough to fine-tune on `files` or, without any, to train from nothing.
      teacher: labels the sentences in place of the built-in lexicon and `lexicon`.
      report: is told of each stage, and of each tenth of the sentences.
    """
    if "formal" not in registers_of(language):
        raise InputError(f"{language.folder}: its lexicon has no numerals of its own for `augment` to say")
    name = language.name
    finder = teacher or lexicon_finder(language.code, tuple(read_entries(lexicon)) if lexicon else ())
    kinds = read_classes(classes) if classes else None
    accepted = read_pairs(bootstrapped / "pairs.tsv") if bootstrapped else []
    held_out = HeldOut.from_corpus(data_dir, name)
    corpus = None if files and not project else data_dir  # Its text would drown the user's own.
    pairs = [
        cells[:2]
        for path in _files_if_any(corpus, f"{name}/parallel", "tsv")
        for cells in read_parallel(path)
    ]
    pool = files or _files_if_any(data_dir, f"{name}/pool", "txt")
    spoken = dict.fromkeys(itertools.chain(*map(read_sentences, pool), (text for _, text in pairs)))
    check_script(language, list(spoken), str(files[0]) if files else f"{name}/pool")
    report(
        f"Labelling {len(spoken):,} sentences"
        if spoken
        else "No transcripts and no corpus: all will be generated"
    )
    texts = (part for text in spoken if text not in held_out for part in textwrap.wrap(text, _MAX_LENGTH))
    real = {text: label(text, finder, kinds=kinds) for text in texts}
    for example in (
        _project(random.Random(seed).sample(pairs, min(project, len(pairs))), held_out, finder)
        if project
        else ()
    ):
        # The projection speaks only where the lexicon has nothing to say.
        if example.text in real and not real[example.text].entities:
            real[example.text] = example

    report("Making hard negatives")
    resemblance, english = Resemblance(finder.scanner.lexicon), [english for english, _ in pairs]
    unjudged = unjudged_words(real, finder, resemblance)
    talk = [*real, *(turn for (turn,) in language.table("turns.tsv", 1))]
    own_words = _count_words(_sentences(corpus, f"{name}/running"))
    own_words.update({word: _TALK_WEIGHT * n for word, n in _count_words(talk).items()})
    english_words = _count_words(itertools.chain(english, _sentences(corpus, "en/speech")))
    for word in unjudged:
        del own_words[word]
    negatives = Negatives(own_words, english_words, finder, resemblance)
    report(f"{len(negatives.words):,} hard negatives; {len(unjudged):,} words that the lexicon cannot judge")

    augmenter = Augmenter(
        finder,
        SubstitutionMatrix(language.spelling, [*matched_pairs(real.values()), *accepted]),
        list(real.values()),
        list(_sentences(corpus, f"{name}/written")),
        english,
        negatives=negatives,
        unjudged=unjudged,
        kinds=kinds,
    )
    total = count or (min(max(_FEWEST, _PER_SENTENCE * len(real)), _MOST) if files else _MOST)

    def advance(done: int) -> None:
        if done % max(total // 10, 1) == 0:
            report(f"{done:,} of {total:,} sentences")

    yield from augmenter.examples(total, seed, held_out, advance)
    if augmenter.unsaid:
        report(f"Left out, as the lexicon has no word for them: {', '.join(sorted(augmenter.unsaid))}")


def own_lexicon(run: Path, language: Language, lexicon: Path | None) -> LexiconFinder:
    """Returns what a bootstrap run knows, which after a cold or a warm start is not the built-in lexicon."""
    if not (run / "decisions.tsv").is_file():
        raise InputError(f"{run}: it has no decisions.tsv, so it is no folder of `itn-jax bootstrap`")
    learned = itertools.chain.from_iterable(map(read_entries, filter(None, (run / "lexicon.tsv", lexicon))))
    start = Decisions(run / "decisions.tsv", language).start
    return LexiconFinder.of(language.code, [*starting_entries(language, start), *learned])


def _count_words(texts: Iterable[str]) -> collections.Counter[str]:
    return collections.Counter(itertools.chain.from_iterable(map(FORM.findall, texts)))


def _sentences(data_dir: Path | None, folder: str) -> Iterator[str]:
    return (text for path in _files_if_any(data_dir, folder, "txt") for text in read_sentences(path))


def _files_if_any(data_dir: Path | None, folder: str, extension: str) -> list[Path]:
    return corpus_files(data_dir, folder, extension) if data_dir and (data_dir / folder).is_dir() else []


def _project(pairs: Sequence[list[str]], held_out: HeldOut, rules: LexiconFinder) -> list[Example]:
    with needs_extra("large", "--project"):
        from itn_jax.data.projection import Projector

    return Projector().project(((english, text) for english, text in pairs if text not in held_out), rules)
