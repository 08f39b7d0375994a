"""The loop, on a model that knows nothing of text: a line fitted to noisy points."""

import dataclasses
import json
import os
import signal
import subprocess
import sys

import jax
import numpy as np
import pytest

from itn_jax.errors import InputError
from itn_jax.networks import model_folder
from itn_jax.training import loop
from itn_jax.training.export import export


@dataclasses.dataclass
class Line:
    inputs: int = 3
    kind = "line"

    def describe(self):
        return {"shape": (self.inputs,)}

    def init(self, rng, batch):
        return {"slope": jax.random.normal(rng, (self.inputs,))}

    def loss(self, params, batch, rng):
        noise = 0.01 * jax.random.normal(rng, batch["y"].shape)
        return ((batch["x"] @ params["slope"] + noise - batch["y"]) ** 2).sum(), len(batch["y"])


@dataclasses.dataclass
class Points:
    kill_at: int = -1
    scale: float = 1

    def files(self):
        return {"note.txt": b"kept"}

    def batch(self, step, devices):
        if step == self.kill_at:
            os.kill(os.getpid(), signal.SIGKILL)
        x = np.random.default_rng(step).normal(size=(8, 3)).astype("f")
        return {"x": x, "y": self.scale * (x @ np.float32([1, 2, 3]))}


def train(run, *, model=None, source=None, rate=0.3, **options):
    job = loop.Job(
        model or Line(), source or Points(), loop.adamw(60, rate), loop.Schedule(60, 20), **options
    )
    loop.train(run, job)
    return model_folder.load(run).params["slope"]


def train_apart(run, kill_at=-1, **environment):
    code = "import runpy, sys, pathlib; test = runpy.run_path(sys.argv[1]); "
    code += f"test['train'](pathlib.Path(sys.argv[2]), source=test['Points']({kill_at}))"
    return subprocess.run(
        [sys.executable, "-c", code, __file__, run], env=os.environ | environment, check=False
    )


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    train(run, scorer=lambda stored: {"first": float(stored.params["slope"][0])})
    return run


def test_it_learns_scores_and_keeps_the_last_checkpoints(run):
    np.testing.assert_allclose(model_folder.load(run).params["slope"], [1, 2, 3], atol=0.1)
    log = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    assert [entry["step"] for entry in log] == [20, 40, 60]
    assert log[-1]["first"] == pytest.approx(1, abs=0.1)
    assert sorted(path.name for path in run.glob("checkpoint_*")) == ["checkpoint_40", "checkpoint_60"]


def test_a_killed_run_resumes_to_the_same_bits(run, tmp_path, capsys):
    assert train_apart(tmp_path, kill_at=33).returncode == -signal.SIGKILL
    (tmp_path / "checkpoint_40.orbax-checkpoint-tmp").mkdir()  # As a kill in the middle of saving leaves.
    assert np.array_equal(train(tmp_path), model_folder.load(run).params["slope"])
    assert [json.loads(line)["step"] for line in capsys.readouterr().out.splitlines()] == [40, 60]


def test_two_devices_reach_the_same_model_and_one_can_read_it(run, tmp_path):
    assert train_apart(tmp_path, JAX_NUM_CPU_DEVICES="2").returncode == 0
    np.testing.assert_allclose(train(tmp_path), model_folder.load(run).params["slope"], atol=1e-4)


def test_export_and_start_from_it(run, tmp_path):
    export(run, tmp_path / "model")
    assert model_folder.load(tmp_path / "model").file("note.txt") == b"kept"
    unmoved = train(tmp_path / "tuned", rate=0, init_from=tmp_path / "model")
    assert np.array_equal(unmoved, model_folder.load(run).params["slope"])
    with pytest.raises(InputError, match="do not fit"):
        train(tmp_path / "other", model=Line(4), init_from=run)
    with pytest.raises(InputError, match="is an exported model"):
        train(tmp_path / "model")


def test_nothing_overwrites_a_run(run):
    with pytest.raises(InputError, match="a different model"):
        train(run, model=Line(4))
    with pytest.raises(InputError, match="something other than an exported model"):
        export(run, run)


def test_a_diverged_run_stops_without_saving(tmp_path):
    with pytest.raises(InputError, match="diverged by step 20"):
        train(tmp_path, source=Points(scale=np.nan))
    with pytest.raises(InputError, match="no checkpoint yet"):
        model_folder.load(tmp_path)


def test_training_stops_once_the_score_has_levelled_off_and_stays_stopped(tmp_path):
    scores = iter([50, 60, 59, 70, 70.1, 69, 99])
    schedule = loop.Schedule(1000, 5, patience=2)
    job = loop.Job(Line(), Points(), loop.adamw(1000, 0.3, cycle=5), schedule, lambda _: {"f1": next(scores)})
    for _ in range(2):
        loop.train(tmp_path, job)
        assert json.loads((tmp_path / "metrics.jsonl").read_text().splitlines()[-1])["step"] == 30


def test_a_rate_with_a_cycle_starts_again():
    rate = loop.rate_schedule(1000, 1.0, cycle=100)
    assert rate(10) == rate(110) > 10 * rate(99) > 0


def test_the_metrics_are_tensorboard_events_too(tmp_path):
    events = pytest.importorskip("tensorflow").compat.v1.train.summary_iterator
    loop.train(tmp_path, loop.Job(Line(), Points(), loop.adamw(4, 0.1), loop.Schedule(4, checkpoint_every=2)))
    found = (event for path in (tmp_path / "tensorboard").iterdir() for event in events(str(path)))
    losses = {e.step: it.simple_value for e in found for it in e.summary.value if it.tag == "loss"}
    logged = map(json.loads, (tmp_path / "metrics.jsonl").read_text().splitlines())
    assert (
        losses == pytest.approx({row["step"]: row["loss"] for row in logged}, abs=1e-3) and len(losses) == 2
    )


def test_training_until_level_needs_a_dev_score(tmp_path):
    with pytest.raises(InputError, match="no dev score"):
        loop.train(tmp_path, loop.Job(Line(), Points(), loop.adamw(9, 0.1), loop.Schedule(9, 2, patience=2)))
