"""Following the paths of `recognisers.toml` through JSON."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

Key = str | int


class ListItem(NamedTuple):
    """An item of a list that a path went through."""

    siblings: list[Any]
    place: int
    value: Any
    step: str = "*"


class Found(NamedTuple):
    """Where a path leads: to `holder[key]`, by way of `items`. `key` is None if the record lacks it."""

    holder: Any
    key: Key | None
    items: tuple[ListItem, ...]

    @property
    def value(self) -> Any:
        return self.holder[self.key]


def find(values: list[Any], path: str, *, missing: bool = False) -> Iterator[Found]:
    """Yields what `path` leads to from each of `values`, unless that is null.

    With `missing`, it also yields each record that lacks the end of the path.
    """
    return _follow(values, _steps(f"*.{path}"), (), missing)


def at(record: Any, path: str) -> Found | None:
    """Returns what a path without a `*` leads to from `record`."""
    holder, key = None, None
    for step in _steps(path):
        if (key := _key(record, step)) is None:
            return None
        holder, record = record, record[key]
    return Found(holder, key, ())


def value_at(record: Any, path: str) -> Any:
    """Returns the value that a path without a `*` leads to from `record`, or None."""
    found = at(record, path)
    return found.value if found else None


def put(record: Any, path: str, value: Any) -> None:
    """Sets the end of a path without a `*`. What leads to it must be there."""
    parent, _, key = path.rpartition(".")
    holder = value_at(record, parent) if parent else record
    holder[int(key) if isinstance(holder, list) else key] = value


@functools.cache
def _steps(path: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(step.split("|")) for step in path.split("."))


def _is_each(step: tuple[str, ...]) -> bool:
    return step[0] in ("*", "channel*", "recording*", "1:")


def _key(value: Any, names: tuple[str, ...]) -> Key | None:
    for name in names:
        if isinstance(value, dict) and value.get(name) is not None:
            return name
        if isinstance(value, list) and name.isdecimal() and int(name) < len(value):
            return int(name)
    return None


def _follow(
    value: Any, steps: tuple[tuple[str, ...], ...], items: tuple[ListItem, ...], missing: bool
) -> Iterator[Found]:
    step, rest = steps[0], steps[1:]
    if _is_each(step):
        if step[0] == "recording*":
            value = list(value.values()) if isinstance(value, dict) else None
        if isinstance(value, list):
            for place in range(step[0] == "1:", len(value)):
                deeper = (*items, ListItem(value, place, value[place], step[0]))
                if rest:
                    yield from _follow(value[place], rest, deeper, missing)
                else:
                    yield Found(value, place, deeper)
    elif (key := _key(value, step)) is None:
        is_null = isinstance(value, dict) and not value.keys().isdisjoint(step)
        if missing and not (rest or is_null) and len(items) > 1 and value is items[-1].value:
            yield Found(value, None, items)
    elif rest:
        yield from _follow(value[key], rest, items, missing)
    else:
        yield Found(value, key, items)
