"""Finds faults in a large text with no labeller. Each sweep prints its rate, and then its faults by kind.

    python tools/sweep.py round-trip     says written English, normalizes it, and compares the values
    python tools/sweep.py no-harm        normalizes written text, whose numbers must come back as they are
    python tools/sweep.py common-words   lists the commonest Tamil words that are rewritten
    python tools/sweep.py second-opinion has the large model label real talk that the default doubts

With --unread a sweep takes the sentences that nothing learns from, and prints only its rate.
"""

import collections
import itertools
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import regex
import typer
from benchmark_numbers import numbers

import itn_jax
from itn_jax.cli import collect_seldom
from itn_jax.data.corpora import corpus_files, read_sentences
from itn_jax.data.readings.contrasts import parse_marked
from itn_jax.data.readings.english import spoken
from itn_jax.data.readings.english.held_out import held_out
from itn_jax.evaluation.labelled import Label, Sentence
from itn_jax.text.entities import DOUBTFUL, Entity
from itn_jax.text.results import Result
from itn_jax.text.tokeniser import FORM

DataDir = Annotated[Path, typer.Option(envvar="ITN_JAX_DATA")]
app = typer.Typer(add_completion=False, help=__doc__, rich_markup_mode=None)
_EASY_KEPT = 0.08  # The share of the sentences that raise no doubt which --keep saves too.
_INSIDE_A_WORD = regex.compile(r"\p{L}\p{M}*\d")


class Check(NamedTuple):
    """Of one value, sentence or word. `fault` names the kind of what went wrong, if anything did."""

    fault: str = ""
    example: str = ""


def round_trips(
    lines: Iterable[str], normalizer: itn_jax.Normalizer
) -> Iterator[tuple[str, Result, list[Check]]]:
    """Yields each marked line with its result, and a check of each of its values."""
    marked, again = itertools.tee(lines)
    sentences, texts = itertools.tee(map(parse_marked, again))
    results = normalizer.batch(sentence.text for sentence in texts)
    for line, sentence, result in zip(marked, sentences, results, strict=True):
        yield line, result, list(_values(sentence, result))


def said(
    data_dir: Path, seed: int, *, unread: bool = False, runs_on: bool = False, files: str = "*"
) -> Iterator[str]:
    rng = random.Random(seed)
    written = spoken.with_digits(data_dir, rng, unread=unread, files=files)
    written = spoken.meeting_numbers(written, rng) if runs_on else written
    return filter(None, (spoken.say_varied(text, rng) for text in written))


def _values(sentence: Sentence, result: Result) -> Iterator[Check]:
    required = (label for label in sentence.labels if not label.optional and label.kind != "TEMPORAL")
    for (start, end), same_words in itertools.groupby(required, lambda label: label[:2]):
        labels = list(same_words)
        found = [e for e in result.entities if e.start < end and start < e.end and e.kind != "TEMPORAL"]
        if not any(map(_is_rewritten, found)) or any(_agrees(label, found) for label in labels):
            yield Check()  # Words that stay are no wrong value.
        else:
            text = sentence.text
            where = f"{text[max(start - 40, 0) : start]}[{text[start:end]}]{text[end : end + 30]}"
            got = ", ".join(f"{entity.value} ({entity.confidence or 1:.2f})" for entity in found)
            kind = f"{_shape(labels[0].value)} as {' + '.join(_shape(entity.value) for entity in found)}"
            yield Check(kind, f"{where}  is {labels[0].value}, not {got}")


def _is_rewritten(entity: Entity) -> bool:
    return entity.written != entity.spoken


def _agrees(label: Label, found: Sequence[Entity]) -> bool:
    """The year 1990 is written as the number 1990 is, and "the 10th" alike as a day and as a rank."""
    figures = [_figures(entity.value) for entity in found]
    is_same_money = (label.kind == "MONEY") == any(entity.kind == "MONEY" for entity in found)
    return is_same_money and _figures(label.value) in (*figures, list(itertools.chain(*figures)))


