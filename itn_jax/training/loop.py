"""The training loop for one machine: data-parallel over its devices, and safe to kill at any time."""

import dataclasses
import math
import os
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jax
import numpy as np
import optax
import orbax.checkpoint as ocp
import tensorboardX

from itn_jax.errors import InputError
from itn_jax.networks import checkpoints, model_folder
from itn_jax.training import progress, starting
from itn_jax.training.protocols import (
    Batch,
    BatchSource,
    CountingSource,
    Model,
    Params,
    Scorer,
    VocabularySource,
)


@dataclasses.dataclass(frozen=True)
class Schedule:
    """How long to train, and how often to save and score.

    Args:
      patience: training stops early once the mean dev score has not risen by `least_gain` in this many
        checkpoints. Give the optimizer a `cycle` of `checkpoint_every`, so that each ends at a low rate.
    """

    steps: int
    checkpoint_every: int = 1000
    keep: int = 2  # Checkpoints.
    seed: int = 0
    patience: int | None = None
    least_gain: float = 0.2

    def __post_init__(self) -> None:
        for name in ("steps", "checkpoint_every", "keep", *(() if self.patience is None else ["patience"])):
            if not isinstance(value := getattr(self, name), int) or value < 1:
                raise ValueError(f"{name} is {value!r}, and must be a whole number above 0")

    def has_levelled_off(self, scores: Sequence[float]) -> bool:
        """`scores` has the mean dev score of each checkpoint so far."""
        if self.patience is None or len(scores) <= self.patience:
            return False
        return max(scores[-self.patience :]) < max(scores[: -self.patience]) + self.least_gain


@dataclasses.dataclass(frozen=True)
class Job:
    """What gin files configure."""

    model: Model
    source: BatchSource
    optimizer: optax.GradientTransformation
    schedule: Schedule
    scorer: Scorer | None = None
    init_from: str | os.PathLike[str] | None = None  # A model whose weights a new run starts from.


def rate_schedule(
    steps: int, learning_rate: float, warmup: float = 0.02, decay: float = 1.0, cycle: int | None = None
) -> optax.Schedule:
    """Returns a rate that rises for the first `warmup` share of the steps and falls for the last `decay`.

    With a `cycle`, it does so again and again, each time in that many steps.
    """
    period = min(cycle or steps, steps)

    def rate(step: Any) -> Any:
        step = step % period if cycle else step
        rise, fall = (step + 1) / max(warmup * period, 1), (period - step) / max(decay * period, 1)
        return learning_rate * jax.numpy.clip(jax.numpy.minimum(rise, fall), 0, 1)

    return rate


def adamw(
    steps: int,
    learning_rate: float,
    warmup: float = 0.02,
    decay: float = 1.0,
    weight_decay: float = 0.0,
    cycle: int | None = None,
) -> optax.GradientTransformation:
    """Returns AdamW on clipped gradients, at the rate of `rate_schedule`."""
    rate = rate_schedule(steps, learning_rate, warmup, decay, cycle)
    return optax.chain(optax.clip_by_global_norm(1.0), optax.adamw(rate, weight_decay=weight_decay))


def job_for_run(run_dir: Path, job: Job) -> Job:
    """Returns `job` with the vocabularies of the run that it resumes, if any. Another model's is refused."""
    model, source = starting.model_for_run(run_dir, job.model), job.source
    if model is not job.model and isinstance(source, VocabularySource):
        source = source.with_vocabularies(model.describe())
    if isinstance(source, CountingSource) and starting.is_resumed(run_dir):
        source = source.continuing(run_dir)
    return dataclasses.replace(job, model=model, source=source)


