"""Which files of the corpus folder each public source makes."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from itn_jax.data.public import held_out, texts
from itn_jax.data.public.sources import SOURCES, download, source_of
from itn_jax.data.public.texts import Document, Fetch, Files, Parts
from itn_jax.errors import InputError
from itn_jax.files import write_whole
from itn_jax.languages.language import codes

DOWNLOADS, CREDITS = "downloads", "SOURCES.md"
_HELD_OUT = 2  # Books or podcasts, for each of dev and test.
_PARALLEL = ("joshua", "ntrex")
_POOL = 60_000  # Sentences.


def make_corpus(
    folder: Path, langs: Iterable[str], host: str, report: Callable[[str], None], own: Sequence[Path] = ()
) -> dict[str, str]:
    """Fills `folder`. A file that is already there is kept, so the user's own text is never replaced.

    `own` are files in which to look for labelled sentences. Returns the sets that it lacks, and why.
    """
    lacking: dict[str, str] = {}

    def fetch(name: str) -> Files:
        report(f"Fetching {source_of(name).credit}")
        return download(name, folder / DOWNLOADS, host)

    credits = (
        f"- {s.credit} ({s.licence}): https://github.com/{s.repository}/tree/{s.commit}"
        for s in SOURCES.values()
    )
    parts = [
        part for lang in langs for part in (_parts(lang, fetch), held_out.labelled(lang, fetch, own, lacking))
    ]
    for name, lines in itertools.chain(*parts, [(CREDITS, ["# Sources", "", *credits])]):
        path = folder / name
        if path.exists() or path.with_name(f"{path.name}.xz").exists():
            report(f"Keeping {path}")
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        with write_whole(path) as file:
            file.writelines(f"{line}\n" for line in lines)
    return {name: why for name, why in lacking.items() if not (folder / name).exists()}


def _parts(lang: str, fetch: Fetch) -> Parts:
    if lang not in codes():
        raise InputError(
            f"no public text is pinned for {lang}; put your own in NAME/pool of the corpus folder"
        )
    return {"ta": _tamil, "en": _english}.get(lang, functools.partial(_from_translations, lang))(fetch)


def _parallel(lang: str, fetch: Fetch) -> dict[str, list[str]]:
    return {f"{lang}/parallel/{name}.tsv": list(texts.pairs(fetch(f"{name}/{lang}"))) for name in _PARALLEL}


def _from_translations(lang: str, fetch: Fetch) -> Parts:
    """The translated side gives such a language its pool, its text with digits and its punctuated text."""
    yield from (parallel := _parallel(lang, fetch)).items()
    yield (
        f"{lang}/running/ntrex.txt",
        (row.partition("\t")[2] for row in parallel[f"{lang}/parallel/ntrex.tsv"]),
    )
    lines = dict.fromkeys(row.partition("\t")[2] for rows in parallel.values() for row in rows)
    yield f"{lang}/written/translations.txt", (line for line in lines if re.search(r"\d", line))
    yield f"{lang}/pool/translations.txt", (line for line in lines if not re.search(r"\d", line))
    yield from held_out.marked(lang)


def _tamil(fetch: Fetch) -> Parts:
    dev, test, books = _split(texts.books(fetch("wikisource")))
    yield "ta/marks/books_dev.txt", itertools.chain(*dev)
    yield "ta/marks/books_test.txt", itertools.chain(*test)
    yield "ta/running/wikisource.txt", _running(books)
    sentences = list(dict.fromkeys(texts.sentences(books)))
    yield "ta/written/wikisource.txt", (sentence for sentence in sentences if re.search(r"\d", sentence))
    spoken = [sentence for sentence in sentences if not re.search(r"\d", sentence)]
    yield "ta/pool/wikisource.txt", spoken[:: max(len(spoken) // _POOL, 1)]
    yield from _parallel("ta", fetch).items()


def _english(fetch: Fetch) -> Parts:
    (intrinsic,), (dev, test) = fetch("intrinsic").values(), fetch("simplification").values()
    cased = {"intrinsic_test": intrinsic, "simplification_dev": dev, "simplification_test": test}
    yield from ((f"en/case/{name}.txt", text.splitlines()) for name, text in cased.items())
    barred = {_letters(line) for text in cased.values() for line in text.splitlines()}
    for name, read in ("wikisplit", texts.wikisplit), ("gap", texts.gap):
        sentences = texts.sentences([[line] for line in read(fetch(name))])
        yield (
            f"en/wiki/{name}.txt",
            (line for line in dict.fromkeys(sentences) if _letters(line) not in barred),
        )

    podcasts_dev, podcasts_test, podcasts = _split(texts.podcasts(fetch("changelog")))
    yield "en/marks/podcasts_dev.txt", itertools.chain(*podcasts_dev)
    yield "en/marks/podcasts_test.txt", itertools.chain(*podcasts_test)
    for name, documents in ("changelog", podcasts), ("sgd", list(texts.dialogues(fetch("sgd")))):
        yield f"en/running/{name}.txt", _running(documents)
        yield f"en/speech/{name}.txt", dict.fromkeys(itertools.chain(*documents))
    yield from held_out.excerpts(fetch)


def _split(documents: Iterable[Document]) -> tuple[list[Document], list[Document], list[Document]]:
    """Returns whole documents for dev, test and training."""
    kept = [document for document in documents if document]
    return kept[:_HELD_OUT], kept[_HELD_OUT : 2 * _HELD_OUT], kept[2 * _HELD_OUT :]


def _running(documents: Iterable[Document]) -> Iterator[str]:
    return (line for document in documents for line in (*document, ""))


def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, line.lower()))
