"""The one cache of what is worked out from users' words, which takes bounded memory whatever they send."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_LONGEST_KEY = 160  # Characters.


class Cache(dict[str, T]):
    """Remembers what `work_out` gives for each word. It is quicker to ask than an `lru_cache`.

    Threads may share one. When it is full, it starts again.
    """

    def __init__(self, work_out: Callable[[str], T] | None = None, size: int = 1 << 17) -> None:
        self._work_out, self._size = work_out, size

    def __missing__(self, word: str) -> T:
        assert self._work_out
        return self._keep(word, self._work_out(word))

    def of_all(self, words: Iterable[str], work_out: Callable[[list[str]], Sequence[T]]) -> dict[str, T]:
        """Returns the value of each word. Those that are new are worked out together, as by a network."""
        found = {word: self.get(word) for word in words}
        if new := [word for word, value in found.items() if value is None]:
            found |= {word: self._keep(word, value) for word, value in zip(new, work_out(new), strict=True)}
        return found  # type: ignore[return-value]  # No None is left.

    def _keep(self, word: str, value: T) -> T:
        if len(self) >= self._size:
            self.clear()
        if len(word) <= _LONGEST_KEY:
            self[word] = value
        return value


class once(Generic[T]):  # It is a decorator.
    """A `cached_property` without the lock that Python 3.11 takes, which costs more than splitting a line."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, instance: Any, _: type) -> T:
        value = instance.__dict__[self._name] = self._work_out(instance)
        return value
