"""`itn-jax bootstrap`"""

import collections
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from itn_jax.cli._options import OneLang
from itn_jax.cli._streams import Encoding, Field, Format, expanded, name_of, reading
from itn_jax.data import corpora
from itn_jax.data.overlap import HeldOut
from itn_jax.errors import InputError, needs_extra
from itn_jax.files import note_input
from itn_jax.formats.chunks import FileOptions, Input
from itn_jax.formats.detection import find_format
from itn_jax.formats.outputs import chunks_of
from itn_jax.formats.parts import joined
from itn_jax.languages import language
from itn_jax.languages.entries import read_entries
from itn_jax.networks.vocabularies import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from itn_jax.data.bootstrap.run import BootstrapRun, Declined

Verifier = Literal["classifier", "terminal", "sheet"]
_EXAMPLES = 6  # Of the accepted spellings, and of each reason for not accepting one.


def command(
    folder: Annotated[
        Path, typer.Option("-o", "--out", metavar="DIR", help="The run's folder. A run in it is taken up.")
    ],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            callback=expanded,
            help="Transcripts; - is standard input. By default the language's pool in the corpus.",
        ),
    ] = None,
    lang: OneLang = DEFAULT_LANGUAGE,
    start: Annotated[
        Literal["builtin", "cold", "warm"] | None,
        typer.Option(
            help="The whole built-in lexicon (the default), its seed, or the seed and generated words."
        ),
    ] = None,
    lexicon: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Entries of your own to start from as well.")
    ] = None,
    verifier: Annotated[
        Verifier,
        typer.Option(help="Who judges the spellings found: a network, or you, here or in review.tsv."),
    ] = "classifier",
    embeddings: Annotated[
        str,
        typer.Option(
            metavar="NAME|DIR",
            help="The classifier's: ngrams, or an XLM-R such as FacebookAI/xlm-roberta-base.",
        ),
    ] = "ngrams",
    rounds: Annotated[int, typer.Option(min=0, metavar="N", help="The most rounds to run now.")] = 3,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most questions in a round.")] = 200,
    search_only: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Text to find spellings in but not to label. Repeatable."),
    ] = None,
    file_format: Format = None,
    field: Field = "text",
    encoding: Encoding = "utf-8",
    data_dir: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The corpus folder, or ITN_JAX_DATA. Its labelled sentences are left out."
        ),
    ] = None,
) -> None:
    """Learn how your transcripts spell numbers, amounts and times, and label their sentences."""
    with needs_extra("train", "bootstrapping"):
        from itn_jax.data.bootstrap.embeddings import ngram_vectors, xlmr_vectors
        from itn_jax.data.bootstrap.run import BOOTSTRAPPED, EXACT, LEXICON, BootstrapRun

    data_dir, own = corpora.find_data_dir(data_dir), language.load(lang)
    if not files and data_dir is None:
        raise InputError(
            "no transcripts; name their files (- for standard input), or a corpus with --data-dir"
        )
    files = files or corpora.corpus_files(data_dir, f"{own.name}/pool")
    if Path("-") in files and verifier == "terminal":
        raise InputError("standard input cannot give both the transcripts and your answers; name a file")
    additions = list(read_entries(lexicon)) if lexicon else []
    embed = ngram_vectors if embeddings == "ngrams" else xlmr_vectors(embeddings)

    _note("Reading the transcripts")
    held_out = HeldOut.from_corpus(data_dir, own.name)

    options = FileOptions(file_format, field, encoding, output="text")

    def read(paths: list[Path]) -> list[str]:
        distinct = dict.fromkeys(text for path in paths for text in _texts(path, options))
        return [text for text in distinct if text and text not in held_out]

    sentences = read(files)
    if not sentences:
        raise InputError(f"{files[0]}: no sentences, or none but the corpus's dev and test sentences")
    language.check_script(own, sentences, name_of(files[0]))
    searched = [*sentences, *read(search_only or [])]

    run = BootstrapRun(folder, own, start, additions, embed)
    run.search(searched)
    _verify(run, verifier, rounds, limit)
    run.write_lexicon()
    _note("Labelling")
    exact, bootstrapped = run.write_labels(sentences)
    accepted = [decision.entry for decision in run.decisions.accepted()]
    print(f"{folder / LEXICON}: {len(accepted):,} spellings accepted")
    for entry in accepted[:_EXAMPLES]:
        print(f"    {entry.spelling} = {' '.join(entry.units)}")
    if verifier == "classifier" and rounds:
        _explain(run.declined())
    print(f"{folder / EXACT}: {exact:,} of {len(sentences):,} sentences")
    print(f"{folder / BOOTSTRAPPED}: {bootstrapped:,} of {len(sentences):,} sentences")


def _texts(path: Path, options: FileOptions) -> Iterator[str]:
    if path.suffix == ".xz":
        yield from corpora.read_sentences(path)
        return
    note_input(path)
    with reading(path) as stream:
        source = Input(name_of(path), stream, options)
        for chunk in chunks_of(source, find_format(source)):
            yield from (stretch.doc.text.strip() for stretch in joined(chunk.parts))


def _verify(run: "BootstrapRun", verifier: Verifier, rounds: int, limit: int) -> None:
    from itn_jax.data.bootstrap import sheet, terminal
    from itn_jax.data.bootstrap.run import SHEET

    for number in range(1, rounds + 1):
        _note(f"Round {number}: looking for spellings")
        if verifier == "classifier":
            goes_on = run.classify() > 0
        elif verifier == "terminal":
            questions = run.questions(limit)
            goes_on = bool(questions) and terminal.review(questions, run.decisions)
        else:
            sheet.write_sheet(run.folder / SHEET, questions := run.questions(limit))
            advice = "; fill it in, save it, and run this command again" if questions else ""
            print(f"{run.folder / SHEET}: {len(questions):,} questions{advice}")
            goes_on = False
        if not goes_on:
            break


def _explain(declined: "list[Declined]") -> None:
    if not declined:
        print("  No other unknown word is like a known spelling, or stands where numbers do.")
        return
    for reason, count in collections.Counter(item.reason for item in declined).items():
        examples = [item for item in declined if item.reason == reason][:_EXAMPLES]
        print(f"  {count:,} not accepted: {reason}")
        for spelling, occurrences, resembles, _ in examples:
            print(f"    {spelling} ({occurrences:,}×{f', like {resembles}' if resembles else ''})")
    print("  To judge these yourself, run again with --verifier sheet, or list them in a --lexicon file.")


def _note(message: str) -> None:
    if sys.stderr.isatty():
        print(f"{message}…", file=sys.stderr)
