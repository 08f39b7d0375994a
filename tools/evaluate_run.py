"""Scores every checkpoint of a T5X run on every task of its model, and prints one table.

    python tools/evaluate_run.py gs://BUCKET/run                 # on a Cloud TPU VM
    python tools/evaluate_run.py run --hardware cpu --split test

Tasks that have the same held-out files are scored once, and those whose files are missing are left out.
Scores are kept under RUN/scores, so a second call, or one after a preemption, scores only what is new.
"""

import argparse
import csv
import json
import subprocess
import sys
from typing import Any

import itn_jax.tasks  # noqa: F401
import seqio
from etils import epath

from itn_jax.errors import InputError
from itn_jax.training.configuration import gin_folder
from itn_jax.training.protocols import Model
from itn_jax.training.t5x import adapter, runs


def distinct_tasks(model: Model, split: str) -> list[str]:
    """Returns one of the model's tasks for each set of held-out files."""
    prefix = adapter.adapt(model).TASKS
    own = (name for name in seqio.TaskRegistry.names() if name.startswith(prefix) and runs.suits(model, name))
    names: dict[tuple[str, ...], str] = {}
    for name in sorted(own):
        try:
            names.setdefault(tuple(seqio.TaskRegistry.get(name).source.list_shards(split)), name)
        except InputError:
            continue
    return list(names.values())


def evaluate(run: str, task: str, split: str, folder: epath.Path, flags: list[str]) -> list[dict[str, Any]]:
    """Runs `t5x.eval` in a process that has the accelerator to itself, and returns its scores."""
    bindings = {
        "CHECKPOINT_PATH": run,
        "MIXTURE_OR_TASK_NAME": task,
        "SPLIT": split,
        "EVAL_OUTPUT_DIR": str(folder),
        "utils.RestoreCheckpointConfig.path": run,
        "utils.RestoreCheckpointConfig.mode": "all",
    }
    command = [sys.executable, "-m", "t5x.eval", f"--gin_search_paths={gin_folder()}", *flags]
    command += [f"--gin.{name}={value!r}" for name, value in bindings.items()]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if done.returncode:
        sys.exit(f"{done.stdout}\nt5x.eval failed on {task}")
    lines = (folder / "inference_eval" / f"{task}-metrics.jsonl").read_text().splitlines()
    by_step = {scores["step"]: scores for scores in map(json.loads, lines)}
    return [{"task": task} | by_step[step] for step in sorted(by_step)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", help="the MODEL_DIR of t5x.train")
    parser.add_argument("--split", choices=("validation", "test"), default="validation")
    parser.add_argument("--hardware", choices=("tpu", "gpu", "cpu"), default="tpu")
    parser.add_argument("--task", action="append", help="score this task only; repeatable")
    options, for_t5x = parser.parse_known_args()
    try:
        tasks = distinct_tasks(runs.trained_model(options.run), options.split)
    except InputError as error:
        parser.error(str(error))

    run = epath.Path(runs.absolute(options.run))
    flags = ["--gin_file=t5x/eval.gin", f"--gin_file=t5x/hardware/{options.hardware}.gin", *for_t5x]
    rows = []
    for task in options.task or tasks:
        print(f"scoring {task}", file=sys.stderr)
        rows += evaluate(str(run), task, options.split, run / "scores" / options.split, flags)
    columns = list(dict.fromkeys(name for row in rows for name in row))
    table = csv.DictWriter(sys.stdout, columns, delimiter="\t", lineterminator="\n")
    table.writeheader()
    table.writerows(
        {name: round(x, 2) if isinstance(x, float) else x for name, x in row.items()} for row in rows
    )


if __name__ == "__main__":
    main()
