"""Normalization and distillation as Apache Beam transforms, and a command for each.

    python -m itn_jax.training.beam normalize 'calls/*.txt' -o out --runner=FnApiRunner
    python -m itn_jax.training.beam distill 'cased/*.txt' --teacher teacher -o distilled --runner=FnApiRunner

Options that the command does not know go to Beam. Each worker loads the model itself, so it must be a
shipped one, or a folder that every worker can read. Beam keeps no order of lines.
"""

import argparse
import functools
import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from itn_jax.casing.truecaser import DISTILLATION_PREFIX
from itn_jax.errors import InputError
from itn_jax.pipeline import Normalizer
from itn_jax.training.casing import shards

try:
    import apache_beam as beam
    from apache_beam.io.filesystems import FileSystems
    from apache_beam.options.pipeline_options import PipelineOptions
    from apache_beam.transforms import combiners
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the Beam transforms need {error.name}; run pip install 'itn-jax[seqio]'", name=error.name
    ) from None

Convert = Callable[[Sequence[str]], Iterable[Any]]
_BATCH_LINES = 1024


class _Apply(beam.DoFn):
    def __init__(self, load: Callable[[], Convert]) -> None:
        self._load = load

    def setup(self) -> None:
        self._convert = self._load()

    def process(self, batch: list[Any]) -> Iterator[Any]:
        results = self._convert([item if isinstance(item, str) else item[1] for item in batch])
        for item, result in zip(batch, results, strict=True):
            yield result if isinstance(item, str) else (item[0], result)


class _ByLine(beam.PTransform):  # type: ignore[type-arg]
    """Maps each line to its result, or each (key, line) to (key, result)."""

    def __init__(self, load: Callable[[], Convert]) -> None:
        super().__init__()
        load()  # A model or an option that cannot be used is reported before any worker starts.
        self._load = load

    def expand(self, lines: Any) -> Any:
        return lines | beam.BatchElements(_BATCH_LINES, _BATCH_LINES) | beam.ParDo(_Apply(self._load))


class Normalize(_ByLine):
    """Gives the `Result` of each line or (key, line). It takes the arguments of `Normalizer`."""

    def __init__(self, lang: str = "auto", **options: Any) -> None:
        super().__init__(lambda: Normalizer(lang, **options).batch)


class Distill(_ByLine):
    """Gives each line or (key, line) in the teacher's case, as `itn-jax distill` does."""

    def __init__(self, teacher: str, *, prefix: str = DISTILLATION_PREFIX, keep_gold: bool = False) -> None:
        def load() -> Convert:
            from itn_jax.casing import loading
            from itn_jax.training.distill import relabel

            return functools.partial(relabel, loading.load(teacher), prefix=prefix, keep_gold=keep_gold)

        super().__init__(load)


def _write_manifest(count: int, folder: str, settings: dict[str, Any]) -> None:
    with tempfile.TemporaryDirectory() as drafts:
        shards.write_manifest(Path(drafts), settings, count)
        with FileSystems.create(FileSystems.join(folder, shards.MANIFEST)) as file:
            file.write(Path(drafts, shards.MANIFEST).read_bytes())


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("pattern", help="UTF-8 text files, plain or compressed: a name or a quoted glob")
    common.add_argument("-o", "--out", required=True, metavar="DIR", help="a new folder for the shards")
    common.add_argument("--runner", required=True, help="FnApiRunner, DataflowRunner, FlinkRunner…")
    parser = argparse.ArgumentParser(
        "python -m itn_jax.training.beam", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    add = functools.partial(commands.add_parser, parents=[common], allow_abbrev=False)
    normalize = add("normalize", help="write the objects of `itn-jax normalize --output jsonl`")
    normalize.add_argument("--lang", default="auto")
    for name, kind in ("model", str), ("lexicon", str), ("min-confidence", float), ("min-number", int):
        normalize.add_argument(f"--{name}", type=kind)
    normalize.add_argument("--locale")
    distill = add("distill", help="write a folder that a student trains on, as `itn-jax distill` does")
    distill.add_argument("--teacher", required=True, metavar="NAME|DIR")
    distill.add_argument("--prefix", default=DISTILLATION_PREFIX)
    distill.add_argument("--keep-gold", action="store_true")
    return parser


def run(arguments: Sequence[str]) -> None:
    known, for_beam = _parser().parse_known_args(arguments)
    options = vars(known)
    command, pattern, folder, runner = map(options.pop, ("command", "pattern", "out", "runner"))
    pipeline_options = PipelineOptions([*for_beam, f"--runner={runner}"])
    known_to_beam = pipeline_options.get_all_options().keys()  # It would pass over any other flag.
    if unknown := pipeline_options.get_all_options(retain_unknown_options=True).keys() - known_to_beam:
        raise InputError(f"--{min(unknown)} is no option of this command or of Beam")
    FileSystems.set_options(pipeline_options)
    inputs, earlier = FileSystems.match([pattern, FileSystems.join(folder, "*")])
    if not inputs.metadata_list:
        raise InputError(f"{pattern}: no such file")
    if earlier.metadata_list:
        raise InputError(f"{folder}: the folder holds other files; name a new one")

    write = functools.partial(
        beam.io.WriteToText, FileSystems.join(folder, "shard"), shard_name_template="-SSSSS"
    )
    transform = Normalize(**options) if command == "normalize" else Distill(**options)
    with beam.Pipeline(options=pipeline_options) as pipeline:
        # A compressed file is read by one worker. The shuffle shares its lines among all of them.
        lines = (
            pipeline | beam.io.ReadFromText(pattern) | beam.Map(str.removeprefix, "\ufeff") | beam.Reshuffle()
        )
        if command == "normalize":
            records = lines | transform | beam.Map(lambda r: json.dumps(r.to_dict(), ensure_ascii=False))
            records | write(file_name_suffix=".jsonl")
        else:
            written = lines | beam.Filter(str.strip) | transform | write(file_name_suffix=".txt")
            written | combiners.Count.Globally() | beam.Map(_write_manifest, folder, options)


if __name__ == "__main__":
    try:
        run(sys.argv[1:])
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
