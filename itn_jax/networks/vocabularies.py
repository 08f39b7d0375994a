"""Vocabularies: the lists of names that a network's rows and columns stand for.

A tagger has *labels*, an editor *symbols*, and a compact encoder an alphabet of *bases* and *signs*. Each is
stored in the model's config, so a model means the same whatever words and classes are added after it.

format_1.json holds those of version 0.1.0, whose models stored no vocabulary but the labels and whose SeqIO
caches are numbered by them. added_in_0_2.json holds what the caches of version 0.2.0 have beyond those.
Neither may change.
"""

import functools
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

FIRST = json.loads(Path(__file__).with_name("format_1.json").read_text("utf-8"))
ADDED = json.loads(Path(__file__).with_name("added_in_0_2.json").read_text("utf-8"))
DEFAULT_LANGUAGE: str = FIRST["language"]  # Of a command, a stored file or a task that names none.


class NamedAxis(NamedTuple):
    """An axis of a parameter along which each place has a name."""

    axis: int
    names: Sequence[Any]


NamedAxes = Mapping[str, NamedAxis]  # By the parameter's path, such as "units/kernel".


def numbered(vocabulary: str, language: str, names: Iterable[str]) -> tuple[str, ...]:
    """Returns a new model's vocabulary: the released one, then the rest of `names`, so no id moves."""
    first = [*FIRST[vocabulary], *ADDED.get(vocabulary, ())] if language == DEFAULT_LANGUAGE else ()
    return tuple(dict.fromkeys([*first, *names]))


@functools.cache
def indices(names: tuple[str, ...]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def completed(kind: str, config: dict[str, Any]) -> dict[str, Any]:
    """Returns a stored model's config, with what version 0.1.0 left unsaid."""
    if kind not in ("tagger", "editor"):
        return config
    unsaid = {name: FIRST[name] for name in (("language", "symbols") if kind == "editor" else ("language",))}
    encoder = config["encoder"]
    if encoder["name"] == "compact":
        encoder = {name: FIRST[name] for name in ("bases", "signs")} | encoder
    return unsaid | config | {"encoder": encoder}


def output_axes(layer: str, names: Sequence[str]) -> NamedAxes:
    """Returns the axes of a dense layer that has an output for each name."""
    return {f"{layer}/kernel": NamedAxis(1, names), f"{layer}/bias": NamedAxis(0, names)}


def under(module: str, axes: NamedAxes) -> NamedAxes:
    return {f"{module}/{path}": axis for path, axis in axes.items()}


def copy_by_name(old: Any, old_axes: NamedAxes, fresh: Any, axes: NamedAxes, path: str = "") -> Any:
    """Returns the parameters `old`, rearranged for `axes`. A name that is new keeps its `fresh` values."""
    if isinstance(old, Mapping):
        return {key: copy_by_name(old[key], old_axes, fresh[key], axes, f"{path}{key}/") for key in old}
    if (path := path.removesuffix("/")) not in axes:
        return old
    (axis, names), was_at = axes[path], {name: index for index, name in enumerate(old_axes[path].names)}
    kept = [index for index, name in enumerate(names) if name in was_at]
    mixed = np.array(fresh)
    mixed.swapaxes(0, axis)[kept] = old.swapaxes(0, axis)[[was_at[names[index]] for index in kept]]
    return mixed
