"""The training batches of `t5x.train`. Python packs each row once, and later epochs read it from disk."""

import atexit
import dataclasses
import shutil
import tempfile
from pathlib import Path
from typing import Any

import seqio
import tensorflow as tf
from t5x import utils

from itn_jax.training.t5x.converter import Converter

_SHUFFLED = 4096  # Rows.


def get_dataset(
    cfg: utils.DatasetConfig, shard_id: int, num_shards: int, feature_converter_cls: Any, **options: Any
) -> tf.data.Dataset:
    """T5X's `get_dataset_fn`. A mixture's rates decide how often a row is of each task."""
    converter = feature_converter_cls(pack=cfg.pack)
    if isinstance(converter, Converter) and converter.featurizer.IS_NOISY:
        return utils.get_dataset(cfg, shard_id, num_shards, feature_converter_cls, **options)
    folder = tempfile.mkdtemp(prefix="itn-jax-rows-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)

    def rows(task: seqio.Task) -> tf.data.Dataset:
        singly = dataclasses.replace(cfg, mixture_or_task_name=task.name, batch_size=num_shards)
        epoch = utils.get_dataset(singly, shard_id, num_shards, feature_converter_cls, num_epochs=1)
        kept = epoch.unbatch().cache(str(Path(folder, task.name)))
        return kept.concatenate(kept.shuffle(_SHUFFLED, cfg.seed).repeat())

    source = seqio.get_mixture_or_task(cfg.mixture_or_task_name)
    if isinstance(source, seqio.Mixture):
        rates = [float(source.get_rate(task)) for task in source.tasks]
        weights = [rate / sum(rates) for rate in rates]
        mixed = tf.data.Dataset.sample_from_datasets(list(map(rows, source.tasks)), weights, cfg.seed)
    else:
        mixed = rows(source)
    return mixed.batch(cfg.batch_size // num_shards, drop_remainder=True).prefetch(2)
