"""`itn-jax evaluate`: scores a model on a labelled file."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from itn_jax.casing.truecaser import Mode, Truecaser
from itn_jax.cli._options import Classes, Lang, LexiconFile, MinConfidence, Model
from itn_jax.cli._streams import Destination, open_output
from itn_jax.errors import InputError
from itn_jax.evaluation import report, restored
from itn_jax.evaluation.labelled import labels_of, read_labelled
from itn_jax.files import read_text
from itn_jax.formats.detection import refuse_foreign
from itn_jax.pipeline import Normalizer, punctuation
from itn_jax.stages.compounds import read_classes
from itn_jax.text import write
from itn_jax.text.doc import Doc
from itn_jax.text.entities import KINDS


def command(
    labelled: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="JSON lines with `text` and `entities`, or text as it should be."
        ),
    ],
    destination: Destination = None,
    task: Annotated[Literal["entities", "marks", "case"], typer.Option(help="What to score.")] = "entities",
    model: Model = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A second model, and a test of the difference.")
    ] = None,
    lang: Lang = "auto",
    classes: Classes = None,
    lexicon: LexiconFile = None,
    min_confidence: MinConfidence = None,
    mode: Annotated[Mode | None, typer.Option(help="For case: as for `truecase`.")] = None,
    errors: Annotated[bool, typer.Option("--errors", help="List what is missed and what is wrong.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Short for --output json.")] = False,
    output: Annotated[
        Literal["text", "json", "html"] | None,
        typer.Option(help="html is a page of the errors. By default, as -o is named, or else text."),
    ] = None,
) -> None:
    """Score a model's entities, marks or case: precision, recall and F1 by class, and the confusions."""
    form = output or Path(destination or "").suffix.lower()[1:]
    names = [model or "default", *([against] if against else [])]
    options: dict[str, Any] = {"classes": classes, "lexicon": lexicon, "min_confidence": min_confidence}
    if task != "entities" and (given := [name for name, value in options.items() if value is not None]):
        raise InputError(f"--{given[0].replace('_', '-')} is for entities, and not for --task {task}")
    if mode and task != "case":
        raise InputError("--mode is for --task case")
    errors = errors or form == "html"
    if task == "entities":
        found = _entities(labelled, names, lang, options, errors)
    elif task == "marks":
        found = _marks(labelled, names, lang, errors)
    else:
        found = _case(labelled, names, mode or "sentence", errors)
    with open_output(destination) as sink:
        if as_json or form == "json":
            print(json.dumps(found, ensure_ascii=False, indent=2), file=sink)
        elif form == "html":
            sink.writelines(report.report_page(found, f"Errors on {labelled.name}"))
        else:
            sink.writelines(f"{line}\n" for line in report.report_lines(found))


def _entities(
    path: Path, names: Sequence[str], lang: str, options: dict[str, Any], errors: bool
) -> report.Report:
    sentences = read_labelled(path)
    if options["classes"] is None and (more := {it.kind for s in sentences for it in s.labels} - set(KINDS)):
        raise InputError(f"{path} has labels of the class {min(more)}; add --classes all")
    kinds = read_classes(options["classes"])
    sentences = [s._replace(labels=tuple(it for it in s.labels if it.kind in kinds)) for s in sentences]
    systems = []
    for name in names:
        results = Normalizer(lang, model=name, **options).batch(sentence.text for sentence in sentences)
        systems.append((name, [labels_of(result.entities) for result in results]))
    return report.build_report(sentences, systems, errors=errors)


def repunctuated(lines: Sequence[str], lang: str, model: str | None) -> list[str]:
    """Returns what `punctuate` makes of the lines without their punctuation and case."""
    docs = [Doc(restored.unmarked(line).lower()) for line in lines]
    return list(map(write.text, punctuation(lang, model=model)(docs)))


def _marks(path: Path, names: Sequence[str], lang: str, errors: bool) -> report.Report:
    gold = _right_lines(path, restored.MARKS, "marks")
    systems = [(name, repunctuated(gold, lang, name)) for name in names]
    return report.restored_report(restored.MARKS, gold, systems, errors=errors)


def _case(path: Path, names: Sequence[str], mode: Mode, errors: bool) -> report.Report:
    gold, systems = _right_lines(path, restored.CASE, "capitals"), []
    for name in names:
        truecaser = Truecaser(mode=mode, model=name)
        systems.append((name, list(truecaser.batch(map(str.lower, gold)))))
    return report.restored_report(restored.CASE, gold, systems, errors=errors)


def _right_lines(path: Path, aspect: restored.Aspect, what: str) -> list[str]:
    lines = list(read_text(path))
    refuse_foreign(str(path), "".join(lines[:1]))
    if lines and lines[0].lstrip().startswith('{"'):
        raise InputError(f"{path} is JSON; this task takes plain text as it should be, a turn on each line")
    if not any(aspect.read(word) for line in lines for word in aspect.split(line)):
        raise InputError(f"{path} has no {what} to score against; give the text as it should be")
    return lines