def train(run_dir: Path, job: Job, on_start: Callable[[], object] = object) -> None:
    """Trains into `run_dir`, from its newest checkpoint if it has one.

    A step depends only on the state and its number, so a resumed run ends with the same bits as an
    unbroken one. `on_start` is called once the first batch is made and the folder is a run's.
    """
    job = job_for_run(run_dir, job)
    model, source, optimizer, schedule, scorer = (
        job.model,
        job.source,
        job.optimizer,
        job.schedule,
        job.scorer,
    )
    mesh = jax.sharding.Mesh(np.array(jax.local_devices()), ("data",))
    everywhere, split = (jax.NamedSharding(mesh, jax.P(*axes)) for axes in ((), ("data",)))
    init_rng, dropout_rng = jax.random.split(jax.random.key(schedule.seed))
    params = starting.first_params(model, init_rng, source.batch(0, mesh.size), job.init_from)
    state = jax.device_put({checkpoints.PARAMS: params, "optimizer": optimizer.init(params)}, everywhere)
    files = dict(source.files())
    model_folder.describe(run_dir, model.kind, model.describe(), files)
    on_start()

    def update(state: Any, batch: Batch, step: int) -> tuple[Any, jax.Array]:
        def mean_loss(params: Params) -> jax.Array:
            loss, weight = model.loss(params, batch, jax.random.fold_in(dropout_rng, step))
            return loss / jax.numpy.maximum(weight, 1)

        params = state[checkpoints.PARAMS]
        loss, gradients = jax.value_and_grad(mean_loss)(params)
        changes, optimizer_state = optimizer.update(gradients, state["optimizer"], params)
        return {checkpoints.PARAMS: optax.apply_updates(params, changes), "optimizer": optimizer_state}, loss

    def dev_scores(state: Any) -> dict[str, float]:
        if scorer is None:
            return {}
        params = jax.tree.map(np.array, state[checkpoints.PARAMS])
        return dict(scorer(model_folder.StoredModel(run_dir, model.kind, model.describe(), files, params)))

    update = jax.jit(
        update, in_shardings=(everywhere, split, None), out_shardings=everywhere, donate_argnums=0
    )
    options = ocp.CheckpointManagerOptions(
        max_to_keep=schedule.keep,
        step_prefix=checkpoints.PREFIX,
        cleanup_tmp_directories=True,
        enable_async_checkpointing=False,
    )
    with ocp.CheckpointManager(run_dir.resolve(), options=options) as manager:
        done = manager.latest_step() or 0
        if schedule.patience and schedule.has_levelled_off(progress.dev_scores(run_dir, done)):
            return
        if done:
            state = _restore(manager, done, state)
        with progress.bar("training", total=schedule.steps, done=done) as advance:
            losses, started = [], time.monotonic()
            for step in range(done + 1, schedule.steps + 1):
                # The device works on the last step while this batch is made.
                state, loss = update(state, source.batch(step - 1, mesh.size), step)
                losses.append(loss)
                advance(f"loss {float(losses[max(len(losses) - 2, 0)]):.4f}")
                if step % schedule.checkpoint_every and step < schedule.steps:
                    continue
                metrics = {"loss": float(np.mean(losses)), "seconds": time.monotonic() - started}
                if not math.isfinite(metrics["loss"]):
                    raise InputError(f"{run_dir}: the loss diverged by step {step}; lower the learning rate")
                manager.save(step, args=_item(ocp.args.StandardSave(state)), force=True)
                scores = dev_scores(state)
                progress.record(run_dir, step, metrics | scores)
                _write_events(run_dir, step, metrics | scores)
                if schedule.patience and not scores:
                    raise InputError(
                        f"{run_dir}: there is no dev score to level off; name a corpus folder with dev files"
                    )
                if schedule.patience and schedule.has_levelled_off(progress.dev_scores(run_dir, step)):
                    break
                losses, started = [], time.monotonic()


def _write_events(run_dir: Path, step: int, metrics: Mapping[str, float]) -> None:
    # A file is named by the second in which it is made, which two checkpoints may share.
    with tensorboardX.SummaryWriter(str(run_dir / "tensorboard"), filename_suffix=f".{step}") as events:
        for name, value in metrics.items():
            events.add_scalar(name, value, step)


def _item(arguments: Any) -> Any:
    return ocp.args.Composite(**{checkpoints.ITEM: arguments})


def _restore(manager: ocp.CheckpointManager, step: int, like: Any) -> Any:
    try:
        return manager.restore(step, args=_item(ocp.args.StandardRestore(like)))[checkpoints.ITEM]
    except Exception as error:  # Orbax and TensorStore raise many kinds, plain Exception among them.
        raise InputError(
            f"{manager.directory}/{checkpoints.PREFIX}_{step}: the checkpoint is damaged or is another "
            "optimizer's; delete it to resume from the one before"
        ) from error
