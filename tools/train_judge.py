"""Trains the judge of --clean and --dictation, in about four minutes on one core.

python tools/train_judge.py -o itn_jax/pretrained/judge_en
"""

from pathlib import Path
from typing import Annotated

import typer

from itn_jax.training.judge.fitting import train


def main(
    data_dir: Annotated[Path, typer.Option(envvar="ITN_JAX_DATA")], out: Annotated[Path, typer.Option("-o")]
) -> None:
    train(data_dir, out, print)


if __name__ == "__main__":
    typer.run(main)