def _figures(value: str) -> list[float]:
    return [float(figure) for figure in re.findall(r"[0-9.]+", value.removesuffix(":00"))]


def _shape(value: str) -> str:
    return re.sub(r"[0-9]{5,}", "99999", re.sub("[0-9]", "9", re.sub(" [A-Z]{3}", " money", value)))


def harms(texts: Iterable[str], normalizer: itn_jax.Normalizer) -> Iterator[Check]:
    for result in normalizer.batch(texts):
        lost = numbers(result.text) - numbers(result.written)
        changed = [e for e in result.entities if _is_rewritten(e) and any(map(str.isdigit, e.spoken))]
        if not lost:
            yield Check()
        elif changed:
            entity = changed[0]
            around = f"{result.text[max(entity.start - 30, 0) : entity.end + 20]}  has {entity.written}"
            yield Check(re.sub("[0-9][0-9,.]*", "9", entity.spoken.lower()), around)
        else:
            yield Check("beside an entity", f"{result.text}  is {result.written}")


def written(data_dir: Path, lang: str, seed: int, *, unread: bool = False) -> Iterator[str]:
    if lang == "en":
        return spoken.with_digits(data_dir, random.Random(seed), unread=unread)
    paths = (path for folder in ("written", "running") for path in corpus_files(data_dir, f"{lang}/{folder}"))
    lines = itertools.chain.from_iterable(map(read_sentences, paths))
    return (line for line in lines if re.search("[0-9]", line) and spoken.is_unread(line) == unread)


def rewritten_words(words: Iterable[str], normalizer: itn_jax.Normalizer) -> Iterator[Check]:
    for result in normalizer.batch(words):
        if result.written == result.text:
            yield Check()
        else:
            kind = "sure" if _is_sure(result) else "doubtful"
            kind = "digits inside a word" if _INSIDE_A_WORD.search(result.written) else kind
            yield Check(kind, f"{result.text} {result.written}")


def commonest(data_dir: Path, lang: str) -> Iterator[str]:
    """Yields the words of a language's list by frequency or, if the corpus has none, those of its pool."""
    if (data_dir / lang / "words").is_dir():
        (path,) = corpus_files(data_dir, f"{lang}/words", "csv")
        words = [row.partition(",")[0] for row in read_sentences(path)]
    else:
        lines = itertools.chain.from_iterable(map(read_sentences, corpus_files(data_dir, f"{lang}/pool")))
        counts = collections.Counter(word for line in lines for word in FORM.findall(line))
        words = [word for word, _ in counts.most_common()]
    return (word for word in words if not word.isascii() and not re.search("[0-9]", word))


def report(checks: Iterable[Check], things: str, examples: int) -> None:
    faults, count = collections.defaultdict(list), 0
    for check in checks:
        count += 1
        if check.fault:
            faults[check.fault].append(check.example)
    total = sum(map(len, faults.values()))
    print(f"{total} of {count} {things}: {1000 * total / max(count, 1):.2f} in 1,000")
    for kind, found in sorted(faults.items(), key=lambda item: -len(item[1])) if examples else ():
        print(f"\n{len(found)}  {kind}", *(f"    {example}" for example in found[:examples]), sep="\n")


@app.command()
def round_trip(
    data_dir: DataDir,
    limit: int | None = None,
    unread: bool = False,
    seed: int = 0,
    model: str = "default",
    files: Annotated[str, typer.Option(help="A pattern for the corpus files to read, such as wiki/*.")] = "*",
    examples: int = 5,
    keep: Annotated[
        Path | None, typer.Option(help="Saves the hard sentences, for the chooser to learn.")
    ] = None,
    mistakes: Annotated[bool, typer.Option(help="With --keep: saves only the sentences that fail.")] = False,
) -> None:
    if keep and unread:
        raise typer.BadParameter("nothing may learn from the --unread sentences; leave out --keep")
    lines = itertools.islice(said(data_dir, seed, unread=unread, runs_on=bool(keep), files=files), limit)
    trips = round_trips(lines, itn_jax.Normalizer("en", model=model))
    trips = _keeping(trips, keep, data_dir, mistakes=mistakes) if keep else trips
    report((check for *_, checks in trips for check in checks), "values are wrong", 0 if unread else examples)


