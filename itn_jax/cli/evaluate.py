"""`itn-jax evaluate`: scores a model on a labelled file."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from itn_jax.cli._options import Classes, Lang, LexiconFile, MinConfidence, Model
from itn_jax.cli._streams import Destination, open_output
from itn_jax.errors import InputError
from itn_jax.pipeline import Normalizer
from itn_jax.stages.compounds import read_classes
from itn_jax.text.entities import KINDS


def command(
    labelled: Annotated[Path, typer.Argument(metavar="FILE", help="JSON lines with `text` and `entities`.")],
    destination: Destination = None,
    model: Model = None,
    against: Annotated[
        str | None, typer.Option(metavar="NAME|DIR", help="A second model, and a test of the difference.")
    ] = None,
    lang: Lang = "auto",
    classes: Classes = None,
    lexicon: LexiconFile = None,
    min_confidence: MinConfidence = None,
    errors: Annotated[bool, typer.Option("--errors", help="List each missed and each wrong entity.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Short for --output json.")] = False,
    output: Annotated[
        Literal["text", "json", "html"] | None,
        typer.Option(help="html is a page of the errors. By default, as -o is named, or else text."),
    ] = None,
) -> None:
    """Score a model: precision, recall and F1 by class, I-WER and N-WER."""
    from itn_jax.evaluation.labelled import labels_of, read_labelled
    from itn_jax.evaluation.report import build_report, report_lines, report_page

    form = output or Path(destination or "").suffix.lower()[1:]
    sentences = read_labelled(labelled)
    if classes is None and (more := {it.kind for s in sentences for it in s.labels} - set(KINDS)):
        raise InputError(f"{labelled} has labels of the class {min(more)}; add --classes all")
    kinds = read_classes(classes)
    sentences = [s._replace(labels=tuple(it for it in s.labels if it.kind in kinds)) for s in sentences]
    systems = []
    for name in [model, against] if against else [model]:
        normalizer = Normalizer(
            lang, model=name, classes=classes, lexicon=lexicon, min_confidence=min_confidence
        )
        results = normalizer.batch(sentence.text for sentence in sentences)
        systems.append((name or "default", [labels_of(result.entities) for result in results]))
    report = build_report(sentences, systems, errors=errors or form == "html")
    with open_output(destination) as sink:
        if as_json or form == "json":
            print(json.dumps(report, ensure_ascii=False, indent=2), file=sink)
        elif form == "html":
            sink.writelines(report_page(report, f"Errors on {labelled.name}"))
        else:
            sink.writelines(f"{line}\n" for line in report_lines(report))
