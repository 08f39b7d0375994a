"""A SeqIO source over the project's own file readers, so that both launchers read the same examples."""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import seqio
import tensorflow as tf

from itn_jax.data.corpora import VARIABLE, find_data_dir
from itn_jax.errors import InputError
from itn_jax.training.casing.texts import CasedText

TRAIN, VALIDATION, TEST = "train", "validation", "test"
_CHUNK = 512  # Records that cross from Python into TensorFlow at once.
_OPEN_FILES = 16
_SHUFFLED = 100_000


@dataclasses.dataclass(frozen=True)
class Split:
    """Where a split's shards are, and how one is read into records: a string for each example."""

    shards: Callable[[], Sequence[str]]
    read: Callable[[str], Iterable[str]]


def in_corpus(pattern: str, origin: str, *otherwise: str) -> Callable[[], list[str]]:
    """Returns a finder of the files that match `pattern`, plain or .xz. `origin` says how to get them."""

    def find() -> list[str]:
        folder = find_data_dir()
        if folder is None:
            raise InputError(f"{pattern} is needed, in a corpus folder that {VARIABLE} names; {origin}")
        for tried in pattern, *otherwise:
            paths = sorted(path for end in ("", ".xz") for path in folder.glob(tried + end))
            if visible := [str(path) for path in paths if not path.name.startswith(".")]:
                return visible
        raise InputError(f"{folder / pattern} is missing; {origin}")

    return find


def trained_lines(path: str) -> Iterator[str]:
    return CasedText(path).lines(None)


def held_out_lines(path: str) -> Iterator[str]:
    return CasedText(path).lines(None, held_out=True)


class RecordSource(seqio.DataSource):
    """Gives {"record": string, "held_out": bool}."""

    def __init__(self, splits: Mapping[str, Split], *, counted: bool = False) -> None:
        super().__init__(splits=splits)
        self._by_name, self._counted = splits, counted

    @property
    def splits(self) -> Sequence[str]:
        """A corpus folder may lack held-out sets: training and caching then go on without them."""
        return [name for name in self._by_name if name == TRAIN or not find_data_dir() or self._exists(name)]

    def with_training(self, split: Split) -> "RecordSource":
        """Returns a source that trains on `split`, and has those held-out splits of this one that exist."""
        held_out = {name: own for name, own in self._by_name.items() if name != TRAIN and self._exists(name)}
        return RecordSource({TRAIN: split, **held_out})

    @property
    def supports_arbitrary_sharding(self) -> bool:
        return False

    def list_shards(self, split: str) -> Sequence[str]:
        if split not in self._by_name:
            raise InputError(f"there is no split {split!r}; choose from {', '.join(self._by_name)}")
        return self._by_name[split].shards()

    def num_input_examples(self, split: str) -> int | None:
        """Counts only where a mixture's rates need it, since it reads all the files."""
        if not self._counted:
            return None
        shards = self.list_shards(split)
        return sum(_count(self._by_name[split].read, name, Path(name).stat().st_mtime_ns) for name in shards)

    def get_dataset(
        self,
        split: str = TRAIN,
        shuffle: bool = True,
        seed: int | None = None,
        shard_info: seqio.ShardInfo | None = None,
        **_: Any,
    ) -> tf.data.Dataset:
        shards = self.list_shards(split)
        share = slice(shard_info.index, None, shard_info.num_shards) if shard_info else slice(None)
        # In training a host takes its share of every file: given a small one whole, it would repeat it.
        shards, within = (shards, share) if shuffle else (shards[share], slice(None))

        def chunks(shard: bytes) -> Iterator[list[str]]:
            records = itertools.islice(
                self._by_name[split].read(shard.decode()), within.start, None, within.step
            )
            yield from iter(lambda: list(itertools.islice(records, _CHUNK)), [])

        def read(shard: tf.Tensor) -> tf.data.Dataset:
            chunk = tf.TensorSpec([None], tf.string)
            return tf.data.Dataset.from_generator(chunks, args=(shard,), output_signature=chunk)

        names = tf.data.Dataset.from_tensor_slices(list(shards))
        if shuffle:
            records = names.shuffle(len(shards), seed).interleave(read, _OPEN_FILES).unbatch()
            records = records.shuffle(_SHUFFLED, seed)
        else:
            records = names.flat_map(read).unbatch()
        return records.map(lambda record: {"record": record, "held_out": split != TRAIN})

    def _exists(self, split: str) -> bool:
        try:
            return bool(self.list_shards(split))
        except InputError:
            return False


@functools.cache
def _count(read: Callable[[str], Iterable[str]], shard: str, _modified: int) -> int:
    return sum(1 for _ in read(shard))