def _keeping(
    trips: Iterable[tuple[str, Result, list[Check]]], path: Path, data_dir: Path, *, mistakes: bool
) -> Iterator[tuple[str, Result, list[Check]]]:
    rng, scored = random.Random(0), held_out(data_dir, longest=spoken.LONGEST_STOCK_PHRASE)
    with path.open("w", encoding="utf-8") as file:
        for line, result, checks in trips:
            is_drawn = any(e.alternatives for e in result.entities) or rng.random() < _EASY_KEPT
            is_kept = any(check.fault for check in checks) or (is_drawn and not mistakes)
            if is_kept and result.text not in scored:
                print(line, file=file)
            yield line, result, checks


@app.command()
def second_opinion(
    data_dir: DataDir,
    keep: Annotated[Path, typer.Option(help="Saves the teacher's sure labels, for the chooser to learn.")],
    limit: int | None = None,
    teacher: str = "large",
    examples: int = 5,
) -> None:
    results = itn_jax.Normalizer("en").batch(spoken.with_number_words(data_dir, random.Random(0)))
    doubted = (result for result in results if any(entity.alternatives for entity in result.entities))
    own, again = itertools.tee(itertools.islice(doubted, limit))
    taught = itn_jax.Normalizer("en", model=teacher).batch(result.text for result in again)
    pairs = [(a, b) for a, b in zip(own, taught, strict=True) if _answers(b, a)]
    keep.write_text("".join(f"{_marked(result)}\n" for _, result in pairs), encoding="utf-8")
    checks = (Check("changed" * (a.written != b.written), f"{a.written}  is {b.written}") for a, b in pairs)
    report(checks, "sentences are read otherwise", examples)


def _answers(taught: Result, own: Result) -> bool:
    """Whether the teacher has an entity wherever the default doubts, and is sure of one of those."""
    doubted = [entity for entity in own.entities if entity.alternatives]
    found = [[new for new in taught.entities if new.start < e.end and e.start < new.end] for e in doubted]
    return all(found) and any((new.confidence or 1) >= DOUBTFUL for new in itertools.chain(*found))


def _marked(result: Result) -> str:
    """Marks a line as contrasts are marked. What is in doubt teaches nothing."""
    line = result.text
    for entity in reversed(result.entities):
        parse = f"{entity.kind[0]} {entity.value}" if (entity.confidence or 1) >= DOUBTFUL else "?"
        line = f"{line[: entity.start]}{{{entity.spoken}|{parse}}}{line[entity.end :]}"
    return line


def _is_sure(result: Result) -> bool:
    return all((entity.confidence or 1) >= DOUBTFUL for entity in result.entities)


@app.command()
def no_harm(
    data_dir: DataDir,
    lang: str = "en",
    limit: int | None = None,
    unread: bool = False,
    seed: int = 0,
    examples: int = 3,
) -> None:
    texts = itertools.islice(written(data_dir, lang, seed, unread=unread), limit)
    report(harms(texts, itn_jax.Normalizer(lang)), "sentences lose a number", 0 if unread else examples)


@app.command()
def common_words(data_dir: DataDir, lang: str = "ta", limit: int | None = None, examples: int = 1000) -> None:
    words = itertools.islice(commonest(data_dir, lang), limit)
    report(rewritten_words(words, itn_jax.Normalizer(lang)), "words are rewritten", examples)


if __name__ == "__main__":
    collect_seldom()
    app()
